//! What differs between languages. A `refuses_…` is true only where the compiler is sure to.

use super::classes::{ClassId, Classes, MemberId, UnitId, Use, View};
use super::{Index, Symbols, Type, Variable, c, java, python, rust};
use crate::syntax::{Language, Node};

/// What might take a node's place.
#[derive(Clone, Copy)]
pub enum Replacement<'v, 't> {
    /// For a written type, that type; for an expression, a value of it.
    Type(&'v Type),
    Variable(&'v Variable<'t>),
    Member(&'v View),
}

pub(super) trait Resolver: Sync {
    /// Adds what other files can see of the file at `root`.
    fn declare(&self, root: Node<'_>, index: &mut Index);

    /// The variables that `child`'s parent makes visible inside `child`, outermost first. Those with another
    /// name than the `wanted` one may be left out.
    fn bindings<'t>(&self, child: Node<'t>, wanted: Option<&str>, symbols: &Symbols<'_>) -> Vec<Variable<'t>>;

    fn type_of(&self, expression: Node<'_>, symbols: &Symbols<'_>) -> Option<Type>;

    fn result_type(&self, function: Node<'_>, symbols: &Symbols<'_>) -> Option<Type>;

    /// Whether an identifier stands where a variable's value is read, and any other expression could be.
    fn is_read(&self, identifier: Node<'_>) -> bool;

    fn is_assignable(&self, identifier: Node<'_>, symbols: &Symbols<'_>) -> Option<bool> {
        Some(symbols.variable(identifier)?.assignable)
    }

    /// Whether the compiler refuses `left operator right`.
    fn rejects(&self, operator: &str, left: &Type, right: &Type) -> bool;

    /// Whether the compiler must work out this expression's value.
    fn is_compile_time(&self, expression: Node<'_>, symbols: &Symbols<'_>) -> bool;

    /// Whether the compiler refuses the function without this statement, condition or handler.
    fn is_required(&self, node: Node<'_>, symbols: &Symbols<'_>) -> bool;

    /// Whether an array variable is its elements, rather than a reference to them.
    fn arrays_are_storage(&self) -> bool {
        false
    }

    /// For a list of arguments or parameters that would hold only these items, in this order.
    fn refuses_items(&self, _list: Node<'_>, _items: &[Node<'_>], _symbols: &Symbols<'_>) -> bool {
        false
    }

    fn refuses_modifier(&self, _declaration: Node<'_>, _word: &str, _symbols: &Symbols<'_>) -> bool {
        false
    }

    fn refuses_replacement(&self, _node: Node<'_>, _new: Replacement<'_, '_>, _symbols: &Symbols<'_>) -> bool {
        false
    }

    fn hierarchy(&self) -> &dyn Hierarchy {
        &NoClasses
    }
}

/// A language's classes. The defaults know nothing.
pub(super) trait Hierarchy: Sync {
    /// The qualified name of the class that all descend from.
    fn root(&self) -> &'static str {
        ""
    }

    fn has_overloads(&self) -> bool {
        false
    }

    /// The meaning of a written type in a file, inside a class, with some more type variables in scope.
    fn link(
        &self,
        _classes: &Classes,
        _unit: UnitId,
        _within: Option<ClassId>,
        _variables: &[Type],
        written: &Type,
    ) -> Type {
        written.clone()
    }

    /// The member that a node declares, names or calls.
    fn member_of(&self, _node: Node<'_>, _symbols: &Symbols<'_>) -> Option<View> {
        None
    }

    /// The type in which a call's method is looked up.
    fn receiver(&self, _call: Node<'_>, _symbols: &Symbols<'_>) -> Option<Type> {
        None
    }

    fn is_call_on_self(&self, _node: Node<'_>) -> bool {
        false
    }

    /// How the type is written at `place`, if it can be.
    fn spelt(&self, found: &Type, _place: Node<'_>, _symbols: &Symbols<'_>) -> Option<String> {
        found.is_exact().then(|| found.to_string())
    }

    /// Whether the class is built no later than this file.
    fn can_see(&self, _class: ClassId, _symbols: &Symbols<'_>) -> bool {
        true
    }

    fn fits(&self, from: &Type, to: &Type, _symbols: &Symbols<'_>) -> Option<bool> {
        (from.is_exact() && from == to).then_some(true)
    }

    fn are_disjoint(&self, _one: &Type, _other: &Type, _symbols: &Symbols<'_>) -> bool {
        false
    }

    /// Which overload of a member these arguments would call.
    fn overload_for(&self, _member: &View, _arguments: &[Type], _symbols: &Symbols<'_>) -> Option<MemberId> {
        None
    }

    /// The field of the enclosing class that the local which an identifier names keeps from view.
    fn hidden_field(&self, _identifier: Node<'_>, _symbols: &Symbols<'_>) -> Option<View> {
        None
    }

    fn is_static_context(&self, _node: Node<'_>, _symbols: &Symbols<'_>) -> bool {
        false
    }

    fn is_needed(&self, _member: MemberId, _symbols: &Symbols<'_>) -> bool {
        false
    }

    fn uses(&self, _root: Node<'_>, _symbols: &Symbols<'_>) -> Vec<(MemberId, Use)> {
        Vec::new()
    }
}

struct NoClasses;

impl Hierarchy for NoClasses {}

pub(super) fn resolver(language: &Language) -> &'static dyn Resolver {
    match language.resolver.as_str() {
        "c" => &c::C,
        "java" => &java::Java,
        "python" => &python::Python,
        "rust" => &rust::Rust,
        other => unreachable!("a built-in language names the resolver `{other}`"),
    }
}
