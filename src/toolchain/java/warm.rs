//! A Maven project's tests as a suite that warm JVMs can run, and the helpers that they need.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use include_dir::{Dir, include_dir};

use super::jvms::Jvms;
use super::screen::Javac;
use super::surefire::Fork;
use crate::error::{AtPath, Result};
use crate::process::{Limits, Usage, Workspace};
use crate::toolchain::switch::{Runner, Screen, WarmSuite};

static SHIM: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/toolchain/java/shim");

/// Classes are loaded anew for each mutant, so code that compiles quickly beats code that runs quickly.
pub const SHORT_RUNS: [&str; 6] = [
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    // Otherwise every few class loaders cost a full collection.
    "-XX:MetaspaceSize=128m",
    "-XX:-BytecodeVerificationRemote",
];
pub struct Suite {
    pub forks: Vec<Fork>,
    /// What the whole unmutated build used.
    pub usage: Usage,
}

impl Suite {
    pub fn new(forks: Vec<Fork>, usage: Usage) -> Self {
        Self { forks, usage }
    }

    fn class_path(&self) -> String {
        let mut seen = BTreeSet::new();
        let entries = self.forks.iter().flat_map(|fork| &fork.class_path).filter(|entry| seen.insert(*entry));
        entries.map(String::as_str).collect::<Vec<_>>().join(":")
    }
}

pub fn shim_folder(workspace: &Workspace) -> String {
    workspace.home.join("shim").display().to_string()
}

impl WarmSuite for Suite {
    fn prepare(&self, workspace: &Workspace) -> Result<Result<(), String>> {
        let Some(first) = self.forks.first() else { return Ok(Err("Surefire's log shows no tests".into())) };
        let folder = shim_folder(workspace);
        std::fs::create_dir_all(&folder).and_then(|()| SHIM.extract(&folder)).at(Path::new(&folder))?;
        let javac = Path::new(&first.java[0]).with_file_name("javac").display().to_string();
        let mut arguments = vec![
            javac,
            "-proc:none".into(),
            "-nowarn".into(),
            "-d".into(),
            folder.clone(),
            "-cp".into(),
            self.class_path(),
        ];
        arguments.extend(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-sourcepath", ""].map(str::to_string));
        let frameworks: BTreeSet<&str> = self.forks.iter().map(|fork| fork.framework).collect();
        let classes = ["Channel", "Control", "Framework", "Host", "ProjectLoader", "Screen", "Trial"]
            .into_iter()
            .chain(frameworks);
        arguments.extend(classes.map(|class| format!("{folder}/{class}.java")));
        let finished = workspace.command(&arguments).run(Limits::default())?;
        Ok(if finished.succeeded() {
            Ok(())
        } else {
            Err(format!("its runner does not compile: {}", finished.log().lines().next().unwrap_or_default()))
        })
    }

    fn screen(&self, workspace: &Workspace) -> Result<Box<dyn Screen>> {
        let (folder, class_path) = (shim_folder(workspace), self.class_path());
        let rest = ["-XX:+UseSerialGC", "-Xss64m", "-cp", &folder, "mutagram.Screen", &class_path];
        let arguments: Vec<&str> = [self.forks[0].java[0].as_str()].into_iter().chain(SHORT_RUNS).chain(rest).collect();
        Ok(Box::new(Javac { command: workspace.command(&arguments), server: None }))
    }

    fn runner(&self, timeout: Option<Duration>) -> Box<dyn Runner + Send + '_> {
        Box::new(Jvms::new(self, timeout))
    }
}
