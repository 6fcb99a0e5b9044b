//! Running one test command, and comparing what it did with what the original did.

use std::path::PathBuf;

use crate::error::Result;
use crate::process::{Command, Ending, Finished, Limit, Limits, Usage, Workspace};
use crate::results::{Evidence, Status, Verdict, Via};
use crate::toolchain::TestCommand;

/// A test command with what it did on the unmutated project.
pub struct Reference {
    pub command: TestCommand,
    pub expected: Behaviour,
    pub usage: Usage,
    pub limits: Limits,
}

/// What is compared.
#[derive(PartialEq)]
pub struct Behaviour {
    pub ending: Ending,
    /// `None` where only the status counts.
    pub stdout: Option<Vec<u8>>,
    pub files: Vec<Option<blake3::Hash>>,
}

/// How a test told a mutant from the original.
pub struct Difference {
    pub status: Status,
    pub test: String,
    pub reason: Option<String>,
    pub log: String,
}

pub fn command(test: &TestCommand, workspace: &Workspace, is_baseline: bool) -> Command {
    let mut command = workspace.command(&test.arguments);
    command.arguments.extend(
        test.reporter
            .into_iter()
            .flat_map(|reporter| reporter.extra_arguments(is_baseline))
            .map(|extra| extra.to_string()),
    );
    command.folder = test.folder.as_ref().map_or(command.folder, |folder| PathBuf::from(workspace.adopt(folder)));
    command.environment.extend(test.environment.iter().map(|(name, value)| (name.clone(), workspace.adopt(value))));
    command.stdin.clone_from(&test.stdin);
    command
}

/// Whether the machine, not the mutant, made a command fail.
pub fn is_out_of_resources(log: &str) -> bool {
    ["No space left on device", "Disk quota exceeded", "Killed signal terminated program"]
        .iter()
        .any(|sign| log.contains(sign))
}

impl Behaviour {
    pub fn of(finished: &Finished, test: &TestCommand, workspace: &Workspace, with_stdout: bool) -> Self {
        let digest =
            |file: &PathBuf| Some(blake3::hash(&workspace.anonymous(&std::fs::read(workspace.root.join(file)).ok()?)));
        let stdout = with_stdout.then(|| workspace.anonymous(&finished.stdout));
        Self { ending: finished.ending, stdout, files: test.files.iter().map(digest).collect() }
    }
}

impl Reference {
    /// `None` if the test cannot tell what is in the workspace from the original.
    pub fn run(&self, workspace: &Workspace) -> Result<Option<Difference>> {
        self.run_within(workspace, self.limits)
    }

    pub fn run_within(&self, workspace: &Workspace, limits: Limits) -> Result<Option<Difference>> {
        let mut command = command(&self.command, workspace, false);
        command.keep += self.usage.output as usize;
        let finished = command.run(limits)?;
        let seen = Behaviour::of(&finished, &self.command, workspace, self.expected.stdout.is_some());
        // A framework's own report counts too: a build may be set to ignore failures.
        let reporter = self.command.reporter;
        let log = if reporter.is_some() || seen != self.expected { finished.log() } else { String::new() };
        let failed =
            reporter.and_then(|reporter| reporter.cases(workspace, &log).into_iter().find(|case| !case.passed));
        if seen == self.expected && failed.is_none() {
            return Ok(None);
        }
        let (status, reason) = match finished.ending {
            Ending::Stopped(Limit::Time) if failed.is_none() => (Status::Timeout, Some(finished.ending.to_string())),
            Ending::Stopped(Limit::Time) => (Status::Killed, None),
            Ending::Stopped(_) => (Status::Killed, Some(finished.ending.to_string())),
            _ if is_out_of_resources(&log) => (Status::Error, Some("the machine ran out of disk or memory".into())),
            _ if reporter.is_some_and(|reporter| reporter.is_breakdown(&log)) => {
                (Status::Error, Some("the command failed before it ran a test".into()))
            }
            _ => (Status::Killed, None),
        };
        let inner =
            failed.map(|case| case.name).or_else(|| reporter?.unfinished(&log)).filter(|_| !self.command.is_given);
        let log = workspace.readable(&reporter.map_or(log.clone(), |reporter| reporter.excerpt(&log)));
        let log = format!("{}\n{}", log.trim_end(), self.describe(&seen));
        Ok(Some(Difference { status, test: inner.unwrap_or_else(|| self.command.name.clone()), reason, log }))
    }

    fn describe(&self, seen: &Behaviour) -> String {
        let differing =
            self.command.files.iter().zip(seen.files.iter().zip(&self.expected.files)).find(|(_, (a, b))| a != b);
        match differing {
            _ if seen.ending != self.expected.ending => {
                format!("[{}; the original had {}]", seen.ending, self.expected.ending)
            }
            Some((file, _)) => format!("[{} differs from the original's]", file.display()),
            None if seen.stdout != self.expected.stdout => "[standard output differs from the original's]".into(),
            None => String::new(),
        }
    }
}

impl Difference {
    pub fn judged(self, via: Via) -> (Verdict, Evidence) {
        let killed_by = if self.status == Status::Error { Vec::new() } else { vec![self.test] };
        (Verdict { status: self.status, reason: self.reason, via: Some(via), killed_by }, Evidence::from_log(&self.log))
    }
}
