//! Changes to a Java declaration that javac is sure to refuse, given the code that depends on it.

use super::conversions::{fits, is_a, is_subtype};
use super::places::{allowed_exceptions, caught_types, is_checked, refuses_member, refuses_type};
use super::references::{Choice, is_accessible, reference, takes};
use super::scopes::{FIELDS, enclosing_classes, field_in_scope, mentions, parameters, variables};
use super::uses::{implied_constructor, names_variable};
use crate::symbols::classes::{Access, ClassId, ClassKind, MemberId, MemberKind};
use crate::symbols::{Origin, Symbols, Type};
use crate::syntax::Node;

pub fn refuses_access(id: MemberId, access: Access, symbols: &Symbols<'_>) -> bool {
    let (classes, member) = (symbols.classes(), symbols.classes().member(id));
    let kind = classes.class(id.class).kind;
    let access_of = |other: MemberId| classes.member(other).modifiers.access();
    let breaks_overriding = || {
        let is_cut_off = |other: MemberId| {
            let needs_it = classes.member(other).modifiers.has("override") || member.modifiers.has("abstract");
            needs_it && !is_accessible(classes, id, access, other.class, Some(other.class), true)
        };
        member.modifiers.has("override")
            && access < Access::Protected
            && member.modifiers.access() >= Access::Protected
            && classes.overridden(id).is_empty()
            || member.modifiers.has("abstract") && access == Access::Private
            || classes.overridden(id).iter().any(|other| access_of(other.id) > access)
            || classes.overriders(id).iter().any(|other| access_of(other.id) < access || is_cut_off(other.id))
    };
    kind == ClassKind::Interface
        || kind == ClassKind::Enum && member.kind == MemberKind::Constructor
        || member.kind == MemberKind::Method && breaks_overriding()
        || access < member.modifiers.access()
            && classes.uses(id).any(|one| {
                !one.has_rival && !is_accessible(classes, id, access, one.from, Some(one.through), one.is_own)
            })
}

/// Whether some code in the declaration needs an object of its class, or the class's type variables.
fn needs_object(declaration: Node<'_>, class: ClassId, symbols: &Symbols<'_>) -> bool {
    let classes = symbols.classes();
    let is_outside = |other: ClassId| classes.enclosing(class).any(|outer| outer == other);
    declaration.subtree().any(|part| match part.kind() {
        "this" | "super" => symbols.class_around(part) == Some(class) || part.role() == "field",
        "type_identifier" => {
            let found = symbols.type_of(part);
            let is_inner = |id: ClassId| {
                !classes.class(id).modifiers.has("static")
                    && !classes.class(id).qualified.is_empty()
                    && classes.class(id).outer.is_some()
            };
            match found.origin {
                Origin::Variable(_) => {
                    let is_own = declaration
                        .field("type_parameters")
                        .is_some_and(|own| own.subtree().any(|name| name.text() == found.name));
                    !is_own && classes.enclosing(class).any(|outer| classes.class(outer).variables.contains(&found))
                }
                Origin::Declared(id) => {
                    is_inner(id) && part.ancestors().take(2).any(|outer| outer.kind() == "object_creation_expression")
                }
                _ => false,
            }
        }
        "identifier" | "method_invocation"
            if part.field("object").is_none() && (part.kind() != "identifier" || names_variable(part)) =>
        {
            reference(part, symbols).is_some_and(|(view, _)| {
                let is_itself = symbols.member_of(declaration).is_some_and(|own| own.id == view.id);
                !classes.member(view.id).is_static() && !is_itself && view.through.declaration().is_some_and(is_outside)
            })
        }
        _ => false,
    })
}

/// Whether the member cannot be static, or cannot be otherwise.
pub fn refuses_static(declaration: Node<'_>, id: MemberId, is_static: bool, symbols: &Symbols<'_>) -> bool {
    let (classes, member) = (symbols.classes(), symbols.classes().member(id));
    let is_blank =
        member.kind == MemberKind::Field && member.modifiers.has("final") && !member.modifiers.has("initialised");
    let is_overriding = || {
        let is_inherited = !member.modifiers.has("private") && !classes.overriders(id).is_empty();
        ["abstract", "override"].iter().any(|word| member.modifiers.has(word))
            || is_inherited
            || !classes.overridden(id).is_empty()
    };
    let kind = classes.class(id.class).kind;
    is_blank
        || kind == ClassKind::Interface
        || member.kind == MemberKind::Constructor
        || member.kind == MemberKind::Method && is_overriding()
        || if is_static {
            needs_object(declaration, id.class, symbols)
        } else {
            kind == ClassKind::Record && member.kind == MemberKind::Field || classes.uses(id).any(|one| one.is_static)
        }
}

/// Whether a class that can have objects would be left with an abstract method in this one's place.
fn implements_abstract(id: MemberId, symbols: &Symbols<'_>) -> bool {
    let classes = symbols.classes();
    let name = &classes.member(id).name;
    let relies_on_it = |class: &ClassId| {
        let methods = || classes.members(&classes.type_of(*class), MemberKind::Method, Some(name));
        !classes.class(*class).is_abstract() && methods().iter().any(|method| method.id == id)
    };
    !classes.member(id).modifiers.has("abstract")
        && !classes.overridden(id).is_empty()
        && classes.inherited_body(id).is_none()
        && [id.class].iter().chain(&classes.descendants(id.class)).any(relies_on_it)
}

/// Whether another declaration fixes the method's name and parameters.
fn is_pinned(id: MemberId, symbols: &Symbols<'_>) -> bool {
    let classes = symbols.classes();
    let is_marked = |other: MemberId| classes.member(other).modifiers.has("override");
    let is_lone_original = || classes.overridden(id).is_empty() && !is_marked(id);
    implements_abstract(id, symbols)
        || is_lone_original() && classes.overriders(id).iter().any(|other| is_marked(other.id))
}

/// Whether the program does not compile without the member.
pub fn is_needed(id: MemberId, symbols: &Symbols<'_>) -> bool {
    let (classes, member) = (symbols.classes(), symbols.classes().member(id));
    let is_used = classes.uses(id).any(|one| !one.has_rival && !one.takes_inherited);
    let own = |kind: MemberKind| {
        classes.declared(id.class, None).map(|other| classes.member(other)).filter(move |other| other.kind == kind)
    };
    match member.kind {
        MemberKind::Field => is_used,
        MemberKind::Method => is_used || is_pinned(id, symbols),
        MemberKind::Constructor if own(MemberKind::Constructor).count() > 1 => is_used,
        // The compiler supplies one without parameters.
        MemberKind::Constructor => {
            is_used && !member.parameters.is_empty()
                || own(MemberKind::Field).any(|field| {
                    field.modifiers.has("final") && !field.modifiers.has("initialised") && !field.is_static()
                })
                || matches!(implied_constructor(id.class, symbols), Choice::None)
        }
    }
}

/// Whether the method or constructor cannot have these parameters.
fn refuses_signature(id: MemberId, types: &[Type], is_variadic: bool, symbols: &Symbols<'_>) -> bool {
    let (classes, member) = (symbols.classes(), symbols.classes().member(id));
    let collides = |other: MemberId| {
        other != id
            && classes.member(other).kind == member.kind
            && classes.same_erasure(types, &classes.member(other).parameters)
    };
    let is_unimplemented = || member.modifiers.has("abstract") && !classes.overriders(id).is_empty();
    let breaks_declarations = || {
        member.modifiers.has("override")
            || is_pinned(id, symbols)
            || is_unimplemented()
            || classes.declared(id.class, Some(&member.name)).any(collides)
    };
    !classes.same_erasure(types, &member.parameters) && breaks_declarations()
        || classes.uses(id).any(|one| {
            !one.has_rival && !one.takes_inherited && takes(types, is_variadic, &one.arguments, symbols) == Some(false)
        })
}

/// Whether the declaration cannot have just these of its parameters, in this order.
pub fn refuses_parameters(declaration: Node<'_>, kept: &[Node<'_>], symbols: &Symbols<'_>) -> bool {
    let Some(own) = symbols.member_of(declaration) else { return false };
    let all: Vec<Node<'_>> = parameters(declaration).collect();
    let type_of = |parameter: &Node<'_>| own.parameters.get(all.iter().position(|other| other == parameter)?).cloned();
    let is_missed = |parameter: &Node<'_>| {
        variables(*parameter, None, symbols).iter().flat_map(|variable| mentions(variable, symbols)).any(|mention| {
            field_in_scope(mention.text(), mention, symbols)
                .is_none_or(|(field, _)| refuses_member(mention, &field, symbols))
        })
    };
    let is_variadic = kept.last().is_some_and(|last| last.kind() == "spread_parameter");
    all.iter().filter(|parameter| !kept.contains(parameter)).any(is_missed)
        || refuses_signature(own.id, &kept.iter().filter_map(type_of).collect::<Vec<_>>(), is_variadic, symbols)
}

/// Whether the variables of a declaration cannot be of this type.
pub fn refuses_declared_type(declaration: Node<'_>, new: &Type, symbols: &Symbols<'_>) -> bool {
    let values = declaration
        .fields("declarator")
        .chain([declaration])
        .filter(|holder| holder.kind() != "enhanced_for_statement")
        .filter_map(|holder| holder.field("value"));
    let mut given: Vec<Type> = values.map(|value| symbols.type_of(value)).collect();
    if declaration.kind() == "enhanced_for_statement" {
        given.push(super::scopes::element(&symbols.type_of_field(declaration, "value"), symbols));
    }
    let is_misused = variables(declaration, None, symbols).iter().any(|variable| {
        let accesses = declaration.parent().filter(|_| declaration.is(&FIELDS)).into_iter().flat_map(Node::subtree);
        let accesses =
            accesses.filter(|part| part.field_text("field") == variable.name && part.field_text("object") == "this");
        mentions(variable, symbols).into_iter().chain(accesses).any(|mention| refuses_type(mention, new, symbols))
    });
    let breaks_signature = || {
        let owner = declaration.ancestors().nth(1).filter(|_| declaration.kind() == "formal_parameter")?;
        let mut own = symbols.member_of(owner)?;
        *own.parameters.get_mut(parameters(owner).position(|other| other == declaration)?)? = new.clone();
        Some(refuses_signature(
            own.id,
            &own.parameters,
            symbols.classes().member(own.id).modifiers.has("variadic"),
            symbols,
        ))
    };
    is_misused
        || given.iter().any(|value| fits(value, new, symbols) == Some(false))
        || breaks_signature() == Some(true)
        || declaration.kind() == "resource" && is_a(new, "AutoCloseable", symbols) == Some(false)
        || declaration
            .parent()
            .is_some_and(|clause| clause.kind() == "catch_clause" && refuses_caught_type(clause, new, symbols))
}

fn refuses_caught_type(clause: Node<'_>, new: &Type, symbols: &Symbols<'_>) -> bool {
    let is_below = |one: &Type, other: &Type| is_subtype(one, other, symbols.classes()) == Some(true);
    let caught = |other: Node<'_>| caught_types(other, symbols);
    is_a(new, "Throwable", symbols) == Some(false)
        || clause
            .earlier_siblings()
            .filter(|other| other.kind() == "catch_clause")
            .flat_map(caught)
            .any(|earlier| is_below(new, &earlier))
        || clause.later_siblings().flat_map(caught).any(|later| is_below(&later, new))
        || !caught(clause).iter().all(|old| is_below(old, new)) && stops_checked_exception(clause, true, symbols)
}

/// Whether a checked exception that the clause catches would have nowhere to go: from the `try`'s body, or else from
/// the clause itself.
pub fn stops_checked_exception(clause: Node<'_>, from_body: bool, symbols: &Symbols<'_>) -> bool {
    let Some((statement, mut allowed)) = clause.parent().zip(allowed_exceptions(clause, symbols)) else { return false };
    allowed.extend(clause.later_siblings().filter(|_| from_body).flat_map(|later| caught_types(later, symbols)));
    let fits = |one: &Type, other: &Type| is_subtype(one, other, symbols.classes());
    let is_foreign = |caught: &Type| {
        allowed.iter().all(|other| fits(caught, other) == Some(false) && fits(other, caught) == Some(false))
    };
    // These two may be caught whether or not anything throws them.
    let is_general = |caught: &Type| matches!(caught.name.as_str(), "Exception" | "Throwable");
    let thrown = || {
        let calls = statement
            .field("body")
            .into_iter()
            .flat_map(Node::subtree)
            .filter(|part| part.field("arguments").is_some());
        let own = calls.filter(|call| {
            call.ancestors()
                .find(|outer| outer.kind().starts_with("try_") || outer.is(&["lambda_expression", "class_body"]))
                == Some(statement)
        });
        own.filter_map(|call| reference(call, symbols))
            .flat_map(|(view, _)| symbols.classes().member(view.id).throws.clone())
    };
    let is_taken_earlier = |thrown: &Type| {
        clause
            .earlier_siblings()
            .flat_map(|earlier| caught_types(earlier, symbols))
            .any(|earlier| fits(thrown, &earlier) != Some(false))
    };
    caught_types(clause, symbols).iter().any(|caught| match is_general(caught) {
        true => {
            thrown().any(|thrown| is_checked(&thrown, symbols) && is_foreign(&thrown) && !is_taken_earlier(&thrown))
        }
        false => is_checked(caught, symbols) && is_foreign(caught),
    })
}

/// Whether `this` cannot be named at `node`.
pub fn is_static_context(node: Node<'_>, symbols: &Symbols<'_>) -> bool {
    enclosing_classes(node, symbols).first().is_none_or(|(_, has_object)| !has_object)
}
