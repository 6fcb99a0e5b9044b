//! `mutagram explain`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::flags::Format;
use crate::error::{Error, Result};
use crate::report::{catalogue, json};

#[derive(clap::Args)]
pub struct Arguments {
    /// An operator's id, in any letter case
    operator: String,
    /// The form of the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A folder of your own operator files
    #[arg(long, value_name = "DIR")]
    operator_dir: Vec<PathBuf>,
}

pub fn run(root: &Path, arguments: Arguments) -> Result<ExitCode> {
    let (all, name) = (super::operators::load(root, &arguments.operator_dir)?, arguments.operator.trim());
    if all.sets.contains_key(&name.to_lowercase()) {
        return Err(
            Error::input(format!("`{name}` is a set")).remedy("name one operator; `mutagram operators` lists them")
        );
    }
    // A rule is taught with its operator.
    all.select(&[name.into()])?;
    let operator = all.operator(name.split('.').next().unwrap_or(name)).ok_or_else(|| all.unknown(name))?;
    match arguments.format {
        Format::Text => super::print(catalogue::explanation(&all, operator)),
        Format::Json => super::print(json::explanation(&all, operator)),
    }
}
