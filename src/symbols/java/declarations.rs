//! What a Java file declares, with types as they are written.

use std::collections::HashMap;

use super::scopes::{FIELDS, declared_type, parameters};
use crate::symbols::classes::{ClassDeclaration, ClassKind, Import, Member, MemberKind, Modifiers, Unit};
use crate::symbols::{Class, Type};
use crate::syntax::Node;

pub const BODIES: [&str; 4] = ["class_body", "interface_body", "enum_body", "annotation_type_body"];
pub const CONSTRUCTORS: [&str; 2] = ["constructor_declaration", "compact_constructor_declaration"];

/// The name is dotted where the source's is.
pub fn written_type(node: Node<'_>) -> Type {
    let inner = |child: Option<Node<'_>>| child.map(written_type).unwrap_or_default();
    match node.kind() {
        "array_type" => with_dimensions(inner(node.field("element")), node),
        "generic_type" => {
            let arguments = node.child_of_kind("type_arguments").into_iter().flat_map(Node::named_children);
            Type { arguments: arguments.map(written_type).collect(), ..inner(node.inner()) }
        }
        "scoped_type_identifier" => {
            let name = format!("{}.{}", inner(node.inner()).name, inner(node.named_children().last()).name);
            Type { name, ..Type::of(Class::Object) }
        }
        "annotated_type" => inner(node.named_children().last()),
        "wildcard" => match ["extends", "super"].into_iter().find(|word| node.child_of_kind(word).is_some()) {
            Some(word) => Type {
                name: format!("? {word}"),
                arguments: vec![inner(node.named_children().last())],
                ..Type::default()
            },
            None => Type { name: "?".into(), ..Type::default() },
        },
        _ => Type::named(node.tree.language, node.text()).or_class(Class::Object),
    }
}

pub fn with_dimensions(element: Type, holder: Node<'_>) -> Type {
    let dimensions = holder.fields("dimensions").flat_map(Node::children).filter(|part| part.kind() == "[");
    dimensions.fold(element, |inner, _| inner.array())
}

pub fn has_modifier(declaration: Node<'_>, word: &str) -> bool {
    declaration.kind() == "constant_declaration" && matches!(word, "static" | "final")
        || declaration.child_of_kind("modifiers").is_some_and(|modifiers| modifiers.child_of_kind(word).is_some())
}

fn modifiers(declaration: Node<'_>) -> Modifiers {
    let words = declaration.child_of_kind("modifiers").into_iter().flat_map(Node::children);
    Modifiers::of(words.map(|word| match word.field_text("name") {
        "Override" => "override",
        // Lombok's annotations add members.
        "Partial" | "Data" | "Value" | "Getter" | "Setter" | "Builder" | "EqualsAndHashCode" => "partial",
        name if name.ends_with("ArgsConstructor") => "partial",
        _ => word.kind(),
    }))
}

/// Each with its first bound as its argument.
pub fn type_variables(declaration: Node<'_>) -> Vec<Type> {
    let read = |parameter: Node<'_>| {
        let bound = parameter.child_of_kind("type_bound").and_then(Node::inner).map(written_type);
        Some(Type {
            arguments: Vec::from_iter(bound),
            ..Type::variable(parameter.child_of_kind("type_identifier")?.text(), None)
        })
    };
    declaration.field("type_parameters").into_iter().flat_map(Node::named_children).filter_map(read).collect()
}

fn dotted(name: Node<'_>) -> String {
    name.subtree().filter(|part| part.kind() == "identifier").map(Node::text).collect::<Vec<_>>().join(".")
}

pub fn unit(root: Node<'_>) -> Unit {
    let name_in = |declaration: Node<'_>| {
        declaration.named_children().find(|child| child.is(&["identifier", "scoped_identifier"])).map(dotted)
    };
    let import = |declaration: Node<'_>| {
        let path = name_in(declaration)?;
        let alias = declaration.child_of_kind("asterisk").map_or(path.rsplit('.').next()?, |_| "*").into();
        Some(Import { path, alias, is_static: declaration.child_of_kind("static").is_some() })
    };
    let mut unit = Unit {
        path: root.tree.source.path.clone(),
        package: root.child_of_kind("package_declaration").and_then(name_in).unwrap_or_default(),
        imports: root.children().filter(|child| child.kind() == "import_declaration").filter_map(import).collect(),
        ..Unit::default()
    };
    // By the id of a body.
    let mut numbers: HashMap<u32, u32> = HashMap::new();
    for body in root.subtree().filter(|node| node.is(&BODIES)) {
        let Some(declaration) = body.parent() else { continue };
        let outer = declaration.ancestors().find_map(|outer| numbers.get(&outer.id())).copied();
        let around = outer.map(|outer| &unit.classes[outer as usize]);
        let mut class = class(declaration, body, around);
        let prefix = around.map_or(&unit.package, |around| &around.qualified);
        let is_member =
            declaration.parent().is_some_and(|list| list.is(&BODIES) || list.is(&["enum_body_declarations"]));
        if outer.is_none() || is_member && class.kind != ClassKind::Anonymous && !prefix.is_empty() {
            class.qualified = format!("{prefix}.{}", class.name).trim_start_matches('.').into();
        }
        class.outer = outer;
        numbers.insert(body.id(), unit.classes.len() as u32);
        unit.classes.push(class);
    }
    unit
}

fn plain(name: &str) -> Type {
    Type { name: name.into(), ..Type::of(Class::Object) }
}

fn class(declaration: Node<'_>, body: Node<'_>, around: Option<&ClassDeclaration>) -> ClassDeclaration {
    let (kind, implied) = match declaration.kind() {
        "class_declaration" => (ClassKind::Class, None),
        "enum_declaration" => (ClassKind::Enum, Some(plain("java.lang.Enum"))),
        "record_declaration" => (ClassKind::Record, Some(plain("java.lang.Record"))),
        "object_creation_expression" => (ClassKind::Anonymous, declaration.field("type").map(written_type)),
        "enum_constant" => (ClassKind::Anonymous, around.map(|around| plain(&around.name))),
        _ => (ClassKind::Interface, None),
    };
    let name = if kind == ClassKind::Anonymous { "" } else { declaration.field_text("name") };
    let in_interface = around.is_some_and(|around| around.kind == ClassKind::Interface);
    let mut class = ClassDeclaration::new(name, kind, body.span().start);
    class.modifiers = modifiers(declaration)
        .with("public", in_interface)
        .with("static", in_interface || !matches!(kind, ClassKind::Class | ClassKind::Anonymous))
        .with("final", matches!(kind, ClassKind::Enum | ClassKind::Record))
        .with("partial", !body.is_sound());
    class.variables = type_variables(declaration);
    let clauses =
        declaration.children().filter(|child| child.is(&["superclass", "super_interfaces", "extends_interfaces"]));
    let named = clauses.flat_map(|clause| clause.child_of_kind("type_list").unwrap_or(clause).named_children());
    class.parents = implied.into_iter().chain(named.map(written_type)).collect();
    if kind == ClassKind::Enum {
        class.parents[0].arguments.push(plain(name));
    }
    let listed = body
        .named_children()
        .chain(body.child_of_kind("enum_body_declarations").into_iter().flat_map(Node::named_children));
    class.members = listed.flat_map(|member| members(member, declaration, kind)).collect();
    add_implied_members(&mut class, declaration);
    class
}

fn members(node: Node<'_>, owner: Node<'_>, kind: ClassKind) -> Vec<Member> {
    let written = modifiers(node);
    let modifiers = written.with("public", kind == ClassKind::Interface && !written.has("private"));
    let named = |holder: Node<'_>| Member {
        name: holder.field_text("name").into(),
        start: holder.field("name").map(|name| name.span().start),
        modifiers,
        ..Member::default()
    };
    let field = |holder: Node<'_>, result: Type, modifiers: Modifiers| Member {
        kind: MemberKind::Field,
        result,
        modifiers,
        ..named(holder)
    };
    let is_constructor = node.is(&CONSTRUCTORS);
    if node.is(&FIELDS) {
        let modifiers =
            modifiers.with("static", has_modifier(node, "static")).with("final", has_modifier(node, "final"));
        let one = |declarator: Node<'_>| {
            let result = with_dimensions(declared_type(node), declarator);
            field(declarator, result, modifiers.with("initialised", declarator.field("value").is_some()))
        };
        return node.fields("declarator").map(one).collect();
    } else if node.kind() == "enum_constant" {
        return vec![field(
            node,
            plain(owner.field_text("name")),
            Modifiers::of(["public", "static", "final", "initialised"]),
        )];
    } else if !is_constructor && !node.is(&["method_declaration", "annotation_type_element_declaration"]) {
        return Vec::new();
    }
    let mut member = callable(if node.kind() == "compact_constructor_declaration" { owner } else { node }, named(node));
    member.modifiers = member
        .modifiers
        .with("abstract", kind == ClassKind::Interface && node.field("body").is_none())
        .with("private", is_constructor && kind == ClassKind::Enum);
    member.throws = node.child_of_kind("throws").into_iter().flat_map(Node::named_children).map(written_type).collect();
    member.variables = type_variables(node);
    if is_constructor {
        (member.name, member.kind) = (String::new(), MemberKind::Constructor);
    } else {
        member.result = with_dimensions(declared_type(node), node);
    }
    vec![member]
}

/// `member` with the parameters of `holder`.
fn callable(holder: Node<'_>, member: Member) -> Member {
    let is_variadic = parameters(holder).any(|parameter| parameter.kind() == "spread_parameter");
    let types = parameters(holder).map(|parameter| with_dimensions(declared_type(parameter), parameter));
    Member { parameters: types.collect(), modifiers: member.modifiers.with("variadic", is_variadic), ..member }
}

fn add_implied_members(class: &mut ClassDeclaration, declaration: Node<'_>) {
    let method = |name: &str, words: &[&str], result: Type| Member {
        name: name.into(),
        modifiers: Modifiers::of(words.iter().copied()),
        result,
        ..Member::default()
    };
    let mut implied = Vec::new();
    for component in parameters(declaration) {
        let (name, declared) = (component.field_text("name"), declared_type(component));
        implied.push(Member { kind: MemberKind::Field, ..method(name, &["private", "final"], declared.clone()) });
        implied.push(method(name, &["public"], declared));
    }
    if class.kind == ClassKind::Enum {
        implied.push(method("values", &["public", "static"], plain(&class.name).array()));
        let by_name = method("valueOf", &["public", "static"], plain(&class.name));
        implied.push(Member { parameters: vec![plain("String")], ..by_name });
    }
    let has_constructor = class.members.iter().any(|member| member.kind == MemberKind::Constructor);
    if class.kind == ClassKind::Record
        || class.kind == ClassKind::Class && !has_constructor && !class.modifiers.has("partial")
    {
        let constructor = Member { kind: MemberKind::Constructor, ..method("", &["public"], Type::default()) };
        implied.push(callable(declaration, constructor));
    }
    let is_declared = |new: &Member| {
        class.members.iter().any(|old| (old.kind, &old.name, &old.parameters) == (new.kind, &new.name, &new.parameters))
    };
    implied.retain(|member| !is_declared(member));
    class.members.extend(implied);
}
