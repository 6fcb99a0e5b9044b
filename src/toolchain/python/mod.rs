//! Python and pytest.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::{Case, Reporter, System, TestCommand, Toolchain};
use crate::error::Result;
use crate::process::{Command, Workspace};
use crate::project::{ProjectFile, Role};

pub struct Python;
pub struct Pytest;

const CONFIG_FILES: [&str; 6] = ["pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg"];
const BYTECODE: &str = "bytecode";

/// The project's own virtual environment, if it has one.
fn interpreter(root: &Path) -> String {
    let own = [".venv", "venv"]
        .map(|folder| format!("{folder}/bin/python"))
        .into_iter()
        .find(|path| root.join(path).exists());
    own.unwrap_or("python3".into())
}

fn program(workspace: &Workspace) -> String {
    let python = interpreter(&workspace.root);
    if python.contains('/') { workspace.root.join(python).display().to_string() } else { python }
}

impl Toolchain for Python {
    fn is_compiled(&self) -> bool {
        false
    }

    fn prepare(&self, workspace: &mut Workspace) -> Result<()> {
        // The copy goes before any installed version of the same package.
        let own = [workspace.root.join("src"), workspace.root.clone()]
            .into_iter()
            .filter(|folder| folder.is_dir() && !folder.join("__init__.py").exists());
        let mut path: Vec<String> = own.map(|folder| folder.display().to_string()).collect();
        path.extend(std::env::var("PYTHONPATH").ok().map(|given| workspace.shell(&given)[2].clone()));
        workspace.set("PYTHONPATH", path.join(":"));
        // Otherwise Python would write into the user's virtual environment.
        workspace.set("PYTHONPYCACHEPREFIX", workspace.home.join(BYTECODE).display());
        Ok(())
    }

    // Bytecode is checked by size and whole seconds, so a mutant of the same size would run stale code.
    fn forget(&self, workspace: &Workspace, path: &str) {
        let source = workspace.root.join(path);
        let Some((folder, stem)) = source.parent().zip(source.file_stem()) else { return };
        let prefix = format!("{}.", stem.to_string_lossy());
        for cache in
            [workspace.home.join(BYTECODE).join(folder.strip_prefix("/").unwrap_or(folder)), folder.join("__pycache__")]
        {
            let files = std::fs::read_dir(cache).into_iter().flatten().flatten();
            files
                .filter(|file| file.file_name().to_string_lossy().starts_with(&prefix))
                .for_each(|file| drop(std::fs::remove_file(file.path())));
        }
    }

    fn syntax_check(&self, workspace: &Workspace, original: &Workspace, path: &str) -> Option<Command> {
        let mut command = workspace.command(&[
            &program(workspace),
            "-S",
            "-W",
            "ignore",
            "-c",
            include_str!("syntax_check.py"),
            path,
        ]);
        command.arguments.push(original.root.join(path).display().to_string());
        Some(command)
    }
}

impl System for Pytest {
    fn id(&self) -> &'static str {
        "pytest"
    }

    fn title(&self) -> &'static str {
        "pytest"
    }

    fn languages(&self) -> &'static [&'static str] {
        &["python"]
    }

    fn is_in(&self, root: &Path, files: &[ProjectFile]) -> bool {
        files.iter().any(|file| file.role == Role::Test && file.path.ends_with(".py"))
            || CONFIG_FILES.iter().any(|name| root.join(name).exists())
    }

    fn build(&self, _: &Path) -> Option<String> {
        None
    }

    fn tests(&self, workspace: &Workspace) -> Result<Vec<TestCommand>> {
        let options = ["-m", "pytest", "-x", "-v", "-rpfE", "--tb=short", "--color=no"].map(str::to_string);
        let mut arguments: Vec<String> = [program(workspace)].into_iter().chain(options).collect();
        // A coverage threshold would kill mutants that no assertion does.
        let settings = CONFIG_FILES.iter().filter_map(|name| std::fs::read_to_string(workspace.root.join(name)).ok());
        static COVERAGE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)^\s*addopts\s*=(.|\n[ \t])*--cov").expect("a regex"));
        if settings.into_iter().any(|text| COVERAGE.is_match(&text)) {
            arguments.push("--no-cov".into());
        }
        Ok(vec![TestCommand { name: "pytest".into(), arguments, reporter: Some(&Pytest), ..TestCommand::default() }])
    }

    fn test_command(&self, root: &Path) -> Option<String> {
        Some(format!("{} -m pytest", interpreter(root)))
    }
}

impl Reporter for Pytest {
    fn cases(&self, _: &Workspace, log: &str) -> Vec<Case> {
        static RESULT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?m)^(?:PASSED (?<passed>.+)|(?:FAILED|ERROR) (?<failed>[^\[\n]+?(\[.*?\])?)( - .*)?)$")
                .expect("a regex")
        });
        let summary = log.rsplit_once(" short test summary info ").map_or("", |(_, summary)| summary);
        let case = |found: regex::Captures<'_>| {
            let name = found.name("passed").or(found.name("failed"))?;
            Some(Case { name: name.as_str().into(), passed: found.name("passed").is_some() })
        };
        RESULT.captures_iter(summary).filter_map(case).collect()
    }

    // With `-v`, a test's name is printed before it runs and its result after.
    fn unfinished(&self, log: &str) -> Option<String> {
        log.lines().rev().find(|line| line.contains("::") && line.ends_with(' ')).map(|line| line.trim_end().into())
    }
}
