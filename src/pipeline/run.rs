//! A whole run: generate, test the original, judge each mutant, store.

use std::sync::{Mutex, OnceLock};

use super::generate::{Project, sampled};
use super::{Event, Listener, Request};
use crate::error::Result;
use crate::execute::{Observer, Session, Settings, Subject};
use crate::process::{Cancel, Scratch};
use crate::project::ProjectFile;
use crate::results::{Evidence, Run, Store, Verdict};
use crate::syntax::Language;
use crate::{text, toolchain};

/// Stores each verdict before anyone sees it.
struct Recorder<'a> {
    listener: Listener<'a>,
    store: Mutex<Store>,
    run: OnceLock<Run>,
}

impl Observer for Recorder<'_> {
    fn phase(&self, what: &str) {
        (self.listener)(Event::Phase(what));
    }

    fn warn(&self, message: &str) {
        (self.listener)(Event::Warning(message));
    }

    fn judged(&self, number: usize, verdict: Verdict, evidence: Evidence) -> Result<()> {
        self.store().record(number, &verdict, &evidence)?;
        self.run.get().into_iter().for_each(|run| (self.listener)(Event::Judged(&run.mutants[number], &verdict)));
        Ok(())
    }
}

impl Recorder<'_> {
    fn store(&self) -> std::sync::MutexGuard<'_, Store> {
        self.store.lock().expect("no panic while it is held")
    }
}

/// Returns the run as the store holds it.
pub fn run(request: &Request, cancel: Cancel, listener: Listener<'_>) -> Result<Run> {
    let (root, config) = (&request.root, &request.config);
    let project = Project::open(request, listener)?;
    let (mutants, indexes) = project.mutants(listener)?;
    project.plan.check(root)?;
    listener(Event::Note(&project.plan.describe(root)));
    let is_compiled = |file: &ProjectFile| toolchain::of(&Language::all()[file.language]).is_compiled();
    let needs_build = project
        .files
        .iter()
        .any(|file| is_compiled(file) && mutants.iter().any(|mutant| mutant.source.path == file.path));
    if project.plan.system.is_none() && config.build.is_none() && needs_build {
        listener(Event::Warning(
            "no build step is known, so a mutant that does not compile is told only by the tests' output; \
             give one with --build",
        ));
    }

    let settings = Settings {
        compare: config.compare.unwrap_or_default(),
        strategy: config.strategy.unwrap_or_default(),
        jobs: config.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from),
        timeout: config.timeout,
    };
    let state = config.state_folder(root);
    let recorder = Recorder { listener, store: Mutex::new(Store::create(&state)?), run: OnceLock::new() };
    let state = state.canonicalize().unwrap_or(state);
    let subject =
        Subject { plan: &project.plan, files: &project.files, indexes: &indexes, mutants: &mutants, state: &state };
    let session = Session::open(&subject, &Scratch::new(root, cancel)?, &settings, &recorder)?;
    let baseline = session.baseline(&mutants)?;

    let chosen = sampled(request, mutants.clone(), |mutant| !baseline.is_skipped(mutant));
    let run = recorder.run.get_or_init(|| Run {
        tests: baseline.tests.clone(),
        flags: request.flags.clone(),
        ..Run::pending(chosen)
    });
    recorder.store().begin(run)?;
    let files = run.mutants.chunk_by(|a, b| a.source.path == b.source.path).count();
    let counts = [(run.mutants.len(), "mutant"), (files, "file"), (run.tests.len(), "test")]
        .map(|(number, noun)| text::count(number, noun));
    listener(Event::Note(&format!("{} in {}; {}", counts[0], counts[1], counts[2])));
    listener(Event::Planned(run.mutants.len()));
    session.judge(baseline, &run.mutants)?;

    let store = recorder.store();
    store.load(store.runs()?[0])
}
