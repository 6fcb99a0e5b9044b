//! Facts: the general questions that a rule may ask about a program. Each is true only where the sources show it.

mod classes;
mod code;
mod compiler;
mod values;

pub(super) use values::check_class;

use super::value::{Sort, Value};
use crate::symbols::Symbols;

pub struct Fact {
    pub name: &'static str,
    /// One called `node` takes only a place in the code, `list` only a list of items, and `class` only a class of types.
    pub parameters: &'static [&'static str],
    pub about: &'static str,
    pub(super) answer: Answer,
}

/// `None` is "not known", which counts as false or empty.
pub(super) enum Answer {
    Truth(fn(&Asking<'_, '_>, &[Value<'_>]) -> Option<bool>),
    List(Sort, for<'t> fn(&Asking<'_, 't>, &[Value<'t>]) -> Option<Vec<Value<'t>>>),
}

/// Where a question is asked from.
#[derive(Clone, Copy)]
pub(super) struct Asking<'s, 't> {
    pub symbols: &'s Symbols<'s>,
    pub site: crate::syntax::Node<'t>,
}

impl<'s> std::ops::Deref for Asking<'s, '_> {
    type Target = Symbols<'s>;

    fn deref(&self) -> &Symbols<'s> {
        self.symbols
    }
}

/// By topic.
pub static FACTS: [(&str, &[Fact]); 4] = [
    ("Text and structure", code::FACTS),
    ("Variables, types and values", values::FACTS),
    ("Classes and members", classes::FACTS),
    ("What the compiler refuses", compiler::FACTS),
];

impl Fact {
    pub fn all() -> impl Iterator<Item = &'static Fact> {
        FACTS.iter().flat_map(|(_, facts)| *facts)
    }

    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    /// What it lists, if it is a list.
    pub fn gives(&self) -> Option<&'static str> {
        if let Answer::List(sort, _) = self.answer { Some(sort.plural()) } else { None }
    }

    /// Whether its answer depends on how other files, tests too, use members.
    pub(super) fn needs_uses(&self) -> bool {
        compiler::FROM_USES.contains(&self.name)
    }
}

fn is_among(text: &str, texts: &Value<'_>) -> bool {
    texts.text().split_whitespace().any(|other| other == text)
}
