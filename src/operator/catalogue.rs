//! All known operators and sets, and a choice among them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::check::Origin;
use super::expression::{Call, Scope};
use super::{Operator, Rule};
use crate::error::{Error, Result};
use crate::syntax::{Language, Query};
use crate::text::TomlFile;

static OPERATORS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/operators");

pub struct Catalogue {
    /// By id.
    pub operators: Vec<Operator>,
    pub sets: BTreeMap<String, Set>,
    /// The ids of those that came from the user's folders.
    own: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    pub about: String,
    /// Operators and rules; `*` is every operator, and `own` every one from the user's folders.
    pub members: Vec<String>,
    /// For each language, facts about `site` that take a mutant out of the set.
    #[serde(default)]
    unless: BTreeMap<String, Vec<String>>,
}

pub struct Selection<'c> {
    pub(super) rules: Vec<Chosen<'c>>,
    /// By language and text, compiled at first use.
    queries: HashMap<(&'c str, &'c str), OnceLock<Query>>,
}

pub(super) struct Chosen<'c> {
    pub operator: &'c str,
    pub rule: &'c Rule,
    pub unless: Vec<Call>,
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Operator {
    pub fn read(path: &Path) -> Result<Self> {
        Self::check(&TomlFile::read(path)?, &stem(path), Origin::User)
    }

    /// The operator files at or below `path`.
    pub fn files(path: &Path) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name() {
            let entry =
                entry.map_err(|error| Error::input(error.to_string()).remedy("name a folder of operator files"))?;
            let is_toml = entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
            let is_other =
                entry.depth() > 0 && (!is_toml || ["sets", "mutagram"].contains(&stem(entry.path()).as_str()));
            if entry.file_type().is_file() && !is_other {
                files.push(entry.into_path());
            }
        }
        Ok(files)
    }
}

impl Catalogue {
    /// The built-in operators, and those in `folders`, which replace any with the same id.
    pub fn load(folders: &[PathBuf]) -> Result<Self> {
        let embedded = |file: &include_dir::File<'_>| TomlFile::new(&file.path().to_string_lossy(), file.contents());
        let files = OPERATORS.dirs().flat_map(Dir::files);
        let mut operators = files
            .map(|file| Operator::check(&embedded(file), &stem(file.path()), Origin::BuiltIn))
            .collect::<Result<Vec<_>>>()?;
        let mut own = Vec::new();
        for folder in folders {
            let mut in_folder: Vec<(String, PathBuf)> = Vec::new();
            for path in Operator::files(folder)? {
                let operator = Operator::read(&path)?;
                if let Some((id, first)) = in_folder.iter().find(|(id, _)| id.eq_ignore_ascii_case(&operator.id)) {
                    let error = Error::input(format!("{} has the id `{id}` too", first.display()));
                    return Err(error.at(path.display()).remedy("rename one of them"));
                }
                in_folder.push((operator.id.clone(), path));
                match operators.iter_mut().find(|other| other.id.eq_ignore_ascii_case(&operator.id)) {
                    Some(replaced) => *replaced = Operator { id: replaced.id.clone(), ..operator },
                    None => operators.push(operator),
                }
                own.extend(in_folder.last().map(|(id, _)| id.clone()));
            }
        }
        operators.sort_by(|a, b| a.id.cmp(&b.id));
        let sets = embedded(OPERATORS.get_file("sets.toml").expect("the built-in sets")).parse("")?;
        Ok(Self { operators, sets, own })
    }

    /// `names` are operators, rules and sets, in any letter case; each may be a comma-separated list.
    pub fn select(&self, names: &[String]) -> Result<Selection<'_>> {
        let mut rules = Vec::new();
        for name in names.iter().flat_map(|list| list.split(',')).map(str::trim).filter(|name| !name.is_empty()) {
            let Some(set) = self.sets.get(&name.to_lowercase()) else {
                let found: Vec<_> = self.rules_named(name).collect();
                if found.is_empty() {
                    return Err(self.unknown(name));
                }
                rules.extend(found.into_iter().map(|(operator, rule)| Chosen { operator, rule, unless: Vec::new() }));
                continue;
            };
            for (operator, rule) in set.members.iter().flat_map(|member| self.members(member)) {
                let scope = Scope::new(rule.language, ["site"].into_iter());
                let unless = set.unless.get(&rule.language.id).into_iter().flatten().map(|text| scope.call(text));
                rules.push(Chosen { operator, rule, unless: unless.collect::<Result<_>>()? });
            }
        }
        Ok(Selection::new(rules))
    }

    /// By its id, in any letter case. A set's name may go before that of a member, as in `mujava:IHD`.
    pub fn operator(&self, name: &str) -> Option<&Operator> {
        let with_id = |id: &str| self.operators.iter().find(|operator| operator.id.eq_ignore_ascii_case(id));
        with_id(name).or_else(|| {
            let (set, id) = name.split_once(':')?;
            with_id(self.sets.get(&set.to_lowercase())?.members.iter().find(|member| member.eq_ignore_ascii_case(id))?)
        })
    }

    /// The sets that hold some rule of the operator.
    pub fn sets_with(&self, operator: &Operator) -> Vec<&str> {
        let has_it =
            |set: &Set| set.members.iter().flat_map(|member| self.members(member)).any(|(id, _)| id == operator.id);
        self.sets.iter().filter(|(_, set)| has_it(set)).map(|(name, _)| name.as_str()).collect()
    }

    fn rules(&self) -> impl Iterator<Item = (&str, &Rule)> {
        self.operators.iter().flat_map(|operator| operator.rules.iter().map(|rule| (operator.id.as_str(), rule)))
    }

    fn rules_named(&self, name: &str) -> impl Iterator<Item = (&str, &Rule)> {
        let (wanted, wanted_rule) = name.split_once('.').map_or((name, None), |(id, rule)| (id, Some(rule)));
        let wanted = self.operator(wanted).map_or("", |operator| &operator.id);
        self.rules().filter(move |(id, rule)| {
            id.eq_ignore_ascii_case(wanted) && wanted_rule.is_none_or(|wanted| rule.id.eq_ignore_ascii_case(wanted))
        })
    }

    fn members(&self, member: &str) -> Vec<(&str, &Rule)> {
        match member {
            "*" => self.rules().collect(),
            "own" => self.own.iter().flat_map(|id| self.rules_named(id)).collect(),
            _ => self.rules_named(member).collect(),
        }
    }

    pub fn unknown(&self, name: &str) -> Error {
        let rules: Vec<String> =
            self.rules().map(|(id, rule)| format!("{id}.{}", rule.id)).filter(|_| name.contains('.')).collect();
        let others =
            self.operators.iter().map(|operator| &operator.id).chain(self.sets.keys()).filter(|_| rules.is_empty());
        Error::unknown("operator", name, others.chain(&rules).map(String::as_str))
    }
}

impl<'c> Selection<'c> {
    fn new(mut rules: Vec<Chosen<'c>>) -> Self {
        // Which rule's edits describe a mutant that several make must not depend on the order of the names.
        rules.sort_by_key(|chosen| (chosen.operator, &chosen.rule.id));
        let key = |chosen: &Chosen<'c>| (chosen.rule.language.id.as_str(), chosen.rule.query.as_str());
        Self { queries: rules.iter().map(|chosen| (key(chosen), OnceLock::new())).collect(), rules }
    }

    /// All rules of one operator, or those with the id `only`.
    pub fn of(operator: &'c Operator, only: Option<&str>) -> Self {
        let rules = operator.rules.iter().filter(|rule| only.is_none_or(|id| id == rule.id));
        Self::new(rules.map(|rule| Chosen { operator: &operator.id, rule, unless: Vec::new() }).collect())
    }

    /// Whether some rule for the language asks what other code needs of a member.
    pub fn needs_uses(&self, language: &Language) -> bool {
        let rules = self.rules.iter().map(|chosen| chosen.rule).filter(|rule| rule.language == language);
        rules.flat_map(|rule| rule.when.iter().chain(&rule.unless)).any(Call::needs_uses)
    }

    pub(super) fn query(&self, rule: &'c Rule) -> &Query {
        self.queries[&(rule.language.id.as_str(), rule.query.as_str())]
            .get_or_init(|| Query::new(rule.language, &rule.query).expect("a query that was checked"))
    }
}
