//! The reference strategy: apply one mutant, build, run the tests.

use std::sync::Mutex;

use super::outcome::is_out_of_resources;
use super::{Baseline, Session, schedule};
use crate::error::{Cause, Result};
use crate::mutant::Mutant;
use crate::process::{Ending, Finished, Limit, Snapshot, Workspace};
use crate::results::{Evidence, Status, Verdict, Via};
use crate::text::{self, Source};

/// A second worker must build the project once before it is of use, so a few mutants do not get one.
const MUTANTS_FOR_A_WORKER: usize = 3;

type Judged = (Verdict, Evidence);

struct Worker<'a> {
    session: &'a Session<'a>,
    baseline: &'a Baseline,
    workspace: Workspace,
}

pub(super) fn judge(
    session: &Session<'_>,
    baseline: &mut Baseline,
    mutants: &[Mutant],
    waiting: &[usize],
) -> Result<()> {
    let first = Mutex::new(baseline.workspace.take());
    let baseline = &*baseline;
    if !waiting.is_empty() {
        session.observer.phase(&format!("Building {} one by one", text::count(waiting.len(), "mutant")));
    }
    schedule::share(waiting, session.settings.jobs.min(waiting.len().div_ceil(MUTANTS_FOR_A_WORKER)), |_, queue| {
        let used = first.lock().expect("no panic while it is held").take();
        let worker = Worker { session, baseline, workspace: ready_workspace(session, used)? };
        while let Some(&number) = queue.take() {
            let (verdict, evidence) = worker.judge(&mutants[number])?;
            session.observer.judged(number, verdict, evidence)?;
        }
        Ok(())
    })
}

/// Every worker builds for itself: a build that was copied might still name the first one's files.
fn ready_workspace(session: &Session<'_>, used: Option<(Workspace, Snapshot)>) -> Result<Workspace> {
    let Some((workspace, mut snapshot)) = used else {
        let workspace = session.pristine.duplicate()?;
        return session.first_build(&workspace, 1).map(|_| workspace);
    };
    snapshot.restore(&workspace, &session.pristine)?;
    // Restored files have their old times, and the build was made with markers in them.
    session.mutated.keys().try_for_each(|path| workspace.touch(path))?;
    Ok(workspace)
}

fn judged(status: Status, reason: impl Into<String>, log: &str) -> Judged {
    (Verdict::new(status, Some(Via::Rebuild)).because(reason), Evidence::from_log(log))
}

impl Worker<'_> {
    fn judge(&self, mutant: &Mutant) -> Result<Judged> {
        let (source, mutated) = (&mutant.source, mutant.file());
        let attempt = || {
            let first = self.attempt(source, &mutated)?;
            let toolchain = self.session.toolchain(&source.path);
            let quiet = (first.0.status == Status::Stillborn)
                .then(|| toolchain.without_warnings(&Source::new(&source.path, mutated.clone()), &first.1.log));
            quiet.flatten().map_or(Ok(first), |quiet| self.attempt(source, &quiet))
        };
        let result = match attempt() {
            Err(error) if error.cause == Cause::Environment => judged(Status::Error, error.to_string(), ""),
            other => other?,
        };
        self.session.write(&self.workspace, &source.path, &source.bytes)?;
        Ok(result)
    }

    fn attempt(&self, source: &Source, mutated: &[u8]) -> Result<Judged> {
        let (session, workspace) = (self.session, &self.workspace);
        let toolchain = session.toolchain(&source.path);
        session.write(workspace, &source.path, mutated)?;
        if let Some(check) = toolchain.syntax_check(workspace, &session.pristine, &source.path) {
            let finished = check.run(self.baseline.build_limits)?;
            if finished.ending == Ending::Exited(1) {
                return Ok(judged(Status::Stillborn, finished.log().trim(), ""));
            }
        }
        if self.baseline.presence.is_unread(&source.path) {
            return Ok((Verdict::new(Status::Unreached, None).because("no test loads this file"), Evidence::default()));
        }
        if let Some(failed) = self.build()? {
            return self.blame(source, &failed);
        }
        let mut snapshot = Snapshot::take(workspace)?;
        let difference =
            self.baseline.references.iter().find_map(|reference| reference.run(workspace).transpose()).transpose()?;
        snapshot.restore(workspace, &session.pristine)?;
        let Some(difference) = difference else {
            return Ok((Verdict::new(Status::Live, Some(Via::Rebuild)), Evidence::default()));
        };
        let may_be_build = self.baseline.tests_compile && !is_out_of_resources(&difference.log);
        Ok(match toolchain.build_error(&difference.log, &source.path).filter(|_| may_be_build) {
            Some(error) => judged(Status::Stillborn, error, &difference.log),
            None => difference.judged(Via::Rebuild),
        })
    }

    /// The build, if it failed.
    fn build(&self) -> Result<Option<Finished>> {
        let Some(script) = &self.session.plan.build else { return Ok(None) };
        let finished =
            self.session.build_with(&self.workspace, &self.workspace.shell(script), 1, self.baseline.build_limits)?;
        Ok(Some(finished).filter(|finished| !finished.succeeded()))
    }

    /// A failed build is the mutant's fault if the compiler says so, or if the original still builds.
    fn blame(&self, source: &Source, failed: &Finished) -> Result<Judged> {
        let log = self.workspace.readable(&failed.log());
        if is_out_of_resources(&log) {
            return Ok(judged(Status::Error, "the machine ran out of disk or memory", &log));
        }
        if let Some(error) = self.session.toolchain(&source.path).build_error(&log, &source.path) {
            return Ok(judged(Status::Stillborn, error, &log));
        }
        self.session.write(&self.workspace, &source.path, &source.bytes)?;
        Ok(match (self.build()?, failed.ending) {
            (Some(_), _) => judged(Status::Error, "the build fails without the mutant too", &log),
            (None, Ending::Stopped(Limit::Time)) => judged(Status::Stillborn, "the build does not end", &log),
            (None, ending) => judged(Status::Stillborn, format!("the build ends with {ending}"), &log),
        })
    }
}
