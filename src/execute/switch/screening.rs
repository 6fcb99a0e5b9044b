//! Trying arms and mutants on a warm compiler, which saves builds.

use super::rollback::{self, Compiler};
use crate::error::Result;
use crate::execute::Settle;
use crate::mutant::Mutant;
use crate::process::Workspace;
use crate::results::{Evidence, Status, Verdict, Via};
use crate::toolchain::Diagnostic;
use crate::toolchain::switch::{Layout, Schema, Screen, WarmSuite};

/// Where there is a screen, finds the arms that do not compile, and which of their mutants are stillborn, without a
/// build. A doubtful mutant that no screen has passed loses its arm.
pub fn screen(
    workspace: &Workspace,
    warm: Option<&dyn WarmSuite>,
    schemata: &mut [Schema],
    mutants: &[Mutant],
    settle: Settle<'_>,
) -> Result<()> {
    let mut screen = warm.map(|suite| suite.screen(workspace));
    for schema in schemata.iter_mut().filter(|schema| !schema.arms.is_empty()) {
        let mut screen = screen.as_deref_mut();
        if let Some(usable) = &mut screen
            && !settle_by_screen(*usable, schema, workspace)?
        {
            screen = None;
        }
        for arm in schema.arms.iter_mut().filter(|arm| arm.placement.is_doubtful || !arm.is_included) {
            let errors = screen
                .as_mut()
                .map(|screen| screen.errors(&schema.source.path, &mutants[arm.mutant].file()))
                .transpose()?
                .flatten();
            arm.is_included &= errors.as_ref().is_some_and(Vec::is_empty);
            if let Some(error) = errors.iter().flatten().next() {
                let verdict = Verdict::new(Status::Stillborn, Some(Via::Rebuild)).because(&error.message);
                settle(arm.mutant, verdict, Evidence::from_log(&error.to_string()))?;
            }
        }
    }
    Ok(())
}

/// Says whether the screen can judge this file: it cannot if the build generates or processes code for it.
fn settle_by_screen(screen: &mut dyn Screen, schema: &mut Schema, workspace: &Workspace) -> Result<bool> {
    struct Screening<'a>(&'a mut dyn Screen);
    impl Compiler for Screening<'_> {
        const IS_CHEAP: bool = true;

        fn compile(&mut self, changed: &[(&str, &[u8])]) -> Result<Option<Vec<Diagnostic>>> {
            let Some((path, bytes)) = changed.first() else { return Ok(None) };
            Ok(self
                .0
                .errors(path, bytes)?
                .map_or(Some(Vec::new()), |errors| Some(errors).filter(|errors| !errors.is_empty())))
        }
    }
    let path = schema.source.path.clone();
    let mut compiles =
        |bytes: &[u8]| screen.errors(&path, bytes).map(|errors| errors.is_some_and(|errors| errors.is_empty()));
    if compiles(&schema.render(Layout::Spread, workspace).bytes)? {
        return Ok(true);
    }
    if !compiles(&schema.source.bytes)? {
        return Ok(false);
    }
    rollback::settle(std::slice::from_mut(schema), workspace, &mut Screening(screen)).map(|()| true)
}
