//! Tree-sitter queries, checked for the mistakes that tree-sitter lets pass.

use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::{CaptureQuantifier, QueryCursor, QueryErrorKind, StreamingIterator};

use super::{Language, Node, Tree};
use crate::error::{Error, Result};

pub struct Query(tree_sitter::Query);

pub struct Match<'q, 't>(pub Vec<(&'q str, Node<'t>)>);

impl<'t> Match<'_, 't> {
    pub fn get(&self, capture: &str) -> Option<Node<'t>> {
        self.0.iter().find(|(name, _)| *name == capture).map(|(_, node)| *node)
    }
}

impl Query {
    pub fn new(language: &Language, source: &str) -> Result<Self> {
        refuse_traps(source)?;
        let grammar = language.grammar();
        let query = tree_sitter::Query::new(&grammar.parser, source).map_err(|error| {
            let name = error.message.trim_matches('"');
            let unknown = |what: &str, valid: &[String]| {
                Error::unknown(&format!("{} {what}", language.name), name, valid.iter().map(String::as_str))
            };
            match error.kind {
                QueryErrorKind::NodeType => unknown("node kind", &grammar.kinds),
                QueryErrorKind::Field => unknown("field", &grammar.fields),
                _ => Error::input(format!("the query is not valid for {}: {error}", language.name))
                    .remedy("write it as a tree-sitter query that the grammar can match"),
            }
        })?;
        let is_list = |quantifier: &CaptureQuantifier| {
            matches!(quantifier, CaptureQuantifier::ZeroOrMore | CaptureQuantifier::OneOrMore)
        };
        if (0..query.pattern_count()).any(|pattern| query.capture_quantifiers(pattern).iter().any(is_list)) {
            return Err(Error::input(
                "a capture stands for several nodes, and such lists split at commas and comments",
            )
            .remedy("capture one node, and take lists from a fact with `each` or `all`"));
        }
        Ok(Self(query))
    }

    pub fn captures(&self) -> &[&str] {
        self.0.capture_names()
    }

    /// Leaves out matches that capture a comment, which `(_)` would.
    pub fn matches<'t>(&self, tree: &'t Tree) -> Vec<Match<'_, 't>> {
        let mut cursor = QueryCursor::new();
        let mut found = cursor.matches(&self.0, tree.parsed.root_node(), tree.source.text.as_bytes());
        let mut matches = Vec::new();
        while let Some(next) = found.next() {
            let captures = next.captures().iter().map(|capture| {
                let node = Node { tree, index: *tree.by_parser_id.get(&capture.node.id())? };
                (!node.is_comment()).then_some((self.captures()[capture.index as usize], node))
            });
            matches.extend(captures.collect::<Option<Vec<_>>>().map(Match));
        }
        matches
    }
}

fn refuse_traps(source: &str) -> Result<()> {
    const PREDICATES: [&str; 6] = ["#eq?", "#not-eq?", "#match?", "#not-match?", "#any-of?", "#not-any-of?"];
    static TOKENS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""(\\.|[^"\\])*"|;.*|[#@][\w.?!-]+|\S"#).expect("a regex"));
    let (mut captures_in_a_row, mut in_predicate) = (0, false);
    for token in TOKENS.find_iter(source).map(|token| token.as_str()).filter(|token| !token.starts_with(';')) {
        if token.starts_with('#') && !PREDICATES.contains(&token) {
            return Err(Error::unknown("or unreliable predicate", token, PREDICATES));
        }
        in_predicate = token.starts_with('#') || in_predicate && token != ")";
        captures_in_a_row = if token.starts_with('@') && !in_predicate { captures_in_a_row + 1 } else { 0 };
        if captures_in_a_row > 3 {
            return Err(Error::input(format!("`{token}` is a fourth capture on one node, which tree-sitter drops"))
                .remedy("use at most three captures on a node"));
        }
    }
    Ok(())
}
