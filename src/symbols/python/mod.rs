//! Scopes and types in Python. A variable has a type if it is annotated, or if all its assignments agree.

mod classes;

use super::types::{is_arithmetic, is_bitwise, is_ordering};
use super::{Class, Hierarchy, Index, Resolver, Symbols, Type, Variable};
use crate::syntax::Node;

pub(super) struct Python;

const COMPREHENSIONS: [&str; 4] =
    ["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"];

fn annotated(annotation: Node<'_>) -> Type {
    let text = annotation.text();
    let plain = Type::named(annotation.tree.language, text.split('[').next().unwrap_or(text));
    if text.contains('|') { Type::default() } else { plain }
}

fn parameter(node: Node<'_>) -> Option<Variable<'_>> {
    let name = node.subtree().find(|part| part.kind() == "identifier")?;
    let is_plain = !name.parent_kind().ends_with("splat_pattern");
    Some(Variable::new(name, node.field("type").filter(|_| is_plain).map(annotated).unwrap_or_default(), node))
}

/// Whether this identifier is bound by the statement that it is in.
fn is_target(identifier: Node<'_>) -> bool {
    let is_group = |node: &Node<'_>| node.is(&["pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern"]);
    let whole = identifier.ancestors().take_while(is_group).last().unwrap_or(identifier);
    match whole.parent_kind() {
        "assignment" | "augmented_assignment" | "for_statement" | "for_in_clause" => whole.role() == "left",
        "named_expression" => whole.role() == "name",
        kind => kind == "as_pattern_target",
    }
}

/// The type that one binding gives its target. Other variables are not followed, so no answer depends on another.
fn bound_type(binder: Node<'_>, symbols: &Symbols<'_>) -> Type {
    let is_plain =
        |value: &Node<'_>| value.kind() == "call" || !value.subtree().any(|part| part.kind() == "identifier");
    let value = binder.field("right").filter(|_| binder.kind() == "assignment").filter(is_plain);
    binder.field("type").map(annotated).or(value.map(|value| symbols.type_of(value))).unwrap_or_default()
}

fn locals<'t>(function: Node<'t>, symbols: &Symbols<'_>) -> Vec<Variable<'t>> {
    let parameters = function.field("parameters").into_iter().flat_map(Node::named_children);
    let mut found: Vec<Variable<'t>> = parameters.filter_map(parameter).collect();
    let body = function.field("body").into_iter().flat_map(Node::subtree);
    for target in body.filter(|node| node.kind() == "identifier" && is_target(*node)) {
        let Some(binder) = target.parent().filter(|_| target.function() == Some(function)) else { continue };
        if binder.is(&["for_in_clause", "augmented_assignment"]) || binder.parent_kind() == "for_in_clause" {
            continue;
        }
        let declared = bound_type(binder, symbols);
        match found.iter_mut().find(|earlier| earlier.name == target.text()) {
            Some(earlier) if earlier.declared != declared && earlier.declaration.field("type").is_none() => {
                earlier.declared = Type::default();
            }
            Some(_) => {}
            None => found.push(Variable::new(target, declared, binder)),
        }
    }
    found
}

impl Resolver for Python {
    fn declare(&self, root: Node<'_>, index: &mut Index) {
        index.classes.add(classes::unit(root));
        for function in root.named_children().filter(|node| node.kind() == "function_definition") {
            let result = function.field("return_type").map(annotated).unwrap_or_default();
            index.functions.declare("", function.field_text("name"), result);
        }
    }

    fn bindings<'t>(&self, child: Node<'t>, _: Option<&str>, symbols: &Symbols<'_>) -> Vec<Variable<'t>> {
        match child.parent() {
            Some(function) if function.is(&symbols.language.kinds.functions) && child.role() == "body" => {
                symbols.remembered(function, || locals(function, symbols))
            }
            Some(comprehension) if comprehension.is(&COMPREHENSIONS) => {
                let clauses =
                    comprehension.named_children().filter(|clause| child.role() == "body" || clause.id() < child.id());
                let targets =
                    clauses.filter(|clause| clause.kind() == "for_in_clause").filter_map(|clause| clause.field("left"));
                let names = targets.flat_map(Node::subtree).filter(|name| name.kind() == "identifier");
                names.map(|name| Variable::new(name, Type::default(), comprehension)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn type_of(&self, node: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
        let of = |field: &str| symbols.type_of_field(node, field);
        Some(match node.kind() {
            "integer" => symbols.named("int"),
            "float" => symbols.named("float"),
            "true" | "false" | "not_operator" => symbols.named("bool"),
            "none" => Type::of(Class::Null),
            "string" | "concatenated_string" => symbols.named("str"),
            "list" | "list_comprehension" => symbols.named("list"),
            "tuple" => symbols.named("tuple"),
            "identifier" | "attribute" if node.role() == "function" => classes::called_class(node, symbols)?,
            "identifier" => symbols.variable(node)?.declared,
            "unary_operator" => of("argument"),
            "call" => {
                let name = node.field_text("function");
                symbols.index.functions.get("", name).or_else(|| symbols.library(name))?
            }
            "binary_operator" => match (of("left"), node.field_text("operator"), of("right")) {
                (left, "+" | "%" | "*", _) if matches!(left.class, Class::Text | Class::Array) => left,
                (_, "+" | "*", right) if matches!(right.class, Class::Text | Class::Array) => right,
                (left, "/", right) if left.is_number() && right.is_number() => symbols.named("float"),
                (left, _, right) if left.is_number() && right.is_number() => left.combined(right),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn result_type(&self, function: Node<'_>, _: &Symbols<'_>) -> Option<Type> {
        function.field("return_type").map(annotated)
    }

    fn is_read(&self, identifier: Node<'_>) -> bool {
        !matches!(identifier.role(), "name" | "attribute" | "function")
            && !is_target(identifier)
            && !matches!(identifier.parent_kind(), "global_statement" | "nonlocal_statement" | "delete_statement")
            && !identifier.ancestors().take(2).any(|outer| outer.is(&["parameters", "lambda_parameters"]))
    }

    // These compile, but can only raise `TypeError`.
    fn rejects(&self, operator: &str, left: &Type, right: &Type) -> bool {
        let is_sequence = |side: &Type| matches!(side.class, Class::Text | Class::Array);
        match operator {
            _ if is_ordering(operator) => left.class == Class::Null || right.class == Class::Null,
            _ if is_arithmetic(operator) || is_bitwise(operator) => is_sequence(left) || is_sequence(right),
            _ => false,
        }
    }

    fn is_compile_time(&self, _: Node<'_>, _: &Symbols<'_>) -> bool {
        false
    }

    fn is_required(&self, _: Node<'_>, _: &Symbols<'_>) -> bool {
        false
    }

    fn hierarchy(&self) -> &dyn Hierarchy {
        self
    }
}
