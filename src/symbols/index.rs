//! The declarations of one language that are visible across files.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::classes::{Classes, MemberId, Use};
use super::macros::Macro;
use super::{Class, Type, resolver};
use crate::syntax::{Language, Tree};
use crate::text::Source;

#[derive(Default)]
pub struct Index {
    /// By owner (empty at the top level) and name.
    pub(super) fields: Table<(String, String)>,
    pub(super) functions: Table<(String, String)>,
    /// The types of each function's parameters, as the arguments of one type.
    pub(super) signatures: Table<(String, String)>,
    /// Names that are declared apart from their definitions.
    pub(super) announced: HashSet<String>,
    pub(super) classes: Classes,
    /// Aliases, and the classes of the project's own types.
    pub(super) types: Table<String>,
    pub(super) macros: HashMap<String, Vec<Macro>>,
}

/// Names that are declared twice with different types have an unknown one.
pub(super) struct Table<K>(HashMap<K, Type>);

impl<K> Default for Table<K> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<K: std::hash::Hash + Eq> Table<K> {
    pub fn add(&mut self, key: K, declared: Type) {
        match self.0.entry(key) {
            Entry::Vacant(entry) => drop(entry.insert(declared)),
            Entry::Occupied(mut entry) if *entry.get() != declared => {
                let shared = Some(declared.class).filter(|class| *class == entry.get().class);
                entry.insert(Type::of(shared.unwrap_or_default()));
            }
            Entry::Occupied(_) => {}
        }
    }

    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, declared)| self.add(key, declared));
    }
}

impl Table<(String, String)> {
    pub fn declare(&mut self, owner: &str, name: &str, declared: Type) {
        self.add((owner.into(), name.into()), declared);
    }

    pub fn get(&self, owner: &str, name: &str) -> Option<Type> {
        self.0.get(&(owner.into(), name.into())).cloned()
    }
}

impl Index {
    pub fn of(tree: &Tree, is_test: bool) -> Self {
        let mut index = Self::default();
        resolver(tree.language).declare(tree.root(), &mut index);
        index.classes.mark(|unit| unit.is_test = is_test);
        index
    }

    /// Once all files are merged: adds the standard library's outline, and resolves the names of classes.
    pub fn linked(mut self, language: &'static Language) -> Self {
        for (number, text) in language.outlines().into_iter().enumerate() {
            let source = Arc::new(Source::new(format!("/{number}"), text.into()));
            let mut outline = Self::of(&Tree::parse(language, source).expect("a built-in outline"), false).classes;
            outline.mark(|unit| unit.is_library = true);
            self.classes.merge(outline);
        }
        let hierarchy = resolver(language).hierarchy();
        self.classes.link(hierarchy.root(), hierarchy.has_overloads(), &|classes, unit, within, variables, written| {
            hierarchy.link(classes, unit, within, variables, written)
        });
        self
    }

    /// Whether it can tell which member a name means wherever it stands.
    pub fn records_uses(language: &Language) -> bool {
        resolver(language).hierarchy().has_overloads()
    }

    /// Adds what one file's code asks of members.
    pub fn learn(&mut self, uses: Vec<(MemberId, Use)>) {
        self.classes.learn(uses);
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.fields.merge(other.fields);
        self.functions.merge(other.functions);
        self.types.merge(other.types);
        self.signatures.merge(other.signatures);
        self.announced.extend(other.announced);
        self.classes.merge(other.classes);
        for (name, definitions) in other.macros {
            self.macros.entry(name).or_default().extend(definitions);
        }
        self
    }

    /// Whether the project declares a top-level function, and no macro, of this name.
    pub fn is_function(&self, name: &str) -> bool {
        self.functions.get("", name).is_some() && !self.macros.contains_key(name)
    }

    pub fn declares_type(&self, name: &str) -> bool {
        self.types.0.contains_key(name)
    }

    /// Follows aliases. The bound ends a cycle of them.
    pub fn resolve(&self, mut declared: Type) -> Type {
        for _ in 0..16 {
            match self.types.0.get(&declared.name) {
                Some(target) if target.name == declared.name => return Type { class: target.class, ..declared },
                Some(target) if declared.class == Class::Unknown => declared = target.clone(),
                _ => break,
            }
        }
        declared
    }
}
