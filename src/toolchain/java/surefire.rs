//! What Surefire's reports and debug log say about the tests and the JVMs that ran them.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use walkdir::WalkDir;

use crate::toolchain::Case;

/// The report of one test class.
pub struct Report {
    folder: PathBuf,
    class: String,
    pub cases: Vec<Case>,
    skipped: Vec<String>,
}

/// How one module's tests were started.
#[derive(Clone, Debug, Default)]
pub struct Fork {
    /// The `java` program and its options.
    pub java: Vec<String>,
    pub folder: String,
    pub class_path: Vec<String>,
    pub properties: Vec<(String, String)>,
    pub environment: Vec<(String, String)>,
    pub assertions: bool,
    /// In the order in which they ran.
    pub classes: Vec<String>,
    /// `Class#method`, sorted.
    pub tests: Vec<String>,
    /// Tests that were disabled, or whose assumption failed.
    pub skipped: Vec<String>,
    /// The shim's class for this generation of JUnit.
    pub framework: &'static str,
}

/// The reports below `root`, oldest first.
pub fn reports(root: &Path) -> Vec<Report> {
    let is_report = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        name.starts_with("TEST-")
            && name.ends_with(".xml")
            && entry.path().components().any(|part| part.as_os_str() == "target")
    };
    let mut files: Vec<_> = WalkDir::new(root)
        .into_iter()
        .filter_entry(|entry| {
            entry.depth() == 0 || !["src", "test-classes"].iter().any(|name| entry.file_name() == *name)
        })
        .flatten()
        .filter(is_report)
        .collect();
    files.sort_by_key(|entry| entry.metadata().ok().and_then(|about| about.modified().ok()));
    files.iter().filter_map(|entry| read_report(entry.path())).collect()
}

fn read_report(path: &Path) -> Option<Report> {
    let text = String::from_utf8_lossy(&std::fs::read(path).ok()?).into_owned();
    let document = roxmltree::Document::parse(&text).ok()?;
    let all = |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
    let case = |node: roxmltree::Node<'_, '_>| {
        let has = |tag: &str| node.children().any(|child| child.has_tag_name(tag));
        // The invocations of a parameterised test are one test.
        let method = node.attribute("name")?.split(['(', '[', '{']).next()?;
        let class = node.attribute("classname")?;
        let name = if method.is_empty() || method == class { class.to_string() } else { format!("{class}#{method}") };
        Some((Case { name, passed: !has("failure") && !has("error") }, has("skipped")))
    };
    let (skipped, ran): (Vec<_>, Vec<_>) = all("testcase").filter_map(case).partition(|(_, is_skipped)| *is_skipped);
    Some(Report {
        folder: path.parent()?.into(),
        class: path.file_stem()?.to_str()?.strip_prefix("TEST-")?.into(),
        cases: ran.into_iter().map(|(case, _)| case).collect(),
        skipped: skipped.into_iter().map(|(case, _)| case.name).collect(),
    })
}

pub fn classes_run(log: &str) -> impl Iterator<Item = &str> {
    static RUNNING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^(?:\[INFO\] )?Running ([\w.$]+)\r?$").expect("a regex"));
    RUNNING.captures_iter(log).filter_map(|found| Some(found.get(1)?.as_str()))
}

/// One for each module that ran tests, or the reason why its JVM cannot be started in the same way.
pub fn forks(root: &Path, debug_log: &str) -> Result<Vec<Fork>, String> {
    static GOAL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^\[INFO\] --- ").expect("a regex"));
    let reports = reports(root);
    let sections = GOAL
        .split(debug_log)
        .filter(|section| section.split(':').next().is_some_and(|plugin| plugin.contains("surefire")));
    sections.filter(|section| classes_run(section).next().is_some()).map(|section| fork(section, &reports)).collect()
}

fn fork(section: &str, reports: &[Report]) -> Result<Fork, String> {
    static SETTING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)Setting (system property|environment variable) \[(.*?)\]=\[(.*)\]$").expect("a regex")
    });
    let after = |start: &str| section.lines().find_map(|line| Some(line.split_once(start)?.1.trim()));
    let parameter = |name: &str| after(&format!(") {name} = "));
    let settings = |kind: &str| {
        SETTING
            .captures_iter(section)
            .filter(|found| &found[1] == kind)
            .map(|found| (found[2].to_string(), found[3].to_string()))
            .collect()
    };

    if section.matches("Forking command line").count() != 1 {
        return Err("Surefire does not run a module's tests in one JVM of their own".into());
    }
    let folder = parameter("reportsDirectory").map(Path::new);
    let reports: Vec<&Report> = reports.iter().filter(|report| Some(report.folder.as_path()) == folder).collect();
    let mut class_path = logged_class_path(section, "test").ok_or("Surefire did not show the tests' class path")?;
    let provider = logged_class_path(section, "provider").unwrap_or_default();
    // Surefire supplies JUnit 5's launcher, and its engines if the project does not.
    class_path.extend(provider.iter().filter(|entry| !entry.contains("/surefire/")).cloned());

    let line = after("Forking command line: ").and_then(|line| line.split_once(" && ")).map_or("", |(_, java)| java);
    let words = shlex::split(line).ok_or("Surefire's command line cannot be read")?;
    if words.iter().any(|word| word.starts_with('@')) {
        return Err("the tests run on the module path".into());
    }
    let mut tests: Vec<String> =
        reports.iter().flat_map(|report| &report.cases).map(|case| case.name.clone()).collect();
    tests.sort();
    tests.dedup();
    let providers =
        [("surefire-junit-platform", "Junit5"), ("surefire-junit4", "Junit4"), ("surefire-junit3", "Junit3")];

    let (_, framework) = providers
        .into_iter()
        .find(|(jar, _)| provider.iter().any(|entry| entry.contains(jar)))
        .ok_or("the tests are not JUnit's")?;
    let mut classes: Vec<String> = Vec::new();
    for class in classes_run(section).chain(reports.iter().map(|report| report.class.as_str())) {
        // The platform runs nested classes with the class that holds them.
        let class = class.split('$').next().filter(|_| framework == "Junit5").unwrap_or(class);
        if !classes.iter().any(|known| known == class) {
            classes.push(class.into());
        }
    }
    Ok(Fork {
        java: words.into_iter().take_while(|word| word != "-jar" && !word.ends_with("ForkedBooter")).collect(),
        folder: parameter("workingDirectory")
            .or(parameter("basedir"))
            .ok_or("Surefire did not show its working folder")?
            .into(),
        class_path,
        properties: settings("system property"),
        environment: settings("environment variable"),
        assertions: parameter("enableAssertions") != Some("false"),
        classes,
        framework,
        skipped: reports.iter().flat_map(|report| report.skipped.clone()).collect(),
        tests,
    })
}

/// Surefire 2.12 logs one entry a line, and later versions log them two spaces apart.
fn logged_class_path(section: &str, name: &str) -> Option<Vec<String>> {
    let pattern =
        Regex::new(&format!(r"\] {name}( classpath)? [cC]lasspath:(?<entries>.*(\n\[DEBUG\]   /.*)*)")).ok()?;
    let entries = pattern.captures(section)?["entries"].replace("\n[DEBUG]", "");
    Some(entries.split("  ").map(str::trim).filter(|entry| !entry.is_empty()).map(str::to_string).collect())
}
