//! What C and Java share in placing a switch.
//!
//! A conditional expression gives both its arms one type, so it is exact only where they have one already, or
//! where only truth counts. Anywhere else the switch moves out to the whole statement, which is always exact.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::{Dialect, enclosing_unit};
use crate::mutant::Mutant;
use crate::symbols::Symbols;
use crate::syntax::{Node, Tree};
use crate::text::Span;

/// Each mutant copies its anchor, so a large one would make the file grow with the square of its size.
const LARGEST_COPY: usize = 16 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Statement,
    /// The first value of the variable with this name.
    Initialiser(String),
    /// An expression whose value is not used.
    Discarded,
    /// An expression of which only the truth is used.
    Truth,
    /// An expression whose type the mutant keeps.
    Value,
}

pub struct Anchor<'t> {
    pub node: Node<'t>,
    pub span: Span,
    pub form: Form,
    /// The mutant may be refused by the compiler alone, yet compile as an arm.
    pub is_doubtful: bool,
    /// Its function uses state that outlives a test, so an earlier test may mask its effect.
    pub is_order_dependent: bool,
}

/// An anchor as owned data, with the mutated copy of its code on one line.
pub struct Placement {
    pub span: Span,
    pub form: Form,
    pub copy: Vec<u8>,
    /// The function or field that it is in.
    pub unit: Span,
    pub is_doubtful: bool,
    pub is_order_dependent: bool,
}

/// A placement, or why the mutant must be built alone.
pub type Switchable = Result<Placement, &'static str>;

impl<'t> Anchor<'t> {
    pub fn new(node: Node<'t>, form: Form) -> Self {
        Self { node, span: node.span(), form, is_doubtful: false, is_order_dependent: false }
    }

    /// Whether a node of one of `kinds` would be in the copy as well as in the original.
    pub fn copies(&self, kinds: &[&str], mutant: &Mutant) -> bool {
        let is_replaced = |node: &Node<'_>| mutant.edits.iter().any(|edit| edit.span.contains(node.span()));
        self.node.subtree().any(|node| node.is(kinds) && !is_replaced(&node))
    }
}

impl Placement {
    pub fn of(mutant: &Mutant, dialect: &dyn Dialect, tree: &Tree, symbols: &Symbols<'_>) -> Switchable {
        let Anchor { node, span, form, is_doubtful, is_order_dependent } = dialect.anchor(mutant, tree, symbols)?;
        if !node.is_sound() || tree.holds_directive(span) {
            return Err("the code round it holds a directive, or cannot be read");
        }
        let replaced: usize = mutant.edits.iter().map(|edit| edit.span.len()).sum();
        if span.len() - replaced > LARGEST_COPY {
            return Err("the code round it is too large to copy");
        }
        let copy = one_line(&mutant.within(span)).ok_or("the code round it does not fit on one line")?;
        let is_in_sequence = node.parent().is_some_and(|parent| {
            parent.is(&tree.language.kinds.blocks) || parent.is(&["case_statement", "switch_block_statement_group"])
        });
        if form == Form::Statement && !is_in_sequence && ![1, statements(node.bytes())].contains(&statements(&copy)) {
            return Err("it changes which statements a branch or a loop governs");
        }
        Ok(Self { span, form, copy, unit: enclosing_unit(tree, span), is_doubtful, is_order_dependent })
    }
}

static OPAQUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s-u)"""|/\*.*?\*/|//[^\n]*|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|\\?\r?\n\s*"#).expect("a regex")
});

/// Without comments and line breaks, so that the lines of the switched file keep their numbers.
fn one_line(code: &[u8]) -> Option<Vec<u8>> {
    let mut fits = true;
    let flat = OPAQUE.replace_all(code, |found: &regex::bytes::Captures<'_>| {
        let is_literal = matches!(found[0][0], b'"' | b'\'');
        fits &= !is_literal || &found[0] != b"\"\"\"" && !found[0].contains(&b'\n');
        if is_literal { found[0].to_vec() } else { b" ".to_vec() }
    });
    fits.then(|| flat.into_owned())
}

/// Roughly how many statements stand side by side.
fn statements(code: &[u8]) -> usize {
    let mut depth = 0;
    let mut ends_one = |byte: &&u8| {
        depth += i32::from(b"({".contains(byte)) - i32::from(b")}".contains(byte));
        depth == 0 && b";}".contains(byte)
    };
    OPAQUE.replace_all(code, &b" "[..]).iter().filter(&mut ends_one).count()
}

/// Whether only the truth of this expression is used.
pub fn is_truth_position(node: Node<'_>) -> bool {
    let whole = node.wrapped();
    let Some(parent) = whole.parent() else { return false };
    match parent.kind() {
        // These statements' own parentheses must stay outside.
        "if_statement" | "while_statement" | "do_statement" => whole.role() == "condition" && whole != node,
        "for_statement" => whole.role() == "condition",
        "conditional_expression" | "ternary_expression" => {
            whole.role() == "condition" && parent.field("consequence").is_some()
        }
        "binary_expression" | "unary_expression" => matches!(parent.field_text("operator"), "&&" | "||" | "!"),
        _ => false,
    }
}

/// Whether the mutant gives this binary expression another operator with the same type of result.
pub fn swaps_operator(node: Node<'_>, mutant: &Mutant) -> bool {
    const FAMILIES: [&str; 3] = ["+ - * / % & | ^", "<< >> >>>", "< <= > >= == != && ||"];
    let Some(operator) = node.operator().filter(|_| node.kind() == "binary_expression") else { return false };
    let bare = |bytes: &[u8]| bytes.iter().copied().filter(|byte| !b"() ".contains(byte)).collect::<Vec<u8>>();
    let (source, span) = (&mutant.source.bytes, node.span());
    let (left, right) =
        (bare(&source[span.start..operator.span().start]), bare(&source[operator.span().end..span.end]));
    let mutated = bare(&mutant.within(span));
    let new = mutated.strip_prefix(&left[..]).and_then(|rest| rest.strip_suffix(&right[..]));
    let has = |family: &str, sign: &[u8]| family.split(' ').any(|member| member.as_bytes() == sign);
    new.is_some_and(|new| {
        new != operator.bytes() && FAMILIES.iter().any(|family| has(family, new) && has(family, operator.bytes()))
    })
}
