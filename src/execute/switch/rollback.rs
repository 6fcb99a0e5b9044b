//! Drops the arms that do not compile: by an error's line where it is in an arm, and else by halving.

use std::collections::{BTreeSet, HashMap};

use crate::error::Result;
use crate::process::Workspace;
use crate::text::Span;
use crate::toolchain::Diagnostic;
use crate::toolchain::switch::{Layout, Rendered, Schema};

/// After this many builds spent on halving, building the suspects alone is the better bet.
const MOST_HALVINGS: usize = 16;

pub trait Compiler {
    /// Whether a round costs far less than building one mutant alone.
    const IS_CHEAP: bool;

    /// Takes the files that differ from the last round's. `None` is success.
    fn compile(&mut self, changed: &[(&str, &[u8])]) -> Result<Option<Vec<Diagnostic>>>;
}

/// A file and an arm in it.
type ArmId = (usize, usize);

/// Where an error that is in no arm must come from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Suspect {
    Unit(usize, Span),
    File(usize),
    /// A linker's error, for one.
    Anywhere,
}

#[derive(Default)]
struct Search {
    /// Included, and not yet seen to compile.
    trial: Vec<ArmId>,
    /// Groups that are left out until their turn.
    waiting: Vec<Vec<ArmId>>,
}

struct Rollback<'a> {
    schemata: &'a mut [Schema],
    searches: HashMap<Suspect, Search>,
    halvings_left: usize,
    /// A group no larger than this is dropped whole.
    smallest_group: usize,
}

/// On return the last round has compiled the included arms, or none is included.
pub fn settle<C: Compiler>(schemata: &mut [Schema], workspace: &Workspace, compiler: &mut C) -> Result<()> {
    let usual = if C::IS_CHEAP { Layout::Spread } else { Layout::Faithful };
    let mut layouts = vec![usual; schemata.len()];
    let mut written: Vec<Option<blake3::Hash>> = vec![None; schemata.len()];
    let (halvings_left, smallest_group) = if C::IS_CHEAP { (MOST_HALVINGS * 16, 1) } else { (MOST_HALVINGS, 2) };
    let mut rollback = Rollback { schemata, searches: HashMap::new(), halvings_left, smallest_group };
    loop {
        let rendered: Vec<Rendered> =
            rollback.schemata.iter().zip(&layouts).map(|(schema, layout)| schema.render(*layout, workspace)).collect();
        let mut changed = Vec::new();
        for ((schema, file), last) in rollback.schemata.iter().zip(&rendered).zip(&mut written) {
            let digest = Some(blake3::hash(&file.bytes));
            if std::mem::replace(last, digest) != digest {
                changed.push((schema.source.path.as_str(), &file.bytes[..]));
            }
        }
        let errors = compiler.compile(&changed)?;
        let were_spread = std::mem::replace(&mut layouts, vec![usual; rendered.len()]);
        let Some(errors) = errors else {
            // A file is spread only after it has failed, so one that now passes fails by its layout alone.
            let fussy: Vec<usize> = (0..layouts.len()).filter(|file| were_spread[*file] != usual).collect();
            rollback.halvings_left = rollback.halvings_left.saturating_sub(fussy.len());
            let narrowed = fussy.into_iter().filter(|file| rollback.narrow(Suspect::File(*file))).count();
            if narrowed == 0 && !rollback.advance() {
                return Ok(());
            }
            continue;
        };
        let failing = |file: usize| errors.iter().any(|error| error.is_in(&rollback.schemata[file].source.path));
        let failing: Vec<usize> = (0..rendered.len()).filter(|file| failing(*file)).collect();
        if !failing.is_empty() && failing.iter().all(|file| were_spread[*file] == Layout::Faithful) {
            layouts = were_spread;
            failing.into_iter().for_each(|file| layouts[file] = Layout::Spread);
            continue;
        }
        let spread: Vec<usize> = failing.into_iter().filter(|file| were_spread[*file] == Layout::Spread).collect();
        if !rollback.blame(&errors, &spread, &rendered) {
            return Ok(());
        }
    }
}

impl Rollback<'_> {
    fn include(&mut self, arms: &[ArmId], is_included: bool) {
        arms.iter().for_each(|(file, arm)| self.schemata[*file].arms[*arm].is_included = is_included);
    }

    fn included(&self, suspect: Suspect) -> Vec<ArmId> {
        let all = self
            .schemata
            .iter()
            .enumerate()
            .flat_map(|(file, schema)| schema.arms.iter().enumerate().map(move |(index, arm)| (file, index, arm)));
        let suspects = all.filter(|(file, _, arm)| match suspect {
            Suspect::Unit(own, unit) => own == *file && unit.contains(arm.placement.span),
            Suspect::File(own) => own == *file,
            Suspect::Anywhere => true,
        });
        suspects.filter(|(.., arm)| arm.is_included).map(|(file, index, _)| (file, index)).collect()
    }

    /// After a success: lets each search try its next group. Says whether any had one.
    fn advance(&mut self) -> bool {
        let mut next = Vec::new();
        for search in self.searches.values_mut() {
            search.trial = search.waiting.pop().unwrap_or_default();
            next.extend(&search.trial);
        }
        self.include(&next, true);
        !next.is_empty()
    }

    /// After a failure: takes something out. Says whether there was anything.
    fn blame(&mut self, errors: &[Diagnostic], files: &[usize], rendered: &[Rendered]) -> bool {
        let (mut refused, mut suspects) = (Vec::new(), BTreeSet::new());
        for &file in files {
            let schema = &self.schemata[file];
            let places: Vec<_> = errors
                .iter()
                .filter(|error| error.is_in(&schema.source.path))
                .map(|error| rendered[file].locate(error.line))
                .collect();
            let arms: Vec<ArmId> = places.iter().filter_map(|place| Some((file, place.ok()?))).collect();
            // Errors elsewhere may only follow from those in arms.
            if arms.is_empty() {
                let suspect =
                    |line: usize| schema.unit_at(line).map_or(Suspect::File(file), |unit| Suspect::Unit(file, unit));
                suspects.extend(places.iter().filter_map(|place| place.err()).map(suspect));
            }
            refused.extend(arms);
        }
        self.include(&refused, false);
        let narrowed = suspects.into_iter().filter(|suspect| self.narrow(*suspect)).count();
        let has_acted = !refused.is_empty()
            || narrowed > 0
            || files.iter().any(|file| self.narrow(Suspect::File(*file)))
            || self.narrow(Suspect::Anywhere);
        self.halvings_left = self.halvings_left.saturating_sub(usize::from(refused.is_empty()));
        has_acted
    }

    /// Halves the arms under suspicion. Says whether anything changed.
    fn narrow(&mut self, suspect: Suspect) -> bool {
        let stopped_counting =
            matches!(suspect, Suspect::Unit(file, unit) if self.schemata[file].uncounted.insert(unit));
        let included = self.included(suspect);
        let search = self.searches.entry(suspect).or_default();
        search.trial.retain(|arm| included.contains(arm));
        if search.trial.is_empty() {
            search.trial = included;
        }
        let out = if self.halvings_left == 0 || search.trial.len() <= self.smallest_group {
            if self.halvings_left == 0 {
                search.waiting.clear();
            }
            std::mem::take(&mut search.trial)
        } else {
            let half = search.trial.split_off(search.trial.len() / 2);
            search.waiting.push(half.clone());
            half
        };
        self.include(&out, false);
        stopped_counting || !out.is_empty()
    }
}
