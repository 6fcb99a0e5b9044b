//! What runs the tests of a switched program.

use std::time::Duration;

use super::Control;
use crate::error::Result;
use crate::process::Workspace;
use crate::results::Status;

/// A test as it ran with no mutant on.
#[derive(Clone, Default)]
pub struct ProbedTest {
    pub name: String,
    pub cost: Duration,
    /// What ran round it and its neighbours, and may run again with it.
    pub fixture: Duration,
    pub steps: u64,
    /// Switches.
    pub reaches: Vec<u32>,
    /// Tests of different groups share no process in the project's own build.
    pub group: usize,
    /// How its runner finds it again.
    pub address: String,
}

pub struct Failure {
    /// An index into the probed tests.
    pub test: usize,
    /// The name of the failing test, where the probed one holds several.
    pub inner: Option<String>,
    pub status: Status,
    pub reason: Option<String>,
    pub log: String,
}

pub trait Runner {
    /// Runs all tests in the build's order. The inner error says how that differed from the unswitched run.
    fn probe(&mut self, workspace: &Workspace, control: &Control) -> Result<Result<Vec<ProbedTest>, String>>;

    /// Runs the `chosen` tests in that order, from a fresh state, until one fails.
    fn run(
        &mut self,
        workspace: &Workspace,
        control: &Control,
        tests: &[ProbedTest],
        chosen: &[usize],
    ) -> Result<Option<Failure>>;

    /// Runs a whole group as the project's own build does.
    fn run_group(
        &mut self,
        workspace: &Workspace,
        control: &Control,
        tests: &[ProbedTest],
        group: usize,
    ) -> Result<Option<Failure>>;

    /// Whether each test has a process of its own.
    fn isolates_tests(&self) -> bool;

    /// Drops any process that a mutant may have spoilt.
    fn restart(&mut self) {}
}

impl ProbedTest {
    /// The constant is for tests whose own count is tiny because a cache, which a mutant may disable, saves the work.
    pub fn budget(&self) -> u64 {
        self.steps.saturating_mul(20).saturating_add(20_000_000).min(Control::UNLIMITED)
    }
}

impl Failure {
    pub fn out_of_steps(test: usize) -> Self {
        Self { test, inner: None, status: Status::Timeout, reason: Some("step budget".into()), log: String::new() }
    }
}
