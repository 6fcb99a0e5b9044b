//! The expressions of `each`, `all`, `when` and `unless`: one fact, applied to names and quoted texts.

use std::sync::LazyLock;

use regex::Regex;

use super::facts::{Answer, Asking, Fact};
use super::value::{Bindings, Sort, Value};
use crate::error::{Error, Result};
use crate::syntax::Language;
use crate::text::count;

/// The names that a rule may use, for checking it.
pub(super) struct Scope {
    language: &'static Language,
    names: Vec<(String, Sort)>,
}

#[derive(Clone)]
pub(super) enum Term {
    Text(String),
    Name(String),
    Field(String, String),
}

pub(super) struct Call {
    fact: &'static Fact,
    arguments: Vec<Term>,
}

impl Scope {
    pub fn new<'a>(language: &'static Language, captures: impl Iterator<Item = &'a str>) -> Self {
        Self { language, names: captures.map(|name| (name.to_string(), Sort::Node)).collect() }
    }

    pub fn bind_text(&mut self, name: &str) {
        self.names.push((name.into(), Sort::Text));
    }

    fn sort(&self, name: &str) -> Result<Sort> {
        let found = self.names.iter().rev().find(|(other, _)| other == name).map(|(_, sort)| *sort);
        found.ok_or_else(|| Error::unknown("capture or name", name, self.names.iter().map(|(name, _)| name.as_str())))
    }

    pub fn require_node(&self, name: &str) -> Result<()> {
        if self.sort(name)? == Sort::Node {
            return Ok(());
        }
        Err(Error::input(format!("`{name}` is not a place in the code")).remedy("use a capture of the query"))
    }

    /// `name`, `name.field` or `lang.word`.
    pub fn term(&self, path: &str) -> Result<Term> {
        match path.split_once('.') {
            Some(("lang", word)) => {
                let words = &self.language.words;
                let text =
                    words.get(word).ok_or_else(|| Error::unknown("word", word, words.keys().map(String::as_str)))?;
                Ok(Term::Text(text.clone()))
            }
            Some((name, field)) if self.sort(path).is_err() => match self.sort(name)?.fields() {
                fields if fields.contains(&field) => Ok(Term::Field(name.into(), field.into())),
                fields => Err(Error::unknown("field", field, fields.iter().copied())),
            },
            _ => self.sort(path).map(|_| Term::Name(path.into())),
        }
    }

    /// `fact(argument, …)`.
    pub fn call(&self, text: &str) -> Result<Call> {
        const ARGUMENT: &str = r#"'[^']*'|"[^"]*"|[\w.]+"#;
        static ARGUMENTS: LazyLock<Regex> = LazyLock::new(|| Regex::new(ARGUMENT).expect("a regex"));
        static CALL: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(&format!(r"^\s*(\w+)\s*\(\s*((?:{ARGUMENT})(?:\s*,\s*(?:{ARGUMENT}))*)?\s*\)\s*$"))
                .expect("a regex")
        });
        let parts = CALL.captures(text).ok_or_else(|| {
            Error::input(format!("`{text}` is not a call of a fact")).remedy("write it like `has_type(left, 'number')`")
        })?;
        let fact = Fact::all().find(|fact| fact.name == &parts[1]);
        let fact = fact.ok_or_else(|| Error::unknown("fact", &parts[1], Fact::all().map(|fact| fact.name)))?;
        let written: Vec<&str> =
            ARGUMENTS.find_iter(parts.get(2).map_or("", |list| list.as_str())).map(|one| one.as_str()).collect();
        if written.len() != fact.parameters.len() {
            let error = Error::input(format!(
                "`{}` takes {}, not {}",
                fact.name,
                count(fact.parameters.len(), "argument"),
                written.len()
            ));
            return Err(error.remedy(format!("write `{}`", fact.signature())));
        }
        let mut arguments = Vec::new();
        for (argument, parameter) in written.into_iter().zip(fact.parameters) {
            if *parameter == "node" {
                self.require_node(argument)?;
            }
            if *parameter == "list" && self.sort(argument)? != Sort::List {
                let remedy = "bind one in `each`, as in `order in reorderings(list)`";
                return Err(Error::input(format!("`{argument}` is not a list of items")).remedy(remedy));
            }
            let quoted = argument.starts_with(['\'', '"']).then(|| &argument[1..argument.len() - 1]);
            if let Some(class) = quoted.filter(|_| *parameter == "class") {
                super::facts::check_class(class)?;
            }
            let known: &[&str] = match *parameter {
                "places" => &["first", "previous", "next", "last"],
                "sorts" => &["field", "method"],
                _ => &[],
            };
            let mut words = quoted.into_iter().flat_map(str::split_whitespace);
            if let Some(word) = words.find(|word| !known.is_empty() && !known.contains(word)) {
                return Err(Error::unknown("word", word, known.iter().copied()));
            }
            arguments.push(quoted.map_or_else(|| self.term(argument), |text| Ok(Term::Text(text.into())))?);
        }
        Ok(Call { fact, arguments })
    }

    /// `name in fact(argument, …)`, after which the name is in scope.
    pub fn binding(&mut self, text: &str) -> Result<(String, Call)> {
        let remedy = "write it like `other in variables_in_scope(site)`";
        let (name, call) =
            text.split_once(" in ").ok_or_else(|| Error::input(format!("`{text}` binds no name")).remedy(remedy))?;
        let call = self.call(call)?;
        let Answer::List(sort, _) = call.fact.answer else {
            return Err(
                Error::input(format!("`{}` gives no list", call.fact.name)).remedy("use it in `when` or `unless`")
            );
        };
        self.names.push((name.trim().into(), sort));
        Ok((name.trim().into(), call))
    }
}

impl Term {
    /// `None` for an optional capture that is absent, or an unknown type.
    pub fn value<'t>(&self, bindings: &Bindings<'_, 't>, asking: &Asking<'_, 't>) -> Option<Value<'t>> {
        match self {
            Term::Text(text) => Some(Value::Text(text.clone())),
            Term::Name(name) => bindings.get(name).cloned(),
            Term::Field(name, field) => bindings.get(name)?.field(field, asking),
        }
    }
}

impl Call {
    fn arguments<'t>(&self, bindings: &Bindings<'_, 't>, asking: &Asking<'_, 't>) -> Option<Vec<Value<'t>>> {
        self.arguments.iter().map(|term| term.value(bindings, asking)).collect()
    }

    pub fn uses(&self, name: &str) -> bool {
        self.arguments.iter().any(|term| matches!(term, Term::Name(used) | Term::Field(used, _) if used == name))
    }

    pub fn needs_uses(&self) -> bool {
        self.fact.needs_uses()
    }

    /// A list holds if it is not empty.
    pub fn holds<'t>(&self, bindings: &Bindings<'_, 't>, asking: &Asking<'_, 't>) -> bool {
        match self.fact.answer {
            Answer::Truth(ask) => {
                self.arguments(bindings, asking).and_then(|values| ask(asking, &values)) == Some(true)
            }
            Answer::List(..) => !self.list(bindings, asking).is_empty(),
        }
    }

    pub fn list<'t>(&self, bindings: &Bindings<'_, 't>, asking: &Asking<'_, 't>) -> Vec<Value<'t>> {
        let Answer::List(_, ask) = self.fact.answer else { return Vec::new() };
        self.arguments(bindings, asking).and_then(|values| ask(asking, &values)).unwrap_or_default()
    }
}
