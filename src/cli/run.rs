//! `mutagram run`.

use std::path::PathBuf;
use std::process::ExitCode;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::flags::{self, Choice, Format, State, Testing};
use crate::error::{Cause, Error, Result};
use crate::pipeline;
use crate::process::Cancel;
use crate::report::Progress;
use crate::results::Status;

#[derive(clap::Args)]
pub struct Arguments {
    /// The form of the report on standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    state: State,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    testing: Testing,
}

pub fn run(root: PathBuf, arguments: Arguments) -> Result<ExitCode> {
    let request = flags::request(root, arguments.choice, arguments.testing, arguments.state)?;
    let cancel = Cancel::default();
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, cancel.0.clone())
            .map_err(|error| Error::environment(format!("cannot handle signals: {error}")))?;
    }
    let progress = Progress::new(super::say);
    let result = pipeline::run(&request, cancel, &|event| progress.show(event));
    drop(progress);
    let run = result.map_err(|error| match error.cause {
        Cause::Interrupted => error.remedy("`mutagram report` shows the verdicts that were stored"),
        _ => error,
    })?;
    if arguments.format == Format::Text {
        super::say("");
    }
    super::report::print(&run, arguments.format)?;
    let has_errors = run.verdicts.iter().any(|verdict| verdict.status == Status::Error);
    Ok(ExitCode::from(if has_errors { 4 } else { 0 }))
}
