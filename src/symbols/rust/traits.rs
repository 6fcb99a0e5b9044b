//! Traits as interfaces, and each `impl` of one as a class that implements it.

use super::Rust;
use crate::symbols::classes::{ClassDeclaration, ClassId, ClassKind, Classes, Member, Modifiers, Unit, UnitId, View};
use crate::symbols::{Class, Hierarchy, Symbols, Type};
use crate::syntax::Node;

fn method(item: Node<'_>) -> Option<Member> {
    let name = item.field("name").filter(|_| item.is(&["function_item", "function_signature_item"]))?;
    let modifiers = Modifiers::of(["public"]).with("abstract", item.field("body").is_none());
    Some(Member { name: name.text().into(), modifiers, start: Some(name.span().start), ..Member::default() })
}

pub fn unit(root: Node<'_>) -> Unit {
    let class = |item: Node<'_>| {
        let body = item.field("body")?;
        let mut class = match item.kind() {
            "trait_item" => ClassDeclaration::new(item.field_text("name"), ClassKind::Interface, body.span().start),
            _ => ClassDeclaration::new("", ClassKind::Anonymous, body.span().start),
        };
        class.parents.extend(
            item.field("trait").map(|name| Type { name: super::written_type(name).name, ..Type::of(Class::Object) }),
        );
        class.members = body.named_children().filter_map(method).collect();
        Some(class)
    };
    let classes = root.subtree().filter(|item| item.is(&["trait_item", "impl_item"])).filter_map(class).collect();
    Unit { path: root.tree.source.path.clone(), classes, ..Unit::default() }
}

impl Hierarchy for Rust {
    /// The trait of that name in this file, or else the project's only one, or else the standard one.
    fn link(&self, classes: &Classes, unit: UnitId, _: Option<ClassId>, _: &[Type], written: &Type) -> Type {
        let named = classes.with_simple_name(&written.name).iter().copied().filter(|_| !written.name.is_empty());
        let (standard, own): (Vec<ClassId>, Vec<ClassId>) = named.partition(|id| classes.unit_of(*id).is_library);
        let found = match own[..] {
            [] => standard.first(),
            [_] => own.first(),
            _ => own.iter().find(|id| classes.class(**id).unit == unit),
        };
        found.map_or(written.clone(), |id| classes.raw(*id))
    }

    fn member_of(&self, node: Node<'_>, symbols: &Symbols<'_>) -> Option<View> {
        let name = node.field("name")?;
        symbols
            .classes()
            .member_at(symbols.class_around(node)?, name.text(), name.span().start)
            .map(|id| symbols.classes().view(id))
    }
}
