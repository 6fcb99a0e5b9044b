//! From a project's files to its mutants.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::{Event, Listener, Request};
use crate::error::{AtPath, Error, Result};
use crate::mutant::{self, Mutant};
use crate::operator::Catalogue;
use crate::project::{ProjectFile, Role, list_files};
use crate::results::Run;
use crate::symbols::{Index, Symbols};
use crate::syntax::{Language, Tree};
use crate::text::{self, Source};
use crate::toolchain::Plan;

/// A project whose files have been listed and whose build has been detected.
pub struct Project<'r> {
    request: &'r Request,
    pub(super) files: Vec<ProjectFile>,
    pub plan: Plan,
}

/// The mutants that a run would start from. Nothing is built.
pub fn list(request: &Request, listener: Listener<'_>) -> Result<Run> {
    let (mutants, _) = Project::open(request, listener)?.mutants(listener)?;
    Ok(Run::pending(sampled(request, mutants, |_| true)))
}

/// The request's sample of the mutants that are `eligible`; all mutants if it asks for none.
pub(super) fn sampled(request: &Request, mutants: Vec<Mutant>, eligible: impl Fn(&Mutant) -> bool) -> Vec<Mutant> {
    let Some(size) = request.config.sample else { return mutants };
    let candidates = (0..mutants.len()).filter(|index| eligible(&mutants[*index])).collect();
    mutant::sample(&mutants, candidates, size, request.config.seed.unwrap_or(0))
        .into_iter()
        .map(|index| mutants[index].clone())
        .collect()
}

impl<'r> Project<'r> {
    pub fn open(request: &'r Request, listener: Listener<'_>) -> Result<Self> {
        let rules: Vec<_> = Language::all().iter().map(|language| &language.files).collect();
        let (mut files, unnamed) = list_files(&request.root, &rules)?;
        for path in unnamed {
            listener(Event::Warning(&format!("{path}: not mutated, because its name is not UTF-8")));
        }
        let plan = Plan::detect(&request.root, &files, &request.config)?;
        if let Some(system) = plan.system {
            files.iter_mut().for_each(|file| file.role = system.role(&request.root, file));
        }
        Ok(Self { request, files, plan })
    }

    /// The selected mutants in order, and each language's declarations.
    pub(super) fn mutants(&self, listener: Listener<'_>) -> Result<(Vec<Mutant>, Vec<Index>)> {
        let config = &self.request.config;
        let catalogue = Catalogue::load(&config.operator_dir.0)?;
        let mut names = config.operators.0.clone();
        if names.is_empty() {
            // An id names the same mutant whichever operators were chosen when it was printed.
            names.push(if self.request.only.is_empty() { "default" } else { "all" }.into());
        }
        let selection = catalogue.select(&names).map_err(|error| error.at(config.place("operators")))?;
        let targets = self.targets(listener)?;

        let index = |language: usize| match targets.iter().any(|file| file.language == language) {
            true => self.index(language, selection.needs_uses(&Language::all()[language])),
            false => Ok(Index::default()),
        };
        let indexes = (0..Language::all().len()).map(index).collect::<Result<Vec<_>>>()?;
        let of_file = |file: &&ProjectFile| {
            Ok(match self.parse(file)? {
                Ok(tree) => (mutant::mutants_of(&tree, &indexes[file.language], &selection), unparsed(&tree)),
                Err(why) => (Vec::new(), Some(format!("{}: not mutated, because {why}", file.path))),
            })
        };
        let (mutants, warnings): (Vec<Vec<Mutant>>, Vec<Option<String>>) =
            targets.par_iter().map(of_file).collect::<Result<_>>()?;
        warnings.iter().flatten().for_each(|warning| listener(Event::Warning(warning)));
        Ok((self.only(mutants.into_iter().flatten().collect())?, indexes))
    }

    /// Tests are read only `with_uses`, where it matters what other code asks of a member.
    fn index(&self, number: usize, with_uses: bool) -> Result<Index> {
        let language = &Language::all()[number];
        let with_uses = with_uses && Index::records_uses(language);
        let files =
            || self.files.par_iter().filter(|file| file.language == number && (with_uses || file.role != Role::Test));
        let declared = |file: &ProjectFile| {
            Ok(self.parse(file)?.map(|tree| Index::of(&tree, file.role == Role::Test)).unwrap_or_default())
        };
        let mut index = files().map(declared).try_reduce(Index::default, |a, b| Ok(a.merge(b)))?.linked(language);
        if with_uses {
            let uses = |file: &ProjectFile| {
                Ok(self.parse(file)?.map(|tree| Symbols::new(&tree, &index).uses(tree.root())).unwrap_or_default())
            };
            files().map(uses).collect::<Result<Vec<_>>>()?.into_iter().for_each(|uses| index.learn(uses));
        }
        Ok(index)
    }

    fn parse(&self, file: &ProjectFile) -> Result<Result<Tree, String>> {
        let path = self.request.root.join(&file.path);
        let source = Source::new(&file.path, std::fs::read(&path).at(&path)?);
        Ok(Tree::parse(&Language::all()[file.language], Arc::new(source)))
    }

    fn only(&self, mutants: Vec<Mutant>) -> Result<Vec<Mutant>> {
        if self.request.only.is_empty() {
            return Ok(mutants);
        }
        let unknown = |id: &str| {
            Error::input(format!("no mutant has the id `{id}`"))
                .remedy("`mutagram list` prints the ids; give it the same paths and operators")
        };
        let mut chosen = self
            .request
            .only
            .iter()
            .map(|id| mutant::find(&mutants, id)?.ok_or_else(|| unknown(id)))
            .collect::<Result<Vec<_>>>()?;
        chosen.sort_unstable();
        chosen.dedup();
        Ok(chosen.into_iter().map(|index| mutants[index].clone()).collect())
    }

    /// The files to mutate.
    fn targets(&self, listener: Listener<'_>) -> Result<Vec<&ProjectFile>> {
        let config = &self.request.config;
        let paths = config.paths.0.iter().map(|path| self.relative(path)).collect::<Result<Vec<_>>>()?;
        let is_built = |file: &ProjectFile| {
            self.plan
                .system
                .is_none_or(|system| system.languages().contains(&Language::all()[file.language].id.as_str()))
        };
        let mut targets = Vec::new();
        for path in if paths.is_empty() { vec![PathBuf::new()] } else { paths.clone() } {
            let below: Vec<&ProjectFile> =
                self.files.iter().filter(|file| Path::new(&file.path).starts_with(&path)).collect();
            // A path that holds only what is left out by default asks for just that.
            let choices: [&dyn Fn(&ProjectFile) -> bool; 3] =
                [&|file| file.role == Role::Source && is_built(file), &|file| file.role == Role::Source, &|file| {
                    file.role == Role::Aside && !paths.is_empty()
                }];
            let mut chosen =
                choices.into_iter().map(|choice| below.iter().copied().filter(|file| choice(file)).collect::<Vec<_>>());
            let chosen = chosen.find(|files| !files.is_empty()).unwrap_or_default();
            let others = below.iter().filter(|file| file.role == Role::Source).count().saturating_sub(chosen.len());
            if chosen.is_empty() {
                let place = if paths.is_empty() { &self.request.root } else { &path };
                let why = match below.first().map(|file| file.role) {
                    None => "no C, Java, Python or Rust file is here, apart from ignored ones and build output",
                    Some(Role::Aside) => {
                        "examples, benchmarks and vendored code are mutated only where a path names them"
                    }
                    Some(_) => "test code and generated code are not mutated",
                };
                listener(Event::Warning(&format!("{}: nothing to mutate: {why}", place.display())));
            } else if others > 0 {
                listener(Event::Note(&format!(
                    "Leaving out {} in languages that the build is not for; name their paths to mutate them",
                    text::count(others, "file")
                )));
            }
            targets.extend(chosen.into_iter().filter(|file| !config.excludes(&file.path)));
        }
        targets.sort_by_key(|file| &file.path);
        targets.dedup_by_key(|file| &file.path);
        Ok(targets)
    }

    fn relative(&self, path: &Path) -> Result<PathBuf> {
        let root = &self.request.root;
        // Relative to the root, as with `git -C`; but what a shell completed from elsewhere works too.
        let real = root.join(path).canonicalize().or_else(|_| path.canonicalize()).map_err(|_| {
            Error::input("no such file or folder")
                .at(path.display())
                .remedy(format!("give a path below {}", root.display()))
        })?;
        let outside = |_| {
            Error::input(format!("this is outside the project, {}", root.display()))
                .at(path.display())
                .remedy("choose the project's root with -C")
        };
        real.strip_prefix(root).map(Path::to_path_buf).map_err(outside)
    }
}

fn unparsed(tree: &Tree) -> Option<String> {
    let mut lines: Vec<usize> = tree.unparsed().into_iter().map(|start| tree.source.line(start)).collect();
    lines.dedup();
    let first = lines.first()?;
    let listed: Vec<String> = lines
        .iter()
        .skip(1)
        .take(5)
        .map(usize::to_string)
        .chain((lines.len() > 6).then(|| format!("{} more", lines.len() - 6)))
        .collect();
    let others = if listed.is_empty() { String::new() } else { format!(" (also at lines {})", listed.join(", ")) };
    Some(format!(
        "{}:{first}: the {} grammar cannot read this, so it is not mutated{others}",
        tree.source.path, tree.language.name
    ))
}
