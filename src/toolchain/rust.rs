//! Rust and Cargo.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::{Case, Conditional, Reporter, System, TestCommand, Toolchain, literal, quoted};
use crate::error::Result;
use crate::process::{Workspace, find_program};
use crate::project::{ProjectFile, TestSpec};
use crate::syntax::{Node, Tree};

pub struct Rust;
pub struct Cargo;

/// The predicate of `#[cfg(…)]` or `#![cfg(…)]`, with its parentheses.
fn predicate(item: Node<'_>) -> Option<&str> {
    let attribute = item
        .child_of_kind("attribute")
        .filter(|attribute| attribute.inner().is_some_and(|name| name.text() == "cfg"))?;
    attribute.field("arguments").map(Node::text)
}

impl Toolchain for Rust {
    fn prepare(&self, workspace: &mut Workspace) -> Result<()> {
        // The user's setting could name one folder for all workers.
        let target = workspace.root.join("target");
        workspace.set("CARGO_TARGET_DIR", target.display());
        workspace.set("CARGO_BUILD_BUILD_DIR", target.display());
        // RUSTFLAGS would replace the flags in the project's Cargo config; a wrapper adds to them.
        if let Some(rustc) = std::env::var_os("RUSTC").map(Into::into).or_else(|| find_program("rustc")) {
            let rustc = quoted(&rustc.to_string_lossy());
            let script = format!(
                "#!/bin/sh\ncase \"$*\" in *--cap-lints*) exec {rustc} \"$@\";; esac\n\
                 exec {rustc} \"$@\" --cap-lints=warn\n"
            );
            let wrapper = workspace.shadow("rustc", &script)?;
            workspace.set("RUSTC", wrapper.display());
        }
        Ok(())
    }

    fn forget(&self, workspace: &Workspace, _: &str) {
        // Tests' own files in Cargo's folder, which restoring a workspace passes over.
        for entry in std::fs::read_dir(workspace.root.join("target/tmp")).into_iter().flatten().flatten() {
            let _ = std::fs::remove_dir_all(entry.path()).or_else(|_| std::fs::remove_file(entry.path()));
        }
    }

    fn conditionals(&self, tree: &Tree) -> Vec<Conditional> {
        let guarded = |item: Node<'_>| {
            let condition = format!("#[cfg{}]", predicate(item)?);
            let code = match item.kind() {
                "attribute_item"
                    if item.parent().is_some_and(|owner| owner.is(&["match_arm", "field_initializer"])) =>
                {
                    item.parent()
                }
                "attribute_item" => item.later_siblings().find(|next| next.kind() != "attribute_item"),
                _ => item.parent(),
            };
            Some(Conditional { span: code?.span(), condition })
        };
        tree.root()
            .subtree()
            .filter(|node| node.is(&["attribute_item", "inner_attribute_item"]))
            .filter_map(guarded)
            .collect()
    }

    // A predicate has one value throughout a crate, so the end of the file can stand for any place in it.
    fn with_markers(&self, tree: &Tree, markers: &[(&Conditional, &Path)]) -> Vec<u8> {
        let marker = |(conditional, path): &(&Conditional, &Path)| {
            format!(
                "\n{} const _: &[u8] = include_bytes!({});",
                conditional.condition,
                literal(&path.to_string_lossy())
            )
        };
        [&tree.source.bytes[..], markers.iter().map(marker).collect::<String>().as_bytes()].concat()
    }

    fn build_error(&self, log: &str, _: &str) -> Option<String> {
        static ERROR: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)^error(?:\[E\d+\])?: (.*)").expect("a regex"));
        let has_failed = log.contains("error: could not compile") || log.contains("error: aborting due to");
        // A compiler that was killed, or ran out of disk, has not judged the code.
        ERROR.captures(log).filter(|_| has_failed && !log.contains("(signal: ")).map(|found| found[1].to_string())
    }
}

impl System for Cargo {
    fn id(&self) -> &'static str {
        "cargo"
    }

    fn title(&self) -> &'static str {
        "Cargo"
    }

    fn languages(&self) -> &'static [&'static str] {
        &["rust"]
    }

    fn is_in(&self, root: &Path, _: &[ProjectFile]) -> bool {
        root.join("Cargo.toml").exists()
    }

    fn build(&self, _: &Path) -> Option<String> {
        Some("cargo test --workspace --no-run".into())
    }

    fn build_for_others(&self, root: &Path, tests: &[TestSpec]) -> Option<String> {
        let calls_cargo = tests.iter().all(|test| test.command.contains("cargo"));
        if calls_cargo { self.build(root) } else { Some("cargo build --workspace".into()) }
    }

    fn tests(&self, _: &Workspace) -> Result<Vec<TestCommand>> {
        let arguments = ["cargo", "test", "--workspace"].map(str::to_string).into();
        // One thread prints each test's name before it runs, and makes the first failure the same every time.
        let environment = vec![("RUST_TEST_THREADS".into(), "1".into())];
        Ok(vec![TestCommand {
            name: "cargo test".into(),
            arguments,
            environment,
            reporter: Some(&Cargo),
            ..TestCommand::default()
        }])
    }

    fn test_command(&self, _: &Path) -> Option<String> {
        Some("cargo test --workspace".into())
    }
}

impl Reporter for Cargo {
    fn cases(&self, _: &Workspace, log: &str) -> Vec<Case> {
        static RESULT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)^test (.+?)(?: - should panic)? \.\.\. (ok|FAILED)$").expect("a regex"));
        RESULT.captures_iter(log).map(|found| Case { name: found[1].into(), passed: &found[2] == "ok" }).collect()
    }

    fn unfinished(&self, log: &str) -> Option<String> {
        let name = log.lines().rev().find_map(|line| line.strip_prefix("test ")?.strip_suffix(" ... "))?;
        Some(name.trim_end_matches(" - should panic").into())
    }
}
