//! The tuned strategy: compile once with switches, record reach, and run only what can kill.

mod bench;
mod commands;
mod compile;
mod judge;
mod rollback;
mod screening;

use std::sync::Mutex;

use super::{Baseline, Session, Settle, schedule};
use crate::error::Result;
use crate::mutant::Mutant;
use crate::process::Workspace;
use crate::symbols::Symbols;
use crate::text;
use crate::toolchain::switch::{Arm, Placement, ProbedTest, Runner, Schema, WarmSuite};
use bench::Bench;
use commands::Commands;
use judge::Judge;

/// Starting a worker costs a copy and perhaps a JVM, which a few mutants do not repay.
const MUTANTS_FOR_A_WORKER: usize = 8;

/// Settles those of `waiting` that can be switched. Says whether the warm suite is still of use.
pub(super) fn judge(
    session: &Session<'_>,
    baseline: &mut Baseline,
    warm: Option<&dyn WarmSuite>,
    mutants: &[Mutant],
    waiting: &[usize],
    settle: Settle<'_>,
) -> Result<bool> {
    let mut schemata = schemata(session, mutants, waiting);
    if schemata.iter().all(|schema| schema.arms.is_empty()) {
        return Ok(true);
    }
    session.observer.phase("Building all mutants into one program");
    screening::screen(&baseline.copy().0, warm, &mut schemata, mutants, settle)?;
    let program = compile::build(session, baseline, &mut schemata)?;
    let (template, reached_by_build) = (program.workspace, program.reached);
    Switched { session, baseline, schemata: &schemata, template, reached_by_build }.judge(warm, settle)
}

/// One for each file whose language has switches.
fn schemata(session: &Session<'_>, mutants: &[Mutant], waiting: &[usize]) -> Vec<Schema> {
    let (mut schemata, mut first) = (Vec::new(), 0);
    for in_file in waiting.chunk_by(|a, b| mutants[*a].source.path == mutants[*b].source.path) {
        let source = &mutants[in_file[0]].source;
        let Some(dialect) = session.toolchain(&source.path).dialect() else { continue };
        let tree = session.parse(source);
        let symbols = Symbols::new(&tree, &session.indexes[session.mutated[&source.path].0]);
        let arm = |mutant: &usize| {
            Some(Arm {
                mutant: *mutant,
                placement: Placement::of(&mutants[*mutant], dialect, &tree, &symbols).ok()?,
                is_included: true,
            })
        };
        let schema = Schema::new(&tree, dialect, first, in_file.iter().filter_map(arm).collect());
        // A file without arms takes a number too, since its run time is named after it.
        first += schema.arms.len().max(1);
        schemata.push(schema);
    }
    schemata
}

fn switch_count(schemata: &[Schema]) -> usize {
    schemata.last().map_or(0, |last| last.first + last.arms.len())
}

/// The switched program, built.
struct Switched<'a> {
    session: &'a Session<'a>,
    baseline: &'a Baseline,
    schemata: &'a [Schema],
    /// Tests run only in copies of it.
    template: Workspace,
    reached_by_build: compile::Reached,
}

impl<'a> Switched<'a> {
    fn runner(&self, warm: Option<&'a dyn WarmSuite>) -> Box<dyn Runner + Send + 'a> {
        let timeout = self.session.settings.timeout;
        warm.map_or_else(
            || Box::new(Commands { references: &self.baseline.references, timeout }) as Box<dyn Runner + Send>,
            |suite| suite.runner(timeout),
        )
    }

    fn bench(&self, warm: Option<&'a dyn WarmSuite>) -> Result<Bench<'_>> {
        Bench::new(&self.template, switch_count(self.schemata), self.runner(warm))
    }

    fn judge(&self, warm: Option<&'a dyn WarmSuite>, settle: Settle<'_>) -> Result<bool> {
        if !self.schemata.iter().flat_map(|schema| &schema.arms).any(|arm| arm.is_included) {
            return Ok(true);
        }
        self.session.observer.phase("Recording which test reaches which mutant");
        let mut bench = self.bench(warm)?;
        match (bench.probe()?, warm) {
            (Ok(tests), _) => self.run(bench, warm, tests, settle).map(|()| true),
            (Err(why), Some(_)) => {
                drop(bench);
                self.session.not_warm(&why);
                self.judge(None, settle).map(|_| false)
            }
            (Err(why), None) => {
                self.session.observer.warn(&format!("cannot use switches, so each mutant is built alone: {why}"));
                Ok(false)
            }
        }
    }

    fn run(
        &self,
        mut first: Bench<'_>,
        warm: Option<&'a dyn WarmSuite>,
        mut tests: Vec<ProbedTest>,
        settle: Settle<'_>,
    ) -> Result<()> {
        // The user's own command is one test, whatever a warm runner finds inside it.
        if let [only] = &self.baseline.references[..]
            && only.command.is_given
        {
            tests.iter_mut().for_each(|test| test.name.clone_from(&only.command.name));
        }
        let judge = Judge::new(tests, switch_count(self.schemata), first.is_touched());
        let arms = self
            .schemata
            .iter()
            .flat_map(|schema| (schema.first..).zip(&schema.arms).map(|(switch, arm)| (switch, schema.first, arm)));
        let is_usable = |switch: usize| !self.reached_by_build.spoils(switch, judge.is_reached(switch));
        let arms: Vec<_> = arms.filter(|(switch, _, arm)| arm.is_included && is_usable(*switch)).collect();
        self.session.observer.phase(&format!("Running {} by switch", text::count(arms.len(), "mutant")));
        let workers = self
            .session
            .settings
            .jobs
            .min(arms.iter().filter(|(switch, ..)| judge.is_reached(*switch)).count() / MUTANTS_FOR_A_WORKER + 1);
        let first = Mutex::new(Some(first));
        schedule::share(&arms, workers, |_, queue| {
            let used = first.lock().expect("no panic while it is held").take();
            let mut bench = used.map_or_else(|| self.bench(warm), Ok)?;
            while let Some((switch, file, arm)) = queue.take() {
                if let Some((verdict, evidence)) = judge.judge(&mut bench, *switch, *file, &arm.placement)? {
                    settle(arm.mutant, verdict, evidence)?;
                }
            }
            Ok(())
        })
    }
}
