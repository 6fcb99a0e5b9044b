//! `mutagram show`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::flags::{self, Choice, MutantFormat, State, Testing};
use crate::error::Result;
use crate::mutant;
use crate::pipeline::{self, Request};
use crate::project::Config;
use crate::report::{self, json, terminal};
use crate::results::{Evidence, Run, Store};

#[derive(clap::Args)]
pub struct Arguments {
    /// The mutant's id, or a unique prefix of it
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    id: String,
    /// The form of the answer
    #[arg(long, value_enum, default_value_t)]
    format: MutantFormat,
    /// A folder of your own operator files, for a mutant that has not been run
    #[arg(long, value_name = "DIR")]
    operator_dir: Vec<PathBuf>,
    #[command(flatten)]
    state: State,
}

pub fn run(root: PathBuf, arguments: Arguments) -> Result<ExitCode> {
    let choice = Choice {
        only: vec![arguments.id.clone()],
        operators: vec!["all".into()],
        operator_dir: arguments.operator_dir,
        ..Choice::default()
    };
    let request = flags::request(root, choice, Testing::default(), arguments.state)?;
    let (run, number, evidence) = find(&request, &arguments.id)?;
    let (mutant, verdict) = (&run.mutants[number], &run.verdicts[number]);

    let is_here = std::env::current_dir().is_ok_and(|folder| folder == request.root);
    let root = ["-C", request.root.to_str().unwrap_or(".")].into_iter().filter(|_| !is_here);
    let choice =
        [&mutant.source.path, "--operators", &mutant.operators[0], "--only", &mutant.id, "--strategy", "rebuild"];
    let words = ["mutagram", "run"].into_iter().chain(root).chain(choice).chain(run.flags.iter().map(String::as_str));
    let reproduce = shlex::Quoter::new().allow_nul(true).join(words).unwrap_or_default();
    match arguments.format {
        MutantFormat::Text => super::print(terminal::mutant(mutant, verdict, &evidence, &reproduce)),
        MutantFormat::Json => super::print(json::mutant(mutant, verdict, &evidence, &reproduce)),
        MutantFormat::Diff => super::print(report::patch(mutant)),
    }
}

/// The latest stored run that has the mutant, or else a list of it alone.
fn find(request: &Request, id: &str) -> Result<(Run, usize, Evidence)> {
    if let Some(store) = Store::open(&request.config.state_folder(&request.root))? {
        for stored in store.runs()? {
            let run = store.load(stored)?;
            if let Some(number) = mutant::find(&run.mutants, id)? {
                return Ok((run, number, store.evidence(stored, number)?));
            }
        }
    }
    let whole = Request {
        config: Config { sample: None, ..request.config.clone() },
        root: request.root.clone(),
        only: vec![id.into()],
        flags: Vec::new(),
    };
    Ok((Run { flags: request.flags.clone(), ..pipeline::list(&whole, &|_| {})? }, 0, Evidence::default()))
}
