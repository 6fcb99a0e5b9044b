//! Scopes and types in Rust, without inference from later uses.

mod traits;

use super::types::{is_arithmetic, is_bitwise, is_comparison, is_ordering, is_shift};
use super::{Class, Hierarchy, Index, Resolver, Symbols, Type, Variable, initialises};
use crate::syntax::Node;

pub(super) struct Rust;

fn written_type(node: Node<'_>) -> Type {
    let inner = |field: &str| node.field(field).map(written_type).unwrap_or_default();
    match node.kind() {
        "reference_type" => {
            let name = if node.child_of_kind("mutable_specifier").is_some() { "&mut " } else { "&" };
            Type { name: name.into(), ..inner("type").pointer() }
        }
        "pointer_type" => inner("type").pointer(),
        "array_type" => Type { name: node.text().into(), ..inner("element").array() },
        "generic_type" => {
            let arguments = node.field("type_arguments").into_iter().flat_map(Node::named_children);
            Type {
                arguments: arguments.filter(|one| one.kind() != "lifetime").map(written_type).collect(),
                ..inner("type")
            }
        }
        "scoped_type_identifier" if node.text().ends_with("fmt::Result") => {
            Type { name: "Result".into(), arguments: vec![Type::named(node.tree.language, "()")], ..Type::default() }
        }
        "scoped_type_identifier" => inner("name"),
        _ if node.text() == "Self" => self_type(node),
        _ => Type::named(node.tree.language, node.text()),
    }
}

fn self_type(node: Node<'_>) -> Type {
    let target = node.ancestors().find(|outer| outer.kind() == "impl_item").and_then(|block| block.field("type"));
    target.filter(|target| !target.span().contains(node.span())).map(written_type).unwrap_or_default()
}

fn referent(mut reference: Type) -> Type {
    while let Some(target) = reference.element().filter(|_| reference.name.starts_with('&')) {
        reference = target;
    }
    reference
}

/// The variables of the `pattern` field of `holder`. Only a lone name gets the whole's type.
fn bound<'t>(holder: Node<'t>, whole: impl FnOnce() -> Type) -> Vec<Variable<'t>> {
    let pattern = holder.field("pattern").unwrap_or(holder);
    let pattern = if pattern.kind() == "match_pattern" { pattern.inner().unwrap_or(pattern) } else { pattern };
    if pattern.kind() == "identifier" {
        return vec![Variable {
            initialised: holder.kind() != "let_declaration" || holder.field("value").is_some(),
            assignable: holder.child_of_kind("mutable_specifier").is_some(),
            ..Variable::new(pattern, whole(), holder)
        }];
    }
    let names = pattern.subtree().filter(|part| part.is(&["identifier", "shorthand_field_identifier"]));
    let is_binding =
        |name: &Node<'_>| name.parent_kind() != "scoped_identifier" && !name.text().starts_with(char::is_uppercase);
    names.filter(is_binding).map(|name| Variable::new(name, Type::default(), holder)).collect()
}

fn number_type(literal: Node<'_>, symbols: &Symbols<'_>) -> Type {
    let is_float = literal.kind() == "float_literal";
    let classes: &[&str] =
        if literal.text().starts_with("0x") { &["signed", "unsigned"] } else { &["signed", "unsigned", "float"] };
    let mut suffixes = classes.iter().flat_map(|class| &symbols.language.types[*class]);
    let suffix = suffixes.find(|suffix| literal.text().ends_with(*suffix));
    // A bare integer may yet be unsigned, so it is not claimed to be signed.
    suffix.map_or_else(|| Type::of(if is_float { Class::Float } else { Class::Unsigned }), |name| symbols.named(name))
}

/// The owner and the name of the function that a call names.
fn callee<'t>(call: Node<'t>, symbols: &Symbols<'_>) -> Option<(String, &'t str)> {
    let callee = call.field("function")?;
    match callee.kind() {
        "identifier" => Some((String::new(), callee.text())),
        "scoped_identifier" => Some((written_type(callee.field("path")?).name, callee.field_text("name"))),
        "field_expression" => {
            let owner = Some(referent(symbols.type_of_field(callee, "value"))).filter(Type::is_exact)?;
            Some((owner.name, callee.field_text("field")))
        }
        _ => None,
    }
}

/// Whether something uses the value that the last statement of `block` gives.
fn gives_value(block: Node<'_>, symbols: &Symbols<'_>) -> bool {
    let Some(parent) = block.parent() else { return false };
    match parent.kind() {
        "function_item" => symbols.result_type(parent).class != Class::Void,
        "while_expression" | "for_expression" | "loop_expression" | "closure_expression" => false,
        "if_expression" if parent.field("alternative").is_none() => false,
        "expression_statement" if parent.text().ends_with(';') || parent.later_siblings().next().is_some() => false,
        "if_expression"
        | "else_clause"
        | "match_arm"
        | "match_block"
        | "match_expression"
        | "unsafe_block"
        | "block"
        | "expression_statement" => gives_value(parent, symbols),
        _ => true,
    }
}

impl Resolver for Rust {
    fn declare(&self, root: Node<'_>, index: &mut Index) {
        index.classes.add(traits::unit(root));
        for node in root.subtree() {
            let name = || node.field_text("name");
            let declared = |field: &str| node.field(field).map(written_type);
            match node.kind() {
                "struct_item" | "enum_item" => {
                    index.types.add(name().into(), Type { name: name().into(), ..Type::of(Class::Object) });
                    for field in node.field("body").into_iter().flat_map(Node::named_children) {
                        if let Some(written) = field.field("type").filter(|_| field.kind() == "field_declaration") {
                            index.fields.declare(name(), field.field_text("name"), written_type(written));
                        }
                    }
                }
                "type_item" if node.field("type_parameters").is_none() && node.parent_kind() == "source_file" => {
                    index.types.add(name().into(), declared("type").unwrap_or_default());
                }
                "const_item" | "static_item" => index.fields.declare("", name(), declared("type").unwrap_or_default()),
                "function_item" => {
                    let result = declared("return_type").unwrap_or_else(|| Type::named(root.tree.language, "()"));
                    index.functions.declare(&self_type(node).name, name(), result);
                    let parameters = node.field("parameters").into_iter().flat_map(Node::named_children);
                    let arguments =
                        parameters.filter_map(|parameter| parameter.field("type")).map(written_type).collect();
                    if node.field("type_parameters").is_none() {
                        index.signatures.declare(&self_type(node).name, name(), Type { arguments, ..Type::default() });
                    }
                }
                _ => {}
            }
        }
    }

    fn bindings<'t>(&self, child: Node<'t>, _: Option<&str>, symbols: &Symbols<'_>) -> Vec<Variable<'t>> {
        let Some(parent) = child.parent() else { return Vec::new() };
        let holders: Vec<Node<'t>> = match (parent.kind(), child.role()) {
            _ if child.kind() == "function_item" => Vec::new(),
            ("block", _) => child.earlier_siblings().filter(|earlier| earlier.kind() == "let_declaration").collect(),
            ("function_item" | "closure_expression", "body") => {
                parent.field("parameters").into_iter().flat_map(Node::named_children).collect()
            }
            ("for_expression", "body") | ("match_arm", "value") => vec![parent],
            ("match_pattern", "condition") => vec![parent],
            ("if_expression", "consequence") | ("while_expression", "body") => parent
                .field("condition")
                .into_iter()
                .flat_map(Node::subtree)
                .filter(|part| part.kind() == "let_condition")
                .collect(),
            _ => Vec::new(),
        };
        let whole = |holder: Node<'t>| match holder.field("type") {
            Some(written) => written_type(written),
            None if holder.kind() == "let_declaration" => symbols.type_of_field(holder, "value"),
            None => Type::default(),
        };
        holders.into_iter().flat_map(|holder| bound(holder, || whole(holder))).collect()
    }

    fn type_of(&self, node: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
        let of = |field: &str| symbols.type_of_field(node, field);
        let operator = node.field_text("operator");
        Some(match node.kind() {
            "integer_literal" | "float_literal" => number_type(node, symbols),
            "boolean_literal" => symbols.named("bool"),
            "char_literal" => symbols.named(if node.text().starts_with('b') { "u8" } else { "char" }),
            "string_literal" if node.text().starts_with('"') => {
                Type { name: "&".into(), ..symbols.named("str").pointer() }
            }
            "self" => self_type(node),
            "identifier" => symbols
                .variable(node)
                .map(|variable| variable.declared)
                .or_else(|| symbols.index.fields.get("", node.text()))?,
            "type_cast_expression" => written_type(node.field("type")?),
            "struct_expression" => written_type(node.field("name")?),
            "reference_expression" => Type { name: String::new(), ..of("value").pointer() },
            "unary_expression" if node.text().starts_with('*') => {
                Some(symbols.type_of(node.inner()?)).filter(Type::is_address)?.element()?
            }
            "unary_expression" => symbols.type_of(node.inner()?),
            "field_expression" => symbols.index.fields.get(&referent(of("value")).name, node.field_text("field"))?,
            "index_expression" if node.named_children().last()?.kind() != "range_expression" => {
                let list = referent(symbols.type_of(node.inner()?));
                list.element().filter(|_| list.class == Class::Array || list.name == "Vec")?
            }
            "call_expression" => callee(node, symbols)
                .and_then(|(owner, name)| symbols.index.functions.get(&owner, name))
                .or_else(|| symbols.library(node.field("function")?.field_text("field")))?,
            "binary_expression" if is_comparison(operator) || matches!(operator, "&&" | "||") => symbols.named("bool"),
            "binary_expression" => match (referent(of("left")), referent(of("right"))) {
                (left, _) if left.class == Class::Object => return None,
                (left, right) if left.is_exact() || is_shift(operator) || !right.is_number() => left,
                (left, right) => Some(right).filter(|_| left.is_number())?,
            },
            _ => return None,
        })
    }

    fn result_type(&self, function: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
        match function.field("return_type") {
            Some(written) => Some(written_type(written)),
            None => (function.kind() == "function_item").then(|| symbols.named("()")),
        }
    }

    fn is_read(&self, identifier: Node<'_>) -> bool {
        let whole = identifier.wrapped();
        !identifier.lineage().take_while(|node| node.kind() != "block").any(|node| {
            node.role() == "pattern" && node.kind() != "match_pattern" || node.kind() == "closure_parameters"
        }) && !matches!(whole.role(), "name" | "function" | "macro" | "path")
            && match whole.parent_kind() {
                "assignment_expression" | "compound_assignment_expr" => whole.role() == "right",
                "shorthand_field_initializer" | "reference_expression" | "label" => false,
                _ => true,
            }
    }

    fn rejects(&self, operator: &str, left: &Type, right: &Type) -> bool {
        let (left, right) = (referent(left.clone()), referent(right.clone()));
        let either = |class: Class| left.class == class || right.class == class;
        match operator {
            _ if is_ordering(operator) => false,
            _ if is_arithmetic(operator) => either(Class::Text) || either(Class::Boolean),
            _ if is_bitwise(operator) => either(Class::Float),
            _ => false,
        }
    }

    fn is_compile_time(&self, expression: Node<'_>, _: &Symbols<'_>) -> bool {
        expression.lineage().any(|node| {
            node.is(&["const_item", "static_item", "const_block", "enum_variant"]) || node.role() == "length"
        })
    }

    fn is_required(&self, node: Node<'_>, symbols: &Symbols<'_>) -> bool {
        let is_last = node.kind() == "expression_statement" && node.later_siblings().next().is_none();
        is_last && node.parent().is_some_and(|block| gives_value(block, symbols)) || initialises(node, symbols)
    }

    fn refuses_items(&self, list: Node<'_>, items: &[Node<'_>], symbols: &Symbols<'_>) -> bool {
        let signature = list
            .parent()
            .and_then(|call| callee(call, symbols))
            .and_then(|(owner, name)| symbols.index.signatures.get(&owner, name));
        let type_of = |item: Node<'_>| {
            item.field("type")
                .filter(|_| item.kind() == "parameter")
                .map_or_else(|| symbols.type_of(item), written_type)
        };
        // References may coerce, and a bare number takes the type that it is given.
        let differ = |one: &Type, other: &Type| match (one.is_exact() && other.is_exact(), one.class == other.class) {
            (true, true) => one != other && (one.class != Class::Pointer || list.kind() == "parameters"),
            (true, false) => true,
            _ => {
                one.is_known()
                    && other.is_known()
                    && one.class != other.class
                    && !(one.is_integer() && other.is_integer())
            }
        };
        super::moves_across_types(list, items, signature, type_of, differ)
    }

    fn refuses_modifier(&self, declaration: Node<'_>, _: &str, _: &Symbols<'_>) -> bool {
        declaration.ancestors().nth(1).is_some_and(|owner| {
            owner.kind() == "trait_item" || owner.kind() == "enum_variant" || owner.field("trait").is_some()
        })
    }

    fn hierarchy(&self) -> &dyn Hierarchy {
        self
    }
}
