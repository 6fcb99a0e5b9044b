//! Turns an operator file into an [`Operator`], or says what is wrong with it and where.

use std::sync::LazyLock;

use regex::Regex;
use toml::Spanned;

use super::expression::{Call, Scope};
use super::file::{OperatorFile, RuleTable};
use super::template::Template;
use super::{Operator, Rule};
use crate::error::{Error, Result};
use crate::syntax::{Language, Query};
use crate::text::TomlFile;

const FORMAT: &str = "correct it; the manual's page \"Writing an operator\" lists the keys";

/// Compiling a query takes milliseconds, so built-in ones wait until they are used. Tests compile them all.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    BuiltIn,
    User,
}

struct Checker<'a> {
    file: &'a TomlFile,
    origin: Origin,
}

impl Operator {
    pub(super) fn check(file: &TomlFile, stem: &str, origin: Origin) -> Result<Self> {
        let written: OperatorFile = file.parse(FORMAT)?;
        let checker = Checker { file, origin };
        let id = written.id.unwrap_or_else(|| Spanned::new(0..0, stem.to_string()));
        checker.at(&id, valid_id(id.get_ref()))?;
        let mut rules = Vec::new();
        for (index, table) in written.rule.iter().enumerate() {
            let id = match &table.get_ref().id {
                Some(id) => checker.at(id, valid_id(id.get_ref())).map(|()| id.get_ref().clone())?,
                None => (index + 1).to_string(),
            };
            for language in checker.languages(table)? {
                for query in checker.queries(table, language)? {
                    rules.push(checker.rule(&id, table, language, query)?);
                }
            }
        }
        let mut examples = Vec::new();
        for example in written.example {
            for language in &example.get_ref().languages {
                checker.at(&example, Language::named(language))?;
            }
            if let Some(id) = example.get_ref().rule.as_ref().filter(|id| !rules.iter().any(|rule| rule.id == **id)) {
                return checker
                    .at(&example, Err(Error::unknown("rule", id, rules.iter().map(|rule| rule.id.as_str()))));
            }
            examples.push((file.place(example.span().start), example.into_inner()));
        }
        Ok(Self {
            id: id.into_inner(),
            name: written.name,
            about: written.about.trim().into(),
            lesson: written.explain,
            rules,
            examples,
        })
    }
}

fn valid_id(id: &str) -> Result<()> {
    if !id.is_empty() && id.chars().all(|sign| sign.is_alphanumeric() || "_-:".contains(sign)) {
        return Ok(());
    }
    Err(Error::input(format!("`{id}` cannot be an id")).remedy("set `id` to letters, digits, `_` and `-`"))
}

impl Checker<'_> {
    fn at<T, U>(&self, place: &Spanned<U>, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(self.file.place(place.span().start)))
    }

    /// Those that the rule names, or else all that have one of its shapes.
    fn languages(&self, table: &Spanned<RuleTable>) -> Result<Vec<&'static Language>> {
        let written = table.get_ref();
        let Some(shapes) = written.shape.as_ref().filter(|_| written.languages.is_empty()) else {
            if written.languages.is_empty() {
                let error = Error::input("a rule without a `shape` needs `languages`");
                return self.at(table, Err(error.remedy("add, for instance, languages = [\"c\"]")));
            }
            return written.languages.iter().map(|id| self.at(id, Language::named(id.get_ref()))).collect();
        };
        let known = || Language::all().iter().flat_map(|language| language.shapes.keys().map(String::as_str));
        if let Some(shape) = shapes.get_ref().0.iter().find(|shape| !known().any(|name| name == *shape)) {
            return self.at(shapes, Err(Error::unknown("shape", shape, known())));
        }
        let has_all = |language: &&Language| shapes.get_ref().0.iter().all(|shape| language.shapes.contains_key(shape));
        Ok(Language::all().iter().filter(has_all).collect())
    }

    fn queries(&self, table: &Spanned<RuleTable>, language: &'static Language) -> Result<Vec<String>> {
        match (&table.get_ref().shape, &table.get_ref().query) {
            (Some(shapes), None) => {
                let known = || language.shapes.keys().map(String::as_str);
                let find = |shape: &String| {
                    let query = language.shapes.get(shape).cloned();
                    query.ok_or_else(|| Error::unknown(&format!("{} shape", language.name), shape, known()))
                };
                self.at(shapes, shapes.get_ref().0.iter().map(find).collect())
            }
            (None, Some(query)) => {
                if self.origin == Origin::User {
                    self.at(query, Query::new(language, query.get_ref()))?;
                }
                if !captures(query.get_ref()).any(|name| name == "site") {
                    let error = Error::input("the query has no `@site`");
                    return self
                        .at(query, Err(error.remedy("capture the node that a mutant is reported at as `@site`")));
                }
                Ok(vec![query.get_ref().clone()])
            }
            _ => {
                self.at(table, Err(Error::input("a rule has either a `shape` or a `query`").remedy("give exactly one")))
            }
        }
    }

    fn rule(&self, id: &str, table: &Spanned<RuleTable>, language: &'static Language, query: String) -> Result<Rule> {
        let written = table.get_ref();
        if written.swap.len() > 1 || written.swap.is_empty() && written.replace.is_empty() {
            let error = Error::input("a rule changes code by one `swap`, by `replace`, or by both");
            return self.at(table, Err(error.remedy("add `replace.site = \"…\"`, or split the rule")));
        }
        let mut scope = Scope::new(language, captures(&query));
        let mut swap = None;
        for (capture, members) in &written.swap {
            self.at(capture, scope.require_node(capture.get_ref()))?;
            swap = Some((capture.get_ref().clone(), members.table()));
            scope.bind_text("new");
        }
        let mut bind = |list: &[Spanned<String>]| -> Result<Vec<_>> {
            list.iter().map(|text| self.at(text, scope.binding(text.get_ref()))).collect()
        };
        let (each, all) = (bind(&written.each)?, bind(&written.all)?);
        let conditions = |list: &[Spanned<String>]| -> Result<Vec<Call>> {
            list.iter().map(|text| self.at(text, scope.call(text.get_ref()))).collect()
        };
        let mut replace = Vec::new();
        for (target, templates) in &written.replace {
            self.at(target, scope.require_node(target.get_ref()))?;
            let templates = templates.0.iter().map(|text| Template::parse(text, &scope)).collect();
            replace.push((target.get_ref().clone(), self.at(target, templates)?));
        }
        let (when, unless) = (conditions(&written.when)?, conditions(&written.unless)?);
        Ok(Rule { id: id.into(), language, query, swap, replace, each, all, when, unless })
    }
}

fn captures(query: &str) -> impl Iterator<Item = &str> {
    static CAPTURE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""(\\.|[^"\\])*"|;.*|@[\w.-]+"#).expect("a regex"));
    CAPTURE.find_iter(query).filter_map(|found| found.as_str().strip_prefix('@'))
}
