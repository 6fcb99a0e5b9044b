//! Java, with javac, Maven and MuJava-style tests.

mod classfile;
mod dependants;
mod dialect;
mod javac;
mod jvms;
mod maven;
mod mujava;
mod recompile;
mod surefire;
mod warm;

use std::sync::LazyLock;

use regex::Regex;

pub use maven::Maven;
pub use mujava::MuJava;

use super::{Diagnostic, Toolchain, quoted, switch};
use crate::error::Result;
use crate::process::{Workspace, find_program};

pub struct Java;

impl Toolchain for Java {
    fn prepare(&self, workspace: &mut Workspace) -> Result<()> {
        // javac has no option that undoes `-Werror`, so a wrapper drops it.
        if let Some(javac) = find_program("javac") {
            let filter = "for option; do shift; [ \"$option\" = -Werror ] || set -- \"$@\" \"$option\"; done";
            workspace.shadow(
                "javac",
                &format!("#!/bin/sh\n{filter}\nexec {} -Xmaxerrs 10000 \"$@\"\n", quoted(&javac.to_string_lossy())),
            )?;
        }
        maven::prepare(workspace)
    }

    fn diagnostics(&self, log: &str) -> Vec<Diagnostic> {
        static JAVAC: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?mi)^\s*(\[javac\] )?(?<path>[^:\n\[]+\.java):(?<line>\d+): error: (?<message>.*)")
                .expect("a regex")
        });
        static MAVEN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?m)^\[ERROR\] (?<path>[^:\n]+\.java):\[(?<line>\d+),\d+\] (error: )?(?<message>.*)")
                .expect("a regex")
        });
        [&JAVAC, &MAVEN].into_iter().flat_map(|pattern| Diagnostic::find(pattern, log)).collect()
    }

    // A changed constant can break another file, by a duplicate `case` for one.
    fn build_error(&self, log: &str, _: &str) -> Option<String> {
        self.diagnostics(log).into_iter().next().map(|diagnostic| diagnostic.message)
    }

    fn dialect(&self) -> Option<&'static dyn switch::Dialect> {
        Some(&dialect::JavaDialect)
    }
}
