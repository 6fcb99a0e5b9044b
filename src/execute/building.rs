//! Running the project's build, and explaining why it fails on the unmutated project.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use super::Session;
use crate::error::{Error, Result};
use crate::process::{Ending, Finished, Limits, Usage, Workspace};
use crate::text;

/// With no limit of the user's, an unmutated command that takes longer is taken to hang.
pub const PATIENCE: Duration = Duration::from_secs(3600);

impl Session<'_> {
    /// Configures and builds a new copy, with `jobs` of the machine's cores.
    pub(super) fn first_build(&self, workspace: &Workspace, jobs: usize) -> Result<Usage> {
        let mut usage = Usage::default();
        for script in self.plan.configure.iter().chain(&self.plan.build) {
            let finished = self.build_with(
                workspace,
                &workspace.shell(script),
                jobs,
                Limits { wall: Some(PATIENCE), ..Limits::default() },
            )?;
            if !finished.succeeded() {
                return Err(does_not_build(script, finished.ending, &workspace.readable(&finished.log())));
            }
            usage = finished.usage;
        }
        Ok(usage)
    }

    pub(super) fn build_with(
        &self,
        workspace: &Workspace,
        arguments: &[String],
        jobs: usize,
        limits: Limits,
    ) -> Result<Finished> {
        let mut command = workspace.command(arguments);
        // Diagnostics are read in English. CMake's builds are safe in parallel; a Makefile's may not be.
        command
            .environment
            .extend([("LANGUAGE".into(), "en".into()), ("CMAKE_BUILD_PARALLEL_LEVEL".into(), jobs.to_string())]);
        command.run(limits)
    }
}

pub fn does_not_build(command: &str, ending: Ending, log: &str) -> Error {
    let error = Error::project(format!("the unmutated project does not build: `{command}` ends with {ending}"));
    explained(error, log, "make it build, or give the right commands with --build and --test")
}

/// Adds the end of the output, and the remedy: installing a program if one is missing, or else `otherwise`.
pub fn explained(error: Error, log: &str, otherwise: &str) -> Error {
    static MISSING: LazyLock<Regex> = LazyLock::new(|| {
        let signs = [
            r"([^\s:]+): (?:command not found|not found|No such file or directory$)",
            r"No module named '?(pytest)",
            r"No (CMAKE_C_COMPILER) could be found",
        ];
        Regex::new(&format!("(?m){}", signs.join("|"))).expect("a regex")
    });
    let missing = MISSING.captures(log).filter(|_| !log.contains("fatal error:"));
    let remedy =
        match missing.as_ref().and_then(|found| found.iter().skip(1).flatten().next()).map(|name| name.as_str()) {
            Some("CMAKE_C_COMPILER") => "install a C compiler, or put it on the PATH".to_string(),
            Some(name) if !name.contains(['/', '.']) => format!("install `{name}`, or put it on the PATH"),
            Some(name) => format!("`{name}` is missing: give a --build that makes it, or correct the command"),
            None => otherwise.into(),
        };
    error.output(text::tail(log, 25)).remedy(remedy)
}
