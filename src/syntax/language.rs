//! A language is data: its `grammars/<id>/language.toml`.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::Query;
use super::precedence::Precedence;
use crate::error::{Error, Result};
use crate::project::FileRules;

static GRAMMARS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/grammars");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    pub id: String,
    pub name: String,
    pub resolver: String,
    pub toolchain: String,
    /// Whether C's preprocessor runs first.
    #[serde(default)]
    pub(super) preprocessor: bool,
    pub files: FileRules,
    pub kinds: Kinds,
    pub precedence: Precedence,
    /// A query for code that gets no mutants: `@skip`, or the item after `@skip.next`.
    skip: String,
    pub shapes: BTreeMap<String, String>,
    /// What templates reach as `${lang.NAME}`.
    pub words: BTreeMap<String, String>,
    /// In their customary order.
    pub modifiers: Vec<String>,
    /// Built-in type names, by class.
    pub types: BTreeMap<String, Vec<String>>,
    /// Plain values of a type, by its name or its class.
    pub defaults: BTreeMap<String, Vec<String>>,
    /// Standard functions and methods, by the type that they return.
    #[serde(default)]
    pub library: BTreeMap<String, Vec<String>>,
    #[serde(skip)]
    grammar: OnceLock<Grammar>,
    #[serde(skip)]
    skip_query: OnceLock<Query>,
}

/// The node kinds that play a part which every language has.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kinds {
    pub functions: Vec<String>,
    /// Named declarations, which anchor the ids of mutants.
    pub declarations: Vec<String>,
    pub blocks: Vec<String>,
    pub loops: Vec<String>,
    /// Statements after which the next one does not run.
    pub jumps: Vec<String>,
    /// Arguments and parameters that must keep their place.
    pub fixed_items: Vec<String>,
}

pub(super) struct Grammar {
    pub parser: tree_sitter::Language,
    pub kinds: Vec<String>,
    pub fields: Vec<String>,
}

impl Language {
    pub fn all() -> &'static [Language] {
        static ALL: LazyLock<Vec<Language>> = LazyLock::new(|| {
            let read = |folder: &Dir<'_>| {
                let file = GRAMMARS.get_file(folder.path().join("language.toml")).expect("a language.toml");
                toml::from_slice(file.contents()).expect("a valid built-in language")
            };
            GRAMMARS.dirs().map(read).collect()
        });
        &ALL
    }

    pub fn named(id: &str) -> Result<&'static Language> {
        let all = Self::all();
        all.iter()
            .find(|language| language.id.eq_ignore_ascii_case(id))
            .ok_or_else(|| Error::unknown("language", id, all.iter().map(|language| language.id.as_str())))
    }

    /// The files that describe the standard library's classes. In `library.txt`, each `package` line starts one.
    pub fn outlines(&self) -> Vec<String> {
        let text = GRAMMARS.get_file(format!("{}/library.txt", self.id)).and_then(|file| file.contents_utf8());
        let parts = text.into_iter().flat_map(|text| text.split("\npackage ")).enumerate();
        parts.map(|(number, part)| if number == 0 { part.into() } else { format!("package {part}") }).collect()
    }

    pub(super) fn grammar(&self) -> &Grammar {
        self.grammar.get_or_init(|| {
            let linked = [
                ("c", tree_sitter_c::LANGUAGE),
                ("java", tree_sitter_java::LANGUAGE),
                ("python", tree_sitter_python::LANGUAGE),
                ("rust", tree_sitter_rust::LANGUAGE),
            ];
            let (_, parser) = linked.into_iter().find(|(id, _)| *id == self.id).expect("a linked grammar");
            let parser = tree_sitter::Language::new(parser);
            let kinds = (0..parser.node_kind_count() as u16).map(|id| parser.node_kind_for_id(id));
            let fields = (0..=parser.field_count() as u16).map(|id| parser.field_name_for_id(id));
            Grammar {
                kinds: kinds.map(|name| name.unwrap_or_default().to_string()).collect(),
                fields: fields.map(|name| name.unwrap_or_default().to_string()).collect(),
                parser,
            }
        })
    }

    pub(super) fn skip_query(&self) -> &Query {
        self.skip_query.get_or_init(|| Query::new(self, &self.skip).expect("a valid built-in skip query"))
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
