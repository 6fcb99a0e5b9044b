//! C.

mod cmake;
mod dialect;
mod includes;

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

pub use cmake::CMake;

use super::{Conditional, Diagnostic, Toolchain, switch};
use crate::process::Workspace;

use crate::syntax::Tree;
use crate::text::{self, Edit, Source, Span};

pub struct C;

/// `body` as the text of the file at `path`, compiled as a system header: those raise no warnings.
///
/// The pragma has no effect in a main file, so the file includes itself. That keeps `__FILE__` too.
fn as_system_header(path: &str, prelude: &str, body: &[u8], keeps_lines: bool) -> (Vec<u8>, usize) {
    let name = path.rsplit('/').next().unwrap_or(path);
    let guard = format!("MUTAGRAM_INSIDE_{}", &blake3::hash(path.as_bytes()).to_hex()[..8]);
    let line = if keeps_lines { "#line 1\n" } else { "" };
    let head = format!(
        "#ifndef {guard}\n#define {guard}\n#include \"{name}\"\n#undef {guard}\n#else\n\
         #pragma GCC system_header\n{prelude}{line}"
    );
    ([head.as_bytes(), body, b"\n\n#endif\n"].concat(), head.lines().count())
}

impl Toolchain for C {
    fn dependants<'f>(&self, workspace: &Workspace, files: &[&'f str], sources: &[&'f str]) -> Vec<Vec<&'f str>> {
        includes::dependants(&workspace.root, files, sources)
    }

    fn conditionals(&self, tree: &Tree) -> Vec<Conditional> {
        let (mut found, mut open) = (Vec::new(), Vec::<Conditional>::new());
        for directive in &tree.directives {
            let written = format!("#{} {}", directive.name, directive.rest).trim_end().to_string();
            let ended = if directive.continues() || directive.closes() { open.pop() } else { None };
            if directive.opens() || directive.continues() {
                let condition = ended
                    .as_ref()
                    .filter(|_| directive.name == "else")
                    .map(|before| format!("#else of {}", before.condition));
                open.push(Conditional {
                    span: Span::new(directive.span.end, directive.span.end),
                    condition: condition.unwrap_or(written),
                });
            }
            found.extend(
                ended.map(|branch| Conditional { span: Span::new(branch.span.start, directive.span.start), ..branch }),
            );
        }
        found
    }

    fn with_markers(&self, tree: &Tree, markers: &[(&Conditional, &Path)]) -> Vec<u8> {
        // A `#line` in a branch that is left out has no effect, so one follows every branching.
        let branchings =
            tree.directives.iter().filter(|directive| directive.opens() || directive.continues() || directive.closes());
        let edits: Vec<Edit> = branchings
            .map(|directive| {
                let at = directive.span.end;
                let marker = markers.iter().find(|(conditional, _)| conditional.span.start == at);
                let include = marker.map(|(_, path)| format!("\n#include \"{}\"", path.display())).unwrap_or_default();
                Edit::insert(at, format!("{include}\n#line {}", tree.source.line(at) + 1))
            })
            .collect();
        text::apply(&tree.source.bytes, &edits)
    }

    fn diagnostics(&self, log: &str) -> Vec<Diagnostic> {
        // An error inside a macro is reported at its definition, and at its use by a note.
        static ERROR: LazyLock<Regex> = LazyLock::new(|| {
            let kind = "(fatal )?error|warning|note: in expansion of macro";
            let pattern = format!(r"(?m)^(?<path>[^:\n]+):(?<line>\d+):\d+: (?<kind>{kind}):? (?<message>.*)");
            Regex::new(&pattern).expect("a regex")
        });
        let mut message = None;
        let mut read = |found: regex::Captures<'_>| {
            match &found["kind"] {
                "warning" => message = None,
                kind if kind.ends_with("error") => message = Some(found["message"].trim().to_string()),
                _ => {}
            }
            Some(Diagnostic {
                path: found["path"].into(),
                line: found["line"].parse().ok()?,
                message: message.clone()?,
            })
        };
        ERROR.captures_iter(log).filter_map(&mut read).collect()
    }

    fn build_error(&self, log: &str, path: &str) -> Option<String> {
        let is_header = path.to_lowercase().ends_with(".h");
        let compiler = self.diagnostics(log).into_iter().find(|diagnostic| is_header || diagnostic.is_in(path));
        let failed_to_link = log.contains("ld returned 1 exit status") || log.contains("linker command failed");
        compiler
            .map(|diagnostic| diagnostic.message)
            .or_else(|| failed_to_link.then(|| "the program does not link".into()))
    }

    fn without_warnings(&self, mutated: &Source, log: &str) -> Option<Vec<u8>> {
        // A build that hides its output may have stopped at a warning too.
        let may_be_warning = log.contains("[-W") || self.diagnostics(log).is_empty();
        may_be_warning.then(|| as_system_header(&mutated.path, "", &mutated.bytes[mutated.start()..], true).0)
    }

    fn dialect(&self) -> Option<&'static dyn switch::Dialect> {
        Some(&dialect::CDialect)
    }
}
