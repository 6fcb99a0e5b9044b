//! What captures, facts and templates pass to each other.

use super::facts::Asking;
use crate::symbols::classes::View;
use crate::symbols::{Symbols, Type, Variable};
use crate::syntax::Node;

#[derive(Clone)]
pub enum Value<'t> {
    Node(Node<'t>),
    Text(String),
    Variable(Variable<'t>),
    /// With its spelling at the site.
    Type(String, Type),
    /// With its name.
    Member(String, View),
    /// Arguments or parameters.
    List(Vec<Node<'t>>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Node,
    Text,
    Variable,
    Type,
    Member,
    List,
}

impl Sort {
    pub(super) fn fields(self) -> &'static [&'static str] {
        match self {
            Sort::Node => &["type", "gap"],
            Sort::Text | Sort::Type | Sort::List => &[],
            Sort::Variable => &["name", "type"],
            Sort::Member => &["name", "type", "modifiers", "owner"],
        }
    }

    pub(super) fn plural(self) -> &'static str {
        ["nodes", "texts", "variables", "types", "members", "lists"][self as usize]
    }
}

impl<'t> Value<'t> {
    /// `None` for a type that cannot be named at the site.
    pub(super) fn of_type(found: Type, asking: &Asking<'_, '_>) -> Option<Self> {
        Some(Value::Type(asking.spelt(&found, asking.site)?, found))
    }

    pub(super) fn node(&self) -> Option<Node<'t>> {
        if let Value::Node(node) = self { Some(*node) } else { None }
    }

    pub(super) fn items(&self) -> Option<&[Node<'t>]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }

    pub(super) fn member(&self, symbols: &Symbols<'_>) -> Option<View> {
        match self {
            Value::Node(node) => symbols.member_of(*node),
            Value::Variable(variable) => symbols.member_of(variable.identifier.parent()?).filter(|_| !variable.local),
            Value::Member(_, view) => Some(view.clone()),
            _ => None,
        }
    }

    pub(super) fn text(&self) -> &str {
        match self {
            Value::Node(node) => node.text(),
            Value::Text(text) | Value::Type(text, _) | Value::Member(text, _) => text,
            Value::Variable(variable) => variable.name,
            Value::List(_) => "",
        }
    }

    pub(super) fn type_of(&self, symbols: &Symbols<'_>) -> Type {
        match self {
            Value::Node(node) => symbols.type_of(*node),
            Value::Text(_) | Value::List(_) => Type::default(),
            Value::Variable(variable) => symbols.index.resolve(variable.declared.clone()),
            Value::Type(_, found) => found.clone(),
            Value::Member(_, view) => view.result.clone(),
        }
    }

    /// `None` for a type that cannot be named.
    pub(super) fn field(&self, field: &str, asking: &Asking<'_, '_>) -> Option<Value<'t>> {
        let classes = asking.classes();
        match field {
            "type" => Value::of_type(self.type_of(asking), asking),
            "owner" => Value::of_type(classes.raw(self.member(asking)?.id.class), asking),
            "modifiers" => Some(Value::Text(classes.member(self.member(asking)?.id).modifiers.words())),
            "gap" => Some(Value::Text(gap(self.node()?))),
            _ => Some(Value::Text(self.text().into())),
        }
    }
}

/// What parts a statement or a member from one that is put beside it.
fn gap(node: Node<'_>) -> String {
    let (source, start) = (&node.tree.source, node.span().start);
    let indent = &source.text[source.whole_lines(node.span()).start..start];
    if !indent.trim().is_empty() {
        return node.tree.language.words["between_statements"].clone();
    }
    let is_crlf = source.text.split_inclusive('\n').next().is_some_and(|line| line.ends_with("\r\n"));
    format!("{}{indent}", if is_crlf { "\r\n" } else { "\n" })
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
