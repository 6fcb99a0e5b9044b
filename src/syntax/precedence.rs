//! How tightly expressions bind, so that a rewrite can keep their grouping.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Node;

/// Higher binds tighter.
pub type Level = u8;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Precedence {
    /// Loosest first.
    levels: Vec<Tier>,
    /// Kinds whose level is that of their operator.
    infix_kinds: Vec<String>,
    /// Kinds that bind tightest to their first child: calls, indexing, member access.
    postfix_kinds: Vec<String>,
    /// Operators that would be read as part of a left operand that ends in one of these kinds.
    #[serde(default)]
    swallowed_by: BTreeMap<String, Vec<String>>,
    /// Two operators whose precedence the grammar has the wrong way round.
    pub(super) exchanged: Option<[char; 2]>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Tier {
    infix: Vec<String>,
    prefix: Vec<String>,
    kinds: Vec<String>,
    associates: Associates,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Associates {
    #[default]
    Left,
    Right,
    Never,
}

impl Precedence {
    /// The level of a name, a literal or a call.
    pub const TIGHTEST: Level = Level::MAX;

    fn find(&self, word: &str, list: fn(&Tier) -> &Vec<String>) -> Option<Level> {
        self.levels.iter().position(|tier| list(tier).iter().any(|other| other == word)).map(|level| level as Level)
    }

    pub fn infix(&self, operator: &str) -> Option<Level> {
        self.find(operator, |tier| &tier.infix)
    }

    pub fn prefix(&self, operator: &str) -> Option<Level> {
        self.find(operator, |tier| &tier.prefix)
    }

    pub fn tightest(&self) -> Level {
        Self::TIGHTEST
    }

    /// The level that an operand needs to stand bare beside an infix operator of `level`.
    pub fn beside(&self, level: Level, side: Side) -> Level {
        match (self.levels[usize::from(level)].associates, side) {
            (Associates::Left, Side::Left) | (Associates::Right, Side::Right) => level,
            _ => level + 1,
        }
    }

    /// The longest operator at the start of `text`.
    pub fn leading_operator<'a>(&self, text: &'a str) -> Option<&'a str> {
        let operators = self.levels.iter().flat_map(|tier| tier.infix.iter().chain(&tier.prefix));
        operators.filter(|operator| text.starts_with(*operator)).map(String::len).max().map(|length| &text[..length])
    }

    /// Whether `operator` after `left` would be misread, as Rust does with `a as u8 < b`.
    pub fn swallows(&self, left: Node<'_>, operator: &str) -> bool {
        self.swallowed_by.get(operator).is_some_and(|kinds| {
            std::iter::successors(Some(left), |node| node.children().last()).any(|node| node.is(kinds))
        })
    }
}

impl<'t> Node<'t> {
    /// The operator token of an infix expression.
    pub fn operator(self) -> Option<Self> {
        let is_infix = self.is(&self.tree.language.precedence.infix_kinds);
        is_infix.then(|| self.children().find(|child| !child.is_named())).flatten()
    }

    pub fn level(self) -> Level {
        let precedence = &self.tree.language.precedence;
        let by_kind = precedence.find(self.kind(), |tier| &tier.kinds).filter(|_| self.is_named());
        by_kind.or_else(|| precedence.infix(self.operator()?.text())).unwrap_or(Precedence::TIGHTEST)
    }

    /// The level that an expression needs to stand bare in this node's place.
    pub fn needed_level(self) -> Level {
        let precedence = &self.tree.language.precedence;
        let Some(parent) = self.parent().filter(|_| self.is_named()) else { return 0 };
        let is_first = parent.span().start == self.span().start;
        let needed = match parent.level() {
            _ if parent.is(&precedence.postfix_kinds) && is_first => Precedence::TIGHTEST,
            Precedence::TIGHTEST => 0,
            level => precedence.beside(level, if is_first { Side::Left } else { Side::Right }),
        };
        // What stood here bare may do so again.
        needed.min(self.level())
    }
}
