//! Joins the files' declarations: from names as they are written to the classes that they mean.

use std::collections::{HashSet, VecDeque};

use super::{ClassId, ClassKind, Classes, UnitId};
use crate::symbols::{Class, Origin, Type};

/// A class with more supertypes than this counts as having unknown ones.
const MOST_ANCESTORS: usize = 128;

/// Gives the meaning of a written type in a file, inside a class, with some more type variables in scope.
pub type Linker<'a> = &'a dyn Fn(&Classes, UnitId, Option<ClassId>, &[Type], &Type) -> Type;

impl Classes {
    /// `root` is the qualified name of the class that all descend from, if there is one.
    pub(in crate::symbols) fn link(&mut self, root: &str, has_overloads: bool, link: Linker<'_>) {
        self.number();
        self.has_overloads = has_overloads;
        // Java's own sources have a root of their own, which then stands for the outline's.
        let roots = self.with_qualified_name(root).iter().copied();
        self.root = if has_overloads { roots.max() } else { roots.min() };
        let ids = 0..self.classes.len() as ClassId;
        for id in ids.clone() {
            self.classes[id as usize].variables = self.bounded(id, &self.class(id).variables, Class::Object, link);
        }
        // A parent may be a nested class that an outer one inherits, which only a second round can see.
        for _ in 0..2 {
            let parents: Vec<Vec<Type>> = ids.clone().map(|id| self.linked_parents(id, link)).collect();
            for id in ids.clone() {
                self.classes[id as usize].ancestors = self.ancestors_by(id, &parents);
                self.classes[id as usize].children.clear();
            }
            for (id, parents) in ids.clone().zip(&parents) {
                parents
                    .iter()
                    .filter_map(Type::declaration)
                    .for_each(|parent| self.classes[parent as usize].children.push(id));
            }
        }
        for id in ids {
            let mut members = std::mem::take(&mut self.classes[id as usize].members);
            for member in &mut members {
                // Each call chooses a method's own variables anew.
                let variables = self.bounded(id, &std::mem::take(&mut member.variables), Class::Unknown, link);
                for written in member.parameters.iter_mut().chain(&mut member.throws).chain([&mut member.result]) {
                    *written = link(self, self.class(id).unit, Some(id), &variables, written);
                }
            }
            self.classes[id as usize].members = members;
        }
    }

    /// Gives out ids, in an order that does not depend on which file was read first.
    fn number(&mut self) {
        self.units.sort_by(|a, b| a.path.cmp(&b.path));
        for (unit, file) in (0..).zip(&mut self.units) {
            self.by_path.insert(file.path.clone(), unit);
            let first = self.classes.len() as ClassId;
            for (id, mut class) in (first..).zip(std::mem::take(&mut file.classes)) {
                class.unit = unit;
                class.outer = class.outer.map(|outer| first + outer);
                class.outer.into_iter().for_each(|outer| self.by_outer.entry(outer).or_default().push(id));
                class.modifiers = class.modifiers.with("public", file.is_library);
                for (index, member) in (0..).zip(&mut class.members) {
                    member.modifiers =
                        member.modifiers.with("public", file.is_library && !member.modifiers.has("protected"));
                    class.by_name.entry(member.name.clone()).or_default().push(index);
                }
                self.by_start.insert((unit, class.start), id);
                if !class.qualified.is_empty() {
                    self.qualified.entry(class.qualified.clone()).or_default().push(id);
                }
                self.simple.entry(class.name.clone()).or_default().push(id);
                self.classes.push(class);
            }
        }
    }

    fn bounded(&self, id: ClassId, variables: &[Type], class: Class, link: Linker<'_>) -> Vec<Type> {
        let linked = |variable: &Type| {
            let bound = variable.element().map(|bound| link(self, self.class(id).unit, Some(id), &[], &bound));
            Type { class, ..Type::variable(&variable.name, bound.as_ref().and_then(Type::declaration)) }
        };
        variables.iter().map(linked).collect()
    }

    fn linked_parents(&self, id: ClassId, link: Linker<'_>) -> Vec<Type> {
        let class = self.class(id);
        let linked = |written: &Type| {
            // The parent's name is read outside the class, but its arguments may be the class's own.
            let arguments = link(self, class.unit, Some(id), &[], written).arguments;
            Type { arguments, ..link(self, class.unit, class.outer, &[], written) }
        };
        class.parents.iter().map(linked).collect()
    }

    /// Each class is taken once, so a cycle ends.
    fn ancestors_by(&self, id: ClassId, parents: &[Vec<Type>]) -> Vec<Type> {
        let (mut found, mut seen) = (Vec::new(), HashSet::from([Some(id), self.root]));
        seen.remove(&None);
        let mut waiting = VecDeque::from(parents[id as usize].clone());
        while let Some(next) = waiting.pop_front() {
            if found.len() == MOST_ANCESTORS {
                found.push(Type::default());
                break;
            }
            match next.declaration() {
                Some(class) if !seen.insert(Some(class)) => continue,
                Some(class) => {
                    waiting.extend(parents[class as usize].iter().map(|parent| self.substituted(parent, &next)))
                }
                None => {}
            }
            found.push(next);
        }
        found.sort_by_key(
            |one| matches!(one.origin, Origin::Declared(class) if self.class(class).kind == ClassKind::Interface),
        );
        found.extend(self.root.filter(|root| *root != id).map(|root| self.raw(root)));
        found
    }
}
