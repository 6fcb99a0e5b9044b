//! Replacement texts: literal text with `$name` and `${name.field}`. `$$` is a dollar sign.

use std::sync::LazyLock;

use regex::Regex;

use super::expression::{Scope, Term};
use super::facts::Asking;
use super::grouping::Piece;
use super::value::{Bindings, Value};
use crate::error::{Error, Result};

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

    /// `None` if it has a type that cannot be named. An optional capture that is absent is empty.
    pub fn fill<'t>(&self, bindings: &Bindings<'_, 't>, asking: &Asking<'_, 't>) -> Option<Vec<Piece<'t>>> {
        let mut pieces = Vec::new();
        for term in &self.0 {
            if matches!(term, Term::Name(name) if bindings.get(name).is_none()) {
                continue;
            }
            match (term.value(bindings, asking)?, pieces.last_mut()) {
                (Value::Node(node), _) if node.is_named() => pieces.push(Piece::Node(node)),
                (Value::Type(text, _), _) => pieces.push(Piece::Type(text)),
                (Value::List(items), _) => pieces.push(Piece::List(items)),
                (other, Some(Piece::Text(before))) => before.push_str(other.text()),
                (other, _) => pieces.push(Piece::Text(other.text().into())),
            }
        }
        Some(pieces)
    }
}
