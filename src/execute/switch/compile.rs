//! From schemata to a built program.

use std::collections::{BTreeSet, HashSet};

use super::rollback::{self, Compiler};
use super::switch_count;
use crate::error::Result;
use crate::execute::building::PATIENCE;
use crate::execute::{Baseline, Session};
use crate::process::{Limits, Snapshot, Usage, Workspace};
use crate::syntax::Language;
use crate::toolchain::switch::{Control, Schema};
use crate::toolchain::{self, Diagnostic};

pub struct Program {
    pub workspace: Workspace,
    pub reached: Reached,
}

/// Switches that were reached while the program was built. What such code computed is in the build,
/// where no switch can change it any more.
#[derive(Default)]
pub struct Reached {
    by_build: HashSet<u32>,
    /// By test commands that build too, when they first ran.
    by_first_tests: HashSet<u32>,
}

impl Reached {
    pub fn spoils(&self, switch: usize, is_reached_by_tests: bool) -> bool {
        self.by_build.contains(&(switch as u32))
            || self.by_first_tests.contains(&(switch as u32)) && !is_reached_by_tests
    }
}

/// Builds the schemata with the project's own build, dropping the arms that it refuses.
pub fn build(session: &Session<'_>, baseline: &mut Baseline, schemata: &mut [Schema]) -> Result<Program> {
    let (unmutated, snapshot) = baseline.copy();
    snapshot.restore(unmutated, &session.pristine)?;
    let mut workspace = unmutated.duplicate()?;
    workspace.set("MUTAGRAM_SWITCHES", Control::path_in(&workspace).display());
    let control = Control::open(&workspace, switch_count(schemata))?;
    schemata.iter().try_for_each(|schema| schema.dialect.install(&workspace, &control))?;
    let mut build = Build { session, baseline, workspace: &workspace, control, reached: Reached::default() };
    if schemata.iter().flat_map(|schema| &schema.arms).any(|arm| arm.is_included) {
        rollback::settle(schemata, &workspace, &mut build)?;
    }
    Ok(Program { reached: build.reached, workspace })
}

struct Build<'a> {
    session: &'a Session<'a>,
    baseline: &'a Baseline,
    workspace: &'a Workspace,
    control: Control,
    reached: Reached,
}

impl Build<'_> {
    fn diagnostics(&self, log: &str) -> Vec<Diagnostic> {
        let languages: BTreeSet<usize> = self.session.mutated.values().map(|(language, _)| *language).collect();
        languages.into_iter().flat_map(|language| toolchain::of(&Language::all()[language]).diagnostics(log)).collect()
    }

    /// Runs test commands that build too, and keeps what they built.
    fn first_tests(&mut self) -> Result<Option<Vec<Diagnostic>>> {
        self.control.probe()?;
        let mut snapshot = Snapshot::take(self.workspace)?;
        for reference in &self.baseline.references {
            let slower = Usage { cpu: reference.usage.cpu * 10, wall: reference.usage.wall * 10, ..reference.usage };
            let Some(difference) = reference.run_within(self.workspace, Limits::after(slower))? else { continue };
            let diagnostics = self.diagnostics(&difference.log);
            // Any other failure is for the probe to report.
            if !diagnostics.is_empty() {
                snapshot.restore(self.workspace, &self.session.pristine)?;
                return Ok(Some(diagnostics));
            }
        }
        self.reached.by_first_tests.extend(self.control.probed()?.0);
        Ok(None)
    }
}

impl Compiler for Build<'_> {
    const IS_CHEAP: bool = false;

    fn compile(&mut self, changed: &[(&str, &[u8])]) -> Result<Option<Vec<Diagnostic>>> {
        let (session, workspace) = (self.session, self.workspace);
        changed.iter().try_for_each(|(path, bytes)| session.write(workspace, path, bytes))?;
        let apart = self.baseline.compile_apart(session);
        self.control.probe()?;
        for arguments in session.plan.build.iter().map(|script| workspace.shell(script)).chain(apart.clone()) {
            let finished = session.build_with(
                workspace,
                &arguments,
                session.settings.jobs,
                Limits { wall: Some(PATIENCE), ..Limits::default() },
            )?;
            self.reached.by_build.extend(self.control.probed()?.0);
            if !finished.succeeded() {
                return Ok(Some(self.diagnostics(&finished.log())));
            }
        }
        if self.baseline.tests_compile && apart.is_none() { self.first_tests() } else { Ok(None) }
    }
}
