//! Maven, whose one command builds and tests.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use walkdir::WalkDir;

use super::javac::Compilation;
use super::{surefire, warm};
use crate::error::{AtPath, Result};
use crate::process::{Finished, Workspace, find_program};
use crate::project::{ProjectFile, TestSpec};
use crate::text;
use crate::toolchain::switch::WarmSuite;
use crate::toolchain::{Case, Reporter, System, TestCommand};

pub struct Maven;

/// Plugins that check style, licences, APIs or coverage. They would refuse mutants that compile.
const CHECKS: [&str; 16] = [
    "animal.sniffer.skip",
    "checkstyle.skip",
    "cpd.skip",
    "enforcer.skip",
    "fmt.skip",
    "forbiddenapis.skip",
    "formatter.skip",
    "impsort.skip",
    "jacoco.skip",
    "license.skip",
    "modernizer.skip",
    "pmd.skip",
    "rat.skip",
    "spotbugs.skip",
    "spotless.check.skip",
    "spring-javaformat.skip",
];

fn program(root: &Path) -> &'static str {
    if find_program("mvn").is_none() && root.join("mvnw").exists() { "./mvnw" } else { "mvn" }
}

pub(super) fn prepare(workspace: &mut Workspace) -> Result<()> {
    // As system properties, these reach the user's own Maven commands too. The JVM option suits short runs.
    let skips: String = CHECKS.iter().map(|check| format!(" -D{check}=true")).collect();
    workspace.set(
        "MAVEN_OPTS",
        format!("-XX:TieredStopAtLevel=1{skips} {}", std::env::var("MAVEN_OPTS").unwrap_or_default()),
    );
    // No property overrides these in a POM, so the copy's POMs lose them.
    for entry in WalkDir::new(&workspace.root)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_name() == "pom.xml" && entry.file_type().is_file())
    {
        let pom = std::fs::read(entry.path()).at(entry.path())?;
        let changes = [("-Werror", "-nowarn"), ("failOnWarning>true", "failOnWarning>false")];
        let relaxed =
            changes.iter().fold(pom.clone(), |pom, (from, to)| text::replace(&pom, from.as_bytes(), to.as_bytes()));
        if relaxed != pom {
            workspace.write(
                &entry.path().strip_prefix(&workspace.root).unwrap_or(entry.path()).to_string_lossy(),
                &relaxed,
            )?;
        }
    }
    Ok(())
}

fn test_command(name: &str, mut arguments: Vec<String>) -> TestCommand {
    arguments.retain(|argument| !["-q", "--quiet"].contains(&argument.as_str()));
    arguments.push("--batch-mode".into());
    TestCommand { name: name.into(), arguments, reporter: Some(&Maven), ..TestCommand::default() }
}

impl System for Maven {
    fn id(&self) -> &'static str {
        "maven"
    }

    fn title(&self) -> &'static str {
        "Maven with JUnit"
    }

    fn languages(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn is_in(&self, root: &Path, _: &[ProjectFile]) -> bool {
        root.join("pom.xml").exists()
    }

    fn build(&self, _: &Path) -> Option<String> {
        None
    }

    fn build_for_others(&self, root: &Path, tests: &[TestSpec]) -> Option<String> {
        (!tests.iter().any(|test| test.command.contains("mvn")))
            .then(|| format!("{} --batch-mode test-compile", program(root)))
    }

    fn compile(&self, test: &TestCommand) -> Option<Vec<String>> {
        // Not `test-compile`: that stops before plugins which process the test classes.
        test.reporter
            .map(|_| test.arguments.iter().cloned().chain(["--offline".into(), "-DskipTests".into()]).collect())
    }

    fn tests(&self, workspace: &Workspace) -> Result<Vec<TestCommand>> {
        Ok(vec![test_command("mvn test", vec![program(&workspace.root).into(), "test".into()])])
    }

    fn adopt(&self, _: &Workspace, command: &str) -> Option<TestCommand> {
        let words = shlex::split(command).filter(|_| !command.contains(|sign| "|&;<>$`*?~()\n".contains(sign)))?;
        let is_maven = words.first().is_some_and(|program| ["mvn", "./mvnw"].contains(&program.as_str()));
        // A later phase or another plugin could fail for reasons that only Maven knows.
        let is_plain = words
            .iter()
            .skip(1)
            .all(|word| word.starts_with('-') || ["clean", "compile", "test-compile", "test"].contains(&word.as_str()));
        (is_maven && is_plain && words.iter().any(|word| word == "test")).then(|| test_command(command, words))
    }

    fn test_command(&self, root: &Path) -> Option<String> {
        Some(format!("{} test", program(root)))
    }
}

impl Reporter for Maven {
    fn cases(&self, workspace: &Workspace, _: &str) -> Vec<Case> {
        surefire::reports(&workspace.root).into_iter().flat_map(|report| report.cases).collect()
    }

    fn unfinished(&self, log: &str) -> Option<String> {
        surefire::classes_run(log).last().map(str::to_string)
    }

    fn is_breakdown(&self, log: &str) -> bool {
        !log.contains("T E S T S")
    }

    fn extra_arguments(&self, is_baseline: bool) -> &'static [&'static str] {
        // The debug log shows how Surefire starts the tests' JVM. After one run, nothing is left to download.
        if is_baseline { &["--debug"] } else { &["--offline", "-Dsurefire.skipAfterFailureCount=1"] }
    }

    fn repair(&self, command: &mut TestCommand, log: &str) -> Option<String> {
        static TOO_OLD: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"Source option (\S+) is no longer supported\. Use (\d+) or later").expect("a regex")
        });
        let found = TOO_OLD
            .captures(log)
            .filter(|_| !command.arguments.iter().any(|argument| argument.starts_with("-Dmaven.compiler.source")))?;
        let level = found[2].parse::<u32>().ok()?.max(8);
        command.arguments.extend(["source", "target"].map(|key| format!("-Dmaven.compiler.{key}={level}")));
        Some(format!(
            "this JDK cannot compile for Java {}, which the POM asks for; compiling for Java {level}",
            &found[1]
        ))
    }

    fn excerpt(&self, log: &str) -> String {
        static NOISE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(
                r"^\[ERROR\]\s*($|at |To see the full|Re-run Maven|For more information|\[Help|-> \[Help|Please refer)",
            )
            .expect("a regex")
        });
        let errors: Vec<&str> = log
            .lines()
            .filter(|line| line.starts_with("[ERROR]") && !NOISE.is_match(line) || line.contains("<<< "))
            .collect();
        if errors.is_empty() { log.lines().filter(|line| !line.starts_with("[DEBUG]")).collect() } else { errors }
            .join("\n")
    }

    fn warm_suite(&self, workspace: &Workspace, baseline: &Finished) -> Option<Result<Box<dyn WarmSuite>, String>> {
        let log = baseline.log();
        let suite = |forks| warm::Suite { forks, compilations: Compilation::logged(&log), usage: baseline.usage };
        Some(surefire::forks(&workspace.root, &log).map(|forks| Box::new(suite(forks)) as Box<dyn WarmSuite>))
    }
}
