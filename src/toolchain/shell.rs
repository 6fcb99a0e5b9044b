//! Make, whose tests are one shell command.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::{System, TestCommand};
use crate::error::Result;
use crate::process::Workspace;
use crate::project::ProjectFile;

pub struct Make(&'static [&'static str]);

impl Make {
    pub const COMPILING: Make = Make(&["c", "java", "rust"]);
    /// Python projects often keep chores in a Makefile, so pytest is tried before this.
    pub const ANY: Make = Make(&["python"]);
}

const TEST_TARGETS: [&str; 3] = ["check", "test", "tests"];

struct Rule {
    targets: Vec<String>,
    prerequisites: Vec<String>,
}

fn rules(root: &Path) -> Option<Vec<Rule>> {
    static RULE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^([^\s:=#][^:=#\n]*)::?([^=:\n][^;#\n]*)?($|;|#)").expect("a regex"));
    let text =
        ["GNUmakefile", "makefile", "Makefile"].into_iter().find_map(|name| std::fs::read(root.join(name)).ok())?;
    let words = |list: Option<regex::Match<'_>>| {
        list.map_or("", |list| list.as_str()).split_whitespace().map(str::to_string).collect()
    };
    let text = String::from_utf8_lossy(&text);
    Some(
        RULE.captures_iter(&text)
            .map(|rule| Rule { targets: words(rule.get(1)), prerequisites: words(rule.get(2)) })
            .collect(),
    )
}

fn test_target(rules: &[Rule]) -> Option<&'static str> {
    let lists = |list: &[String], name: &str| list.iter().any(|word| word == name);
    let defined = || TEST_TARGETS.into_iter().filter(|name| rules.iter().any(|rule| lists(&rule.targets, name)));
    // A `test` that is made from `test.c` is a program, and making it runs nothing.
    let is_phony =
        |name: &&str| rules.iter().any(|rule| lists(&rule.targets, ".PHONY") && lists(&rule.prerequisites, name));
    defined().find(is_phony).or_else(|| defined().next())
}

impl System for Make {
    fn id(&self) -> &'static str {
        "make"
    }

    fn title(&self) -> &'static str {
        "Make"
    }

    fn languages(&self) -> &'static [&'static str] {
        self.0
    }

    fn is_in(&self, root: &Path, _: &[ProjectFile]) -> bool {
        rules(root).is_some()
    }

    fn tracks_dependencies(&self) -> bool {
        false
    }

    fn build(&self, root: &Path) -> Option<String> {
        let rules = rules(root).unwrap_or_default();
        let default = rules
            .iter()
            .find(|rule| rule.targets.iter().any(|target| !target.starts_with('.') && !target.contains('%')));
        // If plain `make` ran the tests, a killed mutant would look like one that does not build.
        let runs_tests = default
            .zip(test_target(&rules))
            .is_some_and(|(rule, test)| rule.targets.iter().chain(&rule.prerequisites).any(|word| word == test));
        (!runs_tests).then(|| "make".into())
    }

    fn tests(&self, workspace: &Workspace) -> Result<Vec<TestCommand>> {
        let command = |name: String| TestCommand {
            arguments: name.split(' ').map(str::to_string).collect(),
            name,
            ..TestCommand::default()
        };
        Ok(self.test_command(&workspace.root).map(command).into_iter().collect())
    }

    fn test_command(&self, root: &Path) -> Option<String> {
        test_target(&rules(root)?).map(|target| format!("make {target}"))
    }
}
