//! Java's variables: where they can be named, and when they can be read and written.

use super::declarations::{BODIES, CONSTRUCTORS, has_modifier, with_dimensions, written_type};
use super::names::linked_at;
use crate::symbols::classes::{ClassId, MemberKind, View};
use crate::symbols::{Class, Symbols, Type, Variable};
use crate::syntax::Node;

pub const FIELDS: [&str; 2] = ["field_declaration", "constant_declaration"];

/// Without the receiver, which is no parameter.
pub fn parameters(holder: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let all = holder.field("parameters").into_iter().flat_map(Node::named_children);
    all.filter(|parameter| parameter.kind() != "receiver_parameter")
}

/// As it is written, without the brackets after a name.
pub fn declared_type(declaration: Node<'_>) -> Type {
    let written = |node: Option<Node<'_>>| node.map(written_type).unwrap_or_default();
    match declaration.kind() {
        "catch_formal_parameter" => match declaration.child_of_kind("catch_type") {
            Some(types) if types.named_children().count() == 1 => written(types.inner()),
            _ => Type::default(),
        },
        "instanceof_expression" => written(declaration.field("right")),
        "type_pattern" | "record_pattern_component" => written(declaration.inner()),
        "spread_parameter" => written(declaration.named_children().find(|child| child.kind() != "modifiers")).array(),
        _ => written(declaration.field("type")),
    }
}

/// The name that a declarator, a parameter or a pattern binds.
pub fn bound_name(holder: Node<'_>) -> Option<Node<'_>> {
    match holder.kind() {
        "identifier" => Some(holder),
        "type_pattern" | "record_pattern_component" => holder.child_of_kind("identifier"),
        "spread_parameter" => holder.child_of_kind("variable_declarator")?.field("name"),
        _ => holder.field("name"),
    }
}

/// The variables of a declaration, a parameter or a pattern; or the one of them that is `wanted`.
pub fn variables<'t>(declaration: Node<'t>, wanted: Option<&str>, symbols: &Symbols<'_>) -> Vec<Variable<'t>> {
    let read = |holder: Node<'t>| {
        let name = bound_name(holder).filter(|name| wanted.is_none_or(|wanted| wanted == name.text()))?;
        let declared = symbols.remembered_type(name, || match declared_type(declaration) {
            written if written.name != "var" => linked_at(&with_dimensions(written, holder), declaration, symbols),
            _ if declaration.kind() == "enhanced_for_statement" => {
                element(&symbols.type_of_field(holder, "value"), symbols)
            }
            _ => symbols.type_of_field(holder, "value"),
        });
        let is_caught = declaration.kind() == "catch_formal_parameter";
        Some(Variable {
            local: !declaration.is(&FIELDS)
                && declaration.ancestors().nth(1).is_none_or(|owner| owner.kind() != "record_declaration"),
            initialised: declaration.kind() != "local_variable_declaration" || holder.field("value").is_some(),
            assignable: !has_modifier(declaration, "final") && declaration.kind() != "resource",
            ..Variable::new(name, if is_caught { declared.or_class(Class::Object) } else { declared }, declaration)
        })
    };
    declaration.fields("declarator").chain([declaration]).filter_map(read).collect()
}

/// What a loop over a value of this type gives.
pub fn element(sequence: &Type, symbols: &Symbols<'_>) -> Type {
    let classes = symbols.classes();
    let iterable = || classes.as_ancestor(sequence, *classes.with_qualified_name("java.lang.Iterable").last()?);
    let holder = if sequence.class == Class::Array { Some(sequence.clone()) } else { iterable() };
    holder.and_then(|holder| holder.element()).filter(Type::is_known).unwrap_or_default()
}

pub fn bindings<'t>(child: Node<'t>, wanted: Option<&str>, symbols: &Symbols<'_>) -> Vec<Variable<'t>> {
    let Some(parent) = child.parent() else { return Vec::new() };
    let patterns = |node: Option<Node<'t>>| {
        let is_pattern =
            |part: &Node<'_>| part.is(&["instanceof_expression", "type_pattern", "record_pattern_component"]);
        node.into_iter().flat_map(Node::subtree).filter(is_pattern).collect()
    };
    let is_local = |earlier: &Node<'_>| earlier.is(&["local_variable_declaration", "resource"]);
    let declarations: Vec<Node<'t>> = match (parent.kind(), child.role()) {
        ("class_body" | "interface_body" | "enum_body_declarations", _) => {
            let is_static = is_static_member(child);
            let is_initialiser = child.is(&FIELDS) || child.is(&["block", "static_initializer"]);
            let has_it = |field: &Node<'_>| {
                wanted.is_none_or(|name| {
                    field.fields("declarator").any(|one| one.inner().is_some_and(|own| own.text() == name))
                })
            };
            let fields = parent.named_children().filter(|member| member.is(&FIELDS)).filter(has_it);
            let is_ready = |field: &Node<'_>| {
                !is_initialiser || field.id() < child.id() || !is_static && has_modifier(*field, "static")
            };
            fields.filter(|field| (!is_static || has_modifier(*field, "static")) && is_ready(field)).collect()
        }
        ("lambda_expression", "body") if parent.field("parameters").is_some_and(|p| p.kind() == "identifier") => {
            parent.fields("parameters").collect()
        }
        ("method_declaration" | "constructor_declaration" | "lambda_expression" | "record_declaration", "body") => {
            parameters(parent).collect()
        }
        ("try_with_resources_statement", "body") => {
            parent.field("resources").into_iter().flat_map(Node::named_children).collect()
        }
        ("enhanced_for_statement", "body") => vec![parent],
        ("catch_clause", "body") => parent.inner().into_iter().collect(),
        ("if_statement" | "ternary_expression", "consequence") => patterns(parent.field("condition")),
        ("binary_expression", "right") if parent.field_text("operator") == "&&" => patterns(parent.field("left")),
        ("switch_rule", _) if child.kind() != "switch_label" => patterns(parent.inner()),
        ("switch_block", _) => child.earlier_siblings().flat_map(Node::named_children).filter(is_local).collect(),
        ("local_variable_declaration", _) => {
            let mut earlier = variables(parent, wanted, symbols);
            earlier.retain(|variable| variable.identifier.id() < child.id());
            return earlier;
        }
        _ => child.earlier_siblings().filter(is_local).collect(),
    };
    declarations.into_iter().flat_map(|declaration| variables(declaration, wanted, symbols)).collect()
}

/// Whether this member of a class's body has no object of that class at hand.
fn is_static_member(member: Node<'_>) -> bool {
    has_modifier(member, "static")
        || member.is(&[
            "static_initializer",
            "enum_constant",
            "enum_declaration",
            "record_declaration",
            "interface_declaration",
        ])
}

/// The classes round `node` from the inside out, each with whether an object of it is at hand there.
pub fn enclosing_classes(node: Node<'_>, symbols: &Symbols<'_>) -> Vec<(ClassId, bool)> {
    let (mut found, mut has_object, mut is_early) = (Vec::new(), true, false);
    for outer in node.ancestors() {
        if outer.is(&BODIES) {
            found.extend(symbols.class_with_body(outer).map(|class| (class, has_object && !is_early)));
            is_early = false;
        }
        // The arguments of `this(…)` and `super(…)` have the outer objects, but not yet this one.
        is_early |= outer.kind() == "explicit_constructor_invocation";
        has_object &= !is_static_member(outer);
    }
    found
}

/// The field that a simple name means at `node` if no local hides it, and whether an object with it is at hand.
pub fn field_in_scope(name: &str, node: Node<'_>, symbols: &Symbols<'_>) -> Option<(View, bool)> {
    let classes = symbols.classes();
    let in_class = |owner: &Type| classes.members(owner, MemberKind::Field, Some(name)).into_iter().next();
    let mut around = enclosing_classes(node, symbols).into_iter();
    let own = around.find_map(|(class, has_object)| Some((in_class(&classes.type_of(class))?, has_object)));
    own.or_else(|| Some((static_imports(name, symbols).iter().find_map(in_class)?, false)))
}

/// The classes from which a member of this name may be imported.
pub fn static_imports(name: &str, symbols: &Symbols<'_>) -> Vec<Type> {
    let classes = symbols.classes();
    let imports =
        symbols.unit.into_iter().flat_map(|unit| &classes.unit(unit).imports).filter(|import| import.is_static);
    let owners = imports.filter_map(|import| match import.alias.as_str() {
        "*" => Some(import.path.as_str()),
        alias => import.path.strip_suffix(alias).filter(|_| alias == name)?.strip_suffix('.'),
    });
    owners
        .map(|owner| classes.with_qualified_name(owner).last().map(|class| classes.raw(*class)).unwrap_or_default())
        .collect()
}

/// The local or parameter that an identifier names, unless a class in between has a field of that name.
pub fn local<'t>(identifier: Node<'t>, symbols: &Symbols<'_>) -> Option<Variable<'t>> {
    let (name, classes) = (identifier.text(), symbols.classes());
    for child in identifier.lineage() {
        if child.parent().is_some_and(|parent| parent.is(&BODIES) || parent.kind() == "enum_body_declarations") {
            continue;
        }
        let class = Some(child).filter(|child| child.is(&BODIES)).and_then(|body| symbols.class_with_body(body));
        if class
            .is_some_and(|class| !classes.members(&classes.type_of(class), MemberKind::Field, Some(name)).is_empty())
        {
            return None;
        } else if let Some(found) = bindings(child, Some(name), symbols).pop() {
            return Some(found);
        }
    }
    None
}

/// Whether a value is assigned to this expression.
pub fn is_written(node: Node<'_>) -> bool {
    let whole = node.wrapped();
    whole.parent_kind() == "update_expression"
        || whole.parent_kind() == "assignment_expression" && whole.role() == "left"
}

/// The lambda or class between a local's declaration and `node`.
pub fn is_captured(variable: &Variable<'_>, node: Node<'_>) -> bool {
    let inner = node.ancestors().find(|outer| outer.is(&["lambda_expression", "class_body"]));
    variable.local && inner.is_some_and(|inner| !inner.span().contains(variable.declaration.span()))
}

/// The identifiers that name a variable.
pub fn mentions<'t>(variable: &Variable<'t>, symbols: &Symbols<'_>) -> Vec<Node<'t>> {
    let scope = variable.declaration.ancestors().find(|outer| {
        !outer.is(&[
            "formal_parameters",
            "inferred_parameters",
            "resource_specification",
            "switch_block_statement_group",
        ])
    });
    let scope =
        if variable.declaration.kind() == "enhanced_for_statement" { Some(variable.declaration) } else { scope };
    let is_it = |node: &Node<'t>| {
        node.text() == variable.name
            && node.kind() == "identifier"
            && !matches!(node.role(), "name" | "field")
            && symbols.variable(*node).is_some_and(|other| other.identifier == variable.identifier)
    };
    scope.into_iter().flat_map(Node::subtree).filter(is_it).collect()
}

/// The constructor or initialiser block that `node` is in, outside any class of its own.
fn initialiser(node: Node<'_>) -> Option<Node<'_>> {
    let member = node
        .lineage()
        .find(|member| member.parent().is_some_and(|list| list.is(&["class_body", "enum_body_declarations"])))?;
    Some(member)
        .filter(|member| member.is(&CONSTRUCTORS) || member.is(&FIELDS) || member.is(&["block", "static_initializer"]))
}

/// Whether `node` is where a final field without a value of its own has none yet.
pub fn is_unset(field: &View, node: Node<'_>, symbols: &Symbols<'_>) -> bool {
    let member = symbols.classes().member(field.id);
    let is_blank = member.modifiers.has("final") && !member.modifiers.has("initialised");
    let Some(owner) = initialiser(node).filter(|_| is_blank && symbols.class_around(node) == Some(field.id.class))
    else {
        return false;
    };
    let sets_it = |part: Node<'_>| match part.kind() {
        "assignment_expression" => {
            part.field("left").is_some_and(|left| left.field("field").unwrap_or(left).text() == member.name)
        }
        kind => kind == "explicit_constructor_invocation" && part.field_text("constructor") == "this",
    };
    let mut earlier = owner
        .earlier_siblings()
        .filter(|other| other.is(&["block", "static_initializer"]))
        .chain([owner])
        .flat_map(Node::subtree);
    member.is_static() == is_static_member(owner)
        && !earlier.any(|part| part.span().end <= node.span().start && sets_it(part))
}
