//! Flags that several commands share, and how they lie over the config file.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::NonEmptyStringValueParser;
use clap::{Args, ValueEnum};

use crate::error::Result;
use crate::pipeline::Request;
use crate::project::{Compare, Config, Glob, Strategy, TestSpec};
use crate::text::OneOrMany;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum MutantFormat {
    #[default]
    Text,
    /// Unified diffs, as `patch -p1` takes them
    Diff,
    Json,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Choosing mutants")]
pub struct Choice {
    /// Mutate only these files and folders
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Do not mutate files that match
    #[arg(long, value_name = "GLOB", value_parser = |text: &str| Glob::try_from(text.to_string()))]
    pub exclude: Vec<Glob>,
    /// Operators (ROR), rules (ROR.swap) and sets (all), comma-separated [default: default]
    #[arg(long, value_name = "LIST")]
    pub operators: Vec<String>,
    /// A folder of your own operator files
    #[arg(long, value_name = "DIR")]
    pub operator_dir: Vec<PathBuf>,
    /// Only the mutants with these ids or unique prefixes
    #[arg(long, value_name = "ID,…", value_delimiter = ',', value_parser = NonEmptyStringValueParser::new())]
    pub only: Vec<String>,
    /// A reproducible sample of this many mutants
    #[arg(long, value_name = "N")]
    pub sample: Option<usize>,
    /// Which sample to draw [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Building and testing")]
pub struct Testing {
    /// Use this in place of what is detected: cmake, maven, cargo, make, pytest, mujava or none
    #[arg(long, value_name = "NAME")]
    system: Option<String>,
    /// The shell command that builds the project, run in a copy of it
    #[arg(long, value_name = "CMD")]
    build: Option<String>,
    /// A shell command that is one test; may be repeated
    #[arg(long, value_name = "CMD")]
    test: Vec<String>,
    /// What kills a mutant [default: status]
    #[arg(long)]
    compare: Option<Compare>,
    /// How mutants are run [default: auto]
    #[arg(long)]
    strategy: Option<Strategy>,
    /// Workers [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The time limit for one test [default: from the unmutated run]
    #[arg(long, value_name = "SECS", value_parser = |text: &str| Config::limit(text.parse().unwrap_or(f64::NAN)))]
    timeout: Option<Duration>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Options")]
pub struct State {
    /// Where results are stored [default: .mutagram in the project's root]
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
}

/// A folder that a flag names is relative to the root, as with `git -C`. One that exists only relative
/// to the working folder is taken too, since that is what a shell completes.
pub fn located(root: &Path, path: &Path) -> PathBuf {
    let is_only_here = !root.join(path).exists() && path.exists();
    if is_only_here { std::path::absolute(path).unwrap_or(path.into()) } else { root.join(path) }
}

impl State {
    pub fn folder(self, root: &Path) -> Result<PathBuf> {
        Ok(request(root.into(), Choice::default(), Testing::default(), self)?.config.state_folder(root))
    }
}

pub fn request(root: PathBuf, choice: Choice, testing: Testing, state: State) -> Result<Request> {
    let only = choice.only.clone();
    let given = given(&root, choice, testing, state);
    let flags = repeatable(&given);
    Ok(Request { config: given.or(Config::load(&root)?), root, only, flags })
}

/// The settings that the flags alone give.
pub fn given(root: &Path, choice: Choice, testing: Testing, state: State) -> Config {
    Config {
        paths: OneOrMany(choice.paths),
        exclude: OneOrMany(choice.exclude),
        operators: OneOrMany(choice.operators),
        operator_dir: OneOrMany(choice.operator_dir.iter().map(|folder| located(root, folder)).collect()),
        system: testing.system,
        build: testing.build,
        test: OneOrMany(testing.test.into_iter().map(TestSpec::from_command).collect()),
        compare: testing.compare,
        strategy: testing.strategy,
        jobs: testing.jobs,
        timeout: testing.timeout,
        sample: choice.sample,
        seed: choice.seed,
        places: BTreeMap::new(),
        state: state.state.map(|folder| root.join(folder)),
    }
}

/// The flags that decide a verdict, and those needed to make a mutant again.
fn repeatable(given: &Config) -> Vec<String> {
    let path = |path: &PathBuf| path.display().to_string();
    let lists = [
        ("--operator-dir", given.operator_dir.0.iter().map(path).collect()),
        ("--system", Vec::from_iter(given.system.clone())),
        ("--build", Vec::from_iter(given.build.clone())),
        ("--test", given.test.0.iter().map(|test| test.command.clone()).collect()),
        (
            "--compare",
            Vec::from_iter(given.compare.and_then(|compare| Some(compare.to_possible_value()?.get_name().to_string()))),
        ),
        ("--timeout", Vec::from_iter(given.timeout.map(|limit| limit.as_secs_f64().to_string()))),
        ("--state", given.state.iter().map(path).collect()),
    ];
    lists
        .into_iter()
        .flat_map(|(flag, values)| values.into_iter().flat_map(move |value| [flag.to_string(), value]))
        .collect()
}
