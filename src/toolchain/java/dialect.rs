//! Switches in Java.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::error::Result;
use crate::mutant::Mutant;
use crate::process::Workspace;
use crate::symbols::{Symbols, has_modifier, is_loop_condition};
use crate::syntax::{Node, Tree};
use crate::text::Span;
use crate::toolchain::literal;
use crate::toolchain::switch::{
    Anchor, Calls, Control, Dialect, Form, Layout, Schema, Wrapping, is_truth_position, swaps_operator,
};

pub struct JavaDialect;

const SEQUENCES: [&str; 3] = ["block", "constructor_body", "switch_block_statement_group"];

/// Each switched file carries a run time of its own, so a build needs no new file or dependency.
fn run_time(schema: &Schema) -> String {
    format!("MutagramSwitches{}", schema.first)
}

fn is_statement(node: Node<'_>) -> bool {
    match node.kind() {
        // `continue` needs the label on the loop itself, and a rule's expression may be its value.
        _ if node.parent_kind() == "labeled_statement" => false,
        "expression_statement" => node.parent_kind() != "switch_rule",
        "switch_expression" => SEQUENCES.contains(&node.parent_kind()),
        kind => kind == "block" || kind.ends_with("_statement"),
    }
}

/// Whether a pattern inside binds a variable that is named after `node`, which a switch would hide.
fn leaks_binding(node: Node<'_>) -> bool {
    let patterns = node.subtree().filter(|part| part.is(&["instanceof_expression", "record_pattern_component"]));
    let mut names = patterns.filter_map(|pattern| {
        pattern.field("name").or(pattern.named_children().last().filter(|last| last.kind() == "identifier"))
    });
    names.any(|name| {
        let scope = node.ancestors().find(|outer| outer.is(&SEQUENCES) || outer.kind() == "class_body");
        scope
            .into_iter()
            .flat_map(Node::subtree)
            .any(|part| part.span().start >= node.span().end && part.text() == name.text())
    })
}

/// `int x = value;` becomes `int x; { if (…) x = copy; else x = value; }`.
fn initialiser<'t>(node: Node<'t>, symbols: &Symbols<'_>) -> Option<Anchor<'t>> {
    let declarator = node.parent().filter(|_| node.role() == "value" && node.kind() != "array_initializer")?;
    let declaration = declarator.parent().filter(|outer| outer.kind() == "local_variable_declaration")?;

    let can_split = SEQUENCES.contains(&declaration.parent_kind())
        && declaration.fields("declarator").count() == 1
        && declaration.field_text("type") != "var"
        && !(has_modifier(declaration, "final") && symbols.is_compile_time(node));
    let span = Span::new(declarator.child_of_kind("=")?.span().start, declaration.span().end);
    can_split.then(|| Anchor { span, ..Anchor::new(node, Form::Initialiser(declarator.field_text("name").into())) })
}

fn anchor_at<'t>(node: Node<'t>, mutant: &Mutant, symbols: &Symbols<'_>) -> Option<Anchor<'t>> {
    let is_for_part = node.parent_kind() == "for_statement" && matches!(node.role(), "init" | "update");
    // A constant that stopped being one could change interning, narrowing and class initialisation.
    let may_stay_constant = || symbols.is_compile_time(node) && node.wrapped().parent_kind() != "if_statement";
    let form = if is_statement(node) {
        Form::Statement
    } else if is_for_part && node.is(&["update_expression", "assignment_expression"]) {
        Form::Discarded
    } else if is_truth_position(node) && !may_stay_constant() {
        Form::Truth
    } else if swaps_operator(node, mutant) && !symbols.is_compile_time(node) {
        Form::Value
    } else {
        return initialiser(node, symbols);
    };
    Some(Anchor::new(node, form))
}

/// Beside the original arm, javac no longer finds that code is unreachable or that an exception is never thrown.
fn is_doubtful(anchor: &Anchor<'_>, mutant: &Mutant) -> bool {
    static JUMP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\b(break|continue|return|throw|yield)\b").expect("a regex"));
    static CALL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)[\w>]\s*\(").expect("a regex"));
    let (changed, hull) = (anchor.node.tree.covering(mutant.hull()), mutant.hull());
    let (old, new) = (&mutant.source.bytes[hull.range()], mutant.within(hull));
    let differs = |pattern: &Regex| {
        !pattern.find_iter(old).map(|found| found.as_bytes()).eq(pattern.find_iter(&new).map(|found| found.as_bytes()))
    };
    let in_function =
        || changed.lineage().take_while(|node| !node.is(&["method_declaration", "constructor_declaration"]));
    // Another method, overload or receiver may declare fewer exceptions.
    let may_throw_less = || {
        differs(&CALL)
            || changed.lineage().take_while(|node| !is_statement(*node)).any(|node| node.field("arguments").is_some())
    };
    let is_whole_body = changed.role() == "body" && changed.parent_kind() == "method_declaration";
    let is_swap = changed.lineage().take(2).any(|node| swaps_operator(node, mutant));
    !is_whole_body
        && !is_swap
        && (differs(&JUMP)
            || may_throw_less() && in_function().any(|node| node.child_of_kind("catch_clause").is_some())
            || anchor.node.kind().starts_with("try_")
            || in_function().any(is_loop_condition))
}

/// Whether the enclosing method names a static field that can change, or that holds a container.
fn uses_static_state(node: Node<'_>) -> bool {
    static CONTAINER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("^[^<]*(List|Map|Set|Queue|Deque|Stack|Collection|Builder|Buffer|Atomic|Local|Properties|Cache)")
            .expect("a regex")
    });
    let is_state = |field: &Node<'_>| {
        has_modifier(*field, "static")
            && (!has_modifier(*field, "final") || CONTAINER.is_match(field.field_text("type").as_bytes()))
    };
    let bodies = node.ancestors().filter(|outer| outer.is(&["class_body", "enum_body_declarations"]));
    let fields =
        bodies.flat_map(Node::named_children).filter(|member| member.kind() == "field_declaration").filter(is_state);
    let names: Vec<&str> =
        fields.flat_map(|field| field.fields("declarator")).map(|one| one.field_text("name")).collect();
    let method = node.lineage().find(|outer| outer.kind().ends_with("_declaration") && outer.field("body").is_some());
    !names.is_empty() && method.unwrap_or(node).subtree().any(|part| names.contains(&part.text()))
}

impl Dialect for JavaDialect {
    fn anchor<'t>(&self, mutant: &Mutant, tree: &'t Tree, symbols: &Symbols<'_>) -> Result<Anchor<'t>, &'static str> {
        let can_pass = |node: &Node<'_>| match node.kind() {
            "local_variable_declaration" => node.parent_kind() == "for_statement",
            kind => !kind.ends_with("_declaration") && kind != "explicit_constructor_invocation",
        };
        let mut anchors = tree
            .covering(mutant.hull())
            .lineage()
            .take_while(can_pass)
            .filter_map(|node| anchor_at(node, mutant, symbols));
        let anchor =
            anchors.find(|anchor| !leaks_binding(anchor.node)).ok_or("it is in a declaration or a constant")?;
        if anchor.copies(&["class_body"], mutant) {
            return Err("its statement declares a class");
        }
        Ok(Anchor {
            is_doubtful: is_doubtful(&anchor, mutant),
            is_order_dependent: uses_static_state(anchor.node),
            ..anchor
        })
    }

    fn is_step(&self, node: Node<'_>) -> bool {
        let owner = node.parent().filter(|_| node.role() == "body");
        owner.is_some_and(|owner| owner.is(&node.tree.language.kinds.loops) || owner.kind() == "method_declaration")
            && node.is_sound()
    }

    fn calls(&self, schema: &Schema) -> Calls {
        Calls { on: format!("{}.on", run_time(schema)), step: format!("{}.step();", run_time(schema)) }
    }

    fn wrapping(&self, form: &Form, schema: &Schema) -> Wrapping {
        match form {
            Form::Statement => Wrapping::statement(""),
            Form::Initialiser(name) => Wrapping { open: "; { ".into(), ..Wrapping::statement(&format!("{name} ")) },
            Form::Discarded => {
                let discard = format!("{}.discard(", run_time(schema));
                Wrapping { open: discard.clone(), ..Wrapping::conditional(&discard, ")") }
            }
            Form::Truth | Form::Value => Wrapping::conditional("(", ")"),
        }
    }

    fn file(&self, schema: &Schema, body: &[u8], _: Layout, workspace: &Workspace) -> (Vec<u8>, usize) {
        let class = include_str!("shim/MutagramSwitches.java")
            .replace("MutagramSwitches", &run_time(schema))
            .replace("FIRST = 0", &format!("FIRST = {}", schema.first))
            .replace("COUNT = 0", &format!("COUNT = {}", schema.arms.len()))
            .replace("\"switches\"", &literal(&Control::path_in(workspace).to_string_lossy()));
        ([body, b"\n", class.as_bytes()].concat(), 0)
    }
}
