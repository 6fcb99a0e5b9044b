//! Scopes and types in Java, without inheritance.

use super::types::{is_arithmetic, is_bitwise, is_comparison, is_ordering, is_shift};
use super::{Class, Index, Resolver, Symbols, Type, Variable, ends_function, initialises};
use crate::syntax::Node;

pub(super) struct Java;

const CLASSES: [&str; 4] = ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];
const FIELDS: [&str; 2] = ["field_declaration", "constant_declaration"];

fn written_type(node: Node<'_>) -> Type {
    let inner = |child: Option<Node<'_>>| child.map(written_type).unwrap_or_default();
    match node.kind() {
        "array_type" => with_dimensions(inner(node.field("element")), node),
        "generic_type" => {
            let arguments = node.child_of_kind("type_arguments").into_iter().flat_map(Node::named_children);
            Type { arguments: arguments.map(written_type).collect(), ..inner(node.inner()) }
        }
        "scoped_type_identifier" | "annotated_type" => inner(node.named_children().last()),
        "wildcard" => Type::default(),
        _ => Type::named(node.tree.language, node.text()).or_class(Class::Object),
    }
}

fn with_dimensions(element: Type, holder: Node<'_>) -> Type {
    let dimensions = holder.fields("dimensions").flat_map(Node::children).filter(|part| part.kind() == "[");
    dimensions.fold(element, |inner, _| inner.array())
}

pub fn has_modifier(declaration: Node<'_>, word: &str) -> bool {
    declaration.kind() == "constant_declaration" && matches!(word, "static" | "final")
        || declaration.child_of_kind("modifiers").is_some_and(|modifiers| modifiers.child_of_kind(word).is_some())
}

/// The variables of a declaration, a parameter or a pattern. `symbols` works out `var`.
fn variables<'t>(declaration: Node<'t>, symbols: Option<&Symbols<'_>>) -> Vec<Variable<'t>> {
    let written = match declaration.kind() {
        "identifier" => return vec![Variable::new(declaration, Type::default(), declaration)],
        "catch_formal_parameter" => Type::of(Class::Object),
        "instanceof_expression" => declaration.field("right").map(written_type).unwrap_or_default(),
        "spread_parameter" => {
            let element = declaration.named_children().find(|child| child.kind() != "modifiers");
            element.map(written_type).unwrap_or_default().array()
        }
        _ => declaration.field("type").map(written_type).unwrap_or_default(),
    };
    let declarators = declaration.children().filter(|child| child.kind() == "variable_declarator");
    let read = |holder: Node<'t>| {
        let declared = match (written.name.as_str(), symbols) {
            ("var", Some(symbols)) if holder != declaration => symbols.type_of_field(holder, "value"),
            ("var", _) => Type::default(),
            _ => with_dimensions(written.clone(), holder),
        };
        Some(Variable {
            local: !declaration.is(&FIELDS),
            initialised: declaration.kind() != "local_variable_declaration" || holder.field("value").is_some(),
            assignable: !has_modifier(declaration, "final"),
            ..Variable::new(holder.field("name")?, declared, declaration)
        })
    };
    declarators.chain([declaration]).filter_map(read).collect()
}

fn enclosing_class(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().find(|outer| {
        outer.is(&CLASSES)
            || outer.kind() == "object_creation_expression" && outer.child_of_kind("class_body").is_some()
    })
}

/// A member's type as others see it: a type variable could be anything.
fn erased(declared: Type, member: Node<'_>) -> Type {
    let parameters = member.lineage().filter_map(|owner| owner.field("type_parameters")).flat_map(Node::named_children);
    let is_variable = parameters.filter_map(|p| p.child_of_kind("type_identifier")).any(|p| p.text() == declared.name);
    if is_variable {
        return Type::default();
    }
    Type { arguments: declared.arguments.into_iter().map(|argument| erased(argument, member)).collect(), ..declared }
}

/// The class whose member `object.member` names.
fn owner(object: Node<'_>, symbols: &Symbols<'_>) -> Type {
    let found = symbols.type_of(object);
    if !found.is_known() && symbols.index.declares_type(object.text()) { symbols.named(object.text()) } else { found }
}

fn promoted(left: Type, right: Type, symbols: &Symbols<'_>) -> Type {
    let either = |name: &str| left.name.eq_ignore_ascii_case(name) || right.name.eq_ignore_ascii_case(name);
    if left.class == Class::Boolean || right.class == Class::Boolean {
        symbols.named("boolean")
    } else if left.is_number() && right.is_number() && left.is_exact() && right.is_exact() {
        symbols.named(["double", "float", "long"].into_iter().find(|name| either(name)).unwrap_or("int"))
    } else {
        left.combined(right)
    }
}

fn call_type(call: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
    let name = call.field_text("name");
    let Some(object) = call.field("object") else {
        let mut classes = call.ancestors().filter(|outer| outer.is(&CLASSES));
        return classes.find_map(|class| symbols.index.functions.get(class.field_text("name"), name));
    };
    let owner = owner(object, symbols);
    match (owner.name.as_str(), name) {
        ("List" | "ArrayList" | "LinkedList" | "Map" | "HashMap" | "Iterator", "get" | "next") => {
            owner.arguments.last().cloned()
        }
        _ => symbols.index.functions.get(&owner.name, name).or_else(|| symbols.library(name)),
    }
}

/// Whether an expression may be a constant one; a name that cannot be resolved may.
fn may_be_constant(node: Node<'_>, symbols: &Symbols<'_>) -> bool {
    let all = |node: Node<'_>| {
        let operands: Vec<Node<'_>> = node.named_children().filter(|child| child.role() != "type").collect();
        operands.into_iter().rev().all(|child| may_be_constant(child, symbols))
    };
    match node.kind() {
        "binary_expression"
        | "unary_expression"
        | "parenthesized_expression"
        | "ternary_expression"
        | "cast_expression" => all(node),
        "identifier" => symbols.variable(node).is_none_or(|variable| {
            let has_value = variable.declaration.fields("declarator").any(|one| one.field("value").is_some());
            !variable.assignable && has_value
        }),
        "field_access" => node
            .field("object")
            .is_some_and(|object| object.is(&["identifier", "field_access"]) && symbols.variable(object).is_none()),
        kind => kind.ends_with("_literal") && kind != "null_literal" || matches!(kind, "true" | "false"),
    }
}

impl Resolver for Java {
    fn declare(&self, root: Node<'_>, index: &mut Index) {
        for node in root.subtree() {
            let owner = || enclosing_class(node).map_or("", |class| class.field_text("name"));
            if node.is(&CLASSES) {
                let name = node.field_text("name");
                let class = if node.kind() == "enum_declaration" { Class::Enum } else { Class::Object };
                index.types.add(name.into(), Type { name: name.into(), ..Type::of(class) });
                for component in node.field("parameters").into_iter().flat_map(Node::named_children) {
                    for variable in variables(component, None) {
                        index.fields.declare(name, variable.name, erased(variable.declared.clone(), node));
                        index.functions.declare(name, variable.name, erased(variable.declared, node));
                    }
                }
            } else if node.is(&FIELDS) {
                for variable in variables(node, None) {
                    index.fields.declare(owner(), variable.name, erased(variable.declared, node));
                }
            } else if node.kind() == "enum_constant" {
                index.fields.declare(
                    owner(),
                    node.field_text("name"),
                    Type { name: owner().into(), ..Type::of(Class::Enum) },
                );
            } else if let Some(result) = node.field("type").filter(|_| node.kind() == "method_declaration") {
                index.functions.declare(owner(), node.field_text("name"), erased(written_type(result), node));
            }
        }
    }

    fn bindings<'t>(&self, child: Node<'t>, symbols: &Symbols<'_>) -> Vec<Variable<'t>> {
        let Some(parent) = child.parent() else { return Vec::new() };
        let patterns = |node: Node<'t>| node.subtree().filter(|part| part.kind() == "instanceof_expression").collect();
        let listed = |list: Option<Node<'t>>| list.into_iter().flat_map(Node::named_children).collect();
        let declarations: Vec<Node<'t>> = match (parent.kind(), child.role()) {
            ("class_body" | "interface_body" | "enum_body_declarations", _) => {
                let is_static = has_modifier(child, "static") || child.kind() == "static_initializer";
                let is_early = |field: &Node<'_>| !child.is(&FIELDS) || field.id() < child.id();
                let fields = parent.named_children().filter(|member| member.is(&FIELDS)).filter(is_early);
                fields.filter(|field| !is_static || has_modifier(*field, "static")).collect()
            }
            ("lambda_expression", "body") if parent.field("parameters").is_some_and(|p| p.kind() == "identifier") => {
                parent.fields("parameters").collect()
            }
            ("method_declaration" | "constructor_declaration" | "lambda_expression" | "record_declaration", "body") => {
                listed(parent.field("parameters"))
            }
            ("try_with_resources_statement", "body") => listed(parent.field("resources")),
            ("enhanced_for_statement", "body") => vec![parent],
            ("catch_clause", "body") => parent.inner().into_iter().collect(),
            ("if_statement" | "ternary_expression", "consequence") => {
                parent.field("condition").map(patterns).unwrap_or_default()
            }
            ("binary_expression", "right") if parent.field_text("operator") == "&&" => {
                parent.field("left").map(patterns).unwrap_or_default()
            }
            _ => child.earlier_siblings().filter(|earlier| earlier.kind() == "local_variable_declaration").collect(),
        };
        declarations.into_iter().flat_map(|declaration| variables(declaration, Some(symbols))).collect()
    }

    fn type_of(&self, node: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
        let of = |field: &str| symbols.type_of_field(node, field);
        let operator = node.field_text("operator");
        Some(match node.kind() {
            kind if kind.ends_with("integer_literal") => {
                symbols.named(if node.text().ends_with(['l', 'L']) { "long" } else { "int" })
            }
            kind if kind.ends_with("point_literal") => {
                symbols.named(if node.text().ends_with(['f', 'F']) { "float" } else { "double" })
            }
            "true" | "false" | "instanceof_expression" => symbols.named("boolean"),
            "character_literal" => symbols.named("char"),
            "string_literal" => symbols.named("String"),
            "null_literal" => Type::of(Class::Null),
            "class_literal" => Type::of(Class::Object),
            "this" => symbols.named(enclosing_class(node)?.field_text("name")).or_class(Class::Object),
            "identifier" => symbols.variable(node)?.declared,
            "cast_expression" | "object_creation_expression" => written_type(node.field("type")?),
            "array_creation_expression" => with_dimensions(written_type(node.field("type")?), node),
            "array_access" => of("array").element()?,
            "field_access" => match owner(node.field("object")?, symbols) {
                owner if owner.class == Class::Array => symbols.named("int"),
                owner => symbols.index.fields.get(&owner.name, node.field_text("field"))?,
            },
            "method_invocation" => call_type(node, symbols)?,
            "unary_expression" if operator == "!" => symbols.named("boolean"),
            "unary_expression" => promoted(of("operand"), of("operand"), symbols),
            "update_expression" => symbols.type_of(node.inner()?),
            "assignment_expression" => of("left"),
            "ternary_expression" => match (of("consequence"), of("alternative")) {
                (null, other) | (other, null) if null.class == Class::Null && !other.is_number() => other,
                (first, second) if first == second => first,
                (first, second) if first.is_number() && second.is_number() => first.combined(second),
                _ => return None,
            },
            "binary_expression" if is_comparison(operator) || matches!(operator, "&&" | "||") => {
                symbols.named("boolean")
            }
            "binary_expression" if is_shift(operator) => promoted(of("left"), of("left"), symbols),
            "binary_expression" => match (of("left"), of("right")) {
                (left, right) if [&left, &right].iter().any(|side| side.class == Class::Text) => {
                    symbols.named("String")
                }
                (left, right) => promoted(left, right, symbols),
            },
            _ => return None,
        })
    }

    fn result_type(&self, function: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
        match function.kind() {
            "lambda_expression" => None,
            "method_declaration" => Some(with_dimensions(written_type(function.field("type")?), function)),
            _ => Some(symbols.named("void")),
        }
    }

    fn is_read(&self, identifier: Node<'_>) -> bool {
        let whole = identifier.wrapped();
        match whole.parent_kind() {
            _ if matches!(whole.role(), "name" | "field" | "parameters" | "key") => false,
            "assignment_expression" => whole.role() == "right",
            "method_reference" => whole.earlier_siblings().next().is_none(),
            "update_expression"
            | "labeled_statement"
            | "break_statement"
            | "continue_statement"
            | "switch_label"
            | "inferred_parameters"
            | "scoped_identifier"
            | "resource"
            | "type_pattern"
            | "record_pattern_component" => false,
            _ => true,
        }
    }

    fn rejects(&self, operator: &str, left: &Type, right: &Type) -> bool {
        let either = |test: fn(&Type) -> bool| test(left) || test(right);
        match operator {
            "+" if either(|side| side.class == Class::Text) => false,
            _ if is_arithmetic(operator) || is_ordering(operator) => {
                either(|side| side.is_known() && !side.is_number())
            }
            _ if is_bitwise(operator) => {
                either(|side| side.is_known() && !side.is_integer() && side.class != Class::Boolean)
            }
            _ => false,
        }
    }

    fn is_compile_time(&self, expression: Node<'_>, symbols: &Symbols<'_>) -> bool {
        may_be_constant(expression, symbols)
    }

    fn is_required(&self, node: Node<'_>, symbols: &Symbols<'_>) -> bool {
        let sets_final = |part: Node<'_>| {
            let Some(target) = part.field("left").filter(|_| part.kind() == "assignment_expression") else {
                return false;
            };
            match target.field("field").filter(|_| target.field_text("object") == "this") {
                Some(field) => {
                    symbols.visible(field).find(|v| !v.local && v.name == field.text()).is_some_and(|v| !v.assignable)
                }
                None => symbols.variable(target).is_some_and(|variable| !variable.assignable && !variable.local),
            }
        };
        let binds_pattern = node.kind().ends_with("_expression")
            && node.subtree().any(|part| part.kind() == "instanceof_expression" && part.field("name").is_some());
        let is_switch_value = node.parent_kind() == "switch_rule"
            && node
                .ancestors()
                .nth(2)
                .is_some_and(|switch| !matches!(switch.parent_kind(), "block" | "constructor_body"));
        let in_void_lambda = node.function().is_some_and(|function| {
            function.kind() == "lambda_expression"
                && !function.subtree().any(|part| part.kind() == "return_statement" && part.inner().is_some())
        });
        binds_pattern
            || is_switch_value
            || ends_function(node, symbols) && !in_void_lambda
            || initialises(node, symbols)
            || node.subtree().any(sets_final)
    }
}
