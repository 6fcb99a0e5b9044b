//! Operators: their file format, its checks, and how a rule rewrites a tree.

mod catalogue;
mod check;
mod expression;
mod facts;
mod file;
mod grouping;
mod lists;
mod matching;
mod template;
mod value;

use std::collections::BTreeMap;

pub use catalogue::{Catalogue, Selection};
pub use facts::FACTS;
pub use file::Example;
pub use file::Lesson;

use crate::syntax::Language;
use expression::Call;
use template::Template;

/// A checked operator file.
pub struct Operator {
    pub id: String,
    pub name: String,
    pub about: String,
    pub lesson: Lesson,
    pub rules: Vec<Rule>,
    /// Each with its place in the file.
    pub examples: Vec<(String, Example)>,
}

/// One rule for one language.
pub struct Rule {
    pub id: String,
    pub language: &'static Language,
    query: String,
    /// The capture to swap, and what each of its texts becomes.
    swap: Option<(String, BTreeMap<String, Vec<String>>)>,
    replace: Vec<(String, Vec<Template>)>,
    each: Vec<(String, Call)>,
    all: Vec<(String, Call)>,
    when: Vec<Call>,
    unless: Vec<Call>,
}

impl Operator {
    pub fn rule_ids(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        self.rules.iter().map(|rule| rule.id.as_str()).filter(|id| seen.insert(*id)).collect()
    }

    pub fn languages(&self) -> Vec<&'static Language> {
        Language::all().iter().filter(|language| self.rules.iter().any(|rule| rule.language == *language)).collect()
    }
}
