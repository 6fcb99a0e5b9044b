//! The unmutated run: it must pass, and it sets what is expected of every mutant.

use std::collections::HashSet;
use std::time::Duration;

use super::Session;
use super::building::{PATIENCE, does_not_build, explained};
use super::outcome::{self, Behaviour, Reference};
use super::presence::{Markers, Presence};
use crate::error::{Cause, Error, Result};
use crate::mutant::Mutant;
use crate::process::{Ending, Finished, Limits, Reads, Snapshot, Usage, Workspace};
use crate::project::{Compare, Strategy};

use crate::text;
use crate::toolchain::TestCommand;
use crate::toolchain::switch::WarmSuite;

/// Added to `--timeout` for a framework to start and to build.
const START_UP: Duration = Duration::from_secs(10);
/// The most output of an unmutated test that is kept and compared.
const LARGEST_OUTPUT: usize = 128 << 20;

pub struct Baseline {
    pub(super) references: Vec<Reference>,
    /// The names of all tests, in order.
    pub tests: Vec<String>,
    pub(super) presence: Presence,
    pub(super) build_limits: Limits,
    /// Whether the test commands read the sources of a compiled language, and so do some building.
    pub(super) tests_compile: bool,
    pub(super) warm: Option<Result<Box<dyn WarmSuite>, String>>,
    /// The copy that it ran in, as the tests left it, and as it was before them.
    pub(super) workspace: Option<(Workspace, Snapshot)>,
}

impl Baseline {
    pub(super) fn copy(&mut self) -> &mut (Workspace, Snapshot) {
        self.workspace.as_mut().expect("only rebuilding, which comes last, takes it")
    }

    /// The part of the only test command that builds, where it can be run apart.
    pub(super) fn compile_apart(&self, session: &Session<'_>) -> Option<Vec<String>> {
        match (&self.references[..], session.plan.system) {
            ([only], Some(system)) => system.compile(&only.command),
            _ => None,
        }
    }

    pub fn is_skipped(&self, mutant: &Mutant) -> bool {
        self.presence.not_built(mutant).is_some()
    }
}

impl Session<'_> {
    pub fn baseline(&self, mutants: &[Mutant]) -> Result<Baseline> {
        let workspace = self.pristine.duplicate()?;
        let markers = Markers::place(self, &workspace, mutants)?;
        let has_markers = !markers.is_empty();
        match self.measure(workspace, markers) {
            // The markers may be to blame, and the user should see errors about their own text.
            Err(error) if has_markers && error.cause == Cause::Project => {
                let plain = self.measure(self.pristine.duplicate()?, Markers::default())?;
                self.observer
                    .warn("cannot tell which conditional code is built, so mutants in code that is not will survive");
                Ok(plain)
            }
            other => other,
        }
    }

    fn measure(&self, workspace: Workspace, markers: Markers) -> Result<Baseline> {
        let reads = markers.watch(self, &workspace);
        if self.plan.build.is_some() {
            self.observer.phase("Building the unmutated project");
        }
        let build = self.first_build(&workspace, self.settings.jobs)?;
        let commands = self.plan.tests(&workspace)?;
        let mut snapshot = Snapshot::take(&workspace)?;

        self.observer.phase("Testing the unmutated project");
        let compiled: HashSet<usize> = self
            .mutated
            .iter()
            .filter(|(path, _)| self.toolchain(path).is_compiled())
            .map(|(_, (language, _))| *language)
            .collect();
        let compiled: Vec<_> = self
            .files
            .iter()
            .filter(|file| compiled.contains(&file.language))
            .map(|file| workspace.root.join(&file.path))
            .collect();
        let test_reads = Reads::watch(compiled.iter().cloned());
        let (mut references, mut tests, mut warm) = (Vec::new(), Vec::new(), None);
        let is_only = commands.len() == 1;
        for command in commands {
            let (reference, finished, names) = self.reference(&workspace, command)?;
            if let Some(reporter) =
                reference.command.reporter.filter(|_| is_only && self.settings.strategy == Strategy::Auto)
            {
                warm = reporter.warm_suite(&workspace, &finished);
            }
            references.push(reference);
            tests.extend(names);
        }
        let mut seen = HashSet::new();
        tests.retain(|name| seen.insert(name.clone()));
        if tests.is_empty() {
            return Err(no_tests());
        }
        let tests_compile = test_reads.unopened().len() < compiled.len();
        let unopened = reads.unopened();
        if self.settings.compare == Compare::Output {
            snapshot.restore(&workspace, &self.pristine)?;
            references.iter_mut().try_for_each(|reference| self.check_steady(&workspace, reference))?;
        }
        markers.remove(self, &workspace)?;
        let presence = markers.presence(self, &workspace, &unopened)?;
        // A build is limited only so that a mutated tool which it runs cannot hang it.
        let generous = Usage { cpu: build.cpu * 3 + START_UP, wall: build.wall * 3 + START_UP, ..build };
        let build_limits = Limits { memory: None, output: None, ..Limits::after(generous) };
        Ok(Baseline {
            references,
            tests,
            presence,
            build_limits,
            tests_compile,
            warm,
            workspace: Some((workspace, snapshot)),
        })
    }

    /// Runs one test command. Also gives the names of the tests in it.
    fn reference(&self, workspace: &Workspace, mut test: TestCommand) -> Result<(Reference, Finished, Vec<String>)> {
        let timeout = self.settings.timeout;
        let (wall, silence) = match (timeout, test.reporter) {
            // A framework runs many tests, and prints something for each.
            (Some(timeout), Some(_)) => (PATIENCE, Some(timeout + START_UP)),
            _ => (timeout.unwrap_or(PATIENCE), None),
        };
        let mut command = outcome::command(&test, workspace, true);
        command.keep = LARGEST_OUTPUT;
        let finished = command.run(Limits {
            wall: Some(wall),
            silence,
            output: Some(LARGEST_OUTPUT as u64 * 8),
            ..Limits::default()
        })?;
        let log = finished.log();
        if !finished.succeeded()
            && let Some(note) = test.reporter.and_then(|reporter| reporter.repair(&mut test, &log))
        {
            self.observer.warn(&note);
            return self.reference(workspace, test);
        }
        let cases = test.reporter.map(|reporter| reporter.cases(workspace, &log));
        let failed = cases.iter().flatten().find(|case| !case.passed);
        let by_output = self.settings.compare == Compare::Output;
        let is_unbuilt = || self.mutated.keys().any(|path| self.toolchain(path).build_error(&log, path).is_some());
        let is_unusable = match finished.ending {
            Ending::Exited(0) => failed.is_some(),
            Ending::Exited(126 | 127) | Ending::Stopped(_) => true,
            _ => !by_output || is_unbuilt(),
        };
        let excerpt = || workspace.readable(&test.reporter.map_or(log.clone(), |reporter| reporter.excerpt(&log)));
        if is_unusable {
            let what = match (failed, finished.ending) {
                (Some(case), _) => format!("the test `{}` fails", case.name),
                (None, Ending::Stopped(limit)) => format!("`{}` passes its {}", test.name, limit.reason()),
                (None, _) if is_unbuilt() || test.reporter.is_some_and(|reporter| reporter.is_breakdown(&log)) => {
                    return Err(does_not_build(&test.name, finished.ending, &excerpt()));
                }
                (None, ending) => format!("`{}` ends with {ending}", test.name),
            };
            let remedy = "make the tests pass, or choose others with --test";
            return Err(explained(Error::project(format!("on the unmutated project, {what}")), &excerpt(), remedy));
        }
        let names = match cases {
            Some(cases) if cases.is_empty() => return Err(no_tests().output(text::tail(&excerpt(), 15))),
            Some(cases) if !test.is_given => cases.into_iter().map(|case| case.name).collect(),
            _ => vec![test.name.clone()],
        };
        let limits = match test.reporter {
            Some(_) => Limits::after(finished.usage)
                .or_timeout(timeout.map(|timeout| timeout + finished.usage.wall * 2 + START_UP / 5)),
            None => Limits::after(finished.usage).or_timeout(timeout),
        };
        let expected = Behaviour::of(&finished, &test, workspace, by_output);
        if let Some((file, _)) = test.files.iter().zip(&expected.files).find(|(_, digest)| digest.is_none()) {
            let error = Error::project(format!("the test `{}` does not write {}", test.name, file.display()));
            return Err(error.remedy("list under `files` only what the test writes, relative to the project's root"));
        }
        Ok((Reference { command: test, expected, usage: finished.usage, limits }, finished, names))
    }

    /// Output that differs between two unmutated runs would kill every mutant.
    fn check_steady(&self, workspace: &Workspace, reference: &mut Reference) -> Result<()> {
        if reference.run(workspace)?.is_some() {
            self.observer.warn(&format!(
                "the output of `{}` varies from run to run, so only its exit status is compared",
                reference.command.name
            ));
            reference.expected.stdout = None;
        }
        Ok(())
    }
}

fn no_tests() -> Error {
    Error::project("the unmutated project runs no test")
        .remedy("add a test, or give the command that runs them with --test")
}
