//! `mutagram.toml`. Flags fill the same structure, and win.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};
use toml::Spanned;

use crate::error::Result;
use crate::text::{OneOrMany, TomlFile};

pub const CONFIG_FILE: &str = "mutagram.toml";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    pub paths: OneOrMany<PathBuf>,
    pub exclude: OneOrMany<Glob>,
    pub operators: OneOrMany<String>,
    pub operator_dir: OneOrMany<PathBuf>,
    pub system: Option<String>,
    pub build: Option<String>,
    pub test: OneOrMany<TestSpec>,
    pub compare: Option<Compare>,
    pub strategy: Option<Strategy>,
    pub jobs: Option<NonZeroUsize>,
    #[serde(deserialize_with = "seconds")]
    pub timeout: Option<Duration>,
    pub sample: Option<usize>,
    pub seed: Option<u64>,
    pub state: Option<PathBuf>,
    /// Where in the file each key that is in force has its value.
    #[serde(skip)]
    pub places: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// A test kills by failing
    #[default]
    Status,
    /// A test kills by an exit status or standard output unlike the original's
    Output,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// The fastest path that gives the verdicts of `rebuild`
    #[default]
    Auto,
    /// Apply one mutant, build, run the tests
    Rebuild,
}

/// One test: a shell command, or a table that has one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct TestSpec {
    pub command: String,
    pub name: Option<String>,
    pub stdin: Option<String>,
    /// Files that the test writes, which must come out as they do for the original.
    #[serde(default)]
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Glob(globset::GlobMatcher);

impl Config {
    /// The project's config; empty if it has none.
    pub fn load(root: &Path) -> Result<Self> {
        let path = root.join(CONFIG_FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let remedy = "correct it; `mutagram init --print` shows every key";
        let file = TomlFile::read(&path)?;
        let mut config: Self = file.parse(remedy)?;
        let values: BTreeMap<String, Spanned<toml::Value>> = file.parse(remedy)?;
        config.places = values.into_iter().map(|(key, value)| (key, file.place(value.span().start))).collect();
        for folder in config.operator_dir.0.iter_mut().chain(&mut config.state) {
            *folder = root.join(&*folder);
        }
        Ok(config)
    }

    /// These settings, with `fallback`'s wherever they are silent.
    pub fn or(self, mut fallback: Self) -> Self {
        fn list<T>(first: OneOrMany<T>, second: OneOrMany<T>) -> OneOrMany<T> {
            if first.0.is_empty() { second } else { first }
        }
        for (key, is_given) in [("operators", !self.operators.0.is_empty()), ("system", self.system.is_some())] {
            fallback.places.retain(|other, _| !is_given || other != key);
        }
        Self {
            places: fallback.places,
            paths: list(self.paths, fallback.paths),
            exclude: list(self.exclude, fallback.exclude),
            operators: list(self.operators, fallback.operators),
            operator_dir: OneOrMany([fallback.operator_dir.0, self.operator_dir.0].concat()),
            system: self.system.or(fallback.system),
            build: self.build.or(fallback.build),
            test: list(self.test, fallback.test),
            compare: self.compare.or(fallback.compare),
            strategy: self.strategy.or(fallback.strategy),
            jobs: self.jobs.or(fallback.jobs),
            timeout: self.timeout.or(fallback.timeout),
            sample: self.sample.or(fallback.sample),
            seed: self.seed.or(fallback.seed),
            state: self.state.or(fallback.state),
        }
    }

    /// Where a setting came from: its place in the file, or its flag.
    pub fn place(&self, key: &str) -> String {
        self.places.get(key).cloned().unwrap_or_else(|| format!("--{key}"))
    }

    pub fn state_folder(&self, root: &Path) -> PathBuf {
        self.state.clone().unwrap_or_else(|| root.join(".mutagram"))
    }

    pub fn excludes(&self, path: &str) -> bool {
        Path::new(path).ancestors().any(|part| self.exclude.0.iter().any(|glob| glob.0.is_match(part)))
    }

    /// A time limit. The upper bound keeps sums of limits from overflowing.
    pub fn limit(seconds: f64) -> Result<Duration, String> {
        let is_valid = seconds > 0.0 && seconds <= 1e6;
        is_valid
            .then(|| Duration::from_secs_f64(seconds))
            .ok_or("a time limit is above 0 and at most 1000000 seconds".into())
    }
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    Config::limit(f64::deserialize(deserializer)?).map(Some).map_err(serde::de::Error::custom)
}

impl TryFrom<String> for Glob {
    type Error = globset::Error;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        Ok(Self(globset::Glob::new(pattern.trim_start_matches("./").trim_end_matches('/'))?.compile_matcher()))
    }
}

impl std::fmt::Display for Glob {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.glob().fmt(f)
    }
}

impl TestSpec {
    pub fn from_command(command: impl Into<String>) -> Self {
        Self { command: command.into(), ..Self::default() }
    }

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.command)
    }
}

impl<'de> Deserialize<'de> for TestSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct CommandOrTable;
        impl<'de> serde::de::Visitor<'de> for CommandOrTable {
            type Value = TestSpec;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a command, or a table with `command`")
            }

            fn visit_str<E>(self, command: &str) -> Result<TestSpec, E> {
                Ok(TestSpec::from_command(command))
            }

            fn visit_map<A: serde::de::MapAccess<'de>>(self, table: A) -> Result<TestSpec, A::Error> {
                TestSpec::deserialize(serde::de::value::MapAccessDeserializer::new(table))
            }
        }
        deserializer.deserialize_any(CommandOrTable)
    }
}
