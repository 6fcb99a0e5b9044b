//! Verdicts, and the store that keeps them.

mod store;
mod verdict;

pub use store::Store;
pub use verdict::{Evidence, Status, Verdict, Via};

use crate::mutant::Mutant;

/// All that a report needs.
#[derive(Default)]
pub struct Run {
    pub tests: Vec<String>,
    pub mutants: Vec<Mutant>,
    /// One for each mutant.
    pub verdicts: Vec<Verdict>,
    /// The flags with which `run` tests a mutant in the same way again.
    pub flags: Vec<String>,
}

impl Run {
    pub fn pending(mutants: Vec<Mutant>) -> Self {
        Self { verdicts: vec![Verdict::default(); mutants.len()], mutants, ..Self::default() }
    }

    pub fn judged(&self) -> impl Iterator<Item = (&Mutant, &Verdict)> {
        self.mutants.iter().zip(&self.verdicts)
    }
}
