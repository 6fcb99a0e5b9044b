//! CMake and CTest.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::error::{AtPath, Error, Result};
use crate::process::{Limits, Workspace};
use crate::project::ProjectFile;
use crate::toolchain::{System, TestCommand};

pub struct CMake;

/// Properties that do not change whether a test's command passes.
const PLAIN_PROPERTIES: [&str; 9] = [
    "WORKING_DIRECTORY",
    "ENVIRONMENT",
    "LABELS",
    "COST",
    "DEPENDS",
    "PROCESSORS",
    "RUN_SERIAL",
    "RESOURCE_LOCK",
    "DISABLED",
];

/// What `ctest --show-only=json-v1` prints.
#[derive(Deserialize)]
struct Listing {
    tests: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    name: String,
    #[serde(default)]
    command: Vec<String>,
    #[serde(default)]
    properties: Vec<Property>,
}

#[derive(Deserialize)]
struct Property {
    name: String,
    value: Value,
}

/// The user's own `build` folder is used with its options, unless it holds something else or another tree's build.
fn build_folder(root: &Path) -> &'static str {
    let cache = std::fs::read(root.join("build/CMakeCache.txt")).unwrap_or_default();
    let home = format!("CMAKE_HOME_DIRECTORY:INTERNAL={}", root.display());
    let is_own = String::from_utf8_lossy(&cache).lines().any(|line| line == home);
    if is_own || !root.join("build").exists() { "build" } else { "build-mutagram" }
}

/// The build folder that the last build wrote to: the user's command may have chosen any.
fn test_folder(root: &Path) -> Option<PathBuf> {
    let folders = walkdir::WalkDir::new(root).max_depth(3).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let latest = |folder: &PathBuf| {
        walkdir::WalkDir::new(folder)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .filter_map(|entry| entry.metadata().ok()?.modified().ok())
            .max()
    };
    let top = folders.filter(|folder| folder.join("CMakeCache.txt").exists()).max_by_key(latest)?;
    // `enable_testing()` may be called only in a subfolder.
    let lists =
        walkdir::WalkDir::new(&top).into_iter().flatten().filter(|entry| entry.file_name() == "CTestTestfile.cmake");
    lists.min_by_key(walkdir::DirEntry::depth)?.path().parent().map(Path::to_path_buf)
}

impl Property {
    fn is_plain(&self) -> bool {
        // A long time limit is a safety net, which mutagram's own replaces. A short one is an assertion.
        let is_safety_net = self.name == "TIMEOUT" && self.value.as_f64().is_some_and(|seconds| seconds >= 10.0);
        is_safety_net || PLAIN_PROPERTIES.contains(&self.name.as_str())
    }
}

impl Listed {
    fn property(&self, name: &str) -> Option<&Value> {
        self.properties.iter().find(|property| property.name == name).map(|property| &property.value)
    }

    /// The test's own command where that is all CTest would do, which saves starting CTest.
    fn command(&self, folder: &Path) -> TestCommand {
        let name = self.name.clone();
        if self.command.is_empty() || !self.properties.iter().all(Property::is_plain) {
            let only = format!("^{}$", regex::escape(&name));
            let arguments =
                ["ctest", "--output-on-failure", "--no-tests=error", "-R", &only].map(str::to_string).into();
            return TestCommand {
                name,
                arguments,
                folder: Some(folder.display().to_string()),
                ..TestCommand::default()
            };
        }
        let settings = self.property("ENVIRONMENT").and_then(Value::as_array).into_iter().flatten();
        let environment = settings
            .filter_map(|setting| setting.as_str()?.split_once('='))
            .map(|(name, value)| (name.into(), value.into()));
        let folder = self.property("WORKING_DIRECTORY").and_then(Value::as_str).map(str::to_string);
        TestCommand {
            name,
            arguments: self.command.clone(),
            folder,
            environment: environment.collect(),
            ..TestCommand::default()
        }
    }
}

impl System for CMake {
    fn id(&self) -> &'static str {
        "cmake"
    }

    fn title(&self) -> &'static str {
        "CMake with CTest"
    }

    fn languages(&self) -> &'static [&'static str] {
        &["c"]
    }

    fn is_in(&self, root: &Path, _: &[ProjectFile]) -> bool {
        root.join("CMakeLists.txt").exists()
    }

    fn configure(&self, root: &Path) -> Option<String> {
        Some(format!("cmake -S . -B {}", build_folder(root)))
    }

    fn build(&self, root: &Path) -> Option<String> {
        Some(format!("cmake --build {}", build_folder(root)))
    }

    fn tests(&self, workspace: &Workspace) -> Result<Vec<TestCommand>> {
        let Some(folder) = test_folder(&workspace.root) else { return Ok(Vec::new()) };
        let mut command = workspace.command(&["ctest", "--show-only=json-v1"]);
        (command.folder, command.keep) = (folder.clone(), 256 << 20);
        let finished = command.run(Limits::default())?;
        let listing: Listing = serde_json::from_slice(&finished.stdout).map_err(|_| {
            Error::project("CTest does not list the tests")
                .output(finished.log())
                .remedy("use CMake 3.17 or later, or give the tests with --test")
        })?;
        // CTest's own logs are not state that one test leaves for the next.
        let logs = folder.join("Testing");
        std::fs::create_dir_all(&logs).and_then(|()| std::fs::write(logs.join("CACHEDIR.TAG"), "")).at(&logs)?;
        let enabled = listing.tests.iter().filter(|test| test.property("DISABLED") != Some(&Value::Bool(true)));
        Ok(enabled.map(|test| test.command(&folder)).collect())
    }

    fn test_command(&self, root: &Path) -> Option<String> {
        Some(format!("ctest --test-dir {}", build_folder(root)))
    }
}
