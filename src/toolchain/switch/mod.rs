//! Mutant schemata: all mutants compiled into one program, each behind a switch.
//!
//! Nothing here knows about operators. It sees a mutant's edits and the tree, so a user's own operator is as fast
//! as a built-in one.

mod anchor;
mod control;
mod runner;
mod schema;
mod warm;

pub use anchor::{Anchor, Form, Placement};
pub use control::Control;
pub use runner::{Failure, ProbedTest, Runner};
pub use schema::{Arm, Layout, Rendered, Schema};
pub use warm::{ClassRunner, Product, Products, Recompiled, Recompiler, Screen, TestClass, WarmSuite};

pub(super) use anchor::{is_truth_position, swaps_operator};

use crate::error::Result;
use crate::mutant::Mutant;
use crate::process::Workspace;
use crate::symbols::Symbols;
use crate::syntax::{Node, Tree};
use crate::text::Span;

/// How one language writes switches.
pub trait Dialect: Sync {
    /// Where the mutant's switch can stand with exactly the effect of the mutant alone, or why nowhere.
    fn anchor<'t>(&self, mutant: &Mutant, tree: &'t Tree, symbols: &Symbols<'_>) -> Result<Anchor<'t>, &'static str>;

    /// Whether running this statement is a step: an endless run must pass some such statement endlessly.
    fn is_step(&self, node: Node<'_>) -> bool;

    /// The calls that test a switch, and that count a step.
    fn calls(&self, schema: &Schema) -> Calls;

    /// What goes round the arms of one anchor.
    fn wrapping(&self, form: &Form, schema: &Schema) -> Wrapping;

    /// The whole file round the switched text, and the number of lines that come before that text.
    fn file(&self, schema: &Schema, body: &[u8], layout: Layout, workspace: &Workspace) -> (Vec<u8>, usize);

    /// Writes any files of the run time's own.
    fn install(&self, _workspace: &Workspace, _control: &Control) -> Result<()> {
        Ok(())
    }
}

pub struct Calls {
    /// A function that takes a switch's number.
    pub on: String,
    /// A statement.
    pub step: String,
}

/// `open`, then `test(switch) arm.0 copy arm.1` for each mutant, then `original.0 code original.1`.
#[derive(Default)]
pub struct Wrapping {
    pub open: String,
    pub test: [&'static str; 2],
    pub arm: [String; 2],
    pub original: [String; 2],
}

impl Wrapping {
    /// `(on(1) ? before copy after : before original after)`.
    pub(super) fn conditional(before: &str, after: &str) -> Self {
        Self {
            open: "(".into(),
            test: ["", " ? "],
            arm: [before.into(), format!("{after} : ")],
            original: [before.into(), format!("{after})")],
        }
    }

    /// `{ if (on(1)) { before copy } else { before original } }`, which is one statement.
    pub(super) fn statement(before: &str) -> Self {
        Self {
            open: "{ ".into(),
            test: ["if (", ") "],
            arm: [format!("{{ {before}"), " } else ".into()],
            original: [format!("{{ {before}"), " } }".into()],
        }
    }
}

/// The declaration that a compiler's error at `span` is blamed on.
fn enclosing_unit(tree: &Tree, span: Span) -> Span {
    let kinds = &tree.language.kinds;
    let units = tree.covering(span).lineage().filter(|node| node.is(&kinds.declarations));
    units.map(Node::span).next().unwrap_or(tree.root().span())
}
