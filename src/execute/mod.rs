//! Running mutants: the unmutated baseline, then switches, a warm compiler, and rebuilding.

mod baseline;
mod building;
mod outcome;
mod presence;
mod rebuild;
mod recompile;
mod schedule;
mod switch;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::{Arc, Mutex};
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
use crate::toolchain::switch::WarmSuite;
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

/// Takes a mutant's verdict.
type Settle<'a> = &'a (dyn Fn(usize, Verdict, Evidence) -> Result<()> + Sync);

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
        plan.prepare(&mut pristine, files)?;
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
            waiting = self.judge_quickly(&mut baseline, mutants, waiting)?;
        }
        rebuild::judge(self, &mut baseline, mutants, &waiting)
    }

    /// Returns the mutants that are left for the project's own build.
    fn judge_quickly(&self, baseline: &mut Baseline, mutants: &[Mutant], waiting: Vec<usize>) -> Result<Vec<usize>> {
        let left = Mutex::new(BTreeSet::from_iter(waiting));
        let waiting = || Vec::from_iter(left.lock().expect("no panic while it is held").iter().copied());
        let settle = |number: usize, verdict, evidence| {
            left.lock().expect("no panic while it is held").remove(&number);
            self.observer.judged(number, verdict, evidence)
        };
        let warm = if waiting().is_empty() { None } else { self.warm_suite(baseline)? };
        let is_warm = switch::judge(self, baseline, warm.as_deref(), mutants, &waiting(), &settle)?;
        if let Some(suite) = warm.as_deref().filter(|_| is_warm) {
            let mut waiting = waiting();
            waiting.retain(|number| suite.compiles(&self.pristine, &mutants[*number].source.path));
            recompile::judge(self, baseline, suite, mutants, &waiting, &settle)?;
        }
        Ok(waiting())
    }

    /// The suite's warm form, ready to use, if it has one.
    fn warm_suite(&self, baseline: &mut Baseline) -> Result<Option<Box<dyn WarmSuite>>> {
        let why = match baseline.warm.take() {
            None => return Ok(None),
            Some(Ok(suite)) => match suite.prepare(&baseline.copy().0)? {
                Ok(()) => return Ok(Some(suite)),
                Err(why) => why,
            },
            Some(Err(why)) => why,
        };
        self.not_warm(&why);
        Ok(None)
    }

    fn not_warm(&self, why: &str) {
        self.observer.warn(&format!("cannot keep a JVM warm, so each mutant starts the build: {why}"));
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
