//! javac in a warm JVM, called as the build called it. It takes milliseconds where Maven takes seconds.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use crate::error::{AtPath, Result};
use crate::process::{Command, Limits, Reply, Server, Workspace};
use crate::toolchain::Diagnostic;
use crate::toolchain::switch::Screen;

const PATIENCE: Duration = Duration::from_secs(120);

/// One call of javac by the build. Its paths are those of the unmutated copy.
#[derive(Clone, Default)]
pub struct Compilation {
    /// Without those that name its output, and those that only choose warnings or plug-ins.
    pub options: Vec<String>,
    pub source_roots: Vec<PathBuf>,
    pub output: PathBuf,
    /// Where annotation processors write.
    pub generated: Option<PathBuf>,
}

impl Compilation {
    /// Those in Maven's debug log, in their order.
    pub fn logged(debug_log: &str) -> Vec<Self> {
        static CALL: LazyLock<Regex> = LazyLock::new(|| {
            let roots = r"\[DEBUG\] Source roots:\r?\n(?<roots>(\[DEBUG\]  .*\n)*)";
            Regex::new(&format!(r"{roots}(.*\n)*?\[DEBUG\] Command line options:\r?\n\[DEBUG\] -(?<options>.*)"))
                .expect("a regex")
        });
        let read = |found: regex::Captures<'_>| {
            let roots = found["roots"].lines().map(|line| line.trim_start_matches("[DEBUG]").trim().into());
            let mut compilation = Self { source_roots: roots.collect(), ..Self::default() };
            // Values are not quoted, and paths may have spaces.
            for option in found["options"].trim().split(" -") {
                let (name, value) = option.split_once(' ').map_or((option, None), |(name, value)| (name, Some(value)));
                match name {
                    "d" => compilation.output = value.unwrap_or_default().into(),
                    "s" => compilation.generated = value.map(PathBuf::from),
                    "h" | "sourcepath" | "verbose" | "deprecation" | "Werror" | "Xmaxerrs" => {}
                    _ if ["J", "A", "proc", "-processor", "Xplugin", "Xep", "Xlint", "Xdoclint"]
                        .iter()
                        .any(|start| name.starts_with(start)) => {}
                    _ => compilation.options.extend([format!("-{name}")].into_iter().chain(value.map(str::to_string))),
                }
            }
            compilation
        };
        CALL.captures_iter(debug_log).map(read).collect()
    }

    pub fn holds(&self, workspace: &Workspace, path: &str) -> bool {
        self.source_roots
            .iter()
            .any(|root| workspace.root.join(path).starts_with(workspace.adopt(&root.to_string_lossy())))
    }
}

pub struct Javac<'a> {
    pub compilations: &'a [Compilation],
    pub workspace: &'a Workspace,
    pub command: Command,
    pub server: Option<Server>,
}

impl Javac<'_> {
    /// Where the classes of the last call are.
    pub fn output(&self) -> PathBuf {
        self.workspace.home.join("javac/classes")
    }

    /// Compiles files of the project, one of them perhaps with another text. `None` if the compiler broke down.
    pub fn compile(
        &mut self,
        compilation: &Compilation,
        paths: &[&str],
        changed: Option<(&str, &[u8])>,
    ) -> Result<Option<Vec<Diagnostic>>> {
        let (workspace, output, stand_ins) = (self.workspace, self.output(), self.workspace.home.join("javac/sources"));
        let _ = fs::remove_dir_all(&output);
        fs::create_dir_all(&output).at(&output)?;
        let mut request: Vec<String> = compilation.options.iter().map(|option| workspace.adopt(option)).collect();
        request.extend(
            ["-sourcepath", "", "-proc:none", "-nowarn", "-Xmaxerrs", "10000", "-d", &output.to_string_lossy(), "--"]
                .map(str::to_string),
        );
        for path in paths {
            let text = changed.filter(|(other, _)| other == path).map(|(_, text)| text);
            let file = if text.is_some() { &stand_ins } else { &workspace.root }.join(path);
            if let Some(text) = text {
                fs::create_dir_all(file.parent().unwrap_or(&stand_ins))
                    .and_then(|()| fs::write(&file, text))
                    .at(&file)?;
            }
            request.push(file.display().to_string());
        }
        let mut server = self.server.take().map_or_else(|| Server::start(&self.command), Ok)?;
        server.limit(Limits { cpu: Some(PATIENCE), idle: Some(PATIENCE), ..Limits::default() });
        server.send(&request.iter().map(String::as_str).collect::<Vec<_>>());
        let mut errors = Vec::new();
        while let Reply::Line(fields) = server.receive()? {
            let [_, file, line, message] = &fields[..] else {
                self.server = Some(server);
                return Ok(Some(errors).filter(|errors| errors.is_empty() == (fields[1] == "true")));
            };
            let file = Path::new(file);
            let path = file
                .strip_prefix(&stand_ins)
                .or(file.strip_prefix(&workspace.root))
                .unwrap_or(file)
                .display()
                .to_string();
            errors.push(Diagnostic {
                path,
                line: line.parse().unwrap_or(0),
                message: message.lines().next().unwrap_or_default().into(),
            });
        }
        Ok(None)
    }
}

impl Screen for Javac<'_> {
    fn errors(&mut self, path: &str, bytes: &[u8]) -> Result<Option<Vec<Diagnostic>>> {
        let compilation = self.compilations.iter().find(|compilation| compilation.holds(self.workspace, path));
        compilation.map_or(Ok(None), |compilation| self.compile(compilation, &[path], Some((path, bytes))))
    }
}
