//! Languages, parsing, queries and precedence: the only user of tree-sitter.

mod language;
mod parse;
mod precedence;
mod preprocessor;
mod query;
mod tree;

pub use language::Language;
pub use precedence::{Level, Side};
pub use preprocessor::Directive;
pub use query::{Match, Query};
pub use tree::{Node, Tree};
