//! How a project is built and tested: what was detected, and what the user gave instead.

use std::path::{Path, PathBuf};

use super::switch::WarmSuite;
use super::{c, java, linters, python, rust, shell};
use crate::error::{Error, Result};
use crate::process::{Finished, Workspace};
use crate::project::{Compare, Config, ProjectFile, Role, TestSpec};
use crate::syntax::Language;

/// A build system or test runner that can be detected.
pub trait System: Sync {
    /// Its name in the config.
    fn id(&self) -> &'static str;

    fn title(&self) -> &'static str;

    /// The languages that it builds.
    fn languages(&self) -> &'static [&'static str];

    fn is_in(&self, root: &Path, files: &[ProjectFile]) -> bool;

    /// Whether its tests can be found after the user's own build.
    fn takes_other_builds(&self) -> bool {
        true
    }

    /// A file's role, where the system knows better than its name does.
    fn role(&self, _root: &Path, file: &ProjectFile) -> Role {
        file.role
    }

    /// Sets up the first copy.
    fn prepare(&self, _workspace: &mut Workspace, _files: &[ProjectFile]) -> Result<()> {
        Ok(())
    }

    /// Whether its build is sure to redo all that depends on a changed file.
    fn tracks_dependencies(&self) -> bool {
        true
    }

    /// A shell command that each copy needs once, before its first build.
    fn configure(&self, _root: &Path) -> Option<String> {
        None
    }

    /// A shell command. `None` where the tests' own command builds.
    fn build(&self, root: &Path) -> Option<String>;

    /// The build for the user's own test commands, which may not call this system and then need all that it makes.
    fn build_for_others(&self, root: &Path, _tests: &[TestSpec]) -> Option<String> {
        self.build(root)
    }

    /// The part of a test command that builds, where it can be run apart.
    fn compile(&self, _test: &TestCommand) -> Option<Vec<String>> {
        None
    }

    /// The tests of a built copy.
    fn tests(&self, workspace: &Workspace) -> Result<Vec<TestCommand>>;

    /// The user's own test command in a form whose results this system can read, if it is one of its.
    fn adopt(&self, _workspace: &Workspace, _command: &str) -> Option<TestCommand> {
        None
    }

    /// A shell command that does by hand what `tests` does.
    fn test_command(&self, root: &Path) -> Option<String>;
}

/// One process to start. It is one test, unless its reporter finds more inside.
#[derive(Clone, Default)]
pub struct TestCommand {
    pub name: String,
    pub arguments: Vec<String>,
    /// Within the workspace that it was found in; the root if `None`.
    pub folder: Option<String>,
    pub environment: Vec<(String, String)>,
    pub stdin: Option<String>,
    pub files: Vec<PathBuf>,
    pub reporter: Option<&'static dyn Reporter>,
    /// The user gave it, so it is one test whatever its reporter finds.
    pub is_given: bool,
}

pub struct Case {
    pub name: String,
    pub passed: bool,
}

/// Reads the results of a test framework.
pub trait Reporter: Sync {
    /// The tests that ran to their end, in order.
    fn cases(&self, workspace: &Workspace, log: &str) -> Vec<Case>;

    /// The test that was running when the command hung or crashed.
    fn unfinished(&self, _log: &str) -> Option<String> {
        None
    }

    /// Whether a failure came before any test could run, and so says nothing about the mutant.
    fn is_breakdown(&self, _log: &str) -> bool {
        false
    }

    /// Arguments for the unmutated run alone, and for every run after it.
    fn extra_arguments(&self, _is_baseline: bool) -> &'static [&'static str] {
        &[]
    }

    /// Changes a command that failed on the unmutated project for a known reason, and says what it did.
    fn repair(&self, _command: &mut TestCommand, _log: &str) -> Option<String> {
        None
    }

    /// The part of a failed run's log that a person needs.
    fn excerpt(&self, log: &str) -> String {
        log.to_string()
    }

    /// The same tests in a process that stays alive between mutants, from what the unmutated run showed.
    fn warm_suite(&self, _workspace: &Workspace, _baseline: &Finished) -> Option<Result<Box<dyn WarmSuite>, String>> {
        None
    }
}

pub struct Plan {
    pub system: Option<&'static dyn System>,
    pub configure: Option<String>,
    pub build: Option<String>,
    pub tracks_dependencies: bool,
    /// Empty if the system finds the tests.
    given: Vec<TestSpec>,
    compare: Compare,
}

const SYSTEMS: [&dyn System; 7] =
    [&c::CMake, &java::Maven, &rust::Cargo, &shell::Make::COMPILING, &python::Pytest, &shell::Make::ANY, &java::MuJava];

impl Plan {
    /// Looks only at which files there are.
    pub fn detect(root: &Path, files: &[ProjectFile], config: &Config) -> Result<Self> {
        let has_sources = |system: &&dyn System| {
            files.iter().any(|file| {
                file.role == Role::Source && system.languages().contains(&Language::all()[file.language].id.as_str())
            })
        };
        let system = match config.system.as_deref() {
            None => SYSTEMS
                .into_iter()
                .filter(has_sources)
                .find(|system| (config.build.is_none() || system.takes_other_builds()) && system.is_in(root, files)),
            Some("none") => None,
            Some(id) => {
                let ids = SYSTEMS.map(System::id).into_iter().chain(["none"]);
                let named = || SYSTEMS.into_iter().filter(|system| system.id().eq_ignore_ascii_case(id));
                Some(
                    named()
                        .find(has_sources)
                        .or_else(|| named().next())
                        .ok_or_else(|| Error::unknown("build system", id, ids).at(config.place("system")))?,
                )
            }
        };
        let (configure, build) = match (&config.build, system) {
            (None, Some(system)) if config.test.0.is_empty() => (system.configure(root), system.build(root)),
            (None, Some(system)) => (system.configure(root), system.build_for_others(root, &config.test.0)),
            (given, _) => (None, given.clone().filter(|command| !command.trim().is_empty())),
        };
        let tracks_dependencies = config.build.is_none() && system.is_some_and(System::tracks_dependencies);
        Ok(Self {
            system,
            configure,
            build,
            tracks_dependencies,
            given: config.test.0.clone(),
            compare: config.compare.unwrap_or_default(),
        })
    }

    /// Refuses a plan that has no way to test.
    pub fn check(&self, root: &Path) -> Result<()> {
        if let Some(blank) = self.given.iter().find(|test| test.command.trim().is_empty()) {
            return Err(Error::input(format!("the test `{}` has no command", blank.name()))
                .remedy("give a shell command that fails when the program is wrong"));
        }
        if self.given.is_empty() && self.system.and_then(|system| system.test_command(root)).is_none() {
            let found = self.system.map_or(
                "no CMake, Maven, Cargo, Make, pytest or MuJava-style project was found",
                |_| "the Makefile has no `check` or `test` target",
            );
            let error = Error::input(format!("no tests are known: {found}")).at(root.display());
            return Err(error.remedy("give the commands with --build and --test, or in mutagram.toml"));
        }
        if self.given.is_empty()
            && self.compare == Compare::Output
            && self.system.is_some_and(|system| !["cmake", "make"].contains(&system.id()))
        {
            let error = Error::input(
                "--compare output needs your own test commands: a test framework's output holds its timings",
            );
            return Err(error.remedy("give them with --test, or leave --compare out"));
        }
        Ok(())
    }

    /// Sets up the first copy for this plan's commands.
    pub fn prepare(&self, workspace: &mut Workspace, files: &[ProjectFile]) -> Result<()> {
        self.system.into_iter().try_for_each(|system| system.prepare(workspace, files))?;
        let commands = self.build.iter().chain(self.given.iter().map(|test| &test.command)).cloned();
        let mut recipes: Vec<String> =
            commands.chain(self.system.and_then(|system| system.test_command(&workspace.root))).collect();
        if recipes.iter().any(|command| command.contains("make")) {
            let files = ["GNUmakefile", "makefile", "Makefile", "CMakeLists.txt"]
                .map(|name| std::fs::read(workspace.root.join(name)));
            recipes.extend(files.iter().flatten().map(|bytes| String::from_utf8_lossy(bytes).into_owned()));
        }
        linters::disarm(workspace, &recipes.join("\n"))
    }

    /// The tests of a built copy.
    pub fn tests(&self, workspace: &Workspace) -> Result<Vec<TestCommand>> {
        if let Some(system) = self.system.filter(|_| self.given.is_empty()) {
            return system.tests(workspace);
        }
        let command = |spec: &TestSpec| {
            let can_adopt = self.compare == Compare::Status && spec.files.is_empty();
            let adopted = self
                .system
                .filter(|_| can_adopt)
                .and_then(|system| system.adopt(workspace, &workspace.shell(&spec.command)[2]));
            let base = adopted
                .unwrap_or_else(|| TestCommand { arguments: workspace.shell(&spec.command), ..TestCommand::default() });
            TestCommand {
                name: spec.name().into(),
                stdin: spec.stdin.clone(),
                files: spec.files.clone(),
                is_given: true,
                ..base
            }
        };
        Ok(self.given.iter().map(command).collect())
    }

    /// One line.
    pub fn describe(&self, root: &Path) -> String {
        let mut parts = vec![
            self.system.map_or("No build system detected".into(), |system| format!("Detected {}", system.title())),
        ];
        parts.extend(self.build.as_ref().map(|build| format!("build `{build}`")));
        match &self.given[..] {
            [] => parts
                .extend(self.system.and_then(|system| system.test_command(root)).map(|test| format!("test `{test}`"))),
            [only] => parts.push(format!("test `{}`", only.command)),
            several => parts.push(format!("{} test commands", several.len())),
        }
        parts.join("; ").replace('\n', " ")
    }
}
