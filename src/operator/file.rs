//! An operator file as it is written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::text::OneOrMany;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OperatorFile {
    /// The file's name without `.toml`, if absent.
    pub id: Option<Spanned<String>>,
    pub name: String,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub explain: Lesson,
    pub rule: Vec<Spanned<RuleTable>>,
    #[serde(default)]
    pub example: Vec<Spanned<Example>>,
}

/// What `explain` says beside the examples.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lesson {
    pub change: String,
    /// The programmer's mistake that it stands for.
    pub mistake: String,
    /// The kind of test that kills it.
    pub test: String,
    /// When no test can.
    pub equivalent: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RuleTable {
    pub id: Option<Spanned<String>>,
    #[serde(default)]
    pub languages: Vec<Spanned<String>>,
    pub shape: Option<Spanned<OneOrMany<String>>>,
    pub query: Option<Spanned<String>>,
    #[serde(default)]
    pub swap: BTreeMap<Spanned<String>, Swap>,
    #[serde(default)]
    pub replace: BTreeMap<Spanned<String>, OneOrMany<String>>,
    #[serde(default)]
    pub each: Vec<Spanned<String>>,
    #[serde(default)]
    pub all: Vec<Spanned<String>>,
    #[serde(default)]
    pub when: Vec<Spanned<String>>,
    #[serde(default)]
    pub unless: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a list of texts that each become the others, or a table from a text to its replacements"
)]
pub(super) enum Swap {
    Among(Vec<String>),
    Listed(BTreeMap<String, OneOrMany<String>>),
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    /// All of the operator's, if empty.
    #[serde(default)]
    pub languages: Vec<String>,
    /// Only the rules with this id are applied.
    pub rule: Option<String>,
    /// Another file of the same project.
    pub given: Option<String>,
    pub before: String,
    /// The complete set of mutants.
    pub after: Vec<String>,
}

impl Swap {
    pub fn table(&self) -> BTreeMap<String, Vec<String>> {
        match self {
            Swap::Among(members) => members.iter().map(|old| (old.clone(), members.clone())).collect(),
            Swap::Listed(table) => table.iter().map(|(old, new)| (old.clone(), new.0.clone())).collect(),
        }
    }
}
