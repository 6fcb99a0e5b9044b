//! Java without a build file, tested in MuJava's style: public `test…` methods that return a string.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::javac::Compilation;
use super::surefire::Fork;
use super::warm::{self, Suite};
use crate::error::{AtPath, Error, Result};
use crate::process::{Finished, Workspace, find_program};
use crate::project::{ProjectFile, Role};
use crate::syntax::Language;
use crate::toolchain::switch::WarmSuite;
use crate::toolchain::{Case, Reporter, System, TestCommand};

pub struct MuJava;

/// In the copy's root. `MuJavaMain.java` knows it too.
const CLASSES: &str = ".mujava/classes";
const TESTS: &str = ".mujava/tests";
/// The `--test` that stands for every test class.
const ALL: &str = "all";
/// Starts each line of the runner's own.
const MARK: &str = "\u{1}mutagram ";

fn is_java(file: &ProjectFile) -> bool {
    Language::all()[file.language].id == "java"
}

fn text(root: &Path, file: &ProjectFile) -> Vec<u8> {
    // A file that cannot be read is reported when it is copied.
    fs::read(root.join(&file.path)).unwrap_or_default()
}

/// A class that is not named like a test is one only if its tests are all that it offers.
fn is_test_class(root: &Path, file: &ProjectFile) -> bool {
    static TEST: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\bpublic\s+(\w+\s+)*(java\.lang\.)?String\s+test\w*\s*\(\s*\)").expect("a regex")
    });
    static METHOD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\bpublic\s+[^;=(){}]*[\w>\]]\s+(?<name>[a-z]\w*)\s*\(").expect("a regex"));
    let text = if is_java(file) { text(root, file) } else { Vec::new() };
    let only_tests =
        || METHOD.captures_iter(&text).all(|found| found["name"].starts_with(b"test") || &found["name"] == b"main");
    TEST.is_match(&text) && (file.role == Role::Test || only_tests())
}

/// MuJava's own mutants, in its home folder.
fn is_old_mutant(root: &Path, file: &ProjectFile) -> bool {
    file.path.starts_with("result/") && root.join("testset").is_dir()
}

fn class_name(root: &Path, file: &ProjectFile) -> String {
    static PACKAGE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^\s*package\s+([\w.]+)\s*;").expect("a regex"));
    let package = PACKAGE.captures(&text(root, file)).map(|found| format!("{}.", String::from_utf8_lossy(&found[1])));
    package.unwrap_or_default() + &Path::new(&file.path).file_stem().unwrap_or_default().to_string_lossy()
}

/// The classes, then the jars in `lib`.
fn class_path(workspace: &Workspace) -> Vec<String> {
    let entries = fs::read_dir(workspace.root.join("lib")).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut jars: Vec<_> = entries
        .filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar")))
        .collect();
    jars.sort();
    [workspace.root.join(CLASSES)].into_iter().chain(jars).map(|path| path.display().to_string()).collect()
}

fn javac_options(workspace: &Workspace) -> Vec<String> {
    let encoding =
        workspace.environment.iter().find(|(name, _)| name == "MUTAGRAM_ENCODING").map_or("UTF-8", |(_, value)| value);
    vec!["-encoding".into(), encoding.into(), "-classpath".into(), class_path(workspace).join(":")]
}

fn test_classes(workspace: &Workspace) -> Vec<String> {
    fs::read_to_string(workspace.root.join(TESTS)).unwrap_or_default().lines().map(str::to_string).collect()
}

fn command(workspace: &Workspace, name: &str, chosen: Vec<String>) -> TestCommand {
    let class_path = format!("{}:{}", class_path(workspace).join(":"), warm::shim_folder(workspace));
    let java =
        ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-ea", "-cp", &class_path, "mutagram.MuJavaMain"];
    let arguments = java.into_iter().map(str::to_string).chain(chosen).collect();
    TestCommand { name: name.into(), arguments, reporter: Some(&MuJava), ..TestCommand::default() }
}

impl System for MuJava {
    fn id(&self) -> &'static str {
        "mujava"
    }

    fn title(&self) -> &'static str {
        "Java with MuJava-style tests"
    }

    fn languages(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn is_in(&self, root: &Path, files: &[ProjectFile]) -> bool {
        files.iter().any(|file| is_test_class(root, file))
    }

    fn takes_other_builds(&self) -> bool {
        false
    }

    fn role(&self, root: &Path, file: &ProjectFile) -> Role {
        match file.role {
            _ if is_old_mutant(root, file) => Role::Generated,
            Role::Source if is_test_class(root, file) => Role::Test,
            role => role,
        }
    }

    fn prepare(&self, workspace: &mut Workspace, files: &[ProjectFile]) -> Result<()> {
        let root = workspace.root.clone();
        let needs_junit = |file: &ProjectFile| {
            memchr::memmem::find(&text(&root, file), b"junit.").is_some() && !is_test_class(&root, file)
        };
        let is_built = |file: &&ProjectFile| {
            is_java(file)
                && file.role != Role::Aside
                && !is_old_mutant(&root, file)
                && !(file.role == Role::Test && needs_junit(file))
        };
        let built: Vec<&ProjectFile> = files.iter().filter(is_built).collect();
        if !built.iter().all(|file| str::from_utf8(&text(&root, file)).is_ok()) {
            workspace.set("MUTAGRAM_ENCODING", "ISO-8859-1");
        }
        let expected = workspace.scratch.path().join("expected");
        [&expected, &root.join(CLASSES)].into_iter().try_for_each(|folder| fs::create_dir_all(folder).at(folder))?;
        workspace.set("MUTAGRAM_EXPECTED", expected.display());

        let arguments = javac_options(workspace).into_iter().chain(["-d".into(), CLASSES.into()]);
        let arguments = arguments.chain(built.iter().map(|file| format!("./{}", file.path)));
        workspace.write(
            ".mujava/sources",
            arguments.map(|word| crate::toolchain::literal(&word) + "\n").collect::<String>().as_bytes(),
        )?;
        let tests = built.iter().filter(|file| file.role == Role::Test && !file.path.ends_with("-info.java"));
        let tests = tests.filter(|file| {
            is_test_class(&root, file) || memchr::memmem::find(&text(&root, file), b"extends").is_some()
        });
        workspace.write(TESTS, tests.map(|file| class_name(&root, file) + "\n").collect::<String>().as_bytes())?;

        let javac = find_program("javac").ok_or_else(|| {
            Error::project("there is no Java compiler").remedy("install a JDK, or put `javac` on the PATH")
        })?;
        warm::compile_shim(workspace, &javac, "", &["MuJava", "MuJavaMain"])?
            .map_err(|why| Error::project(why).remedy("install a JDK for Java 8 or later"))
    }

    fn build(&self, _: &Path) -> Option<String> {
        Some(format!("rm -rf {CLASSES}/* && javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC @.mujava/sources"))
    }

    fn tests(&self, workspace: &Workspace) -> Result<Vec<TestCommand>> {
        Ok(vec![command(workspace, "the test classes", test_classes(workspace))])
    }

    /// A test class by its simple or full name, one of its methods, or `all`.
    fn adopt(&self, workspace: &Workspace, given: &str) -> Option<TestCommand> {
        let (class, method) = given.trim().split_at(given.trim().find('#').unwrap_or(given.trim().len()));
        let is_chosen = |full: &String| class == ALL || full == class || full.ends_with(&format!(".{class}"));
        let chosen: Vec<String> =
            test_classes(workspace).into_iter().filter(is_chosen).map(|full| full + method).collect();
        (!chosen.is_empty()).then(|| command(workspace, given, chosen))
    }

    fn test_command(&self, _: &Path) -> Option<String> {
        Some(ALL.into())
    }
}

impl Reporter for MuJava {
    fn cases(&self, _: &Workspace, log: &str) -> Vec<Case> {
        let mut cases: Vec<Case> = Vec::new();
        for line in log.lines().filter_map(|line| Some(line.split_once(MARK)?.1)) {
            match (line.strip_prefix("started\t"), cases.last_mut()) {
                (Some(name), _) => cases.push(Case { name: name.into(), passed: false }),
                (None, Some(last)) => last.passed = line == "passed",
                (None, None) => {}
            }
        }
        cases
    }

    fn is_breakdown(&self, log: &str) -> bool {
        !log.contains(MARK)
    }

    fn extra_arguments(&self, is_baseline: bool) -> &'static [&'static str] {
        if is_baseline { &["--record"] } else { &[] }
    }

    fn excerpt(&self, log: &str) -> String {
        let readable = |line: &str| match line.split_once(MARK) {
            Some((_, own)) => own.strip_prefix("failed\t").map(|why| why.replace('\u{2}', "\n") + "\n"),
            None => Some(format!("{line}\n")),
        };
        log.lines().filter_map(readable).collect()
    }

    fn warm_suite(&self, workspace: &Workspace, baseline: &Finished) -> Option<Result<Box<dyn WarmSuite>, String>> {
        let mut tests: Vec<String> = Vec::new();
        self.cases(workspace, &baseline.log())
            .into_iter()
            .for_each(|case| tests.extend((!tests.contains(&case.name)).then_some(case.name)));
        let mut classes: Vec<String> = tests.iter().filter_map(|test| Some(test.split_once('#')?.0.into())).collect();
        classes.dedup();
        let fork = Fork {
            java: vec![find_program("java")?.display().to_string()],
            folder: workspace.root.display().to_string(),
            class_path: class_path(workspace),
            assertions: true,
            classes,
            tests,
            framework: "MuJava",
            ..Fork::default()
        };
        let compilation = Compilation {
            options: javac_options(workspace),
            source_roots: vec![workspace.root.clone()],
            output: workspace.root.join(CLASSES),
            generated: None,
        };
        Some(Ok(Box::new(Suite { forks: vec![fork], compilations: vec![compilation], usage: baseline.usage })))
    }
}
