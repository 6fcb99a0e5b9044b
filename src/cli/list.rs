//! `mutagram list`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use super::flags::{self, Choice, State, Testing};
use crate::error::Result;
use crate::pipeline;
use crate::report::{self, Progress, delta, json, terminal};
use crate::results::Run;
use crate::text::count;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum ListFormat {
    #[default]
    Text,
    /// Each file once, with every mutant under the line that it changes
    Delta,
    /// Unified diffs, as `patch -p1` takes them
    Diff,
    Json,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The form of the list
    #[arg(long, value_enum, default_value_t)]
    format: ListFormat,
    /// Also write each mutated file to DIR/ID/PATH
    #[arg(long, value_name = "DIR")]
    emit: Option<PathBuf>,
    #[command(flatten)]
    state: State,
    #[command(flatten)]
    choice: Choice,
    // Taken so that any `run` becomes a `list` by changing one word.
    #[command(flatten)]
    testing: Testing,
}

pub fn run(root: PathBuf, arguments: Arguments) -> Result<ExitCode> {
    let request = flags::request(root, arguments.choice, arguments.testing, arguments.state)?;
    let progress = Progress::new(super::say);
    let run = pipeline::list(&request, &|event| progress.show(event))?;
    let folder = arguments.emit.map(|folder| request.root.join(folder));
    folder.iter().try_for_each(|folder| pipeline::emit(&run.mutants, folder))?;
    super::stream(|output| write(&run, arguments.format, output))?;
    match folder {
        Some(folder) => super::say(&format!("Wrote {} to {}", count(run.mutants.len(), "mutant"), folder.display())),
        None if arguments.format == ListFormat::Text => super::say(&count(run.mutants.len(), "mutant")),
        None => {}
    }
    Ok(ExitCode::SUCCESS)
}

/// Piece by piece, since a list may have millions of mutants.
fn write(run: &Run, format: ListFormat, output: &mut dyn Write) -> std::io::Result<()> {
    let mut mutants = run.mutants.iter();
    match format {
        ListFormat::Json => json::run(run, output),
        ListFormat::Text => mutants.try_for_each(|mutant| output.write_all(terminal::listed(mutant).as_bytes())),
        ListFormat::Diff => mutants.try_for_each(|mutant| {
            writeln!(output, "# {} {}", mutant.id, mutant.operators.join(","))?;
            output.write_all(&report::patch(mutant))
        }),
        ListFormat::Delta => {
            let mut files = run.mutants.chunk_by(|a, b| a.source.path == b.source.path);
            let write = |first: usize, file: &[_]| {
                write!(output, "{}{}", if first > 1 { "\n" } else { "" }, delta::listing(file, first))
                    .map(|()| first + file.len())
            };
            files.try_fold(1, write).map(drop)
        }
    }
}
