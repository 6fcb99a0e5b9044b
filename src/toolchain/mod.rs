//! What is particular to a language's tools: detecting and running builds and tests, reading their
//! output, and encoding switches.

mod c;
mod java;
mod linters;
mod plan;
mod python;
mod rust;
mod shell;
pub mod switch;

use std::path::{Component, Path};

pub use plan::{Case, Plan, Reporter, System, TestCommand};

use crate::error::Result;
use crate::process::{Command, Workspace};

use crate::syntax::{Language, Tree};
use crate::text::{Source, Span};

/// A compiler's error.
#[derive(Debug, PartialEq)]
pub struct Diagnostic {
    /// As the compiler wrote it.
    pub path: String,
    pub line: usize,
    pub message: String,
}

/// Code that a build may leave out.
pub struct Conditional {
    pub span: Span,
    /// The condition, as the user wrote it.
    pub condition: String,
}

pub trait Toolchain: Sync {
    /// Whether a build reads every file that is part of the program.
    fn is_compiled(&self) -> bool {
        true
    }

    /// Sets up the first copy, so that builds stay inside it and warnings do not stop them.
    fn prepare(&self, _workspace: &mut Workspace) -> Result<()> {
        Ok(())
    }

    /// For each of `sources`, the other files to touch when it changes, in case the build misses a dependency.
    fn dependants<'f>(&self, _workspace: &Workspace, files: &[&'f str], sources: &[&'f str]) -> Vec<Vec<&'f str>> {
        vec![if self.is_compiled() { files.to_vec() } else { Vec::new() }; sources.len()]
    }

    /// Drops what was cached for a file that has been rewritten.
    fn forget(&self, _workspace: &Workspace, _path: &str) {}

    fn conditionals(&self, _tree: &Tree) -> Vec<Conditional> {
        Vec::new()
    }

    /// The file, changed only so that the compiler opens each marker if it builds that conditional's code.
    fn with_markers(&self, tree: &Tree, _markers: &[(&Conditional, &Path)]) -> Vec<u8> {
        tree.source.bytes.clone()
    }

    /// A command that fails if the mutated file is not a program, for a language without a build.
    fn syntax_check(&self, _workspace: &Workspace, _original: &Workspace, _path: &str) -> Option<Command> {
        None
    }

    fn diagnostics(&self, _log: &str) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// The error, if `log` shows a build that failed because of the file at `path`.
    fn build_error(&self, log: &str, path: &str) -> Option<String> {
        self.diagnostics(log).into_iter().find(|diagnostic| diagnostic.is_in(path)).map(|diagnostic| diagnostic.message)
    }

    /// The mutated file with warnings off, if `log` shows that one may have stopped the build.
    fn without_warnings(&self, _mutated: &Source, _log: &str) -> Option<Vec<u8>> {
        None
    }

    fn dialect(&self) -> Option<&'static dyn switch::Dialect> {
        None
    }
}

pub fn of(language: &Language) -> &'static dyn Toolchain {
    match language.toolchain.as_str() {
        "c" => &c::C,
        "java" => &java::Java,
        "python" => &python::Python,
        "rust" => &rust::Rust,
        other => unreachable!("a built-in language names the toolchain `{other}`"),
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}: error: {}", self.path, self.line, self.message)
    }
}

impl Diagnostic {
    /// Whether it may be in the project's file `path`. The compiler's working folder is not known.
    pub fn is_in(&self, path: &str) -> bool {
        let parts = Path::new(&self.path).components().rev().take_while(|part| *part != Component::ParentDir);
        let mut parts = parts.filter(|part| *part != Component::CurDir).peekable();
        parts.peek().is_some() && parts.zip(Path::new(path).components().rev()).all(|(written, known)| written == known)
    }

    /// From a pattern with the groups `path`, `line` and `message`.
    fn find(pattern: &regex::Regex, log: &str) -> Vec<Self> {
        let read = |found: regex::Captures<'_>| {
            Some(Self {
                path: found["path"].into(),
                line: found["line"].parse().ok()?,
                message: found["message"].trim().into(),
            })
        };
        pattern.captures_iter(log).filter_map(read).collect()
    }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// A string literal in C, Java and Rust alike.
fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}
