//! A switched program's tests as the commands that they are.

use std::time::{Duration, Instant};

use crate::error::Result;
use crate::execute::outcome::Reference;
use crate::process::{Limits, Usage, Workspace};
use crate::toolchain::switch::{Control, Failure, ProbedTest, Runner};

pub struct Commands<'a> {
    pub references: &'a [Reference],
    pub timeout: Option<Duration>,
}

fn limits(reference: &Reference, cost: Duration) -> Limits {
    Limits::after(Usage { cpu: reference.usage.cpu.max(cost), wall: reference.usage.wall.max(cost), ..reference.usage })
}

impl Runner for Commands<'_> {
    fn probe(&mut self, workspace: &Workspace, control: &Control) -> Result<Result<Vec<ProbedTest>, String>> {
        let mut tests = Vec::new();
        for reference in self.references {
            control.probe()?;
            let started = Instant::now();
            let name = reference.command.name.clone();
            if reference.run_within(workspace, limits(reference, reference.usage.wall * 10))?.is_some() {
                return Ok(Err(format!("`{name}` behaves differently with switches, even with no mutant on")));
            }
            let (cost, (reaches, steps)) = (started.elapsed(), control.probed()?);
            tests.push(ProbedTest { name, cost, steps, reaches, ..ProbedTest::default() });
        }
        // Without this sign of life, "unreached" could mean that the tests run some other build.
        let is_alive = tests.iter().any(|test| test.steps > 0 || !test.reaches.is_empty());
        Ok(if is_alive { Ok(tests) } else { Err("no test runs any of the switched code".into()) })
    }

    fn run(
        &mut self,
        workspace: &Workspace,
        control: &Control,
        tests: &[ProbedTest],
        chosen: &[usize],
    ) -> Result<Option<Failure>> {
        for &test in chosen {
            let reference = &self.references[test];
            control.allow(tests[test].budget())?;
            let limits = if self.timeout.is_some() { reference.limits } else { limits(reference, tests[test].cost) };
            let difference = reference.run_within(workspace, limits)?;
            if control.is_exhausted()? {
                return Ok(Some(Failure::out_of_steps(test)));
            }
            if let Some(difference) = difference {
                let (status, reason, log) = (difference.status, difference.reason, difference.log);
                return Ok(Some(Failure { test, inner: Some(difference.test), status, reason, log }));
            }
        }
        Ok(None)
    }

    fn run_group(
        &mut self,
        workspace: &Workspace,
        control: &Control,
        tests: &[ProbedTest],
        _: usize,
    ) -> Result<Option<Failure>> {
        self.run(workspace, control, tests, &Vec::from_iter(0..tests.len()))
    }

    fn isolates_tests(&self) -> bool {
        true
    }
}
