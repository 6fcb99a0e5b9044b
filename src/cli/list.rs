//! `mutagram list`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::flags::{self, Choice, MutantFormat, State, Testing};
use crate::error::Result;
use crate::mutant::Mutant;
use crate::pipeline;
use crate::report::{self, Progress, json, terminal};
use crate::text::count;

#[derive(clap::Args)]
pub struct Arguments {
    /// The form of the list
    #[arg(long, value_enum, default_value_t)]
    format: MutantFormat,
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
    match arguments.format {
        MutantFormat::Json => super::print(json::run(&run)),
        MutantFormat::Text => {
            super::print(terminal::list(&run)).inspect(|_| super::say(&count(run.mutants.len(), "mutant")))
        }
        MutantFormat::Diff => {
            let titled = |mutant: &Mutant| {
                [format!("# {} {}\n", mutant.id, mutant.operators.join(",")).into_bytes(), report::patch(mutant)]
            };
            super::print(run.mutants.iter().flat_map(titled).flatten().collect::<Vec<u8>>())
        }
    }
}
