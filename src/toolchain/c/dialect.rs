//! Switches in C.

use super::as_system_header;
use crate::error::{AtPath, Result};
use crate::mutant::Mutant;
use crate::process::Workspace;
use crate::symbols::{Symbols, ends_function, initialises};
use crate::syntax::{Node, Tree};
use crate::toolchain::literal;
use crate::toolchain::switch::{
    Anchor, Calls, Control, Dialect, Form, Layout, Schema, Wrapping, is_truth_position, swaps_operator,
};

pub struct CDialect;

const RUN_TIME: &str = "switches.h";

fn is_statement(node: Node<'_>) -> bool {
    node.kind().ends_with("_statement")
}

/// Whether what is inside may be unevaluated, or seen as text by a macro.
fn hides_operands(node: Node<'_>, symbols: &Symbols<'_>) -> bool {
    match node.field("function") {
        Some(callee) if callee.kind() == "identifier" => {
            !symbols.index.is_function(callee.text()) && symbols.variable(callee).is_none()
        }
        _ => node.is(&[
            "sizeof_expression",
            "alignof_expression",
            "offsetof_expression",
            "generic_expression",
            "type_descriptor",
        ]),
    }
}

/// Whether the parser may have taken `(a) - b` for a cast, and so grouped the expression wrongly.
fn has_false_cast(node: Node<'_>, symbols: &Symbols<'_>) -> bool {
    node.subtree().filter(|part| part.kind() == "cast_expression").any(|cast| {
        let is_bare_name = cast
            .field("type")
            .is_some_and(|target| target.named_children().all(|part| part.kind() == "type_identifier"));
        is_bare_name
            && !symbols.index.declares_type(cast.field_text("type"))
            && cast.field_text("value").starts_with(['-', '+', '*', '&'])
    })
}

fn has_loose_macro(node: Node<'_>, symbols: &Symbols<'_>) -> bool {
    node.subtree().any(|part| part.kind() == "identifier" && symbols.index.is_loose_macro(part.text()))
}

/// The form for an expression that is a whole part of a statement, where brackets round it can change nothing.
fn whole_form(node: Node<'_>) -> Option<Form> {
    let parent = node.parent()?;
    match (parent.kind(), node.role()) {
        ("for_statement", "initializer" | "update") if node.kind() != "declaration" => Some(Form::Discarded),
        ("init_declarator", "value") if node.kind() != "initializer_list" => {
            let declarator = parent.field("declarator")?;
            let is_plain = !declarator.subtree().any(|part| part.kind() == "array_declarator");
            let name = declarator.subtree().find(|part| part.kind() == "identifier").filter(|_| is_plain)?;
            Some(Form::Initialiser(name.text().into()))
        }
        _ => (is_truth_position(node) && node.wrapped().parent().is_some_and(is_statement)).then_some(Form::Truth),
    }
}

fn expression_anchor<'t>(changed: Node<'t>, mutant: &Mutant, symbols: &Symbols<'_>) -> Option<Anchor<'t>> {
    let path: Vec<Node<'t>> =
        changed.lineage().take_while(|node| !is_statement(*node) && node.kind() != "declaration").collect();
    let is_loose = has_loose_macro(*path.last()?, symbols) || has_false_cast(*path.last()?, symbols);
    let lowest = path.iter().rposition(|node| hides_operands(*node, symbols)).unwrap_or(0);
    path[lowest..].iter().find_map(|node| {
        let form = match whole_form(*node) {
            Some(form) => form,
            None if is_loose => return None,
            None if is_truth_position(*node) => Form::Truth,
            None => swaps_operator(*node, mutant).then_some(Form::Value)?,
        };
        Some(Anchor::new(*node, form))
    })
}

fn statement_anchor<'t>(changed: Node<'t>, mutant: &Mutant, symbols: &Symbols<'_>) -> Result<Anchor<'t>, &'static str> {
    let stands_alone = |node: &Node<'_>| {
        let gives_value = node.ancestors().nth(1).is_some_and(|outer| outer.kind() == "parenthesized_expression");
        // A macro of two statements would be governed as a whole by the `if` above it.
        let may_be_two = !matches!(node.parent_kind(), "compound_statement" | "case_statement" | "function_definition")
            && node.kind() == "expression_statement"
            && has_loose_macro(*node, symbols);
        is_statement(*node) && node.kind() != "case_statement" && !gives_value && !may_be_two
    };
    let in_function =
        changed.lineage().take_while(|node| node.kind() != "declaration" || node.parent_kind() == "for_statement");
    let node = in_function.into_iter().find(stands_alone).ok_or("it is in a declaration")?;
    let anchor = Anchor::new(node, Form::Statement);
    let is_outer_case = |part: Node<'_>| {
        part.kind() == "case_statement"
            && !part.ancestors().any(|outer| outer.kind() == "switch_statement" && node.span().contains(outer.span()))
    };
    if anchor.copies(&["labeled_statement"], mutant) || symbols.is_required(node) || node.subtree().any(is_outer_case) {
        return Err("its statement holds a label");
    }
    // What such a mutant does depends on the layout of the stack, which switches change.
    let copy = String::from_utf8_lossy(&mutant.within(node.span())).into_owned();
    let is_removed = mutant.hull() == node.span()
        && node.role() != "body"
        && !copy.contains("return")
        && !copy.contains("__builtin_trap");
    if is_removed && (initialises(node, symbols) || ends_function(node, symbols)) {
        return Err("it leaves a value undefined");
    }
    Ok(anchor)
}

impl Dialect for CDialect {
    fn anchor<'t>(&self, mutant: &Mutant, tree: &'t Tree, symbols: &Symbols<'_>) -> Result<Anchor<'t>, &'static str> {
        let changed = tree.covering(mutant.hull());
        if symbols.is_compile_time(changed) {
            return Err("the compiler works it out");
        }
        let lines = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count();
        let moves_lines = lines(&mutant.within(mutant.hull())) != lines(&tree.source.bytes[mutant.hull().range()]);
        if moves_lines && tree.source.text.contains("__LINE__") {
            return Err("it changes `__LINE__`");
        }
        expression_anchor(changed, mutant, symbols).map_or_else(|| statement_anchor(changed, mutant, symbols), Ok)
    }

    fn is_step(&self, node: Node<'_>) -> bool {
        let kinds = &node.tree.language.kinds;
        let is_body = node.role() == "body"
            && node.parent().is_some_and(|parent| parent.is(&kinds.loops) || parent.is(&kinds.functions));
        // A loop's body without braces may be a macro of several statements.
        let is_safe = match node.kind() {
            "compound_statement" => {
                node.children().last().is_some_and(|brace| brace.text() == "}")
                    && node.parent().is_some_and(|parent| !parent.is(&kinds.loops) || parent.is_sound())
            }
            "expression_statement" => {
                node.inner().is_none_or(|inner| !inner.is(&["call_expression", "identifier"])) && node.is_sound()
            }
            _ => node.is_sound(),
        };
        (is_body || node.kind() == "goto_statement")
            && is_safe
            && (node.kind() == "compound_statement" || !node.tree.holds_directive(node.span()))
    }

    fn calls(&self, _: &Schema) -> Calls {
        Calls { on: "mutagram_on".into(), step: "mutagram_step();".into() }
    }

    fn wrapping(&self, form: &Form, _: &Schema) -> Wrapping {
        match form {
            Form::Statement => Wrapping::statement(""),
            // A compound literal converts as an initialiser does; a cast would accept more.
            Form::Initialiser(name) => Wrapping::conditional(&format!("(__typeof__({name})){{"), "}"),
            Form::Discarded => Wrapping::conditional("(void)(", ")"),
            Form::Truth => Wrapping::conditional("!!(", ")"),
            Form::Value => Wrapping::conditional("(", ")"),
        }
    }

    fn file(&self, schema: &Schema, body: &[u8], layout: Layout, workspace: &Workspace) -> (Vec<u8>, usize) {
        let prelude = format!("#include \"{}\"\n", workspace.home.join(RUN_TIME).display());
        as_system_header(&schema.source.path, &prelude, body, layout == Layout::Faithful)
    }

    fn install(&self, workspace: &Workspace, control: &Control) -> Result<()> {
        let (file, path, size) =
            (workspace.home.join(RUN_TIME), literal(&control.path.to_string_lossy()), control.size());
        let text = format!(
            "#pragma GCC system_header\n#define MUTAGRAM_PATH {path}\n#define MUTAGRAM_SIZE {size}\n{}",
            include_str!("switches.h")
        );
        std::fs::write(&file, text).at(&file)
    }
}
