//! Mutants that have no switch, where a suite stays warm: each is compiled alone by a warm compiler, with the code that
//! depends on it, and meets only the tests that load what changed.

mod survey;

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::building::PATIENCE;
use super::{Baseline, Session, Settle, schedule};
use crate::error::Result;
use crate::mutant::Mutant;
use crate::process::{Limits, Snapshot, Workspace};
use crate::results::{Evidence, Status, Verdict, Via};
use crate::text;
use crate::toolchain::switch::{ClassRunner, Control, Failure, Products, Recompiled, Recompiler, TestClass, WarmSuite};
use survey::Survey;

/// The set-up costs about as much as rebuilding one mutant.
const FEWEST_MUTANTS: usize = 2;
/// Each worker warms a compiler and a JVM of its own.
const MUTANTS_FOR_A_WORKER: usize = 24;
/// A test this quick is checked again after every kill.
const CHEAP: Duration = Duration::from_millis(20);

/// What the workers share.
struct Shared<'a> {
    session: &'a Session<'a>,
    suite: &'a dyn WarmSuite,
    /// Built and unmutated. Tests run only in copies of it.
    template: Workspace,
    /// The name of the user's own command, which is one test whatever is inside it.
    given: Option<&'a str>,
    /// Made by the first worker. `None` if the warm suite is not the build's.
    survey: Mutex<Option<Option<Arc<Survey>>>>,
}

/// One worker's copy, and the JVMs that run its tests.
struct Bench<'a> {
    workspace: &'a Workspace,
    template: &'a Workspace,
    snapshot: Snapshot,
    control: Control,
    runner: Box<dyn ClassRunner + 'a>,
}

/// Settles those of `waiting` that it can.
pub(super) fn judge(
    session: &Session<'_>,
    baseline: &mut Baseline,
    suite: &dyn WarmSuite,
    mutants: &[Mutant],
    waiting: &[usize],
    settle: Settle<'_>,
) -> Result<()> {
    if waiting.len() < FEWEST_MUTANTS {
        return Ok(());
    }
    session.observer.phase(&format!("Compiling {} one by one in a warm JVM", text::count(waiting.len(), "mutant")));
    let Some(template) = build_unmutated(session, baseline)? else { return Ok(()) };
    let products = suite.products(&template)?;
    let given = baseline.references.first().map(|only| &only.command).filter(|command| command.is_given);
    let shared = Shared {
        session,
        suite,
        template,
        given: given.map(|command| command.name.as_str()),
        survey: Mutex::default(),
    };
    let has_warned = OnceLock::new();
    schedule::share(waiting, session.settings.jobs.min(waiting.len().div_ceil(MUTANTS_FOR_A_WORKER)), |_, queue| {
        let workspace = shared.template.duplicate()?;
        let mut bench = Bench {
            snapshot: Snapshot::take(&workspace)?.watched(&workspace),
            control: Control::open(&workspace, 0)?,
            runner: suite.class_runner(session.settings.timeout),
            template: &shared.template,
            workspace: &workspace,
        };
        let mut recompiler = products.recompiler(&workspace);
        while let Some(&number) = queue.take() {
            match shared.judge(&mut bench, &mut *recompiler, &*products, &mutants[number])? {
                Ok((verdict, evidence)) => settle(number, verdict, evidence)?,
                Err(why) => drop(has_warned.get_or_init(|| {
                    session.observer.warn(&format!(
                        "some mutants start the build, such as one in {}: {why}",
                        mutants[number].source.path
                    ));
                })),
            }
            recompiler.undo()?;
            bench.reset()?;
        }
        Ok(())
    })
}

/// A copy that is built but has never been tested, so that it holds nothing which tests leave.
fn build_unmutated(session: &Session<'_>, baseline: &mut Baseline) -> Result<Option<Workspace>> {
    let apart = baseline.compile_apart(session);
    let (unmutated, snapshot) = baseline.copy();
    snapshot.restore(unmutated, &session.pristine)?;
    let workspace = unmutated.duplicate()?;
    let limits = Limits { wall: Some(PATIENCE), ..Limits::default() };
    let built =
        apart.map(|arguments| session.build_with(&workspace, &arguments, session.settings.jobs, limits)).transpose()?;
    Ok(built.is_none_or(|finished| finished.succeeded()).then_some(workspace))
}

impl Bench<'_> {
    fn reset(&mut self) -> Result<()> {
        self.snapshot.restore(self.workspace, self.template)
    }

    /// The first failure, and whether the tests left the JVM changed. The error says why the result does not count.
    fn run(&mut self, survey: &Survey, classes: &[usize]) -> Result<Result<(Option<Failure>, bool), &'static str>> {
        self.control.turn_on(None)?;
        let chosen: Vec<&TestClass> = classes.iter().map(|class| &survey.classes[*class].0).collect();
        let outcome = self.runner.run_classes(self.workspace, &self.control, &survey.tests, &chosen)?;
        Ok(if self.control.has_strayed()? {
            Err("a library or a test loads classes through the system's class loader")
        } else {
            Ok(outcome)
        })
    }

    /// The control of a kill: whether the test passes now that the mutant is gone. That also finds a JVM which an
    /// earlier mutant has spoilt.
    fn passes_unmutated(&mut self, survey: &Survey, test: usize, classes: &[usize]) -> Result<bool> {
        if survey.stands_alone[test].get() == Some(&true) && survey.tests[test].cost > CHEAP {
            return Ok(true);
        } else if survey.stands_alone[test].get() != Some(&false) {
            self.reset()?;
            self.runner.forget();
            let passes = self.runner.run(self.workspace, &self.control, &survey.tests, &[test])?.is_none();
            survey.stands_alone[test].get_or_init(|| passes);
            if passes {
                return Ok(true);
            }
        }
        self.reset()?;
        let passes = matches!(self.run(survey, classes)?, Ok((None, _)));
        if !passes {
            self.runner.restart();
        }
        Ok(passes)
    }
}

impl Shared<'_> {
    fn survey(&self, bench: &mut Bench<'_>, products: &dyn Products) -> Result<Option<Arc<Survey>>> {
        let mut survey = self.survey.lock().expect("no panic while it is held");
        if survey.is_none() {
            *survey = Some(Survey::take(bench, self.suite, products)?.map(Arc::new));
        }
        Ok(survey.clone().flatten())
    }

    /// The error says why the mutant needs the project's own build.
    fn judge(
        &self,
        bench: &mut Bench<'_>,
        recompiler: &mut dyn Recompiler,
        products: &dyn Products,
        mutant: &Mutant,
    ) -> Result<Result<(Verdict, Evidence), &'static str>> {
        self.session.pristine.scratch.cancel.check()?;
        let Some(survey) = self.survey(bench, products)? else {
            return Ok(Err("the tests behave differently in a warm JVM"));
        };
        let verdict = |status| Verdict::new(status, Some(Via::Rebuild));
        let changed = match recompiler.apply(&mutant.source.path, &mutant.file())? {
            Recompiled::Unsure => return Ok(Err("the build does more to its classes than javac does")),
            Recompiled::Stillborn(error) => {
                return Ok(Ok((
                    verdict(Status::Stillborn).because(&error.message),
                    Evidence::from_log(&error.to_string()),
                )));
            }
            Recompiled::Changed(files) => files,
        };
        let mut classes = survey.classes_for(&changed);
        if classes.is_empty() {
            return Ok(Ok((
                verdict(if changed.is_empty() { Status::Live } else { Status::Unreached }),
                Evidence::default(),
            )));
        }
        let mut outcome = bench.run(&survey, &classes)?;
        // What the mutant left in the JVM could fail a test that never loads it.
        if matches!(outcome, Ok((None, true))) && classes.len() < survey.classes.len() {
            classes = (0..survey.classes.len()).collect();
            outcome = bench.run(&survey, &classes)?;
        }
        let failure = match outcome {
            Err(why) => return Ok(Err(why)),
            Ok((None, _)) => return Ok(Ok((verdict(Status::Live), Evidence::default()))),
            Ok((Some(failure), _)) => failure,
        };
        recompiler.undo()?;
        if !bench.passes_unmutated(&survey, failure.test, &classes)? {
            return Ok(Err("a test fails in the warm JVM without the mutant too"));
        }
        let killed_by = vec![self.given.unwrap_or(&survey.tests[failure.test].name).to_string()];
        let evidence = Evidence::from_log(&bench.workspace.readable(&failure.log));
        Ok(Ok((Verdict { reason: failure.reason, killed_by, ..verdict(failure.status) }, evidence)))
    }
}
