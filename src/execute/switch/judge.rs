//! One mutant's verdict from as few tests as give the verdict of the whole suite.
//!
//! A shortcut may only ever find a kill, and only by a test that fails alone with the mutant on and passes
//! alone with it off, also after the earlier tests that leave files. Everything else is decided by the whole suite in its own order.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::bench::{Bench, Tests, Trial};
use crate::error::Result;
use crate::results::{Evidence, Status, Verdict, Via};
use crate::text::Span;
use crate::toolchain::switch::{Failure, Placement, ProbedTest};

/// In a process that mutants share, a test this quick is checked again after every kill.
const CHEAP: Duration = Duration::from_millis(20);

/// A file's first switch, and a function in it.
type Neighbourhood = (usize, Span);

pub struct Judge {
    tests: Vec<ProbedTest>,
    /// For each switch, the tests that reach it, in the suite's order.
    reached_by: Vec<Vec<usize>>,
    /// Whether each test passes alone with no mutant on.
    stands_alone: Vec<OnceLock<bool>>,
    /// Whether each test with a process of its own writes in its workspace.
    leaves_files: Vec<OnceLock<bool>>,
    /// The latest first.
    killers: Mutex<HashMap<Neighbourhood, Vec<usize>>>,
}

enum Finding {
    Killed(Failure),
    Live,
    /// Switches cannot say; the mutant is built alone.
    Unsure,
}

impl Judge {
    /// `left_files` says whether any test did during the probe.
    pub fn new(mut tests: Vec<ProbedTest>, switches: usize, left_files: bool) -> Self {
        let mut reached_by = vec![Vec::new(); switches];
        for (number, test) in tests.iter_mut().enumerate() {
            std::mem::take(&mut test.reaches).into_iter().for_each(|switch| reached_by[switch as usize].push(number));
        }
        let leaves_files = vec![if left_files { OnceLock::new() } else { OnceLock::from(false) }; tests.len()];
        Self {
            leaves_files,
            stands_alone: vec![OnceLock::new(); tests.len()],
            tests,
            reached_by,
            killers: Mutex::default(),
        }
    }

    pub fn is_reached(&self, switch: usize) -> bool {
        !self.reached_by[switch].is_empty()
    }

    /// `None` if the mutant must be built alone after all.
    pub fn judge(
        &self,
        bench: &mut Bench<'_>,
        switch: usize,
        file: usize,
        placement: &Placement,
    ) -> Result<Option<(Verdict, Evidence)>> {
        let near = (file, placement.unit);
        let mut names: Vec<String> =
            self.reached_by[switch].iter().map(|test| self.tests[*test].name.clone()).collect();
        names.dedup();
        let verdict = |status| Verdict::new(status, Some(Via::Switch));
        if names.is_empty() {
            return Ok(Some((verdict(Status::Unreached), Evidence { reached_by: Some(names), ..Evidence::default() })));
        }
        let is_masked = placement.is_order_dependent && !bench.runner.isolates_tests();
        let finding = match if is_masked { Finding::Unsure } else { self.shortcut(bench, switch, near)? } {
            Finding::Unsure => self.whole_suite(bench, switch)?,
            found => found,
        };
        let (verdict, log) = match finding {
            Finding::Killed(failure) if failure.status != Status::Error => {
                let mut killers = self.killers.lock().expect("no panic while it is held");
                let recent = killers.entry(near).or_default();
                recent.retain(|test| *test != failure.test);
                recent.insert(0, failure.test);
                let name = failure.inner.unwrap_or_else(|| self.tests[failure.test].name.clone());
                (Verdict { reason: failure.reason, killed_by: vec![name], ..verdict(failure.status) }, failure.log)
            }
            Finding::Live => (verdict(Status::Live), String::new()),
            Finding::Killed(_) | Finding::Unsure => return Ok(None),
        };
        Ok(Some((verdict, Evidence { reached_by: Some(names), ..Evidence::from_log(&log) })))
    }

    /// The tests that reach the switch: first those that killed its neighbours, then the quickest.
    fn likeliest(&self, switch: usize, near: Neighbourhood, isolates_tests: bool) -> Vec<usize> {
        let recent = self.killers.lock().expect("no panic while it is held").get(&near).cloned().unwrap_or_default();
        let mut order = self.reached_by[switch].clone();
        order.retain(|test| self.stands_alone[*test].get() != Some(&false));
        let cost = |test: &usize| self.tests[*test].cost;
        // A killer goes first unless it costs more than all the quicker tests together.
        let quicker = |test: &usize| order.iter().map(cost).filter(|other| *other < cost(test)).sum::<Duration>();
        let first: Vec<usize> = recent.into_iter().filter(|killer| cost(killer) <= quicker(killer) + CHEAP).collect();
        order.sort_by_key(|test| (first.iter().position(|killer| killer == test).unwrap_or(usize::MAX), cost(test)));
        if !isolates_tests {
            // A survivor runs the whole suite afterwards, so no more than a part of its cost is spent first.
            let mut allowance = self.tests.iter().map(|test| test.cost).sum::<Duration>() / 4 + CHEAP;
            order.retain(|test| allowance.checked_sub(cost(test)).map(|left| allowance = left).is_some());
        }
        order
    }

    fn shortcut(&self, bench: &mut Bench<'_>, switch: usize, near: Neighbourhood) -> Result<Finding> {
        let isolates_tests = bench.runner.isolates_tests();
        let order = self.likeliest(switch, near, isolates_tests);
        let trial = bench.trial(&self.tests, Tests::Chosen(&order), Some(switch))?;
        if !trial.was_hit {
            return Ok(Finding::Unsure);
        }
        let Some(failure) = trial.failure else {
            // Tests that share nothing give the same results in any order, so only the others are left to run.
            let is_whole = order.iter().copied().eq(0..self.tests.len());
            let rest: Vec<usize> = (0..self.tests.len()).filter(|test| !order.contains(test)).collect();
            let mut rest_passes = || {
                bench
                    .trial(&self.tests, Tests::Chosen(&rest), Some(switch))
                    .map(|trial| trial.failure.is_none() && !trial.shared_state)
            };
            let is_confirmed = isolates_tests && (is_whole || !trial.shared_state && rest_passes()?);
            return Ok(if is_confirmed { Finding::Live } else { Finding::Unsure });
        };
        let mut check = if isolates_tests { self.writers_before(bench, failure.test)? } else { Vec::new() };
        check.push(failure.test);
        let is_checked = order.starts_with(&check) || check.len() == 1 && !trial.shared_state;
        let fails_again = |again: Trial| again.failure.is_some_and(|again| again.test == failure.test);
        let is_true = (is_checked || fails_again(bench.trial(&self.tests, Tests::Chosen(&check), Some(switch))?))
            && self.passes_alone(bench, failure.test)?;
        Ok(if is_true { Finding::Killed(failure) } else { Finding::Unsure })
    }

    /// A file that one of these leaves could hide the mutant from `test`.
    fn writers_before(&self, bench: &mut Bench<'_>, test: usize) -> Result<Vec<usize>> {
        for earlier in (0..test).filter(|earlier| self.leaves_files[*earlier].get().is_none()) {
            let wrote = bench.trial(&self.tests, Tests::Chosen(&[earlier]), None)?.shared_state;
            self.leaves_files[earlier].get_or_init(|| wrote);
        }
        Ok((0..test).filter(|earlier| self.leaves_files[*earlier].get() == Some(&true)).collect())
    }

    fn whole_suite(&self, bench: &mut Bench<'_>, switch: usize) -> Result<Finding> {
        let mut groups: Vec<usize> = self.reached_by[switch].iter().map(|test| self.tests[*test].group).collect();
        groups.dedup();
        let trial = bench.trial(&self.tests, Tests::Whole(&groups), Some(switch))?;
        match trial.failure {
            _ if !trial.was_hit => Ok(Finding::Unsure),
            None => Ok(Finding::Live),
            Some(failure) => {
                let is_true = self.passes_alone(bench, failure.test)?
                    || bench.trial(&self.tests, Tests::Whole(&groups), None)?.failure.is_none();
                Ok(if is_true { Finding::Killed(failure) } else { Finding::Unsure })
            }
        }
    }

    /// The control of a kill. It also finds a warm process that an earlier mutant has spoilt, and ends it.
    fn passes_alone(&self, bench: &mut Bench<'_>, test: usize) -> Result<bool> {
        let is_shared = !bench.runner.isolates_tests();
        match self.stands_alone[test].get() {
            Some(true) if is_shared && self.tests[test].cost <= CHEAP => {}
            Some(known) => return Ok(*known),
            None => {}
        }
        let passes = |bench: &mut Bench<'_>| {
            bench.trial(&self.tests, Tests::Chosen(&[test]), None).map(|trial| trial.failure.is_none())
        };
        let passed = passes(bench)?;
        if !passed {
            bench.runner.restart();
        }
        let stands_alone = passed || is_shared && passes(bench)?;
        self.stands_alone[test].get_or_init(|| stands_alone);
        Ok(passed)
    }
}
