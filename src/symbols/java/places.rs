//! What javac is sure to refuse in the place of an expression.

use super::conversions::{are_disjoint, fits, is_a, is_subtype};
use super::expressions::rejects;
use super::references::{Choice, Receiver, arguments, is_usable, receiver, resolve, result};
use super::scopes::{FIELDS, element, enclosing_classes, is_captured, is_unset, is_written, mentions, variables};
use crate::symbols::classes::{ClassKind, MemberKind, View};
use crate::symbols::{Class, Symbols, Type, Variable};
use crate::syntax::Node;

/// Whether an expression of the type `found` cannot stand where `node` does.
pub fn refuses_type(node: Node<'_>, found: &Type, symbols: &Symbols<'_>) -> bool {
    let own = symbols.type_of(node);
    // A place that seems to refuse what stands there has been misread.
    own != *found && refuses(node, found, symbols) && !refuses(node, &own, symbols)
}

fn refuses(node: Node<'_>, found: &Type, symbols: &Symbols<'_>) -> bool {
    let (whole, classes) = (node.wrapped(), symbols.classes());
    let Some(parent) = whole.parent() else { return false };
    let misfits = |to: &Type| fits(found, to, symbols) == Some(false);
    let of = |field: &str| symbols.type_of_field(parent, field);
    let through = |found: &Type| Receiver { owner: found.clone(), is_own: false, has_object: true };
    match (parent.kind(), whole.role()) {
        ("expression_statement" | "lambda_expression", _) | (_, "init" | "update") => false,
        _ if found.class == Class::Void => true,
        ("method_invocation", "object") => refuses_call(parent, &through(found), &arguments(parent, symbols), symbols),
        ("field_access", "object") => match classes
            .members(found, MemberKind::Field, Some(parent.field_text("field")))
            .first()
        {
            Some(field) => !is_usable(field, &through(found), parent, symbols) || refuses_field(parent, field, symbols),
            None => classes.is_closed(found),
        },
        ("argument_list", _) => {
            parent.parent().and_then(|call| Some((call, receiver(call, symbols)?))).is_some_and(|(call, receiver)| {
                let type_of =
                    |argument: Node<'_>| if argument == whole { found.clone() } else { symbols.type_of(argument) };
                refuses_call(call, &receiver, &parent.named_children().map(type_of).collect::<Vec<_>>(), symbols)
            })
        }
        ("variable_declarator", "value") => {
            parent.parent().filter(|declaration| declaration.field_text("type") != "var").is_some_and(|declaration| {
                variables(declaration, Some(parent.field_text("name")), symbols)
                    .iter()
                    .any(|variable| misfits(&variable.declared))
            })
        }
        ("assignment_expression", "right") if parent.field_text("operator") == "=" => misfits(&of("left")),
        ("assignment_expression", "left") if parent.field_text("operator") == "=" => {
            fits(&of("right"), found, symbols) == Some(false)
        }
        ("return_statement", _) => misfits(&symbols.result_type(parent)),
        ("cast_expression", "value") => are_disjoint(found, &of("type"), symbols),
        ("instanceof_expression", "left") => found.is_primitive() || are_disjoint(found, &of("right"), symbols),
        ("binary_expression" | "assignment_expression", side) => {
            let (operator, other) = (parent.field_text("operator"), of(if side == "left" { "right" } else { "left" }));
            match operator {
                "==" | "!=" => {
                    are_disjoint(found, &other, symbols) || found.is_primitive() && other.class == Class::Null
                }
                "+=" if side == "left" && other.class == Class::Text => false,
                "<=" | ">=" => rejects(operator, found, &other),
                _ => rejects(operator.trim_end_matches('='), found, &other),
            }
        }
        (_, "condition") if parent.kind() == "switch_expression" => found.is_known(),
        (_, "condition") => found.is_known() && found.class != Class::Boolean,
        ("ternary_expression", _) => !found.is_primitive() && refuses(parent, found, symbols),
        ("array_access", "array") => {
            found.is_known() && found.element().is_none_or(|element| refuses_type(parent, &element, symbols))
        }
        ("enhanced_for_statement", "value") => {
            found.class != Class::Array && is_a(found, "Iterable", symbols) == Some(false)
                || parent.field_text("type") != "var"
                    && fits(&element(found, symbols), &of("type"), symbols) == Some(false)
        }
        ("throw_statement", _) => is_a(found, "Throwable", symbols) == Some(false) || escapes(found, parent, symbols),
        _ => false,
    }
}

/// Whether the call does not compile through this receiver and with these arguments.
pub fn refuses_call(call: Node<'_>, receiver: &Receiver, arguments: &[Type], symbols: &Symbols<'_>) -> bool {
    match resolve(call, receiver, arguments, symbols) {
        Choice::None => true,
        Choice::Unknown(_) => false,
        Choice::One(view) => refuses_callee(call, &view, receiver, arguments, symbols),
    }
}

/// Whether the call cannot be one of this method or constructor, which takes its arguments.
pub fn refuses_callee(
    call: Node<'_>,
    view: &View,
    receiver: &Receiver,
    arguments: &[Type],
    symbols: &Symbols<'_>,
) -> bool {
    let member = symbols.classes().member(view.id);
    let calls_itself = || {
        call.kind() == "explicit_constructor_invocation"
            && call.function().and_then(|own| symbols.member_of(own)).is_some_and(|own| own.id == view.id)
    };
    !is_usable(view, receiver, call, symbols)
        || member.modifiers.has("abstract") && call.field_text("object") == "super"
        || member.throws.iter().any(|thrown| escapes(thrown, call, symbols))
        || member.kind == MemberKind::Method && refuses_type(call, &result(view, arguments, symbols), symbols)
        || calls_itself()
}

/// Whether `node`, which names a variable, cannot name this field instead.
pub fn refuses_field(node: Node<'_>, field: &View, symbols: &Symbols<'_>) -> bool {
    let is_final = |view: &View| symbols.classes().member(view.id).modifiers.has("final");
    let own = symbols.member_of(node);
    let is_refused = if is_written(node) {
        own.as_ref().is_none_or(|own| own.id != field.id) && (is_final(field) || own.as_ref().is_some_and(is_final))
    } else {
        is_unset(field, node, symbols)
    };
    is_refused || refuses_type(node, &result(field, &[], symbols), symbols)
}

/// Whether `node`, which names a variable, cannot name this one instead.
pub fn refuses_variable(node: Node<'_>, variable: &Variable<'_>, symbols: &Symbols<'_>) -> bool {
    let field = variable
        .identifier
        .parent()
        .filter(|_| variable.declaration.is(&FIELDS))
        .and_then(|declarator| symbols.member_of(declarator));
    if let Some(field) = field {
        return refuses_member(node, &field, symbols);
    }
    let is_final_field =
        || symbols.member_of(node).is_some_and(|own| symbols.classes().member(own.id).modifiers.has("final"));
    let is_refused = if is_written(node) {
        !variable.assignable || is_final_field() || is_captured(variable, node) || is_ever_captured(variable, symbols)
    } else {
        is_captured(variable, node) && variable.initialised && mentions(variable, symbols).into_iter().any(is_written)
    };
    is_refused || refuses_type(node, &variable.declared, symbols)
}

pub fn is_ever_captured(variable: &Variable<'_>, symbols: &Symbols<'_>) -> bool {
    variable.local && mentions(variable, symbols).into_iter().any(|mention| is_captured(variable, mention))
}

/// Whether `node` cannot use this member: as the variable that it names, as the callee of the call that it is,
/// as a method called on it, or as all that the body which it is does.
pub fn refuses_member(node: Node<'_>, view: &View, symbols: &Symbols<'_>) -> bool {
    let (classes, member) = (symbols.classes(), symbols.classes().member(view.id));
    let at_hand =
        enclosing_classes(node, symbols).into_iter().find(|(class, _)| classes.descends(*class, view.id.class));
    let own = Receiver {
        owner: view.through.clone(),
        is_own: true,
        has_object: at_hand.is_some_and(|(_, has_object)| has_object),
    };
    let throws = || member.throws.iter().any(|thrown| escapes(thrown, node, symbols));
    match (member.kind, receiver(node, symbols).filter(|_| node.field("arguments").is_some())) {
        (MemberKind::Field, _) => !is_usable(view, &own, node, symbols) || refuses_field(node, view, symbols),
        _ if node.role() == "body" => {
            let wanted = symbols.result_type(node);
            let misfits =
                wanted.class != Class::Void && fits(&result(view, &[], symbols), &wanted, symbols) == Some(false);
            !is_usable(view, &own, node, symbols) || throws() || misfits
        }
        (_, Some(receiver)) => refuses_callee(node, view, &receiver, &[], symbols),
        (_, None) => !is_usable(view, &Receiver { is_own: false, has_object: true, ..own }, node, symbols) || throws(),
    }
}

/// Whether `creation` cannot make an object of this type from its arguments.
pub fn refuses_creation(creation: Node<'_>, made: &Type, symbols: &Symbols<'_>) -> bool {
    let classes = symbols.classes();
    let Some((class, id)) = made.declaration().map(|id| (classes.class(id), id)) else { return false };
    let has_outer = |outer| {
        enclosing_classes(creation, symbols)
            .iter()
            .any(|(own, has_object)| *has_object && classes.descends(*own, outer))
    };
    let receiver = Receiver { owner: made.clone(), is_own: false, has_object: true };
    class.is_abstract()
        || class.kind == ClassKind::Enum
        || !class.modifiers.has("static")
            && !class.qualified.is_empty()
            && classes.class(id).outer.is_some_and(|outer| !has_outer(outer))
        || made.arguments.iter().any(Type::is_wildcard)
        || refuses_call(creation, &receiver, &arguments(creation, symbols), symbols)
        || refuses_type(creation, made, symbols)
}

pub fn is_checked(exception: &Type, symbols: &Symbols<'_>) -> bool {
    exception.declaration().is_some()
        && ["RuntimeException", "Error"].iter().all(|name| is_a(exception, name, symbols) == Some(false))
}

pub fn caught_types(clause: Node<'_>, symbols: &Symbols<'_>) -> Vec<Type> {
    let types = clause.inner().and_then(|parameter| parameter.child_of_kind("catch_type"));
    types.into_iter().flat_map(Node::named_children).map(|caught| symbols.type_of(caught)).collect()
}

/// The exceptions that may leave `node`: those that are caught round it, and those that its method declares.
/// `None` in a lambda, whose interface is not known.
pub fn allowed_exceptions(node: Node<'_>, symbols: &Symbols<'_>) -> Option<Vec<Type>> {
    let mut allowed = Vec::new();
    for (child, parent) in node.lineage().zip(node.ancestors()) {
        match parent.kind() {
            "try_statement" | "try_with_resources_statement" if matches!(child.role(), "body" | "resources") => {
                let clauses = parent.children().filter(|clause| clause.kind() == "catch_clause");
                allowed.extend(clauses.flat_map(|clause| caught_types(clause, symbols)));
            }
            "lambda_expression" => return None,
            "method_declaration" | "constructor_declaration" | "class_body" | "enum_body_declarations" => {
                let declared = parent.child_of_kind("throws").into_iter().flat_map(Node::named_children);
                allowed.extend(declared.map(|thrown| symbols.type_of(thrown)));
                break;
            }
            _ => {}
        }
    }
    Some(allowed)
}

/// Whether the exception is a checked one that nothing round `node` catches or declares.
pub fn escapes(exception: &Type, node: Node<'_>, symbols: &Symbols<'_>) -> bool {
    let misses = |allowed: &Type| is_subtype(exception, allowed, symbols.classes()) == Some(false);
    is_checked(exception, symbols)
        && allowed_exceptions(node, symbols).is_some_and(|allowed| allowed.iter().all(misses))
}
