//! Scopes and types in C.

use super::macros::Macro;
use super::types::{is_bitwise, is_comparison, is_shift};
use super::{Class, Index, Resolver, Symbols, Type, Variable};
use crate::syntax::Node;

pub(super) struct C;

/// What a declarator declares.
struct Declared<'t> {
    name: Option<Node<'t>>,
    /// For a function or a pointer to one, the result.
    declared: Type,
    /// Set for a function.
    parameters: Option<Node<'t>>,
    callable: bool,
}

fn base_type(specifier: Node<'_>) -> Type {
    let language = specifier.tree.language;
    match specifier.kind() {
        "sized_type_specifier" => {
            let words: Vec<&str> = specifier.text().split_whitespace().collect();
            let telling = words.iter().find(|word| matches!(**word, "unsigned" | "double")).unwrap_or(&"int");
            Type { name: words.join(" "), ..Type::named(language, telling) }
        }
        "struct_specifier" | "union_specifier" => Type { name: tag(specifier), ..Type::of(Class::Object) },
        "enum_specifier" => Type { name: tag(specifier), ..Type::of(Class::Enum) },
        "macro_type_specifier" => {
            specifier.field("type").map(|inner| declared(inner, inner.field("declarator")).declared).unwrap_or_default()
        }
        _ => Type::named(language, specifier.text()),
    }
}

fn tag(specifier: Node<'_>) -> String {
    match specifier.field("name") {
        Some(name) => format!("struct {}", name.text()),
        None => format!("struct {}", specifier.tree.source.place(specifier.span().start)),
    }
}

fn declared<'t>(declaration: Node<'t>, declarator: Option<Node<'t>>) -> Declared<'t> {
    let base = declaration.field("type").map(base_type).unwrap_or_default();
    let mut result = Declared { name: None, declared: base, parameters: None, callable: false };
    let mut next = declarator;
    while let Some(node) = next {
        match node.kind().trim_start_matches("abstract_") {
            "pointer_declarator" if result.callable => result.parameters = None,
            "pointer_declarator" => result.declared = result.declared.pointer(),
            "array_declarator" => result.declared = result.declared.array(),
            "function_declarator" => (result.parameters, result.callable) = (node.field("parameters"), true),
            "identifier" | "field_identifier" | "type_identifier" | "primitive_type" => result.name = Some(node),
            _ => {}
        }
        let is_wrapper = node.is(&["parenthesized_declarator", "attributed_declarator"]);
        next = if is_wrapper { node.inner() } else { node.field("declarator") };
    }
    result
}

fn has_word(declaration: Node<'_>, word: &str) -> bool {
    declaration.named_children().any(|child| child.text() == word)
}

fn variables(declaration: Node<'_>) -> impl Iterator<Item = Variable<'_>> {
    declaration.fields("declarator").filter_map(move |declarator| {
        let found = declared(declaration, Some(declarator));
        let is_parameter = declaration.kind() == "parameter_declaration";
        let local =
            declaration.function().is_some() && !has_word(declaration, "static") && !has_word(declaration, "extern");
        let declared = match found.declared.element() {
            _ if found.callable => Type::default(),
            Some(element) if is_parameter => element.pointer(),
            _ => found.declared,
        };
        Some(Variable {
            local,
            initialised: !local || is_parameter || declarator.kind() == "init_declarator",
            assignable: !has_word(declaration, "const"),
            ..Variable::new(found.name.filter(|_| found.parameters.is_none())?, declared, declaration)
        })
    })
}

fn parameter_type(parameter: Node<'_>) -> Type {
    let found = declared(parameter, parameter.field("declarator"));
    if found.callable { Type::default() } else { found.declared.element().map_or(found.declared, Type::pointer) }
}

fn number_type(text: &str, symbols: &Symbols<'_>) -> Type {
    let text = text.to_ascii_lowercase();
    let is_float = text.contains('.') || text.contains(if text.contains("0x") { 'p' } else { 'e' });
    match text.chars().last() {
        _ if is_float => Type::of(Class::Float),
        Some('u' | 'l') => Type::of(Class::Signed),
        _ => symbols.named("int"),
    }
}

impl Resolver for C {
    fn declare(&self, root: Node<'_>, index: &mut Index) {
        for (name, definition) in root.tree.directives.iter().filter_map(Macro::read) {
            index.macros.entry(name).or_default().push(definition);
        }
        for node in root.subtree() {
            if node.kind() == "enumerator" {
                index.fields.declare("", node.field_text("name"), Type::named(root.tree.language, "int"));
            }
            if !node.is(&["declaration", "function_definition", "type_definition", "field_declaration"]) {
                continue;
            }
            for found in node.fields("declarator").map(|declarator| declared(node, Some(declarator))) {
                let Some(name) = found.name.map(Node::text) else { continue };
                if node.kind() == "declaration"
                    && (found.parameters.is_some() || has_word(node, "extern"))
                    && !has_word(node, "static")
                {
                    index.announced.insert(name.into());
                }
                if let Some(parameters) = found.parameters {
                    let arguments = parameters.named_children().map(parameter_type).collect();
                    index.signatures.declare("", name, Type { arguments, ..Type::default() });
                }
                let value = if found.callable { Type::default().pointer() } else { found.declared.clone() };
                match (node.kind(), node.ancestors().nth(1)) {
                    ("type_definition", _) => index.types.add(name.into(), value),
                    ("field_declaration", Some(owner)) => {
                        index.fields.declare(&tag(owner), name, value);
                        if found.callable {
                            index.functions.declare(&tag(owner), name, found.declared);
                        }
                    }
                    _ if found.parameters.is_some() => index.functions.declare("", name, found.declared),
                    _ if node.function().is_none() => index.fields.declare("", name, value),
                    _ => {}
                }
            }
        }
    }

    fn bindings<'t>(&self, child: Node<'t>, _: Option<&str>, _: &Symbols<'_>) -> Vec<Variable<'t>> {
        let declarations: Vec<Node<'t>> = match child.parent() {
            Some(function) if function.kind() == "function_definition" && child.role() == "body" => {
                let parameters = declared(function, function.field("declarator")).parameters;
                parameters.into_iter().flat_map(Node::named_children).collect()
            }
            _ => child.earlier_siblings().filter(|earlier| earlier.kind() == "declaration").collect(),
        };
        declarations.into_iter().flat_map(variables).collect()
    }

    fn type_of(&self, node: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
        let of = |field: &str| symbols.type_of_field(node, field);
        let operator = node.field_text("operator");
        let owner = |access: Node<'_>| {
            let object = symbols.type_of_field(access, "argument");
            symbols.index.resolve(object.element().unwrap_or(object)).name
        };
        Some(match node.kind() {
            "number_literal" => number_type(node.text(), symbols),
            "char_literal" | "true" | "false" => symbols.named("int"),
            "string_literal" | "concatenated_string" => symbols.named("char").pointer(),
            "null" => Type::of(Class::Null),
            "sizeof_expression" | "offsetof_expression" | "alignof_expression" => symbols.named("size_t"),
            "identifier" => match (symbols.variable(node), symbols.index.macro_value(node.text())) {
                (Some(variable), _) => variable.declared,
                (_, Some(value)) if value.trim_matches(['(', ')', '-']).parse::<f64>().is_ok() => {
                    number_type(value, symbols)
                }
                _ => symbols.index.fields.get("", node.text())?,
            },
            "cast_expression" | "compound_literal_expression" => {
                node.field("type").map(|target| declared(target, target.field("declarator")).declared)?
            }
            "pointer_expression" if operator == "&" => of("argument").pointer(),
            "pointer_expression" | "subscript_expression" => of("argument").element()?,
            "field_expression" => symbols.index.fields.get(&owner(node), node.field_text("field"))?,
            "call_expression" => {
                let callee = node.field("function")?;
                match callee.kind() {
                    "field_expression" => symbols.index.functions.get(&owner(callee), callee.field_text("field"))?,
                    _ => symbols.index.functions.get("", callee.text()).or_else(|| symbols.library(callee.text()))?,
                }
            }
            "unary_expression" if operator == "!" => symbols.named("int"),
            "unary_expression" | "update_expression" => of("argument"),
            "assignment_expression" => of("left"),
            "comma_expression" => of("right"),
            "conditional_expression" if of("consequence").is_address() => of("consequence"),
            "conditional_expression" => of("consequence").combined(of("alternative")),
            "binary_expression" if is_comparison(operator) || matches!(operator, "&&" | "||") => symbols.named("int"),
            "binary_expression" if is_shift(operator) => of("left"),
            "binary_expression" => match (of("left"), of("right")) {
                (left, right) if left.is_address() && right.is_address() => symbols.named("ptrdiff_t"),
                (left, right) if left.is_address() && (operator == "+" || right.is_integer()) => {
                    left.element()?.pointer()
                }
                (_, right) if right.is_address() && operator == "+" => right.element()?.pointer(),
                (left, right) => left.combined(right),
            },
            _ => return None,
        })
    }

    fn result_type(&self, function: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
        let specifier = function.field("type")?;
        if specifier.kind() == "macro_type_specifier" && !symbols.index.is_type_wrapper(specifier.field_text("name")) {
            return None;
        }
        Some(declared(function, function.field("declarator")).declared)
    }

    fn is_read(&self, identifier: Node<'_>) -> bool {
        let whole = identifier.wrapped();
        let Some(parent) = whole.parent() else { return false };
        match parent.kind() {
            _ if matches!(whole.role(), "declarator" | "function" | "name") => false,
            "assignment_expression" => whole.role() == "right",
            "pointer_expression" => parent.field_text("operator") == "*",
            "update_expression" | "sizeof_expression" | "parenthesized_declarator" => false,
            _ => true,
        }
    }

    fn rejects(&self, operator: &str, left: &Type, right: &Type) -> bool {
        let either = |test: fn(&Type) -> bool| test(left) || test(right);
        match operator {
            "+" => left.is_address() && right.is_address(),
            "-" => left.is_number() && right.is_address(),
            "*" | "/" => either(Type::is_address),
            _ if operator == "%" || is_bitwise(operator) => {
                either(|side| side.is_address() || side.class == Class::Float)
            }
            _ => false,
        }
    }

    fn is_compile_time(&self, expression: Node<'_>, _: &Symbols<'_>) -> bool {
        expression.function().is_none()
            || expression.lineage().any(|node| match node.kind() {
                "enumerator" | "bitfield_clause" | "subscript_designator" | "alignas_qualifier" => true,
                "declaration" if has_word(node, "static") => true,
                "call_expression" if matches!(node.field_text("function"), "_Static_assert" | "static_assert") => true,
                _ => node.role() == "size" || node.role() == "value" && node.parent_kind() == "case_statement",
            })
    }

    fn is_required(&self, node: Node<'_>, _: &Symbols<'_>) -> bool {
        let holds_label = |name: &str| {
            node.subtree().any(|part| part.kind() == "labeled_statement" && part.field_text("label") == name)
        };
        node.subtree().any(|part| part.kind() == "labeled_statement")
            && node.function().into_iter().flat_map(Node::subtree).any(|jump| {
                jump.kind() == "goto_statement"
                    && !node.span().contains(jump.span())
                    && holds_label(jump.field_text("label"))
            })
    }

    fn refuses_items(&self, list: Node<'_>, items: &[Node<'_>], symbols: &Symbols<'_>) -> bool {
        let name = list.parent().map_or("", |holder| holder.field_text("function"));
        let is_declaration = list.kind() == "parameter_list";
        let type_of = |item: Node<'_>| if is_declaration { parameter_type(item) } else { symbols.type_of(item) };
        // Older compilers only warn of a number for a pointer, or of the wrong pointer; the standard forbids both.
        let differ = |one: &Type, other: &Type| {
            let [one, other] = [one, other].map(|side| symbols.index.resolve(side.clone()));
            let target = |side: &Type| {
                side.element()
                    .map(|target| symbols.index.resolve(target))
                    .filter(|target| target.is_exact() && target.class != Class::Void)
            };
            let is_scalar = |side: &Type| side.is_number() || matches!(side.class, Class::Enum | Class::Boolean);
            match (one.is_address(), other.is_address()) {
                (true, true) => target(&one).zip(target(&other)).is_some_and(|(one, other)| one != other),
                _ if is_declaration => one != other,
                _ => one.is_known() && other.is_known() && one != other && !(is_scalar(&one) && is_scalar(&other)),
            }
        };
        super::moves_across_types(list, items, symbols.index.signatures.get("", name), type_of, differ)
    }

    fn refuses_modifier(&self, declaration: Node<'_>, word: &str, symbols: &Symbols<'_>) -> bool {
        let mut names = declaration.fields("declarator").map(|one| declared(declaration, Some(one)));
        let is_local = declaration.ancestors().any(|outer| outer.kind() == "function_definition");
        if word != "static" {
            return has_word(declaration, "inline")
                || declaration.kind() == "declaration" && names.any(|found| found.parameters.is_some());
        }
        let is_dynamic = |part: Node<'_>| {
            part.kind() == "call_expression" || part.role() != "declarator" && symbols.variable(part).is_some()
        };
        declaration.parent_kind() == "for_statement"
            || declaration.child_of_kind("storage_class_specifier").is_some()
            || is_local && declaration.subtree().any(is_dynamic)
            || names.any(|found| {
                let name = found.name.map_or("", Node::text);
                found.parameters.is_some() && declaration.kind() == "declaration"
                    || !is_local && (name == "main" || symbols.index.announced.contains(name))
            })
    }

    fn arrays_are_storage(&self) -> bool {
        true
    }
}
