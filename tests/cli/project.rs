//! A throw-away project, and what mutagram says about it.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use walkdir::WalkDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_mutagram");
pub const STRATEGIES: [&str; 2] = ["auto", "rebuild"];

pub struct Project {
    folder: tempfile::TempDir,
    pub root: PathBuf,
    environment: Vec<(String, String)>,
}

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Deserialize)]
pub struct Report {
    pub tests: Vec<String>,
    pub mutants: Vec<Mutant>,
    pub summary: serde_json::Value,
    #[serde(skip)]
    pub stderr: String,
}

#[derive(Debug, Deserialize)]
pub struct Mutant {
    pub id: String,
    pub operators: Vec<String>,
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub edits: Vec<Edit>,
    pub status: String,
    pub reason: Option<String>,
    pub via: Option<String>,
    pub killed_by: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct Edit {
    pub start: usize,
    pub end: usize,
    pub text: String,
    pub bytes: Option<String>,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The most mutants that a slow test rebuilds. MUTAGRAM_TEST_SAMPLE sets it, for runs too slow for every commit.
pub fn sample_size(usual: usize) -> usize {
    std::env::var("MUTAGRAM_TEST_SAMPLE").map_or(usual, |size| size.parse().unwrap())
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().join("project");
        fs::create_dir(&root).unwrap();
        fs::create_dir(folder.path().join("tmp")).unwrap();
        let project = Self { folder, root, environment: Vec::new() };
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    /// A copy of a folder of this repository.
    pub fn copy_of(path: &str) -> Self {
        let (project, from) = (Self::new(&[]), repository(path));
        let entries = WalkDir::new(&from)
            .into_iter()
            .filter_entry(|entry| entry.file_name() != ".mutagram" && entry.file_name() != "target");
        for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
            project.write(entry.path().strip_prefix(&from).unwrap().to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
        project
    }

    pub fn with(mut self, variable: &str, value: impl ToString) -> Self {
        self.environment.push((variable.into(), value.to_string()));
        self
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let file = self.root.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, &bytes).unwrap();
        if bytes.as_ref().starts_with(b"#!/") {
            fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();
        }
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.root.join(path)).unwrap()
    }

    /// A path beside the project.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Every file but the results.
    pub fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries =
            WalkDir::new(&self.root).into_iter().filter_entry(|entry| entry.file_name() != ".mutagram").flatten();
        entries
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| (entry.path().into(), fs::read(entry.path()).unwrap()))
            .collect()
    }

    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("TMPDIR", self.beside("tmp")).envs(self.environment.clone());
        command
    }

    /// Runs a shell command in the project, as its owner would.
    pub fn shell(&self, script: &str) -> String {
        let output = self.program("sh").args(["-c", script]).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into()
    }

    /// Every call also checks that the project's files are untouched and that no copy is left.
    pub fn call(&self, arguments: &[&str]) -> Output {
        let before = self.contents();
        let output = self.program(BINARY).args(arguments).output().unwrap();
        assert!(arguments[0] == "init" || before == self.contents(), "{arguments:?} changed the project");
        let left = fs::read_dir(self.beside("tmp"))
            .unwrap()
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with("mutagram"));
        assert_eq!(left.count(), 0, "a workspace is left");
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        Output { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn json(&self, command: &str, arguments: &[&str]) -> Report {
        let output = self.call(&[&[command, "--format", "json"], arguments].concat());
        assert_eq!(output.status, 0, "{}", output.stderr);
        Report { stderr: output.stderr, ..serde_json::from_str(&output.stdout).unwrap() }
    }

    pub fn list(&self, arguments: &[&str]) -> Report {
        self.json("list", arguments)
    }

    pub fn run(&self, arguments: &[&str]) -> Report {
        self.json("run", arguments)
    }

    /// Runs both strategies, checks that they agree, and gives `auto`'s report.
    pub fn run_both(&self, arguments: &[&str]) -> Report {
        let [auto, rebuild] = STRATEGIES.map(|strategy| self.run(&[arguments, &["--strategy", strategy]].concat()));
        assert_eq!(auto.tests, rebuild.tests);
        assert_eq!(auto.mutants.len(), rebuild.mutants.len());
        let differing: Vec<_> = auto
            .mutants
            .iter()
            .zip(&rebuild.mutants)
            .filter(|(a, b)| a.id != b.id || a.outcome() != b.outcome())
            .collect();
        assert!(differing.is_empty(), "auto and rebuild differ: {differing:?}\n{}", auto.stderr);
        auto
    }

    /// Checks that the call fails with one message that has all the `parts`, and a remedy.
    pub fn fails(&self, arguments: &[&str], status: i32, parts: &[&str]) {
        let output = self.call(arguments);
        assert_eq!(output.status, status, "{}", output.stderr);
        assert_eq!(output.stderr.lines().filter(|line| line.starts_with("error:")).count(), 1, "{}", output.stderr);
        for part in parts.iter().chain(&["\nhelp: "]) {
            assert!(output.stderr.contains(part), "`{part}` is not in:\n{}", output.stderr);
        }
        assert!(!output.stdout.contains("core"), "{}", output.stdout);
    }
}

impl Mutant {
    /// The status, as far as two strategies must agree on it.
    pub fn outcome(&self) -> &str {
        match self.status.as_str() {
            "timeout" => "killed",
            "unreached" => "live",
            other => other,
        }
    }

    pub fn applied_to(&self, original: &[u8]) -> Vec<u8> {
        use base64::prelude::{BASE64_STANDARD, Engine};
        let mut bytes = original.to_vec();
        for edit in self.edits.iter().rev() {
            let text = edit
                .bytes
                .as_ref()
                .map_or(edit.text.clone().into_bytes(), |encoded| BASE64_STANDARD.decode(encoded).unwrap());
            bytes.splice(edit.start..edit.end, text);
        }
        bytes
    }
}

impl Report {
    pub fn outcomes(&self) -> Vec<&str> {
        self.mutants.iter().map(Mutant::outcome).collect()
    }

    /// The first edit's text of each mutant with this outcome.
    pub fn texts(&self, outcome: &str) -> Vec<&str> {
        self.mutants
            .iter()
            .filter(|mutant| mutant.outcome() == outcome)
            .map(|mutant| mutant.edits[0].text.as_str())
            .collect()
    }

    pub fn files(&self) -> Vec<&str> {
        let mut files: Vec<&str> = self.mutants.iter().map(|mutant| mutant.file.as_str()).collect();
        files.dedup();
        files
    }

    pub fn ids(&self) -> Vec<&str> {
        self.mutants.iter().map(|mutant| mutant.id.as_str()).collect()
    }

    pub fn switched(&self) -> usize {
        self.mutants.iter().filter(|mutant| mutant.via.as_deref() == Some("switch")).count()
    }

    pub fn assert_no_warning(&self) {
        assert!(!self.stderr.contains("warning:"), "{}", self.stderr);
    }
}
