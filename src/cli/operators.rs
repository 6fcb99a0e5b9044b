//! `mutagram operators` and `mutagram operators test`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::flags::located;
use crate::error::{Error, Result};
use crate::mutant::check_examples;
use crate::operator::{Catalogue, Operator};
use crate::project::Config;
use crate::report::{catalogue, json, printable};
use crate::text::count;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    /// The manual's catalogue page
    Markdown,
    Json,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The form of the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A folder of your own operator files
    #[arg(long, value_name = "DIR", global = true)]
    operator_dir: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Check operator files and run their examples
    Test {
        /// Operator files, or folders of them [default: the whole catalogue]
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// List the facts that rules can ask for
    Facts,
}

/// With the operators in the config's folders and in those that flags name.
pub fn load(root: &Path, folders: &[PathBuf]) -> Result<Catalogue> {
    let given = folders.iter().map(|folder| located(root, folder));
    Catalogue::load(&Config::load(root)?.operator_dir.0.into_iter().chain(given).collect::<Vec<_>>())
}

pub fn run(root: &Path, arguments: Arguments) -> Result<ExitCode> {
    let all = || load(root, &arguments.operator_dir);
    match &arguments.command {
        None => super::print(match arguments.format {
            Format::Text => catalogue::overview(&all()?),
            Format::Markdown => catalogue::page(&all()?),
            Format::Json => json::catalogue(&all()?),
        }),
        Some(Command::Facts) => super::print(catalogue::facts()),
        Some(Command::Test { files }) if files.is_empty() => test(&all()?.operators),
        Some(Command::Test { files }) => {
            let files = files.iter().map(|path| Operator::files(&located(root, path))).collect::<Result<Vec<_>>>()?;
            test(&files.concat().iter().map(|path| Operator::read(path)).collect::<Result<Vec<_>>>()?)
        }
    }
}

fn test(operators: &[Operator]) -> Result<ExitCode> {
    let (mut text, mut failures) = (String::new(), Vec::new());
    for operator in operators {
        let checked = check_examples(operator)?;
        let failed: Vec<_> = checked.iter().filter(|example| !example.passed()).collect();
        text += &match checked.len() {
            0 => format!("{}: valid, but it has no examples\n", operator.id),
            all => format!("{}: {} of {} passed\n", operator.id, all - failed.len(), count(all, "example")),
        };
        for example in failed {
            text += &format!("{}: in {}\n", example.place, example.language.name);
            for (what, texts) in
                [("listed, but not made", &example.missing), ("made, but not listed", &example.unexpected)]
            {
                texts.iter().for_each(|mutant| {
                    text += &format!("  {what}: {}\n", printable(mutant).trim_end().replace('\n', "\n    "))
                });
            }
            failures.push(example.place.to_string());
        }
    }
    super::print(text)?;
    match failures.first() {
        None => Ok(ExitCode::SUCCESS),
        Some(first) => Err(Error::input(format!("{} failed", count(failures.len(), "example")))
            .at(first)
            .remedy("`after` must list every mutant of `before`, and no other")),
    }
}
