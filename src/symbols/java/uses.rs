//! What a Java file asks of the project's members.

use super::declarations::BODIES;
use super::places::{refuses_callee, refuses_field};
use super::references::{CALLS, Choice, Receiver, arguments, candidates, choose, is_usable, reference};
use crate::symbols::classes::{ClassId, ClassKind, MemberId, MemberKind, Use, View};
use crate::symbols::{Symbols, Type};
use crate::syntax::Node;

pub fn uses(root: Node<'_>, symbols: &Symbols<'_>) -> Vec<(MemberId, Use)> {
    let found = root.subtree().filter_map(|node| match node.kind() {
        "identifier" if names_variable(node) => of_reference(node, symbols),
        "field_access" => of_reference(node, symbols),
        "method_reference" => of_method_reference(node, symbols),
        "constructor_body" if node.child_of_kind("explicit_constructor_invocation").is_none() => {
            of_implied_call(symbols.class_around(node)?, symbols)
        }
        _ if node.is(&CALLS) => of_reference(node, symbols),
        _ if node.is(&BODIES) && node.child_of_kind("constructor_declaration").is_none() => of_implied_call(
            symbols.class_with_body(node).filter(|id| symbols.classes().class(*id).kind == ClassKind::Class)?,
            symbols,
        ),
        _ => None,
    });
    found.filter(|(member, _)| !symbols.classes().unit_of(member.class).is_library).collect()
}

pub fn names_variable(identifier: Node<'_>) -> bool {
    !matches!(identifier.role(), "name" | "field" | "key" | "parameters")
        && !matches!(
            identifier.parent_kind(),
            "scoped_identifier"
                | "labeled_statement"
                | "break_statement"
                | "continue_statement"
                | "inferred_parameters"
        )
        && (identifier.parent_kind() != "method_reference" || identifier.earlier_siblings().next().is_none())
}

fn plain_use(view: &View, receiver: &Receiver, from: ClassId) -> Use {
    Use {
        from,
        through: view.through.declaration().unwrap_or(view.id.class),
        is_own: receiver.is_own,
        is_static: !receiver.has_object,
        has_rival: false,
        takes_inherited: false,
        arguments: Vec::new(),
    }
}

fn of_reference(node: Node<'_>, symbols: &Symbols<'_>) -> Option<(MemberId, Use)> {
    let classes = symbols.classes();
    let (view, receiver) = reference(node, symbols).filter(|(view, _)| !classes.unit_of(view.id.class).is_library)?;
    let mut found = plain_use(&view, &receiver, symbols.class_around(node)?);
    let inherited = classes.overridden(view.id).into_iter().next();
    if classes.member(view.id).kind == MemberKind::Field {
        found.takes_inherited = inherited
            .is_some_and(|field| is_usable(&field, &receiver, node, symbols) && !refuses_field(node, &field, symbols));
        return Some((view.id, found));
    }
    found.arguments = arguments(node, symbols);
    let takes = |other: &View| !refuses_callee(node, other, &receiver, &found.arguments, symbols);
    let mut rivals = candidates(node, &receiver, symbols);
    rivals.retain(|other| other.id != view.id);
    let has_rival = match choose(&rivals, &found.arguments, &receiver.owner, symbols) {
        Choice::One(rival) => takes(&rival),
        Choice::None => false,
        Choice::Unknown(possible) => {
            !possible.is_empty()
                || !classes.has_known_ancestry(&receiver.owner) && classes.member(view.id).kind == MemberKind::Method
        }
    };
    let takes_inherited = inherited.map_or(classes.member(view.id).modifiers.has("override"), |method| takes(&method));
    Some((view.id, Use { has_rival, takes_inherited, ..found }))
}

/// Only where the name has one meaning, since the interface that would choose among overloads is not known.
fn of_method_reference(node: Node<'_>, symbols: &Symbols<'_>) -> Option<(MemberId, Use)> {
    let (classes, from, object) = (symbols.classes(), symbols.class_around(node)?, node.inner()?);
    let name = node.children().last()?.text();
    let (kind, name) = if name == "new" { (MemberKind::Constructor, "") } else { (MemberKind::Method, name) };
    let as_class = || {
        super::names::linked_at(&Type { name: object.text().into(), ..Type::of(super::Class::Object) }, node, symbols)
    };
    let value = Some(symbols.type_of(object)).filter(Type::is_known);
    let [view] = &classes.members(&value.unwrap_or_else(as_class), kind, Some(name))[..] else { return None };
    let receiver =
        Receiver { owner: view.through.clone(), is_own: false, has_object: !classes.member(view.id).is_static() };
    let takes_inherited = !classes.overridden(view.id).is_empty();
    Some((view.id, Use { arguments: view.parameters.clone(), takes_inherited, ..plain_use(view, &receiver, from) }))
}

/// The parent's constructor that takes no arguments.
pub fn implied_constructor(class: ClassId, symbols: &Symbols<'_>) -> Choice {
    let classes = symbols.classes();
    let parent = classes.superclass(class).cloned().unwrap_or_default();
    let mut constructors = classes.members(&parent, MemberKind::Constructor, Some(""));
    constructors.retain(|view| {
        view.through.declaration().is_some()
            && (!classes.member(view.id).modifiers.has("private")
                || classes.class(view.id.class).unit == classes.class(class).unit)
    });
    choose(&constructors, &[], &parent, symbols)
}

fn of_implied_call(class: ClassId, symbols: &Symbols<'_>) -> Option<(MemberId, Use)> {
    let view = implied_constructor(class, symbols).one()?;
    Some((view.id, plain_use(&view, &Receiver { owner: view.through.clone(), is_own: true, has_object: true }, class)))
}
