//! `mutagram operators` and `mutagram operators test`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::flags::{Format, located};
use crate::error::{Error, Result};
use crate::mutant::check_examples;
use crate::operator::{Catalogue, Operator};
use crate::project::Config;
use crate::report::{json, printable, terminal};
use crate::text::count;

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

pub fn run(root: &Path, arguments: Arguments) -> Result<ExitCode> {
    let catalogue = || {
        let given = arguments.operator_dir.iter().map(|folder| located(root, folder));
        Catalogue::load(&Config::load(root)?.operator_dir.0.into_iter().chain(given).collect::<Vec<_>>())
    };
    match &arguments.command {
        None if arguments.format == Format::Json => super::print(json::catalogue(&catalogue()?)),
        None => super::print(terminal::catalogue(&catalogue()?)),
        Some(Command::Facts) => super::print(terminal::facts()),
        Some(Command::Test { files }) if files.is_empty() => test(&catalogue()?.operators),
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
