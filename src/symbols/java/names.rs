//! Which class a name means in some place, and how a type is spelt there.

use super::declarations::{type_variables, written_type};
use crate::symbols::classes::{Access, ClassId, Classes, UnitId};
use crate::symbols::{Class, Origin, Symbols, Type};
use crate::syntax::Node;

/// The folder that a file's packages are below. Modules and their tests each have their own.
fn source_root(classes: &Classes, unit: UnitId) -> &str {
    let unit = classes.unit(unit);
    let levels = unit.package.split('.').filter(|part| !part.is_empty()).count() + 1;
    unit.path.rmatch_indices('/').nth(levels - 1).map_or("", |(at, _)| &unit.path[..at])
}

/// Of several classes with one name, that in the same file or module; `None` if that does not tell.
fn with_name(classes: &Classes, from: UnitId, qualified: &str) -> Option<ClassId> {
    let all = classes.with_qualified_name(qualified);
    if let [] | [_] = all {
        return all.first().copied();
    }
    let module = |unit: UnitId| source_root(classes, unit).split("src/").next();
    let nearness: [&dyn Fn(UnitId) -> bool; 4] = [
        &|unit| unit == from,
        &|unit| source_root(classes, unit) == source_root(classes, from),
        &|unit| !classes.unit(unit).is_library && module(unit) == module(from),
        &|unit| !classes.unit(unit).is_library && !classes.unit(unit).is_test,
    ];
    let near =
        |is_near: &dyn Fn(UnitId) -> bool| all.iter().copied().filter(|id| is_near(classes.class(*id).unit)).collect();
    let nearest: Vec<ClassId> = nearness.into_iter().map(near).find(|found: &Vec<ClassId>| !found.is_empty())?;
    Some(nearest[0]).filter(|_| nearest.len() == 1)
}

fn member_class(classes: &Classes, owner: ClassId, name: &str) -> Option<ClassId> {
    let inherited = || {
        let is_visible = |id: &ClassId| !classes.class(*id).modifiers.has("private");
        classes.lineage(owner).find_map(|ancestor| classes.nested(ancestor, name).filter(is_visible))
    };
    classes.nested(owner, name).or_else(inherited)
}

/// The error has the best name for a class that is not known.
fn simple(classes: &Classes, unit: UnitId, within: Option<ClassId>, name: &str) -> Result<ClassId, String> {
    let file = classes.unit(unit);
    let imported = file.imports.iter().find(|import| import.alias == name).map(|import| &import.path);
    let unknown = || imported.map_or(name, String::as_str).to_string();
    if classes.with_simple_name(name).is_empty() {
        return Err(unknown());
    }
    let mut around = within.into_iter().flat_map(|class| classes.enclosing(class));
    let inside = around
        .find_map(|class| member_class(classes, class, name).or((classes.class(class).name == name).then_some(class)));
    if let Some(found) = inside {
        return Ok(found);
    } else if let Some(path) = imported {
        return with_name(classes, unit, path).ok_or_else(unknown);
    } else if file.is_library {
        let is_library = |id: &ClassId| classes.unit_of(*id).is_library;
        return classes.with_simple_name(name).iter().copied().find(is_library).ok_or_else(unknown);
    }
    let wildcards = file.imports.iter().filter(|import| import.alias == "*").map(|import| import.path.as_str());
    let packages = [file.package.as_str()].into_iter().chain(wildcards).chain(["java.lang"]);
    let mut names = packages.map(|package| if package.is_empty() { name.into() } else { format!("{package}.{name}") });
    let qualified = names.find(|qualified| !classes.with_qualified_name(qualified).is_empty());
    qualified.and_then(|qualified| with_name(classes, unit, &qualified)).ok_or_else(unknown)
}

pub fn class_named(classes: &Classes, unit: UnitId, within: Option<ClassId>, name: &str) -> Result<ClassId, String> {
    let Some((first, rest)) = name.split_once('.') else { return simple(classes, unit, within, name) };
    match simple(classes, unit, within, first) {
        Ok(outer) => {
            rest.split('.').try_fold(outer, |outer, inner| member_class(classes, outer, inner)).ok_or(name.into())
        }
        Err(first) => with_name(classes, unit, name).ok_or(format!("{first}.{rest}")),
    }
}

pub fn link(classes: &Classes, unit: UnitId, within: Option<ClassId>, variables: &[Type], written: &Type) -> Type {
    let linked = written.with_arguments(|argument| link(classes, unit, within, variables, argument));
    if written.is_primitive() || matches!(written.class, Class::Array | Class::Void | Class::Unknown) {
        return linked;
    }
    let around = within.into_iter().flat_map(|class| classes.enclosing(class));
    let mut in_scope = variables.iter().chain(around.flat_map(|class| &classes.class(class).variables));
    if let Some(variable) = in_scope.find(|variable| variable.name == written.name) {
        return variable.clone();
    }
    match class_named(classes, unit, within, &written.name) {
        // The library's boxes and `String` keep their classes of type.
        Ok(id) if written.class != Class::Object && classes.unit_of(id).is_library => {
            Type { origin: Origin::Declared(id), ..linked }
        }
        Ok(id) => Type { arguments: linked.arguments, ..classes.raw(id) },
        Err(name) => Type { name, ..linked },
    }
}

/// The meaning of `written` at `place`.
pub fn linked_at(written: &Type, place: Node<'_>, symbols: &Symbols<'_>) -> Type {
    let (classes, Some(unit)) = (symbols.classes(), symbols.unit) else { return written.clone() };
    let within = symbols.class_around(place).or_else(|| {
        // The header of a top-level class sees its own variables.
        symbols.class_with_body(
            place.lineage().find_map(|outer| outer.field("body").filter(|_| outer.parent_kind() == "program"))?,
        )
    });
    let owners = place
        .lineage()
        .filter(|outer| outer.is(&["method_declaration", "constructor_declaration", "record_declaration"]));
    let bounded = |variable: Type| {
        let bound = variable.element().and_then(|bound| class_named(classes, unit, within, &bound.name).ok());
        Type::variable(&variable.name, bound)
    };
    link(classes, unit, within, &owners.flat_map(type_variables).map(bounded).collect::<Vec<_>>(), written)
}

pub fn type_at(node: Node<'_>, symbols: &Symbols<'_>) -> Type {
    linked_at(&written_type(node), node, symbols)
}

/// A primitive, or a class of `java.lang`.
pub fn built_in(name: &str, symbols: &Symbols<'_>) -> Type {
    let written = symbols.named(name).or_class(Class::Object);
    let found = symbols.classes().with_qualified_name(&format!("java.lang.{name}")).last();
    found.map_or(written.clone(), |id| Type { origin: Origin::Declared(*id), ..written })
}

/// Whether code at `place` may name the class: it is accessible, and not part of a test or a later module.
fn is_visible(class: ClassId, place: Node<'_>, symbols: &Symbols<'_>) -> Option<bool> {
    let (classes, unit) = (symbols.classes(), symbols.unit?);
    let (from, own) = (symbols.class_around(place), classes.unit_of(class));
    let is_accessible = |id: ClassId| match classes.class(id).modifiers.access() {
        _ if classes.class(id).unit == unit => true,
        Access::Public => true,
        Access::Private => false,
        access => {
            let inherits = |(from, owner)| classes.enclosing(from).any(|outer| classes.descends(outer, owner));
            own.package == classes.unit(unit).package
                || access == Access::Protected && from.zip(classes.class(id).outer).is_some_and(inherits)
        }
    };
    Some((!own.is_test || classes.unit(unit).is_test) && classes.enclosing(class).all(is_accessible))
}

/// Whether the two are built together.
pub fn share_source_root(classes: &Classes, one: UnitId, other: UnitId) -> bool {
    let module = |unit: UnitId| source_root(classes, unit).split("src/").next();
    module(one) == module(other)
}

/// The shortest way to write the type at `place`; `None` if it cannot be named there.
pub fn spelt(found: &Type, place: Node<'_>, symbols: &Symbols<'_>) -> Option<String> {
    let arguments: Vec<String> =
        found.arguments.iter().map(|argument| spelt(argument, place, symbols)).collect::<Option<_>>()?;
    let classes = symbols.classes();
    let full = match found.origin {
        _ if found.class == Class::Array => return Some(format!("{}[]", arguments.first()?)),
        _ if found.is_wildcard() => return Some([vec![found.name.clone()], arguments].concat().join(" ")),
        _ if found.name.is_empty() || !found.is_known() => return None,
        Origin::Declared(class) if !is_visible(class, place, symbols)? => return None,
        Origin::Declared(class) if !classes.class(class).qualified.is_empty() => &classes.class(class).qualified,
        _ => &found.name,
    };
    let means_it = |name: &&str| {
        let meant = linked_at(&Type { name: name.to_string(), ..Type::of(found.class) }, place, symbols);
        meant.origin == found.origin && (meant.origin != Origin::Plain || meant.name == found.name)
    };
    let name = full.rmatch_indices('.').map(|(at, _)| &full[at + 1..]).chain([full.as_str()]).find(means_it)?;
    Some(if arguments.is_empty() { name.into() } else { format!("{name}<{}>", arguments.join(", ")) })
}
