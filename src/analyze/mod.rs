//! What can be worked out from verdicts.

use crate::results::{Status, Verdict};

/// How many mutants have each status.
#[derive(Clone, Copy, Default)]
pub struct Summary([usize; Status::ALL.len()]);

impl Summary {
    pub fn of<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> Self {
        let mut summary = Self::default();
        verdicts.into_iter().for_each(|verdict| summary.add(verdict.status));
        summary
    }

    pub fn add(&mut self, status: Status) {
        self.0[status as usize] += 1;
    }

    pub fn count(&self, status: Status) -> usize {
        self.0[status as usize]
    }

    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    pub fn detected(&self) -> usize {
        self.count(Status::Killed) + self.count(Status::Timeout)
    }

    pub fn survived(&self) -> usize {
        self.count(Status::Live) + self.count(Status::Unreached)
    }

    /// The share of the tested mutants that were detected; `None` if none was tested.
    pub fn score(&self) -> Option<f64> {
        let tested = self.detected() + self.survived();
        (tested > 0).then(|| self.detected() as f64 / tested as f64)
    }
}
