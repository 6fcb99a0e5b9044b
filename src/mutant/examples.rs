//! Runs an operator's examples as its tests.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::mutants_of;
use crate::error::{Error, Result};
use crate::operator::{Example, Operator, Selection};
use crate::symbols::{Index, Symbols};
use crate::syntax::{Language, Tree};
use crate::text::Source;

/// One example in one language.
pub struct Checked<'o> {
    pub place: &'o str,
    pub language: &'static Language,
    /// Listed, but not made.
    pub missing: Vec<String>,
    /// Made, but not listed.
    pub unexpected: Vec<String>,
}

impl Checked<'_> {
    pub fn passed(&self) -> bool {
        self.missing.is_empty() && self.unexpected.is_empty()
    }
}

pub fn check_examples(operator: &Operator) -> Result<Vec<Checked<'_>>> {
    let mut checked = Vec::new();
    for (place, example) in &operator.examples {
        let selection = Selection::of(operator, example.rule.as_deref());
        let named = example.languages.iter().map(|id| Language::named(id)).collect::<Result<Vec<_>>>()?;
        for language in if named.is_empty() { operator.languages() } else { named } {
            checked.push(check(example, place, language, &selection).map_err(|error| error.at(place))?);
        }
    }
    Ok(checked)
}

fn check<'o>(
    example: &Example,
    place: &'o str,
    language: &'static Language,
    selection: &Selection<'_>,
) -> Result<Checked<'o>> {
    let parse_as = |path: &str, text: &str| {
        Tree::parse(language, Arc::new(Source::new(path, text.into())))
            .map_err(|why| Error::input(format!("the example cannot be read: {why}")).remedy("shorten it"))
    };
    let parse = |text: &str| parse_as("example", text);
    let before = parse(&example.before)?;
    if !before.unparsed().is_empty() {
        let error = Error::input(format!("`before` is not valid {}", language.name));
        return Err(error.remedy("write whole statements or declarations, and set the example's `languages`"));
    }
    let given = parse_as("given", example.given.as_deref().unwrap_or_default())?;
    let mut index = Index::of(&before, false).merge(Index::of(&given, false)).linked(language);
    for tree in [&before, &given] {
        index.learn(Symbols::new(tree, &index).uses(tree.root()));
    }
    // Spacing is free, so texts are compared by their tokens.
    let by_tokens = |texts: Vec<String>| -> Result<BTreeMap<Vec<String>, String>> {
        let keyed = texts.into_iter().map(|text| {
            let tree = parse(&text)?;
            let tokens =
                tree.tokens(tree.root().span()).iter().map(|token| tree.source.text[token.range()].to_string());
            Ok((tokens.chain(tree.directives.iter().map(|directive| directive.rest.clone())).collect(), text))
        });
        keyed.collect()
    };
    let made = mutants_of(&before, &index, selection)
        .into_iter()
        .map(|mutant| String::from_utf8_lossy(&mutant.file()).into_owned());
    let (made, listed) = (by_tokens(made.collect())?, by_tokens(example.after.clone())?);
    let only_in = |these: &BTreeMap<Vec<String>, String>, others: &BTreeMap<Vec<String>, String>| {
        these.iter().filter(|(tokens, _)| !others.contains_key(*tokens)).map(|(_, text)| text.clone()).collect()
    };
    Ok(Checked { place, language, missing: only_in(&listed, &made), unexpected: only_in(&made, &listed) })
}
