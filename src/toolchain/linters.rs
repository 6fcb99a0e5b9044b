//! Format and lint steps in a build must not decide a verdict.

use regex::Regex;

use super::quoted;
use crate::error::Result;
use crate::process::{Workspace, find_program};

const LINTERS: [&str; 16] = [
    "astyle",
    "black",
    "cargo-clippy",
    "cargo-fmt",
    "checkstyle",
    "clang-format",
    "clang-tidy",
    "cppcheck",
    "cpplint",
    "flake8",
    "google-java-format",
    "isort",
    "mypy",
    "pylint",
    "ruff",
    "rustfmt",
];

/// Makes every linter that `recipes` name succeed. It still runs, since a build may use what it writes.
pub fn disarm(workspace: &mut Workspace, recipes: &str) -> Result<()> {
    for linter in LINTERS {
        let is_named = Regex::new(&format!(r"\b{}\b", linter.replace("cargo-", "cargo[- ]")))
            .is_ok_and(|name| name.is_match(recipes));
        if let Some(program) = is_named.then(|| find_program(linter)).flatten() {
            // Its complaints would be read as a compiler's.
            workspace.shadow(
                linter,
                &format!("#!/bin/sh\n{} \"$@\" 2>/dev/null\nexit 0\n", quoted(&program.to_string_lossy())),
            )?;
        }
    }
    Ok(())
}
