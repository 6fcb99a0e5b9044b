//! Scopes and types, across files. Every answer is one that the sources show, or unknown.

mod c;
mod flow;
mod index;
mod java;
mod macros;
mod python;
mod rust;
mod types;

use std::cell::RefCell;
use std::collections::HashMap;

pub use flow::{ends_function, initialises, is_loop_condition};
pub use index::Index;
pub use java::has_modifier;
pub use types::{Class, Type};

use crate::syntax::{Language, Node};

/// Answers questions about one file, with the project's declarations behind it.
pub struct Symbols<'a> {
    pub index: &'a Index,
    pub language: &'static Language,
    resolver: &'static dyn Resolver,
    types: RefCell<HashMap<u32, Type>>,
    /// By the id of a scope.
    scopes: RefCell<HashMap<u32, Vec<Remembered>>>,
}

/// The id of a variable's name, its type, and the id of its declaration.
type Remembered = (u32, Type, u32);

#[derive(Clone)]
pub struct Variable<'t> {
    pub name: &'t str,
    identifier: Node<'t>,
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

/// What differs between languages.
trait Resolver: Sync {
    /// Adds what other files can see of the file at `root`.
    fn declare(&self, root: Node<'_>, index: &mut Index);

    /// The variables that `child`'s parent makes visible inside `child`, outermost first.
    fn bindings<'t>(&self, child: Node<'t>, symbols: &Symbols<'_>) -> Vec<Variable<'t>>;

    fn type_of(&self, expression: Node<'_>, symbols: &Symbols<'_>) -> Option<Type>;

    fn result_type(&self, function: Node<'_>, symbols: &Symbols<'_>) -> Option<Type>;

    /// Whether an identifier stands where a variable's value is read, and any other expression could be.
    fn is_read(&self, identifier: Node<'_>) -> bool;

    /// Whether the compiler refuses `left operator right`.
    fn rejects(&self, operator: &str, left: &Type, right: &Type) -> bool;

    /// Whether the compiler must work out this expression's value.
    fn is_compile_time(&self, expression: Node<'_>, symbols: &Symbols<'_>) -> bool;

    /// Whether the compiler refuses the function without this statement or condition.
    fn is_required(&self, node: Node<'_>, symbols: &Symbols<'_>) -> bool;

    /// Whether an array variable is its elements, rather than a reference to them.
    fn arrays_are_storage(&self) -> bool {
        false
    }
}

fn resolver(language: &Language) -> &'static dyn Resolver {
    match language.resolver.as_str() {
        "c" => &c::C,
        "java" => &java::Java,
        "python" => &python::Python,
        "rust" => &rust::Rust,
        other => unreachable!("a built-in language names the resolver `{other}`"),
    }
}

impl<'a> Symbols<'a> {
    pub fn new(language: &'static Language, index: &'a Index) -> Self {
        Self { index, language, resolver: resolver(language), types: RefCell::default(), scopes: RefCell::default() }
    }

    pub fn type_of(&self, expression: Node<'_>) -> Type {
        let expression = expression.unwrapped();
        if let Some(known) = self.types.borrow().get(&expression.id()) {
            return known.clone();
        }
        // Stands while the answer is sought, so that no cycle of declarations is followed for ever.
        self.types.borrow_mut().insert(expression.id(), Type::default());
        let found = self.index.resolve(self.resolver.type_of(expression, self).unwrap_or_default());
        self.types.borrow_mut().insert(expression.id(), found.clone());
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

    fn visible<'t>(&self, node: Node<'t>) -> impl Iterator<Item = Variable<'t>> {
        node.lineage().flat_map(|child| self.resolver.bindings(child, self).into_iter().rev())
    }

    /// The variables of this file that `node` can name, innermost first.
    pub fn variables_in_scope<'t>(&self, node: Node<'t>) -> Vec<Variable<'t>> {
        let mut seen = std::collections::HashSet::new();
        self.visible(node).filter(|variable| seen.insert(variable.name)).collect()
    }

    /// The variable that an identifier names, if this file declares it.
    pub fn variable<'t>(&self, identifier: Node<'t>) -> Option<Variable<'t>> {
        let name = (identifier.kind() == "identifier").then(|| identifier.text())?;
        self.visible(identifier).find(|variable| variable.name == name)
    }

    pub fn is_read(&self, identifier: Node<'_>) -> bool {
        self.resolver.is_read(identifier) && self.variable(identifier).is_some()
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
