//! Replacement texts: literal text with `$name` and `${name.field}`. `$$` is a dollar sign.

use std::sync::LazyLock;

use regex::Regex;

use super::expression::{Scope, Term};
use super::grouping::Piece;
use super::value::{Bindings, Value};
use crate::error::{Error, Result};
use crate::symbols::Symbols;

pub(super) struct Template(Vec<Term>);

impl Template {
    pub fn parse(text: &str, scope: &Scope) -> Result<Self> {
        static PART: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\$\$|\$(\w+)|\$\{([\w.]+)\}|[^$]+|\$").expect("a regex"));
        let read = |part: regex::Captures<'_>| match (part.get(1).or(part.get(2)), &part[0]) {
            (Some(path), _) => scope.term(path.as_str()),
            (None, "$") => Err(Error::input(format!("a `$` in `{text}` starts no name"))
                .remedy("write `$name` or `${name.field}`, or `$$` for the sign")),
            (None, "$$") => Ok(Term::Text("$".into())),
            (None, literal) => Ok(Term::Text(literal.into())),
        };
        PART.captures_iter(text).map(read).collect::<Result<_>>().map(Self)
    }

    /// `None` if a name has no value in this match.
    pub fn fill<'t>(&self, bindings: &Bindings<'_, 't>, symbols: &Symbols<'_>) -> Option<Vec<Piece<'t>>> {
        let mut pieces = Vec::new();
        for term in &self.0 {
            let text = match term.value(bindings, symbols)? {
                Value::Node(node) if node.is_named() => {
                    pieces.push(Piece::Node(node));
                    continue;
                }
                other => other.text().to_string(),
            };
            match pieces.last_mut() {
                Some(Piece::Text(before)) => before.push_str(&text),
                _ => pieces.push(Piece::Text(text)),
            }
        }
        Some(pieces)
    }
}
