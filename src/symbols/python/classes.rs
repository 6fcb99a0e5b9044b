//! Python's classes, as far as their definitions show them.

use super::Python;
use crate::symbols::classes::{
    ClassDeclaration, ClassId, ClassKind, Classes, Import, Member, MemberKind, Modifiers, Unit, UnitId, View,
};
use crate::symbols::{Class, Hierarchy, Symbols, Type};
use crate::syntax::Node;

fn definition(node: Node<'_>) -> Node<'_> {
    node.field("definition").unwrap_or(node)
}

/// Of a method or a class attribute.
fn name_of(statement: Node<'_>) -> Option<(Node<'_>, MemberKind)> {
    match definition(statement) {
        function if function.kind() == "function_definition" => Some((function.field("name")?, MemberKind::Method)),
        other => {
            let assignment = other.child_of_kind("assignment").filter(|one| one.field("right").is_some())?;
            Some((assignment.field("left").filter(|left| left.kind() == "identifier")?, MemberKind::Field))
        }
    }
}

fn member(statement: Node<'_>) -> Option<Member> {
    let (name, kind) = name_of(statement)?;
    let is_decorated = |ends: &[&str]| {
        statement
            .children()
            .any(|child| child.kind() == "decorator" && ends.iter().any(|end| child.text().trim_end().ends_with(end)))
    };
    let is_mangled = name.text().starts_with("__") && !name.text().ends_with("__");
    let modifiers = Modifiers::of([if is_mangled { "private" } else { "public" }])
        .with("abstract", is_decorated(&["abstractmethod"]))
        .with("static", is_decorated(&["staticmethod"]))
        .with("override", is_decorated(&["override"]));
    Some(Member { name: name.text().into(), kind, modifiers, start: Some(name.span().start), ..Member::default() })
}

fn written(base: Node<'_>) -> Type {
    Type {
        name: base.field("value").filter(|_| base.kind() == "subscript").unwrap_or(base).text().into(),
        ..Type::of(Class::Object)
    }
}

pub fn unit(root: Node<'_>) -> Unit {
    let mut unit = Unit { path: root.tree.source.path.clone(), ..Unit::default() };
    for node in root.subtree() {
        if node.is(&["import_from_statement", "import_statement"]) {
            let module = node.field("module_name").map(|module| format!("{}.", module.text())).unwrap_or_default();
            unit.imports.extend(node.fields("name").map(|name| Import {
                path: format!("{module}{}", name.field("name").unwrap_or(name).text()),
                alias: name.field("alias").unwrap_or(name).text().into(),
                is_static: false,
            }));
        } else if let Some(body) = node.field("body").filter(|_| node.kind() == "class_definition") {
            let mut class = ClassDeclaration::new(node.field_text("name"), ClassKind::Class, body.span().start);
            class.qualified = if node.function().is_none() { class.name.clone() } else { String::new() };
            let bases = node.field("superclasses").into_iter().flat_map(Node::named_children);
            class.parents = bases.filter(|base| base.kind() != "keyword_argument").map(written).collect();
            class.members = body.named_children().filter_map(member).collect();
            unit.classes.push(class);
        }
    }
    unit
}

/// A class of this file, or the one of that name in the module that it is imported from.
fn class_named(classes: &Classes, unit: UnitId, name: &str) -> Option<ClassId> {
    let in_file = |id: &&ClassId| classes.class(**id).unit == unit || classes.is_root(**id);
    let (first, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    let Some(import) = classes.unit(unit).imports.iter().find(|import| import.alias == first) else {
        return classes.with_simple_name(name).iter().rfind(in_file).copied();
    };
    let path = format!("{}{rest}", import.path);
    let (module, name) = path.rsplit_once('.')?;
    // A package may pass on what one of its modules defines.
    let folder = format!("/{}", module.trim_start_matches('.').replace('.', "/"));
    let is_in_module = |id: &&ClassId| {
        let file = format!("/{}", classes.unit_of(**id).path);
        classes.class(**id).unit != unit
            && (folder == "/" || file.ends_with(&format!("{folder}.py")) || file.contains(&format!("{folder}/")))
    };
    let mut found = classes.with_qualified_name(name).iter().filter(is_in_module);
    found.next().filter(|_| found.next().is_none()).copied()
}

/// The class that the callee of `A(…)` names.
pub fn called_class(callee: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
    class_named(symbols.classes(), symbols.unit?, callee.text()).map(|class| symbols.classes().raw(class))
}

impl Hierarchy for Python {
    fn root(&self) -> &'static str {
        "object"
    }

    fn link(&self, classes: &Classes, unit: UnitId, _: Option<ClassId>, _: &[Type], written: &Type) -> Type {
        class_named(classes, unit, &written.name).map_or(written.clone(), |class| classes.raw(class))
    }

    fn member_of(&self, node: Node<'_>, symbols: &Symbols<'_>) -> Option<View> {
        let (classes, class) = (symbols.classes(), symbols.class_around(node)?);
        if let Some((name, _)) = name_of(node) {
            return classes.member_at(class, name.text(), name.span().start).map(|id| classes.view(id));
        }
        let callee = node.field("function")?;
        let own = classes.type_of(class);
        let owners = if self.is_call_on_self(node) { vec![own] } else { classes.supertypes(&own) };
        let is_known = self.is_call_on_self(node)
            || callee.field("object").is_some_and(|object| object.field_text("function") == "super");
        let method = |owner: &Type| {
            classes.members(owner, MemberKind::Method, Some(callee.field_text("attribute"))).into_iter().next()
        };
        owners.iter().find_map(method).filter(|_| is_known)
    }

    fn is_call_on_self(&self, node: Node<'_>) -> bool {
        node.kind() == "call"
            && node.field("function").is_some_and(|callee| matches!(callee.field_text("object"), "self" | "cls"))
    }

    fn spelt(&self, found: &Type, place: Node<'_>, symbols: &Symbols<'_>) -> Option<String> {
        let Some(class) = found.declaration() else { return Some(found.to_string()).filter(|_| found.is_exact()) };
        let (classes, unit) = (symbols.classes(), symbols.unit?);
        // Code outside a function runs before the classes below it exist.
        let exists = place.function().is_some()
            || classes.class(class).unit != unit
            || classes.class(class).start < place.span().start;
        let aliases = classes.unit(unit).imports.iter().map(|import| &import.alias);
        [&found.name]
            .into_iter()
            .chain(aliases)
            .find(|name| exists && class_named(classes, unit, name) == Some(class))
            .cloned()
    }
}
