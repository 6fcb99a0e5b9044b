//! A suite that long-lived processes can compile and run.

use std::path::PathBuf;
use std::time::Duration;

use super::{Control, Failure, ProbedTest, Runner};
use crate::error::Result;
use crate::process::Workspace;
use crate::toolchain::Diagnostic;

pub trait WarmSuite: Send + Sync {
    /// Builds the helpers into `workspace`, which must hold the unmutated build. The inner error says why it cannot.
    fn prepare(&self, workspace: &Workspace) -> Result<Result<(), String>>;

    /// A compiler that sees the classes built in `workspace`.
    fn screen<'a>(&'a self, workspace: &'a Workspace) -> Box<dyn Screen + 'a>;

    fn runner(&self, timeout: Option<Duration>) -> Box<dyn Runner + Send + '_>;

    /// Whether it can compile this file at all.
    fn compiles(&self, workspace: &Workspace, path: &str) -> bool;

    /// What the unmutated build made in `workspace`.
    fn products(&self, workspace: &Workspace) -> Result<Box<dyn Products + '_>>;

    /// In the build's order.
    fn test_classes(&self) -> Vec<TestClass>;

    fn class_runner(&self, timeout: Option<Duration>) -> Box<dyn ClassRunner + '_>;
}

/// Compiles one file, far faster than a build.
pub trait Screen {
    /// `None` if the compiler broke down.
    fn errors(&mut self, path: &str, bytes: &[u8]) -> Result<Option<Vec<Diagnostic>>>;
}

/// A file that the build made.
pub struct Product {
    /// Relative to the root.
    pub path: PathBuf,
    /// Tests that load it may share state through it.
    pub has_state: bool,
}

pub trait Products: Sync {
    fn list(&self) -> Vec<Product>;

    /// For a copy of the workspace that they were built in.
    fn recompiler<'a>(&'a self, workspace: &'a Workspace) -> Box<dyn Recompiler + 'a>;
}

pub trait Recompiler {
    /// Makes the workspace's products those of a build in which the file has this text.
    fn apply(&mut self, path: &str, bytes: &[u8]) -> Result<Recompiled>;

    fn undo(&mut self) -> Result<()>;
}

pub enum Recompiled {
    /// The products that differ from the unmutated build's.
    Changed(Vec<PathBuf>),
    Stillborn(Diagnostic),
    /// Only the project's own build can say.
    Unsure,
}

/// Tests that the build runs together.
pub struct TestClass {
    pub group: usize,
    pub name: String,
}

/// Runs tests on products that change between trials.
pub trait ClassRunner: Runner {
    /// Makes the next trial read every product again.
    fn forget(&mut self);

    /// Runs whole classes in this order on the products as they are now, until a test fails. Also says whether they
    /// left the process's own settings changed.
    fn run_classes(
        &mut self,
        workspace: &Workspace,
        control: &Control,
        tests: &[ProbedTest],
        classes: &[&TestClass],
    ) -> Result<(Option<Failure>, bool)>;
}
