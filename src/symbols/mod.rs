//! Scopes and types, across files. Every answer is one that the sources show, or unknown.

mod c;
pub mod classes;
mod flow;
mod index;
mod java;
mod macros;
mod members;
mod python;
mod resolver;
mod rust;
mod types;

use std::cell::RefCell;
use std::collections::HashMap;

pub use flow::{always_jumps, ends_function, initialises, is_loop_condition};
pub use index::Index;
pub use java::has_modifier;
pub use resolver::Replacement;
pub use types::{Class, Origin, Type};

use crate::syntax::{Language, Node, Tree};
use resolver::{Hierarchy, Resolver, resolver};

/// Answers questions about one file, with the project's declarations behind it.
pub struct Symbols<'a> {
    pub index: &'a Index,
    pub language: &'static Language,
    resolver: &'static dyn Resolver,
    unit: Option<classes::UnitId>,
    types: RefCell<HashMap<u32, Type>>,
    members: RefCell<HashMap<u32, Option<classes::View>>>,
    /// By the id of a scope.
    scopes: RefCell<HashMap<u32, Vec<Remembered>>>,
}

/// The id of a variable's name, its type, and the id of its declaration.
type Remembered = (u32, Type, u32);

#[derive(Clone)]
pub struct Variable<'t> {
    pub name: &'t str,
    pub identifier: Node<'t>,
    pub declared: Type,
    /// The node that declares it.
    pub declaration: Node<'t>,
    /// Lives only as long as a call of its function.
    pub local: bool,
    /// Has a value from its declaration on.
    pub initialised: bool,
    pub assignable: bool,
}

impl<'t> Variable<'t> {
    /// A local that has a value and can be assigned.
    fn new(name: Node<'t>, declared: Type, declaration: Node<'t>) -> Self {
        Self {
            name: name.text(),
            identifier: name,
            declared,
            declaration,
            local: true,
            initialised: true,
            assignable: true,
        }
    }
}

impl<'a> Symbols<'a> {
    pub fn new(tree: &Tree, index: &'a Index) -> Self {
        let (language, unit) = (tree.language, index.classes.unit_at(&tree.source.path));
        Self {
            index,
            language,
            unit,
            resolver: resolver(language),
            types: RefCell::default(),
            members: RefCell::default(),
            scopes: RefCell::default(),
        }
    }

    pub fn type_of(&self, expression: Node<'_>) -> Type {
        let expression = expression.unwrapped();
        self.remembered_type(expression, || {
            self.index.resolve(self.resolver.type_of(expression, self).unwrap_or_default())
        })
    }

    fn remembered_type(&self, node: Node<'_>, find: impl FnOnce() -> Type) -> Type {
        if let Some(known) = self.types.borrow().get(&node.id()) {
            return known.clone();
        }
        // Stands while the answer is sought, so that no cycle of declarations is followed for ever.
        self.types.borrow_mut().insert(node.id(), Type::default());
        let found = find();
        self.types.borrow_mut().insert(node.id(), found.clone());
        found
    }

    fn type_of_field(&self, node: Node<'_>, field: &str) -> Type {
        node.field(field).map(|child| self.type_of(child)).unwrap_or_default()
    }

    /// What the function at or around `node` returns.
    pub fn result_type(&self, node: Node<'_>) -> Type {
        let declared = node.function().and_then(|function| self.resolver.result_type(function, self));
        self.index.resolve(declared.unwrap_or_default())
    }

    /// The plain locals of a scope that must be searched whole to find them, searched once.
    fn remembered<'t>(&self, scope: Node<'t>, find: impl FnOnce() -> Vec<Variable<'t>>) -> Vec<Variable<'t>> {
        if !self.scopes.borrow().contains_key(&scope.id()) {
            let found = find()
                .into_iter()
                .map(|variable| (variable.identifier.id(), variable.declared, variable.declaration.id()))
                .collect();
            self.scopes.borrow_mut().insert(scope.id(), found);
        }
        let variable = |(name, declared, declaration): &Remembered| {
            Variable::new(scope.at(*name), declared.clone(), scope.at(*declaration))
        };
        self.scopes.borrow()[&scope.id()].iter().map(variable).collect()
    }

    fn visible<'t>(&self, node: Node<'t>, wanted: Option<&str>) -> impl Iterator<Item = Variable<'t>> {
        node.lineage().flat_map(move |child| self.resolver.bindings(child, wanted, self).into_iter().rev())
    }

    /// The variables of this file that `node` can name, innermost first.
    pub fn variables_in_scope<'t>(&self, node: Node<'t>) -> Vec<Variable<'t>> {
        let mut seen = std::collections::HashSet::new();
        self.visible(node, None).filter(|variable| seen.insert(variable.name)).collect()
    }

    /// The variable that an identifier names, if this file declares it.
    pub fn variable<'t>(&self, identifier: Node<'t>) -> Option<Variable<'t>> {
        let name = (identifier.kind() == "identifier").then(|| identifier.text())?;
        self.visible(identifier, Some(name)).find(|variable| variable.name == name)
    }

    pub fn is_read(&self, identifier: Node<'_>) -> bool {
        self.resolver.is_read(identifier)
            && (self.member_of(identifier).is_some() || self.variable(identifier).is_some())
    }

    pub fn is_assignable(&self, identifier: Node<'_>) -> Option<bool> {
        self.resolver.is_assignable(identifier, self)
    }

    pub fn refuses_items(&self, list: Node<'_>, items: &[Node<'_>]) -> bool {
        self.resolver.refuses_items(list, items, self)
    }

    pub fn refuses_modifier(&self, declaration: Node<'_>, word: &str) -> bool {
        self.resolver.refuses_modifier(declaration, word, self)
    }

    pub fn refuses_replacement(&self, node: Node<'_>, new: Replacement<'_, '_>) -> bool {
        self.resolver.refuses_replacement(node, new, self)
    }

    /// Whether the compiler refuses the infix expression or compound assignment with `operator` for its own.
    pub fn operands_reject(&self, expression: Node<'_>, operator: &str) -> bool {
        let (Some(left), Some(right)) = (expression.inner(), expression.named_children().last()) else {
            return false;
        };
        let is_comparison = types::is_comparison(operator);
        let bare = operator.strip_suffix('=').filter(|_| !is_comparison).unwrap_or(operator);
        self.resolver.rejects(bare, &self.type_of(left), &self.type_of(right))
    }

    pub fn is_compile_time(&self, expression: Node<'_>) -> bool {
        self.resolver.is_compile_time(expression, self)
    }

    pub fn is_required(&self, node: Node<'_>) -> bool {
        self.resolver.is_required(node, self)
    }

    fn named(&self, name: &str) -> Type {
        Type::named(self.language, name)
    }

    /// What the standard function or method of this name returns.
    fn library(&self, function: &str) -> Option<Type> {
        let (name, _) = self.language.library.iter().find(|(_, names)| names.iter().any(|name| name == function))?;
        Some(name.strip_suffix('*').map_or_else(|| self.named(name), |target| self.named(target).pointer()))
    }
}

/// Whether a list cannot have just these items, in a language without overloads: one is missing, or lands in a place
/// whose type `differ`s from its own. The callee's `signature` gives the places' types, or else the items there do.
fn moves_across_types<'t>(
    list: Node<'t>,
    items: &[Node<'t>],
    signature: Option<Type>,
    type_of: impl Fn(Node<'t>) -> Type,
    differ: impl Fn(&Type, &Type) -> bool,
) -> bool {
    let old: Vec<Node<'t>> = list.named_children().collect();
    let declared = signature.map(|signature| signature.arguments).filter(|types| types.len() == old.len());
    let places = declared.unwrap_or_else(|| old.iter().map(|item| type_of(*item)).collect());
    let misfits = |(place, item): (usize, &Node<'t>)| {
        old.iter()
            .position(|other| other == item)
            .is_some_and(|from| from != place && differ(&places[from], &places[place]))
    };
    items.len() != old.len() || items.iter().enumerate().any(misfits)
}
