//! A built project's sources and class files, and which sources a changed class can affect.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use memchr::memmem;
use walkdir::WalkDir;

use super::classfile::{Difference, Outline};
use super::javac::Compilation;
use crate::error::{AtPath, Result};
use crate::process::Workspace;

pub struct Built {
    pub units: Vec<Unit>,
    /// The classes that name each class as a parent, with their units.
    children: HashMap<String, Vec<(String, usize)>>,
}

/// A source file with the classes that the build made of it.
#[derive(Default)]
pub struct Unit {
    /// Relative to the root. Empty for the classes whose source is not known.
    pub path: String,
    pub compilation: usize,
    text: Vec<u8>,
    pub classes: Classes,
    /// Whether the warm compiler makes the same bytes of it as the build did.
    pub is_reproduced: OnceLock<bool>,
}

/// By path below the output folder.
pub type Classes = BTreeMap<PathBuf, (Vec<u8>, Outline)>;

fn files(folder: PathBuf, extension: &str) -> impl Iterator<Item = PathBuf> {
    let entries =
        WalkDir::new(folder).sort_by_file_name().into_iter().flatten().filter(|entry| entry.file_type().is_file());
    entries.map(walkdir::DirEntry::into_path).filter(move |path| path.extension().is_some_and(|own| own == extension))
}

pub fn read_classes(folder: &Path) -> Result<Classes> {
    let read = |file: PathBuf| {
        let bytes = std::fs::read(&file).at(&file)?;
        let outline = Outline::read(&bytes).unwrap_or_default();
        Ok((file.strip_prefix(folder).unwrap_or(&file).into(), (bytes, outline)))
    };
    files(folder.into(), "class").map(read).collect()
}

fn has_word(text: &[u8], word: &str) -> bool {
    let is_part = |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    memmem::find_iter(text, word).any(|at| !is_part(text[..at].last()) && !is_part(text.get(at + word.len())))
}

/// Which of `sources` a class comes from: the only one with its file's name, or the one in its package's folder.
pub fn source_of<'p>(
    class: &Path,
    outline: &Outline,
    sources: impl Iterator<Item = (usize, &'p str)>,
) -> Option<usize> {
    let named: Vec<_> = sources.filter(|(_, path)| Path::new(path).ends_with(&outline.source)).collect();
    let in_package = named
        .iter()
        .filter(|(_, path)| named.len() == 1 || Path::new(path).ends_with(class.with_file_name(&outline.source)));
    in_package.min_by_key(|(_, path)| path.len()).map(|(unit, _)| *unit).filter(|_| !outline.source.is_empty())
}

impl Built {
    pub fn read(workspace: &Workspace, compilations: &[Compilation]) -> Result<Self> {
        let mut built = Self { units: Vec::new(), children: HashMap::new() };
        let own = |path: &Path| PathBuf::from(workspace.adopt(&path.to_string_lossy()));
        for (number, compilation) in compilations.iter().enumerate() {
            let unknown = built.units.len();
            built.units.push(Unit { compilation: number, is_reproduced: false.into(), ..Unit::default() });
            let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
            let sources: BTreeSet<PathBuf> =
                compilation.source_roots.iter().flat_map(|root| files(own(root), "java")).collect();
            for file in sources {
                let path = file.strip_prefix(&workspace.root).unwrap_or(&file).display().to_string();
                by_name.entry(path.rsplit('/').next().unwrap_or_default().into()).or_default().push(built.units.len());
                built.units.push(Unit {
                    path,
                    compilation: number,
                    text: std::fs::read(&file).at(&file)?,
                    ..Unit::default()
                });
            }
            for (path, (bytes, outline)) in read_classes(&own(&compilation.output))? {
                let named = by_name
                    .get(&outline.source)
                    .into_iter()
                    .flatten()
                    .map(|unit| (*unit, built.units[*unit].path.as_str()));
                let unit = source_of(&path, &outline, named).unwrap_or(unknown);
                outline.parents.iter().for_each(|parent| {
                    built.children.entry(parent.clone()).or_default().push((outline.name.clone(), unit))
                });
                built.units[unit].classes.insert(path, (bytes, outline));
            }
        }
        // The build left these out.
        built.units.iter_mut().filter(|unit| unit.classes.is_empty()).for_each(|unit| unit.text.clear());
        Ok(built)
    }

    /// The units whose compiled form, or whether they compile, may depend on this difference in a class.
    pub fn affected(&self, class: &str, difference: &Difference) -> BTreeSet<usize> {
        let (mut family, mut affected, mut next) = (vec![class], BTreeSet::new(), 0);
        while let Some(parent) = family.get(next) {
            let children = self.children.get(*parent).into_iter().flatten();
            for (child, unit) in children.filter(|(child, _)| !family.contains(&child.as_str())).collect::<Vec<_>>() {
                family.push(child);
                affected.insert(*unit);
            }
            next += 1;
        }
        // A class file also shows uses that the source does not spell, such as a loop's call of `iterator`.
        let compiled_has =
            |unit: &Unit, text: &[u8]| unit.classes.values().any(|(bytes, _)| memmem::find(bytes, text).is_some());
        let names_member = |unit: &Unit, name: &String| {
            has_word(&unit.text, name)
                || compiled_has(unit, &[&(name.len() as u16).to_be_bytes(), name.as_bytes()].concat())
        };
        let knows = |unit: &Unit, class: &str| {
            compiled_has(unit, class.as_bytes())
                || has_word(&unit.text, class.rsplit(['/', '$']).next().unwrap_or(class))
        };
        let is_affected = |unit: &Unit| {
            difference.inlined.iter().any(|name| has_word(&unit.text, name))
                || (difference.is_general || difference.members.iter().any(|name| names_member(unit, name)))
                    && family.iter().any(|class| knows(unit, class))
        };
        affected.extend((0..self.units.len()).filter(|unit| is_affected(&self.units[*unit])));
        affected
    }
}
