//! The classes of a project, in any language that has them: what they declare, inherit and are used for.

mod hierarchy;
mod linking;
mod modifiers;

use std::collections::{HashMap, HashSet};

pub use hierarchy::View;
pub use modifiers::{Access, Modifiers};

use super::{Class, Origin, Type};

pub type ClassId = u32;
pub type UnitId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberId {
    pub class: ClassId,
    index: u32,
}

/// One file.
#[derive(Default)]
pub struct Unit {
    pub path: String,
    pub package: String,
    pub imports: Vec<Import>,
    pub is_test: bool,
    /// Describes the language's standard library.
    pub is_library: bool,
    /// Until they are linked. `outer` is then an index into this list.
    pub(super) classes: Vec<ClassDeclaration>,
}

pub struct Import {
    /// Dotted. For a wildcard, the package or class whose members it takes.
    pub path: String,
    /// The name that it binds, or `*`.
    pub alias: String,
    pub is_static: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ClassKind {
    #[default]
    Class,
    /// Also a trait.
    Interface,
    Enum,
    Record,
    /// Also an `impl` of a trait.
    Anonymous,
}

#[derive(Default)]
pub struct ClassDeclaration {
    pub name: String,
    /// With the package and the outer classes. Empty for a class inside a function.
    pub qualified: String,
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    pub unit: UnitId,
    pub outer: Option<ClassId>,
    /// Where its body starts.
    pub start: usize,
    /// Type variables. Until they are linked, each has its bound as its argument.
    pub variables: Vec<Type>,
    /// As they are written.
    pub parents: Vec<Type>,
    pub members: Vec<Member>,
    /// All supertypes in terms of its own variables: classes from the nearest on, then interfaces, then the root.
    ancestors: Vec<Type>,
    /// Those that name it as a parent.
    children: Vec<ClassId>,
    by_name: HashMap<String, Vec<u32>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum MemberKind {
    Field,
    #[default]
    Method,
    Constructor,
}

#[derive(Clone, Default)]
pub struct Member {
    /// Empty for a constructor.
    pub name: String,
    pub kind: MemberKind,
    pub modifiers: Modifiers,
    /// Where its name starts; `None` if the language supplies it.
    pub start: Option<usize>,
    /// A field's type, or a method's result.
    pub result: Type,
    pub parameters: Vec<Type>,
    pub throws: Vec<Type>,
    /// Its own type variables, until they are linked.
    pub variables: Vec<Type>,
}

/// What one place that names a member asks of it.
#[derive(PartialEq, Eq, Hash)]
pub struct Use {
    pub from: ClassId,
    /// The class in which the member was looked up.
    pub through: ClassId,
    /// On the object at hand: unqualified, or through `super`.
    pub is_own: bool,
    /// With no object at hand.
    pub is_static: bool,
    /// Another overload would take the call.
    pub has_rival: bool,
    /// It would compile with the member that this one overrides or hides.
    pub takes_inherited: bool,
    pub arguments: Vec<Type>,
}

#[derive(Default)]
pub struct Classes {
    units: Vec<Unit>,
    classes: Vec<ClassDeclaration>,
    /// By qualified name, and by simple name.
    qualified: HashMap<String, Vec<ClassId>>,
    simple: HashMap<String, Vec<ClassId>>,
    by_path: HashMap<String, UnitId>,
    by_start: HashMap<(UnitId, usize), ClassId>,
    by_outer: HashMap<ClassId, Vec<ClassId>>,
    /// The class that all others descend from.
    root: Option<ClassId>,
    has_overloads: bool,
    uses: HashMap<MemberId, HashSet<Use>>,
}

impl Classes {
    pub(super) fn add(&mut self, unit: Unit) {
        self.units.push(unit);
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.units.extend(other.units);
    }

    pub(super) fn mark(&mut self, mark: impl Fn(&mut Unit)) {
        self.units.iter_mut().for_each(mark);
    }

    pub(super) fn learn(&mut self, uses: Vec<(MemberId, Use)>) {
        for (member, found) in uses {
            self.uses.entry(member).or_default().insert(found);
        }
    }

    pub fn class(&self, id: ClassId) -> &ClassDeclaration {
        &self.classes[id as usize]
    }

    pub fn member(&self, id: MemberId) -> &Member {
        &self.class(id.class).members[id.index as usize]
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.units[id as usize]
    }

    pub fn unit_of(&self, class: ClassId) -> &Unit {
        self.unit(self.class(class).unit)
    }

    pub fn uses(&self, member: MemberId) -> impl Iterator<Item = &Use> {
        self.uses.get(&member).into_iter().flatten()
    }

    pub(super) fn unit_at(&self, path: &str) -> Option<UnitId> {
        self.by_path.get(path).copied()
    }

    /// The class whose body starts here.
    pub(super) fn class_at(&self, unit: UnitId, start: usize) -> Option<ClassId> {
        self.by_start.get(&(unit, start)).copied()
    }

    /// The member whose name starts here. A constructor's name is empty.
    pub(super) fn member_at(&self, class: ClassId, name: &str, start: usize) -> Option<MemberId> {
        self.declared(class, Some(name)).find(|member| self.member(*member).start == Some(start))
    }

    /// The class's own members, or those of them with this name.
    pub fn declared(&self, class: ClassId, name: Option<&str>) -> impl Iterator<Item = MemberId> {
        let declaration = self.class(class);
        let named = name.and_then(|name| declaration.by_name.get(name)).into_iter().flatten().copied();
        let all = 0..if name.is_none() { declaration.members.len() as u32 } else { 0 };
        named.chain(all).map(move |index| MemberId { class, index })
    }

    pub(super) fn with_qualified_name(&self, name: &str) -> &[ClassId] {
        self.qualified.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn with_simple_name(&self, name: &str) -> &[ClassId] {
        self.simple.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn nested(&self, outer: ClassId, name: &str) -> Option<ClassId> {
        self.by_outer.get(&outer)?.iter().copied().find(|inner| self.class(*inner).name == name)
    }

    /// The class, then those round it.
    pub fn enclosing(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |inner| self.class(*inner).outer)
    }

    /// The class as its own code sees it, with its variables as arguments.
    pub fn type_of(&self, id: ClassId) -> Type {
        Type { arguments: self.class(id).variables.clone(), ..self.raw(id) }
    }

    pub fn raw(&self, id: ClassId) -> Type {
        let declaration = self.class(id);
        let class = if declaration.kind == ClassKind::Enum { Class::Enum } else { Class::Object };
        Type { class, name: declaration.name.clone(), arguments: Vec::new(), origin: Origin::Declared(id) }
    }

    /// Whether the type is a class of the project's own.
    pub fn is_own(&self, found: &Type) -> bool {
        found.declaration().is_some_and(|class| !self.unit_of(class).is_library)
    }
}

impl ClassDeclaration {
    pub fn new(name: &str, kind: ClassKind, start: usize) -> Self {
        Self { name: name.into(), kind, start, ..Self::default() }
    }

    pub fn is_abstract(&self) -> bool {
        self.kind == ClassKind::Interface || self.modifiers.has("abstract")
    }
}

impl Member {
    pub fn is_static(&self) -> bool {
        self.modifiers.has("static")
    }
}
