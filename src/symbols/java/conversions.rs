//! Which values a type takes. `None` is "not known".

use super::names::built_in;
use crate::symbols::classes::{ClassKind, Classes};
use crate::symbols::{Class, Origin, Symbols, Type};

/// Each primitive with its box, and the primitives that it widens to.
const PRIMITIVES: [(&str, &str, &[&str]); 8] = [
    ("boolean", "Boolean", &[]),
    ("byte", "Byte", &["short", "int", "long", "float", "double"]),
    ("short", "Short", &["int", "long", "float", "double"]),
    ("char", "Character", &["int", "long", "float", "double"]),
    ("int", "Integer", &["long", "float", "double"]),
    ("long", "Long", &["float", "double"]),
    ("float", "Float", &["double"]),
    ("double", "Double", &[]),
];

/// False if any is, and else unknown if any is.
pub fn all(answers: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(true);
    for answer in answers {
        if answer == Some(false) {
            return answer;
        }
        result = result.and(answer);
    }
    result
}

pub fn unboxed(name: &str) -> &str {
    PRIMITIVES.iter().find(|(_, boxed, _)| *boxed == name).map_or(name, |(primitive, ..)| primitive)
}

pub fn boxed(found: &Type, symbols: &Symbols<'_>) -> Type {
    let known = PRIMITIVES.iter().find(|(primitive, ..)| *primitive == found.name);
    known.map_or_else(|| found.clone(), |(_, boxed, _)| built_in(boxed, symbols))
}

fn widens(from: &str, to: &str) -> bool {
    from == to || PRIMITIVES.iter().any(|(primitive, _, wider)| *primitive == from && wider.contains(&to))
}

/// Whether `from` converts to `to` without boxing.
pub fn is_subtype(from: &Type, to: &Type, classes: &Classes) -> Option<bool> {
    let is_reference = |side: &Type| !side.is_primitive() && side.class != Class::Void;
    match (from.origin, to.origin) {
        (Origin::Function, Origin::Declared(class)) => {
            (classes.class(class).kind != ClassKind::Interface).then_some(false)
        }
        (Origin::Function, _) => (to.is_primitive() || to.class == Class::Array).then_some(false),
        _ if from.class == Class::Null => Some(is_reference(to)),
        (_, Origin::Plain) if to.name.is_empty() => None,
        _ if from.name.is_empty() || !from.is_known() => None,
        _ if !is_reference(from) || !is_reference(to) => {
            Some(from.class != Class::Void && widens(&from.name, &to.name))
        }
        _ if from == to => Some(true),
        (_, Origin::Variable(bound)) if !to.is_known() => {
            bound.map_or(Some(true), |bound| is_subtype(from, &classes.raw(bound), classes))
        }
        (Origin::Variable(_), Origin::Variable(_)) => None,
        (_, Origin::Variable(_)) => Some(false),
        (_, Origin::Declared(class)) if classes.is_root(class) => Some(true),
        _ if from.class == Class::Array && to.class == Class::Array => match (&from.arguments[0], &to.arguments[0]) {
            (from, to) if from.is_primitive() || to.is_primitive() => Some(from == to),
            (from, to) => is_subtype(from, to, classes),
        },
        _ if from.class == Class::Array => Some(matches!(to.name.as_str(), "Serializable" | "Cloneable")),
        _ if to.class == Class::Array => Some(false),
        (_, Origin::Declared(class)) => match classes.as_ancestor(from, class) {
            Some(found) => {
                all(found.arguments.iter().zip(&to.arguments).map(|(one, other)| is_contained(one, other, classes)))
            }
            // No library's class extends one of the project's.
            None if classes.is_own(to) && !matches!(from.origin, Origin::Variable(_)) => Some(false),
            None => (classes.has_known_ancestry(from) || classes.class(class).modifiers.has("final")).then_some(false),
        },
        _ if classes.supertypes(from).contains(to) => Some(true),
        _ => classes.has_known_ancestry(from).then_some(false),
    }
}

/// Whether a type argument is among those that another allows.
fn is_contained(argument: &Type, allowed: &Type, classes: &Classes) -> Option<bool> {
    let is_free = |side: &Type| !side.is_known() && !side.is_wildcard();
    match allowed.name.as_str() {
        _ if argument == allowed || allowed.name == "?" || is_free(argument) || is_free(allowed) => Some(true),
        _ if argument.is_wildcard() => None,
        "? extends" => is_subtype(argument, allowed.arguments.first()?, classes),
        "? super" => is_subtype(allowed.arguments.first()?, argument, classes),
        _ if !classes.same_erasure(std::slice::from_ref(argument), std::slice::from_ref(allowed)) => Some(false),
        _ => {
            all(argument.arguments.iter().zip(&allowed.arguments).map(|(one, other)| is_contained(one, other, classes)))
        }
    }
}

/// Whether a value of the type `from` can be assigned, passed or returned as a `to`.
pub fn fits(from: &Type, to: &Type, symbols: &Symbols<'_>) -> Option<bool> {
    match (from.is_primitive(), to.is_primitive()) {
        (true, false) => is_subtype(&boxed(from, symbols), to, symbols.classes()),
        (false, true) if from.is_exact() && from.is_known() => Some(widens(unboxed(&from.name), &to.name)),
        _ => is_subtype(from, to, symbols.classes()),
    }
}

/// Whether no value has both types, so that neither a cast nor `==` compiles.
pub fn are_disjoint(one: &Type, other: &Type, symbols: &Symbols<'_>) -> bool {
    let classes = symbols.classes();
    let is_open_interface = |side: &Type, opposite: &Type| {
        side.declaration().is_some_and(|id| classes.class(id).kind == ClassKind::Interface)
            && opposite.declaration().is_some_and(|id| !classes.class(id).modifiers.has("final"))
    };
    let is_plain = |side: &Type| side.declaration().is_some() || side.is_primitive() || side.class == Class::Array;
    is_plain(one)
        && is_plain(other)
        && !(one.is_number() && other.is_number() && (one.is_primitive() || other.is_primitive()))
        && fits(one, other, symbols) == Some(false)
        && fits(other, one, symbols) == Some(false)
        && !is_open_interface(one, other)
        && !is_open_interface(other, one)
}

/// Whether the type is the class of `java.lang` with this name, or a subtype of it.
pub fn is_a(found: &Type, name: &str, symbols: &Symbols<'_>) -> Option<bool> {
    is_subtype(found, &built_in(name, symbols), symbols.classes())
}
