//! What captures, facts and templates pass to each other.

use crate::symbols::{Symbols, Type, Variable};
use crate::syntax::Node;

#[derive(Clone)]
pub enum Value<'t> {
    Node(Node<'t>),
    Text(String),
    Variable(Variable<'t>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Node,
    Text,
    Variable,
}

impl Sort {
    pub(super) fn fields(self) -> &'static [&'static str] {
        match self {
            Sort::Node => &["type"],
            Sort::Text => &[],
            Sort::Variable => &["name", "type"],
        }
    }
}

impl<'t> Value<'t> {
    pub(super) fn node(&self) -> Option<Node<'t>> {
        match self {
            Value::Node(node) => Some(*node),
            _ => None,
        }
    }

    pub(super) fn text(&self) -> &str {
        match self {
            Value::Node(node) => node.text(),
            Value::Text(text) => text,
            Value::Variable(variable) => variable.name,
        }
    }

    pub(super) fn type_of(&self, symbols: &Symbols<'_>) -> Type {
        match self {
            Value::Node(node) => symbols.type_of(*node),
            Value::Text(_) => Type::default(),
            Value::Variable(variable) => symbols.index.resolve(variable.declared.clone()),
        }
    }

    /// `None` for a type that is not known by name.
    pub(super) fn field(&self, field: &str, symbols: &Symbols<'_>) -> Option<Value<'t>> {
        match field {
            "type" => Some(self.type_of(symbols)).filter(Type::is_exact).map(|found| Value::Text(found.to_string())),
            _ => Some(Value::Text(self.text().into())),
        }
    }
}

/// The names that a match has bound so far; later ones hide earlier ones.
#[derive(Clone, Default)]
pub(super) struct Bindings<'r, 't>(pub Vec<(&'r str, Value<'t>)>);

impl<'r, 't> Bindings<'r, 't> {
    pub fn get(&self, name: &str) -> Option<&Value<'t>> {
        self.0.iter().rev().find(|(other, _)| *other == name).map(|(_, value)| value)
    }

    pub fn with(&self, name: &'r str, value: Value<'t>) -> Self {
        let mut more = self.clone();
        more.0.push((name, value));
        more
    }
}
