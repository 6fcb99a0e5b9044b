//! `mutagram report`.

use std::path::Path;
use std::process::ExitCode;

use super::flags::{Format, State};
use crate::error::{Error, Result};
use crate::report::{json, terminal};
use crate::results::{Run, Store};

#[derive(clap::Args)]
pub struct Arguments {
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    state: State,
}

pub fn run(root: &Path, arguments: Arguments) -> Result<ExitCode> {
    let folder = arguments.state.folder(root)?;
    let nothing = || {
        Error::input("no results are stored here")
            .at(folder.display())
            .remedy("run `mutagram run` first, or name its folder with --state")
    };
    let store = Store::open(&folder)?.ok_or_else(nothing)?;
    print(&store.load(*store.runs()?.first().ok_or_else(nothing)?)?, arguments.format)
}

pub fn print(run: &Run, format: Format) -> Result<ExitCode> {
    match format {
        Format::Text => super::print(terminal::run(run)),
        Format::Json => super::stream(|output| json::run(run, output)),
    }
}
