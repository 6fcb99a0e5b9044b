//! Running mutants: the unmutated baseline, then the switch and rebuild strategies.

mod baseline;
mod building;
mod outcome;
mod presence;
mod rebuild;
mod schedule;
mod switch;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub use baseline::Baseline;

use crate::error::Result;
use crate::mutant::Mutant;
use crate::process::{Scratch, Workspace};
use crate::project::{Compare, ProjectFile, Strategy};
use crate::results::{Evidence, Status, Verdict};
use crate::symbols::Index;
use crate::syntax::{Language, Tree};
use crate::text::Source;
use crate::toolchain::{self, Plan, Toolchain};

pub struct Settings {
    pub compare: Compare,
    pub strategy: Strategy,
    pub jobs: usize,
    pub timeout: Option<Duration>,
}

/// Where a run's news goes. Workers call it at the same time.
pub trait Observer: Sync {
    /// A step that has no count has begun.
    fn phase(&self, what: &str);
    fn warn(&self, message: &str);
    /// `number` is the mutant's index.
    fn judged(&self, number: usize, verdict: Verdict, evidence: Evidence) -> Result<()>;
}

/// What every step of a run needs.
pub struct Session<'a> {
    plan: &'a Plan,
    settings: &'a Settings,
    files: &'a [ProjectFile],
    /// One for each language.
    indexes: &'a [Index],
    observer: &'a dyn Observer,
    /// The copy that all others are made from. Nothing runs in it.
    pristine: Workspace,
    /// For each mutated file, its language and the files to touch with it.
    mutated: HashMap<String, (usize, Vec<&'a str>)>,
}

/// The project that a session works on.
pub struct Subject<'a> {
    pub plan: &'a Plan,
    pub files: &'a [ProjectFile],
    pub indexes: &'a [Index],
    pub mutants: &'a [Mutant],
    pub state: &'a Path,
}

impl<'a> Session<'a> {
    /// Copies the project.
    pub fn open(
        subject: &Subject<'a>,
        scratch: &Arc<Scratch>,
        settings: &'a Settings,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let Subject { plan, files, indexes, mutants, state } = *subject;
        let mut pristine = Workspace::import(scratch, state)?;
        plan.prepare(&mut pristine)?;
        let sources: HashMap<&str, &Source> =
            mutants.iter().map(|mutant| (mutant.source.path.as_str(), &*mutant.source)).collect();
        let mut mutated = HashMap::new();
        for (number, language) in Language::all().iter().enumerate() {
            let own: Vec<&str> =
                files.iter().filter(|file| file.language == number).map(|file| file.path.as_str()).collect();
            let paths: Vec<&str> = own.iter().copied().filter(|path| sources.contains_key(path)).collect();
            if own.is_empty() {
                continue;
            }
            let toolchain = toolchain::of(language);
            toolchain.prepare(&mut pristine)?;
            // Whatever the user has built already is then out of date.
            own.iter().try_for_each(|path| pristine.touch(path))?;
            let dependants = if plan.tracks_dependencies {
                vec![Vec::new(); paths.len()]
            } else {
                toolchain.dependants(&pristine, &own, &paths)
            };
            for (path, dependants) in paths.into_iter().zip(dependants) {
                // The text that was mutated, even if the user has saved another since.
                pristine.write(path, &sources[path].bytes)?;
                mutated.insert(path.to_string(), (number, dependants));
            }
        }
        Ok(Self { plan, settings, files, indexes, observer, pristine, mutated })
    }

    /// Gives every mutant a verdict.
    pub fn judge(&self, mut baseline: Baseline, mutants: &[Mutant]) -> Result<()> {
        let mut waiting = Vec::new();
        for (number, mutant) in mutants.iter().enumerate() {
            match baseline.presence.not_built(mutant) {
                Some(reason) => self.observer.judged(
                    number,
                    Verdict::new(Status::Skipped, None).because(reason),
                    Evidence::default(),
                )?,
                None => waiting.push(number),
            }
        }
        if self.settings.strategy == Strategy::Auto {
            waiting = switch::judge(self, &mut baseline, mutants, waiting)?;
        }
        rebuild::judge(self, &mut baseline, mutants, &waiting)
    }

    fn language(&self, path: &str) -> &'static Language {
        &Language::all()[self.mutated[path].0]
    }

    fn toolchain(&self, path: &str) -> &'static dyn Toolchain {
        toolchain::of(self.language(path))
    }

    fn parse(&self, source: &Arc<Source>) -> Tree {
        Tree::parse(self.language(&source.path), source.clone()).expect("a file that was parsed before")
    }

    /// Replaces a mutated file so that the next build cannot miss it.
    fn write(&self, workspace: &Workspace, path: &str, bytes: &[u8]) -> Result<()> {
        workspace.write(path, bytes)?;
        self.toolchain(path).forget(workspace, path);
        self.mutated[path].1.iter().try_for_each(|dependant| workspace.touch(dependant))
    }
}
