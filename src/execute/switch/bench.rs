//! One worker's copy of the switched program. Every trial on it starts from the same state.

use crate::error::Result;
use crate::process::{Snapshot, Workspace};
use crate::toolchain::switch::{Control, Failure, ProbedTest, Runner};

pub struct Bench<'a> {
    pub runner: Box<dyn Runner + Send + 'a>,
    template: &'a Workspace,
    workspace: Workspace,
    snapshot: Snapshot,
    control: Control,
}

#[derive(Clone, Copy)]
pub enum Tests<'a> {
    /// In this order.
    Chosen(&'a [usize]),
    /// These groups, as the project's own build runs them.
    Whole(&'a [usize]),
}

pub struct Trial {
    pub failure: Option<Failure>,
    /// Whether the mutant's arm ran. A result without that says nothing about the mutant.
    pub was_hit: bool,
    /// Whether one test may have changed what a later one saw.
    pub shared_state: bool,
}

impl<'a> Bench<'a> {
    pub fn new(template: &'a Workspace, switches: usize, runner: Box<dyn Runner + Send + 'a>) -> Result<Self> {
        let workspace = template.duplicate()?;
        let (snapshot, control) =
            (Snapshot::take(&workspace)?.watched(&workspace), Control::open(&workspace, switches)?);
        Ok(Self { runner, template, workspace, snapshot, control })
    }

    pub fn probe(&mut self) -> Result<Result<Vec<ProbedTest>, String>> {
        self.runner.probe(&self.workspace, &self.control)
    }

    pub fn is_touched(&mut self) -> bool {
        self.snapshot.is_touched()
    }

    pub fn trial(&mut self, all: &[ProbedTest], tests: Tests<'_>, on: Option<usize>) -> Result<Trial> {
        self.snapshot.restore(&self.workspace, self.template)?;
        self.control.turn_on(on)?;
        let (workspace, control) = (&self.workspace, &self.control);
        let failure = match tests {
            Tests::Chosen(chosen) => self.runner.run(workspace, control, all, chosen)?,
            Tests::Whole(groups) => groups
                .iter()
                .find_map(|group| self.runner.run_group(workspace, control, all, *group).transpose())
                .transpose()?,
        };
        let was_hit = on.map_or(Ok(false), |switch| control.was_hit(switch))? && !control.has_strayed()?;
        let failure = failure.map(|failure| Failure { log: workspace.readable(&failure.log), ..failure });
        Ok(Trial { failure, was_hit, shared_state: !self.runner.isolates_tests() || self.is_touched() })
    }
}
