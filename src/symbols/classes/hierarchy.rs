//! Inheritance: supertypes and subtypes, and the members that a type has, overrides and hides.

use std::collections::{BTreeSet, HashSet};

use super::{Access, ClassId, ClassKind, Classes, MemberId, MemberKind};
use crate::symbols::{Class, Origin, Type};

/// Arguments nested deeper are forgotten, or `A<T> extends B<Pair<T, T>>` could double them at each step.
const DEEPEST_ARGUMENT: usize = 4;

/// A member as seen through some type, whose arguments stand for its class's variables.
#[derive(Clone)]
pub struct View {
    pub id: MemberId,
    /// The type that it was looked up in.
    pub through: Type,
    pub result: Type,
    pub parameters: Vec<Type>,
}

impl Classes {
    /// `written`, which is in terms of the variables of `owner`'s class, with `owner`'s arguments for them.
    pub(super) fn substituted(&self, written: &Type, owner: &Type) -> Type {
        fn walk(written: &Type, variables: &[Type], arguments: &[Type], depth: usize) -> Type {
            let place = variables.iter().position(|variable| variable == written);
            match place.map(|place| arguments.get(place)) {
                Some(Some(argument)) if !argument.is_wildcard() && depth + argument.depth() <= DEEPEST_ARGUMENT => {
                    argument.clone()
                }
                Some(Some(argument)) if depth == 0 && argument.name == "? extends" => {
                    argument.element().unwrap_or_default()
                }
                Some(_) => Type { origin: written.origin, ..Type::default() },
                None => written.with_arguments(|argument| walk(argument, variables, arguments, depth + 1)),
            }
        }
        let variables = owner.declaration().map_or(&[][..], |class| &self.class(class).variables);
        walk(written, variables, &owner.arguments, 0)
    }

    /// The class in which a type's members are sought: its own, a variable's bound, or else the root.
    fn searched(&self, found: &Type) -> Option<ClassId> {
        match found.origin {
            Origin::Declared(class) | Origin::Variable(Some(class)) => Some(class),
            Origin::Variable(None) => self.root,
            _ => self.root.filter(|_| matches!(found.class, Class::Object | Class::Array)),
        }
    }

    pub(in crate::symbols) fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        [class].into_iter().chain(self.class(class).ancestors.iter().filter_map(Type::declaration))
    }

    pub fn descends(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.lineage(class).any(|other| other == ancestor)
    }

    pub fn is_root(&self, class: ClassId) -> bool {
        self.root == Some(class)
    }

    /// Whether every supertype is known.
    pub fn has_known_ancestry(&self, found: &Type) -> bool {
        found
            .declaration()
            .is_some_and(|class| self.class(class).ancestors.iter().all(|one| one.declaration().is_some()))
    }

    /// Whether every member is known, so that one which is not found does not exist.
    pub fn is_closed(&self, found: &Type) -> bool {
        let is_whole = |class: ClassId| !self.class(class).modifiers.has("partial");
        self.has_known_ancestry(found) && found.declaration().is_some_and(|class| self.lineage(class).all(is_whole))
    }

    /// Nearest first. Those that are not declared anywhere are among them.
    pub fn supertypes(&self, found: &Type) -> Vec<Type> {
        let ancestors = found.declaration().into_iter().flat_map(|class| &self.class(class).ancestors);
        ancestors.map(|ancestor| self.substituted(ancestor, found)).collect()
    }

    /// The type as an instance of one of its ancestors, or of its own class.
    pub fn as_ancestor(&self, found: &Type, ancestor: ClassId) -> Option<Type> {
        let class = self.searched(found)?;
        if class == ancestor {
            return Some(if found.declaration().is_some() { found.clone() } else { self.raw(class) });
        }
        let written = self.class(class).ancestors.iter().find(|one| one.declaration() == Some(ancestor))?;
        let owner = if found.declaration().is_some() { found } else { &self.raw(class) };
        Some(self.substituted(written, owner))
    }

    /// The class that a class extends.
    pub fn superclass(&self, class: ClassId) -> Option<&Type> {
        let is_class = |one: &&Type| one.declaration().is_none_or(|id| self.class(id).kind != ClassKind::Interface);
        self.class(class).ancestors.iter().find(is_class)
    }

    pub fn descendants(&self, class: ClassId) -> Vec<ClassId> {
        let (mut found, mut seen, mut next) = (vec![class], HashSet::from([class]), 0);
        while let Some(parent) = found.get(next) {
            let children = self.class(*parent).children.iter().filter(|child| seen.insert(**child));
            found.extend(children.collect::<Vec<_>>());
            next += 1;
        }
        found.split_off(1)
    }

    /// The descendant as a subtype of `ancestor`: with the arguments that follow from its, or else raw.
    pub fn as_descendant(&self, ancestor: &Type, class: ClassId) -> Type {
        let own = self.type_of(class);
        let written = ancestor.declaration().and_then(|id| self.as_ancestor(&own, id)).unwrap_or_default();
        let argument = |variable: &Type| {
            ancestor.arguments.get(written.arguments.iter().position(|other| other == variable)?).cloned()
        };
        Type { arguments: own.arguments.iter().map(argument).collect::<Option<_>>().unwrap_or_default(), ..own }
    }

    /// A member as its own class sees it.
    pub fn view(&self, id: MemberId) -> View {
        let member = self.member(id);
        View {
            id,
            through: self.type_of(id.class),
            result: member.result.clone(),
            parameters: member.parameters.clone(),
        }
    }

    fn view_through(&self, id: MemberId, through: &Type) -> View {
        let (member, owner) = (self.member(id), self.as_ancestor(through, id.class).unwrap_or_default());
        let parameters = member.parameters.iter().map(|parameter| self.substituted(parameter, &owner)).collect();
        View { id, through: through.clone(), result: self.substituted(&member.result, &owner), parameters }
    }

    /// Whether the two lists of parameters are one at run time.
    pub fn same_erasure(&self, these: &[Type], those: &[Type]) -> bool {
        fn same(classes: &Classes, one: &Type, other: &Type) -> bool {
            match (one.origin, other.origin) {
                _ if one.class == Class::Array && other.class == Class::Array => {
                    classes.same_erasure(&one.arguments, &other.arguments)
                }
                (Origin::Plain, Origin::Plain) => one.name.rsplit('.').next() == other.name.rsplit('.').next(),
                (Origin::Plain, _) | (_, Origin::Plain) => false,
                _ => classes.searched(one) == classes.searched(other),
            }
        }
        these.len() == those.len() && these.iter().zip(those).all(|(one, other)| same(self, one, other))
    }

    /// Whether one would override or hide the other.
    fn collide(&self, one: &View, other: &View) -> bool {
        let (first, second) = (self.member(one.id), self.member(other.id));
        (first.kind, &first.name) == (second.kind, &second.name)
            && (!self.has_overloads
                || self.same_erasure(&one.parameters, &other.parameters)
                || self.same_erasure(&first.parameters, &second.parameters))
    }

    fn is_inherited(&self, id: MemberId, heir: ClassId) -> bool {
        let member = self.member(id);
        let stays_behind = member.kind == MemberKind::Constructor
            || member.kind == MemberKind::Method
                && member.is_static()
                && self.class(id.class).kind == ClassKind::Interface;
        !stays_behind
            && match member.modifiers.access() {
                Access::Private => false,
                Access::Package => self.unit_of(id.class).package == self.unit_of(heir).package,
                _ => true,
            }
    }

    /// What the ancestors offer, also where a nearer one overrides it.
    fn offered(&self, found: &Type, kind: MemberKind, name: Option<&str>) -> Vec<View> {
        let Some(class) = self.searched(found) else { return Vec::new() };
        let members = self.lineage(class).flat_map(|owner| self.declared(owner, name));
        let offered =
            members.filter(|id| self.member(*id).kind == kind && (id.class == class || self.is_inherited(*id, class)));
        offered.map(|id| self.view_through(id, found)).collect()
    }

    /// The type's members of one kind, its own and inherited ones; or those of them with this name.
    pub fn members(&self, found: &Type, kind: MemberKind, name: Option<&str>) -> Vec<View> {
        let mut kept: Vec<View> = Vec::new();
        for view in self.offered(found, kind, name) {
            let nearer = kept.partition_point(|other| other.id.class != view.id.class);
            if !kept[..nearer].iter().any(|other| self.collide(other, &view)) {
                kept.push(view);
            }
        }
        kept
    }

    pub fn methods_starting(&self, found: &Type, starts: &[&str]) -> Vec<View> {
        let names = self
            .searched(found)
            .into_iter()
            .flat_map(|class| self.lineage(class))
            .flat_map(|owner| self.class(owner).by_name.keys());
        let names: BTreeSet<&String> =
            names.filter(|name| starts.iter().any(|start| name.starts_with(start))).collect();
        names.into_iter().flat_map(|name| self.members(found, MemberKind::Method, Some(name))).collect()
    }

    /// The inherited members that this one overrides or hides, nearest first.
    pub fn overridden(&self, id: MemberId) -> Vec<View> {
        let (own, member) = (self.view(id), self.member(id));
        let mut offered = self.offered(&own.through, member.kind, Some(&member.name));
        offered.retain(|other| other.id.class != id.class && self.collide(&own, other));
        offered
    }

    /// The body that the class would inherit in place of this method's.
    pub fn inherited_body(&self, id: MemberId) -> Option<View> {
        let mut overridden = self.overridden(id);
        // The root's methods count before an interface's, and an interface has none of them.
        overridden.sort_by_key(|view| self.class(view.id.class).kind == ClassKind::Interface);
        overridden.into_iter().next().filter(|view| !self.member(view.id).modifiers.has("abstract"))
    }

    /// What `class` declares that collides with a member of its ancestor, even one that it does not inherit.
    pub fn redeclaration(&self, class: ClassId, id: MemberId) -> Option<View> {
        let mut own = self.declared(class, Some(&self.member(id).name)).map(|own| self.view(own));
        own.find(|own| own.id != id && self.collide(own, &self.view_through(id, &own.through)))
    }

    /// The members of descendants that override or hide this one, or would if they inherited it.
    pub fn overriders(&self, id: MemberId) -> Vec<View> {
        if self.member(id).kind == MemberKind::Constructor {
            return Vec::new();
        }
        self.descendants(id.class).into_iter().filter_map(|class| self.redeclaration(class, id)).collect()
    }

    /// Where one class descends from the other: the members of the lower that override or hide one of the upper's.
    /// The root's methods count only if the upper class declares them too.
    pub fn redeclared(&self, one: ClassId, other: ClassId) -> Vec<View> {
        let (lower, upper) = if self.descends(one, other) { (one, other) } else { (other, one) };
        let between = self.lineage(lower).filter(|class| *class != upper && self.descends(*class, upper));
        let is_from_upper = |view: &View| self.descends(upper, view.id.class) && !self.is_root(view.id.class);
        let members = between.flat_map(|class| self.declared(class, None));
        members.filter(|id| self.overridden(*id).iter().any(is_from_upper)).map(|id| self.view(id)).collect()
    }
}
