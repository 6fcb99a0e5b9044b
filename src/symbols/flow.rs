//! Control flow that reads the same in every grammar.

use super::{Class, Symbols};
use crate::syntax::Node;

/// Whether a function that returns a value could run off its end without this statement.
pub fn ends_function(statement: Node<'_>, symbols: &Symbols<'_>) -> bool {
    let Some(function) = statement.function() else { return false };
    let kinds = &symbols.language.kinds;
    let leaves = |node: Node<'_>| node.is(&["return_statement", "throw_statement"]);
    let is_last = |node: Node<'_>| {
        let Some(parent) = node.parent() else { return false };
        let is_sequence = parent.is(&["block", "compound_statement", "case_statement", "switch_block_statement_group"]);
        let is_endless =
            || matches!(parent.field("condition").map(|c| c.unwrapped().text()), None | Some("true" | "1"));
        if parent.is(&kinds.loops) {
            is_endless() && parent.field("value").is_none() && leaves(node)
        } else {
            !is_sequence || node.later_siblings().next().is_none()
        }
    };
    symbols.result_type(function).class != Class::Void
        && statement.subtree().any(leaves)
        && statement.lineage().take_while(|node| *node != function).all(is_last)
}

/// Whether every way through the statement ends in a jump.
pub fn always_jumps(statement: Node<'_>) -> bool {
    let kinds = &statement.tree.language.kinds;
    let jumps = |part: Option<Node<'_>>| part.is_some_and(always_jumps);
    let mut parts = statement.named_children();
    match statement.kind() {
        "if_statement" => {
            statement.fields("alternative").last().is_some_and(|last| last.kind() != "elif_clause")
                && parts.skip(1).all(always_jumps)
        }
        "try_statement" | "try_with_resources_statement" => {
            parts.filter(|part| part.role() != "resources" && part.kind() != "finally_clause").all(always_jumps)
        }
        "expression_statement" => parts.next().is_some_and(|inner| inner.is(&kinds.jumps)),
        kind if kind.ends_with("_clause") || kind == "synchronized_statement" || statement.is(&kinds.blocks) => {
            jumps(parts.last())
        }
        _ => statement.is(&kinds.jumps),
    }
}

pub fn is_loop_condition(expression: Node<'_>) -> bool {
    let whole = expression.wrapped();
    whole.role() == "condition" && whole.parent().is_some_and(|parent| parent.is(&whole.tree.language.kinds.loops))
}

/// Whether `node` may give a local that is declared without a value its first one.
pub fn initialises(node: Node<'_>, symbols: &Symbols<'_>) -> bool {
    node.subtree().filter(|part| part.kind() == "identifier").any(|identifier| {
        let Some(written) = write_through(identifier, symbols) else { return false };
        let Some(variable) = symbols.variable(identifier) else { return false };
        if variable.initialised || !variable.local || node.span().contains(variable.declaration.span()) {
            return false;
        }
        let sets_it = |statement: Node<'_>| {
            statement.subtree().filter(|part| part.text() == variable.name).any(|part| {
                write_through(part, symbols).is_some_and(|place| place == part || place.text() == written.text())
            })
        };
        // Only what always runs before counts: earlier plain statements, and the heads of enclosing ones.
        let is_set_before = node.lineage().flat_map(Node::earlier_siblings).any(|earlier| {
            let always_runs = earlier.kind() == "expression_statement"
                || matches!(earlier.role(), "condition" | "initializer" | "init");
            always_runs && earlier.id() > variable.declaration.id() && sets_it(earlier)
        });
        !is_set_before
    })
}

/// The part of a variable that this use of it may set: `x` in `x = 1` and `f(&x)`, `x.a` in `x.a = 1`.
fn write_through<'t>(identifier: Node<'t>, symbols: &Symbols<'_>) -> Option<Node<'t>> {
    let is_array =
        |node: Node<'_>| symbols.resolver.arrays_are_storage() && symbols.type_of(node).class == Class::Array;
    let mut place = identifier;
    while let Some(parent) = place.parent().filter(|_| place.role() == "argument") {
        match parent.kind() {
            "field_expression" if parent.field_text("operator") == "." => place = parent,
            "subscript_expression" if is_array(place) => place = parent,
            _ => break,
        }
    }
    let parent = place.parent()?;
    let is_written = match parent.kind() {
        "assignment_expression" => place.role() == "left" && parent.operator().is_none_or(|op| op.text() == "="),
        "pointer_expression" => parent.field_text("operator") == "&",
        "argument_list" | "cast_expression" => is_array(place),
        _ => false,
    };
    is_written.then_some(place)
}
