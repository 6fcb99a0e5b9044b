//! The types of Java's expressions.

use super::conversions::{fits, unboxed};
use super::declarations::with_dimensions;
use super::names::{built_in, linked_at, type_at};
use super::references::{Choice, arguments, receiver, reference, resolve, result};
use super::scopes::{local, variables};
use crate::symbols::types::{is_arithmetic, is_bitwise, is_comparison, is_ordering, is_shift};
use crate::symbols::{Class, Origin, Symbols, Type};
use crate::syntax::Node;

fn promoted(left: Type, right: Type, symbols: &Symbols<'_>) -> Type {
    let either = |name: &str| unboxed(&left.name) == name || unboxed(&right.name) == name;
    if left.class == Class::Boolean || right.class == Class::Boolean {
        symbols.named("boolean")
    } else if left.is_number() && right.is_number() && left.is_exact() && right.is_exact() {
        symbols.named(["double", "float", "long"].into_iter().find(|name| either(name)).unwrap_or("int"))
    } else {
        left.combined(right)
    }
}

fn call_type(call: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
    let (name, receiver) = (call.field_text("name"), receiver(call, symbols)?);
    if name == "clone" && receiver.owner.class == Class::Array {
        return Some(receiver.owner);
    }
    let arguments = arguments(call, symbols);
    match resolve(call, &receiver, &arguments, symbols) {
        Choice::One(view) => Some(result(&view, &arguments, symbols)),
        Choice::Unknown(views) if !views.is_empty() => {
            views.iter().all(|view| view.result == views[0].result).then(|| result(&views[0], &[], symbols))
        }
        _ => symbols.library(name).map(|usual| built_in(&usual.name, symbols)),
    }
}

fn branches(first: Type, second: Type, symbols: &Symbols<'_>) -> Option<Type> {
    Some(match (first, second) {
        (null, other) | (other, null) if null.class == Class::Null && !other.is_primitive() => other,
        (first, second) if first == second => first,
        (first, second) if first.is_number() && second.is_number() => first.combined(second),
        (first, second) if fits(&first, &second, symbols) == Some(true) => second,
        (first, second) => fits(&second, &first, symbols)?.then_some(first)?,
    })
}

pub fn type_of(node: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
    let of = |field: &str| symbols.type_of_field(node, field);
    let named = |name: &str| built_in(name, symbols);
    let field = || Some(result(&reference(node, symbols)?.0, &[], symbols));
    let operator = node.field_text("operator");
    Some(match node.kind() {
        kind if kind.ends_with("integer_literal") => {
            symbols.named(if node.text().ends_with(['l', 'L']) { "long" } else { "int" })
        }
        kind if kind.ends_with("point_literal") => {
            symbols.named(if node.text().ends_with(['f', 'F']) { "float" } else { "double" })
        }
        "formal_parameter" | "spread_parameter" => variables(node, None, symbols).pop()?.declared,
        "catch_type" => symbols.type_of(node.inner().filter(|only| only.later_siblings().next().is_none())?),
        kind if kind.ends_with("_type") || kind.ends_with("type_identifier") => type_at(node, symbols),
        "true" | "false" | "instanceof_expression" => symbols.named("boolean"),
        "character_literal" => symbols.named("char"),
        "string_literal" => named("String"),
        "null_literal" => Type::of(Class::Null),
        "class_literal" => named("Class"),
        "lambda_expression" | "method_reference" => Type { origin: Origin::Function, ..Type::default() },
        "this" => symbols.classes().type_of(symbols.class_around(node)?),
        "identifier" => local(node, symbols).map(|variable| variable.declared).or_else(field)?,
        "cast_expression" | "object_creation_expression" => of("type"),
        "array_creation_expression" => with_dimensions(of("type"), node),
        "array_access" => of("array").element()?,
        "field_access" if node.field_text("field") == "this" => {
            let outer =
                linked_at(&Type { name: node.field_text("object").into(), ..Type::of(Class::Object) }, node, symbols);
            symbols.classes().type_of(outer.declaration()?)
        }
        "field_access" if of("object").class == Class::Array => symbols.named("int"),
        "field_access" => field()?,
        "method_invocation" => call_type(node, symbols)?,
        "unary_expression" if operator == "!" => symbols.named("boolean"),
        "unary_expression" => promoted(of("operand"), of("operand"), symbols),
        "update_expression" => symbols.type_of(node.inner()?),
        "assignment_expression" => of("left"),
        "ternary_expression" => branches(of("consequence"), of("alternative"), symbols)?,
        "binary_expression" if is_comparison(operator) || matches!(operator, "&&" | "||") => symbols.named("boolean"),
        "binary_expression" if is_shift(operator) => promoted(of("left"), of("left"), symbols),
        "binary_expression" => match (of("left"), of("right")) {
            (left, right) if [&left, &right].iter().any(|side| side.class == Class::Text) => named("String"),
            (left, right) => promoted(left, right, symbols),
        },
        _ => return None,
    })
}

pub fn rejects(operator: &str, left: &Type, right: &Type) -> bool {
    // A type variable may be bounded by a box.
    let either = |test: fn(&Type) -> bool| {
        [left, right]
            .into_iter()
            .any(|side| side.is_known() && !matches!(side.origin, Origin::Variable(Some(_))) && test(side))
    };
    match operator {
        "+" if [left, right].iter().any(|side| side.class == Class::Text || !side.is_known()) => false,
        _ if is_arithmetic(operator) || is_ordering(operator) => either(|side| !side.is_number()),
        _ if is_bitwise(operator) => either(|side| !side.is_integer() && side.class != Class::Boolean),
        "&&" | "||" => either(|side| side.class != Class::Boolean),
        _ => false,
    }
}

/// Whether an expression may be a constant one; a name that cannot be resolved may.
pub fn may_be_constant(node: Node<'_>, symbols: &Symbols<'_>) -> bool {
    let is_constant_field = || {
        reference(node, symbols).is_none_or(|(field, _)| {
            let modifiers = symbols.classes().member(field.id).modifiers;
            let is_plain = field.result.is_primitive() || field.result.class == Class::Text;
            modifiers.has("final") && modifiers.has("initialised") && is_plain
        })
    };
    match node.kind() {
        "binary_expression"
        | "unary_expression"
        | "parenthesized_expression"
        | "ternary_expression"
        | "cast_expression" => {
            let operands: Vec<Node<'_>> = node.named_children().filter(|child| child.role() != "type").collect();
            operands.into_iter().rev().all(|child| may_be_constant(child, symbols))
        }
        "identifier" => local(node, symbols).map_or_else(is_constant_field, |variable| {
            !variable.assignable && variable.declaration.fields("declarator").any(|one| one.field("value").is_some())
        }),
        "field_access" => {
            let is_name =
                |object: Node<'_>| object.is(&["identifier", "field_access"]) && symbols.variable(object).is_none();
            node.field("object").is_some_and(is_name) && is_constant_field()
        }
        kind => kind.ends_with("_literal") && kind != "null_literal" || matches!(kind, "true" | "false"),
    }
}
