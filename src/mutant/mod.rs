//! Mutants as owned data: making them, naming them, and choosing among them.

mod choice;
mod examples;
mod identity;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

pub use choice::{find, sample};
pub use examples::check_examples;

use crate::operator::Selection;
use crate::symbols::{Index, Symbols};
use crate::syntax::Tree;
use crate::text::{self, Edit, Source, Span};
use identity::{Change, Namer};

#[derive(Clone, Debug)]
pub struct Mutant {
    pub id: String,
    /// Sorted.
    pub operators: Vec<String>,
    /// The file before the edits.
    pub source: Arc<Source>,
    pub site: Span,
    /// In order, and apart.
    pub edits: Vec<Edit>,
}

impl Mutant {
    pub fn hull(&self) -> Span {
        text::hull(&self.edits)
    }

    /// The whole mutated file.
    pub fn file(&self) -> Vec<u8> {
        text::apply(&self.source.bytes, &self.edits)
    }

    /// The mutated form of a part of the file that holds all the edits.
    pub fn within(&self, span: Span) -> Vec<u8> {
        text::apply_within(&self.source.bytes, span, &self.edits)
    }

    pub fn place(&self) -> String {
        self.source.place(self.site.start)
    }
}

/// The distinct mutants of one file, in order.
pub fn mutants_of(tree: &Tree, index: &Index, selection: &Selection<'_>) -> Vec<Mutant> {
    let symbols = Symbols::new(tree, index);
    let namer = Namer::new(tree);
    let mut distinct: HashMap<[u8; 32], Mutant> = HashMap::new();
    for rewrite in selection.rewrites(tree, &symbols) {
        let Some(change) = Change::of(&tree.source.bytes, &rewrite.edits) else { continue };
        let mutant = match distinct.entry(change.digest()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Mutant {
                id: namer.id(&change),
                operators: Vec::new(),
                source: tree.source.clone(),
                site: rewrite.site,
                edits: rewrite.edits,
            }),
        };
        if mutant.operators.last().is_none_or(|last| last != rewrite.operator) {
            mutant.operators.push(rewrite.operator.into());
        }
    }
    let mut mutants: Vec<Mutant> = distinct.into_values().collect();
    mutants.sort_by(|a, b| a.edits.cmp(&b.edits));
    mutants
}
