//! Which member a name or a call means, with overloads resolved as javac does where the types are known.

use super::conversions::{all, boxed, fits, is_subtype};
use super::declarations::CONSTRUCTORS;
use super::names::class_named;
use super::scopes::{FIELDS, enclosing_classes, field_in_scope, local, static_imports};
use crate::symbols::classes::{Access, ClassId, Classes, MemberId, MemberKind, View};
use crate::symbols::{Class, Origin, Symbols, Type};
use crate::syntax::Node;

pub const CALLS: [&str; 4] =
    ["method_invocation", "object_creation_expression", "explicit_constructor_invocation", "enum_constant"];

/// Where a member is looked up.
#[derive(Clone)]
pub struct Receiver {
    pub owner: Type,
    /// On the object at hand: unqualified, or through `super`.
    pub is_own: bool,
    pub has_object: bool,
}

pub enum Choice {
    One(View),
    /// It does not compile.
    None,
    /// Among these, if there are any.
    Unknown(Vec<View>),
}

impl Choice {
    pub fn one(self) -> Option<View> {
        if let Choice::One(view) = self { Some(view) } else { None }
    }
}

/// The class that an expression names, if it is no value.
fn class_named_by(node: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
    let is_name = node.subtree().all(|part| !part.is_named() || part.is(&["identifier", "field_access"]));
    if !is_name || symbols.type_of(node).is_known() || node.kind() == "identifier" && local(node, symbols).is_some() {
        return None;
    }
    let name: String = node.text().split_whitespace().collect();
    class_named(symbols.classes(), symbols.unit?, symbols.class_around(node), &name)
        .ok()
        .map(|class| symbols.classes().raw(class))
}

fn parent_class(node: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
    symbols.classes().superclass(symbols.class_around(node)?).cloned()
}

/// Of a field access or a call.
pub fn receiver(node: Node<'_>, symbols: &Symbols<'_>) -> Option<Receiver> {
    let classes = symbols.classes();
    let own = |owner: Type| Receiver { owner, is_own: true, has_object: true };
    Some(match (node.kind(), node.field("object")) {
        ("object_creation_expression", _) => {
            Receiver { is_own: node.child_of_kind("class_body").is_some(), ..own(symbols.type_of(node.field("type")?)) }
        }
        ("explicit_constructor_invocation", _) if node.field_text("constructor") == "super" => {
            own(parent_class(node, symbols)?)
        }
        ("explicit_constructor_invocation" | "enum_constant", _) => own(classes.type_of(symbols.class_around(node)?)),
        (_, Some(object)) if object.kind() == "super" => own(parent_class(node, symbols)?),
        (_, Some(object)) => match class_named_by(object, symbols) {
            Some(owner) if node.child_of_kind("super").is_some() => own(owner),
            Some(owner) => Receiver { owner, is_own: false, has_object: false },
            None => Receiver { is_own: false, ..own(symbols.type_of(object)) },
        },
        (_, None) => {
            let has_it =
                |owner: &Type| !classes.members(owner, MemberKind::Method, Some(node.field_text("name"))).is_empty();
            let around = enclosing_classes(node, symbols)
                .into_iter()
                .map(|(class, has_object)| Receiver { has_object, ..own(classes.type_of(class)) });
            let imported = static_imports(node.field_text("name"), symbols).into_iter();
            around
                .chain(imported.map(|owner| Receiver { owner, is_own: false, has_object: false }))
                .find(|one| has_it(&one.owner))?
        }
    })
}

/// Whether code in the class `from` can use the member, if its access were `access`.
pub fn is_accessible(
    classes: &Classes,
    id: MemberId,
    access: Access,
    from: ClassId,
    through: Option<ClassId>,
    is_own: bool,
) -> bool {
    let member = classes.member(id);
    let in_package = |class: ClassId| classes.unit_of(class).package == classes.unit_of(id.class).package;
    let through = through.unwrap_or(id.class);
    let is_heir = |class: ClassId| {
        classes.descends(class, id.class)
            && (is_own
                || member.is_static()
                || member.kind != MemberKind::Constructor && classes.descends(through, class))
    };
    match access {
        Access::Public => true,
        Access::Private => classes.enclosing(from).last() == classes.enclosing(id.class).last() && through == id.class,
        Access::Package => in_package(from) && in_package(through),
        Access::Protected => in_package(from) || classes.enclosing(from).any(is_heir),
    }
}

/// Whether the member can be named at `node` through this receiver.
pub fn is_usable(view: &View, receiver: &Receiver, node: Node<'_>, symbols: &Symbols<'_>) -> bool {
    let (classes, member) = (symbols.classes(), symbols.classes().member(view.id));
    let is_seen = |from| {
        is_accessible(classes, view.id, member.modifiers.access(), from, view.through.declaration(), receiver.is_own)
    };
    (receiver.has_object || member.is_static()) && symbols.class_around(node).is_none_or(is_seen)
}

/// The methods or constructors that a call could mean, by its name alone.
pub fn candidates(call: Node<'_>, receiver: &Receiver, symbols: &Symbols<'_>) -> Vec<View> {
    let (kind, name) = match call.kind() {
        "method_invocation" => (MemberKind::Method, call.field_text("name")),
        _ => (MemberKind::Constructor, ""),
    };
    let mut found = symbols.classes().members(&receiver.owner, kind, Some(name));
    found.retain(|view| is_usable(view, &Receiver { has_object: true, ..receiver.clone() }, call, symbols));
    // A library's class that is not described has more overloads than the root's.
    found.retain(|_| receiver.owner.origin != Origin::Plain || kind == MemberKind::Method);
    found
}

pub fn arguments(call: Node<'_>, symbols: &Symbols<'_>) -> Vec<Type> {
    call.field("arguments")
        .into_iter()
        .flat_map(Node::named_children)
        .map(|argument| symbols.type_of(argument))
        .collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Strict,
    Boxing,
    Variadic,
}

/// The parameters, spread over this many arguments in the last phase.
fn spread(parameters: &[Type], count: usize, phase: Phase) -> Option<Vec<&Type>> {
    if phase != Phase::Variadic {
        return (parameters.len() == count).then(|| parameters.iter().collect());
    }
    let (last, fixed) = parameters.split_last().filter(|(_, fixed)| fixed.len() <= count)?;
    Some(fixed.iter().chain(std::iter::repeat(last.arguments.first()?)).take(count).collect())
}

fn applies(parameters: &[Type], arguments: &[Type], phase: Phase, symbols: &Symbols<'_>) -> Option<bool> {
    let Some(parameters) = spread(parameters, arguments.len(), phase) else { return Some(false) };
    all(arguments.iter().zip(parameters).map(|(from, to)| match phase {
        Phase::Strict => is_subtype(from, to, symbols.classes()),
        _ => fits(from, to, symbols),
    }))
}

/// Whether parameters take these arguments in any phase.
pub fn takes(parameters: &[Type], is_variadic: bool, arguments: &[Type], symbols: &Symbols<'_>) -> Option<bool> {
    let phases = [Phase::Boxing].into_iter().chain(is_variadic.then_some(Phase::Variadic));
    all(phases.map(|phase| applies(parameters, arguments, phase, symbols).map(|does| !does))).map(|none| !none)
}

/// The overload that takes `arguments`. `owner` tells whether there may be more than the `candidates`.
pub fn choose(candidates: &[View], arguments: &[Type], owner: &Type, symbols: &Symbols<'_>) -> Choice {
    let classes = symbols.classes();
    let mut possible: Vec<&View> = Vec::new();
    for phase in [Phase::Strict, Phase::Boxing, Phase::Variadic] {
        let in_phase = candidates
            .iter()
            .filter(|view| phase != Phase::Variadic || classes.member(view.id).modifiers.has("variadic"));
        let mut sure = Vec::new();
        for view in in_phase {
            match applies(&view.parameters, arguments, phase, symbols) {
                Some(true) => sure.push(view),
                None if !possible.iter().any(|other| other.id == view.id) => possible.push(view),
                _ => {}
            }
        }
        possible.retain(|view| !sure.iter().any(|other| other.id == view.id));
        if !sure.is_empty() && possible.is_empty() {
            return most_specific(&sure, arguments.len(), phase, classes);
        } else if !sure.is_empty() {
            possible.extend(sure);
            break;
        }
    }
    // Where the library describes a name, it has all its overloads.
    let is_complete = classes.is_closed(owner) || !candidates.is_empty() && classes.has_known_ancestry(owner);
    match possible[..] {
        [] if is_complete || owner.is_primitive() => Choice::None,
        [only] => Choice::One(only.clone()),
        _ => Choice::Unknown(possible.into_iter().cloned().collect()),
    }
}

fn most_specific(views: &[&View], count: usize, phase: Phase, classes: &Classes) -> Choice {
    let is_narrower = |one: &View, other: &View| {
        let count =
            if phase == Phase::Variadic { count.max(one.parameters.len()).max(other.parameters.len()) } else { count };
        let pairs = spread(&one.parameters, count, phase)?.into_iter().zip(spread(&other.parameters, count, phase)?);
        all(pairs.map(|(from, to)| match from.origin {
            Origin::Variable(bound) if !from.is_known() => {
                is_subtype(&Type::variable("T", bound), to, classes).or(Some(false))
            }
            _ => is_subtype(from, to, classes),
        }))
    };
    let beats_all =
        |one: &View| all(views.iter().filter(|other| other.id != one.id).map(|other| is_narrower(one, other)));
    match views.iter().find(|view| beats_all(view) == Some(true)) {
        Some(best) => Choice::One((*best).clone()),
        None if views.iter().all(|view| beats_all(view) == Some(false)) => Choice::None,
        None => Choice::Unknown(views.iter().copied().cloned().collect()),
    }
}

/// What the call would mean through this receiver and with these arguments.
pub fn resolve(call: Node<'_>, receiver: &Receiver, arguments: &[Type], symbols: &Symbols<'_>) -> Choice {
    choose(&candidates(call, receiver, symbols), arguments, &receiver.owner, symbols)
}

/// A generic method's result, where an argument shows what its variable is.
pub fn result(view: &View, arguments: &[Type], symbols: &Symbols<'_>) -> Type {
    let is_free = |found: &Type| matches!(found.origin, Origin::Variable(_)) && !found.is_known();
    let mut given = view
        .parameters
        .iter()
        .zip(arguments)
        .filter(|(parameter, _)| **parameter == view.result)
        .map(|(_, argument)| argument);
    match given.next().filter(|first| is_free(&view.result) && given.all(|other| other == *first)) {
        Some(argument) if argument.class != Class::Null && !view.result.name.is_empty() => boxed(argument, symbols),
        _ if is_free(&view.result) => Type::default(),
        _ => view.result.clone(),
    }
}

/// The member that a declaration declares.
pub fn declared(node: Node<'_>, symbols: &Symbols<'_>) -> Option<MemberId> {
    let holder = if node.is(&FIELDS) { node.field("declarator")? } else { node };
    let name = holder.field("name")?;
    let text = if node.is(&CONSTRUCTORS) { "" } else { name.text() };
    symbols.classes().member_at(symbols.class_around(node)?, text, name.span().start)
}

/// The member that an expression names or calls, and how it is reached.
pub fn reference(node: Node<'_>, symbols: &Symbols<'_>) -> Option<(View, Receiver)> {
    match node.kind() {
        "identifier" if local(node, symbols).is_none() => {
            let (field, has_object) = field_in_scope(node.text(), node, symbols)?;
            let owner = field.through.clone();
            Some((field, Receiver { owner, is_own: true, has_object }))
        }
        "field_access" => {
            let receiver = receiver(node, symbols)?;
            let fields = symbols.classes().members(&receiver.owner, MemberKind::Field, Some(node.field_text("field")));
            Some((fields.into_iter().next()?, receiver))
        }
        _ if node.is(&CALLS) => {
            let receiver = receiver(node, symbols)?;
            Some((resolve(node, &receiver, &arguments(node, symbols), symbols).one()?, receiver))
        }
        _ => None,
    }
}
