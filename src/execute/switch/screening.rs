//! Trying arms and mutants on a warm compiler, which saves builds.

use std::collections::{BTreeSet, HashSet};

use super::Settle;
use super::rollback::{self, Compiler};
use crate::error::Result;
use crate::mutant::Mutant;
use crate::process::Workspace;
use crate::results::{Evidence, Status, Verdict, Via};
use crate::toolchain::Diagnostic;
use crate::toolchain::switch::{Layout, Schema, Screen, WarmSuite};

/// Where there is a screen, finds the arms that do not compile and the mutants that are stillborn without a
/// build. A doubtful mutant that no screen has passed loses its arm.
pub fn screen(
    workspace: &Workspace,
    warm: Option<&dyn WarmSuite>,
    schemata: &mut [Schema],
    mutants: &[Mutant],
    waiting: &BTreeSet<usize>,
    settle: Settle<'_>,
) -> Result<()> {
    let mut screen = warm.map(|suite| suite.screen(workspace)).transpose()?;
    for schema in schemata {
        let mut passed = HashSet::new();
        if let Some(screen) = screen.as_deref_mut()
            && settle_by_screen(screen, schema, workspace)?
        {
            let sure: HashSet<usize> = schema
                .arms
                .iter()
                .filter(|arm| arm.is_included && !arm.placement.is_doubtful)
                .map(|arm| arm.mutant)
                .collect();
            for &number in waiting
                .iter()
                .filter(|number| mutants[**number].source.path == schema.source.path && !sure.contains(number))
            {
                match screen.errors(&schema.source.path, &mutants[number].file())?.as_deref() {
                    Some([]) => drop(passed.insert(number)),
                    Some([error, ..]) => {
                        let evidence =
                            Evidence::from_log(&format!("{}:{}: error: {}", error.path, error.line, error.message));
                        settle(
                            number,
                            Verdict::new(Status::Stillborn, Some(Via::Rebuild)).because(&error.message),
                            evidence,
                        )?;
                    }
                    None => {}
                }
            }
        }
        schema
            .arms
            .iter_mut()
            .for_each(|arm| arm.is_included &= !arm.placement.is_doubtful || passed.contains(&arm.mutant));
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
