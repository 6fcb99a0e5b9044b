//! A project's tests as a suite that warm JVMs can run, and the helpers that they need.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use include_dir::{Dir, include_dir};

use super::javac::{Compilation, Javac};
use super::jvms::Jvms;
use super::recompile::ClassFiles;
use super::surefire::Fork;
use crate::error::{AtPath, Result};
use crate::process::{Limits, Usage, Workspace};
use crate::toolchain::switch::{ClassRunner, Products, Runner, Screen, TestClass, WarmSuite};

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
    pub compilations: Vec<Compilation>,
    /// What the whole unmutated build used.
    pub usage: Usage,
}

impl Suite {
    pub fn javac<'a>(&'a self, workspace: &'a Workspace) -> Javac<'a> {
        let folder = shim_folder(workspace);
        let rest = ["-XX:+UseSerialGC", "-Xss64m", "-cp", &folder, "mutagram.Javac"];
        let arguments: Vec<&str> = [self.forks[0].java[0].as_str()].into_iter().chain(SHORT_RUNS).chain(rest).collect();
        Javac { compilations: &self.compilations, workspace, command: workspace.command(&arguments), server: None }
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

/// Compiles the shim with these classes of it that are not always needed, unless they are there. The inner error says why
/// it cannot.
pub fn compile_shim(
    workspace: &Workspace,
    javac: &Path,
    class_path: &str,
    extra: &[&str],
) -> Result<Result<(), String>> {
    let folder = shim_folder(workspace);
    if extra.iter().all(|class| Path::new(&format!("{folder}/mutagram/{class}.class")).exists()) {
        return Ok(Ok(()));
    }
    std::fs::create_dir_all(&folder).and_then(|()| SHIM.extract(&folder)).at(Path::new(&folder))?;
    let options = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-nowarn", "-sourcepath", ""];
    let arguments = [&javac.to_string_lossy(), "-d", &folder, "-cp", class_path]
        .into_iter()
        .chain(options)
        .map(str::to_string)
        .collect::<Vec<_>>();
    let classes = ["Channel", "Control", "Framework", "Host", "Javac", "ProjectLoader", "Trial"].iter().chain(extra);
    let arguments: Vec<String> =
        arguments.into_iter().chain(classes.map(|class| format!("{folder}/{class}.java"))).collect();
    let finished = workspace.command(&arguments).run(Limits::default())?;
    let why = || format!("the tests' runner does not compile: {}", finished.log().lines().next().unwrap_or_default());
    Ok(if finished.succeeded() { Ok(()) } else { Err(why()) })
}

impl WarmSuite for Suite {
    fn prepare(&self, workspace: &Workspace) -> Result<Result<(), String>> {
        let Some(first) = self.forks.first() else { return Ok(Err("Surefire's log shows no tests".into())) };
        let frameworks: BTreeSet<&str> = self.forks.iter().map(|fork| fork.framework).collect();
        compile_shim(
            workspace,
            &Path::new(&first.java[0]).with_file_name("javac"),
            &self.class_path(),
            &Vec::from_iter(frameworks),
        )
    }

    fn screen<'a>(&'a self, workspace: &'a Workspace) -> Box<dyn Screen + 'a> {
        Box::new(self.javac(workspace))
    }

    fn runner(&self, timeout: Option<Duration>) -> Box<dyn Runner + Send + '_> {
        Box::new(Jvms::new(self, timeout))
    }

    fn compiles(&self, workspace: &Workspace, path: &str) -> bool {
        path.ends_with(".java") && self.compilations.iter().any(|compilation| compilation.holds(workspace, path))
    }

    fn products(&self, workspace: &Workspace) -> Result<Box<dyn Products + '_>> {
        Ok(Box::new(ClassFiles::read(self, workspace)?))
    }

    fn test_classes(&self) -> Vec<TestClass> {
        let classes =
            self.forks.iter().enumerate().flat_map(|(group, fork)| fork.classes.iter().map(move |name| (group, name)));
        classes.map(|(group, name)| TestClass { group, name: name.clone() }).collect()
    }

    fn class_runner(&self, timeout: Option<Duration>) -> Box<dyn ClassRunner + '_> {
        Box::new(Jvms::new(self, timeout).reloading())
    }
}
