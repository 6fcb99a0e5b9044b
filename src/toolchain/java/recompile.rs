//! Builds one mutant with the warm compiler: its file, then whatever the change can affect, until nothing more changes.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use super::classfile::Outline;
use super::dependants::{Built, Classes, read_classes, source_of};
use super::javac::{Compilation, Javac};
use super::warm::Suite;
use crate::error::{AtPath, Result};
use crate::process::Workspace;
use crate::toolchain::switch::{Product, Products, Recompiled, Recompiler};

/// Constants can pass a change from file to file, but not often.
const MOST_ROUNDS: usize = 32;

pub struct ClassFiles<'s> {
    suite: &'s Suite,
    built: Built,
    /// Each compilation's output folder, relative to the root.
    outputs: Vec<PathBuf>,
    /// For each compilation, whether a processor made sources from it, which would go stale.
    is_processed: Vec<bool>,
}

struct Incremental<'a> {
    files: &'a ClassFiles<'a>,
    javac: Javac<'a>,
    /// The units whose classes in the workspace are not the build's, with those that are there.
    replaced: HashMap<usize, Classes>,
}

impl<'s> ClassFiles<'s> {
    pub fn read(suite: &'s Suite, workspace: &Workspace) -> Result<Self> {
        let own = |path: &Path| PathBuf::from(workspace.adopt(&path.to_string_lossy()));
        let output = |one: &Compilation| {
            own(&one.output).strip_prefix(&workspace.root).map_or(one.output.clone(), Path::to_path_buf)
        };
        let is_processed = |one: &Compilation| {
            one.generated
                .as_ref()
                .is_some_and(|folder| fs::read_dir(own(folder)).is_ok_and(|mut entries| entries.next().is_some()))
        };
        Ok(Self {
            suite,
            built: Built::read(workspace, &suite.compilations)?,
            outputs: suite.compilations.iter().map(output).collect(),
            is_processed: suite.compilations.iter().map(is_processed).collect(),
        })
    }

    fn place(&self, unit: usize, class: &Path) -> PathBuf {
        self.outputs[self.built.units[unit].compilation].join(class)
    }
}

impl Products for ClassFiles<'_> {
    fn list(&self) -> Vec<Product> {
        let units = self.built.units.iter().enumerate();
        let classes = units.flat_map(|(number, unit)| unit.classes.iter().map(move |class| (number, class)));
        classes
            .map(|(unit, (path, (_, outline)))| Product { path: self.place(unit, path), has_state: outline.has_state })
            .collect()
    }

    fn recompiler<'a>(&'a self, workspace: &'a Workspace) -> Box<dyn Recompiler + 'a> {
        Box::new(Incremental { files: self, javac: self.suite.javac(workspace), replaced: HashMap::new() })
    }
}

fn same_bytes(these: &Classes, those: &Classes) -> bool {
    these.iter().map(|(path, (bytes, _))| (path, bytes)).eq(those.iter().map(|(path, (bytes, _))| (path, bytes)))
}

impl Incremental<'_> {
    fn current(&self, unit: usize) -> &Classes {
        self.replaced.get(&unit).unwrap_or(&self.files.built.units[unit].classes)
    }

    /// The classes of each of `units`, which share a compilation; or else what stopped them.
    fn compile(&mut self, units: &[usize], changed: Option<(&str, &[u8])>) -> Result<Result<Vec<Classes>, Recompiled>> {
        let all = &self.files.built.units;
        let paths: Vec<&str> = units.iter().map(|unit| all[*unit].path.as_str()).collect();
        if paths.contains(&"") {
            return Ok(Err(Recompiled::Unsure));
        }
        match self.javac.compile(&self.files.suite.compilations[all[units[0]].compilation], &paths, changed)? {
            None => return Ok(Err(Recompiled::Unsure)),
            Some(mut errors) if !errors.is_empty() => return Ok(Err(Recompiled::Stillborn(errors.swap_remove(0)))),
            Some(_) => {}
        }
        let mut made: Vec<Classes> = units.iter().map(|_| Classes::new()).collect();
        for (path, class) in read_classes(&self.javac.output())? {
            let Some(place) = source_of(&path, &class.1, paths.iter().copied().enumerate()) else {
                return Ok(Err(Recompiled::Unsure));
            };
            made[place].insert(path, class);
        }
        Ok(Ok(made))
    }

    /// Puts a unit's classes into the workspace, in place of those that it has there.
    fn install(&self, unit: usize, classes: &Classes) -> Result<()> {
        let (old, root) = (self.current(unit), &self.javac.workspace.root);
        let file = |class: &Path| root.join(self.files.place(unit, class));
        for gone in old.keys().filter(|path| !classes.contains_key(*path)).map(|path| file(path)) {
            // A test may have removed it already.
            let _ = fs::remove_file(gone);
        }
        let mut new =
            classes.iter().filter(|(path, (bytes, _))| old.get(*path).is_none_or(|(before, _)| before != bytes));
        new.try_for_each(|(path, (bytes, _))| {
            self.javac.workspace.write(&self.files.place(unit, path).to_string_lossy(), bytes)
        })
    }

    fn attempt(&mut self, unit: usize, changed: (&str, &[u8])) -> Result<Recompiled> {
        let (built, missing) = (&self.files.built, Outline::default());
        let mut waiting = BTreeSet::from([unit]);
        for _ in 0..MOST_ROUNDS {
            let Some(compilation) = waiting.first().map(|first| built.units[*first].compilation) else {
                return Ok(Recompiled::Changed(self.changed_files()));
            };
            let batch: Vec<usize> =
                waiting.extract_if(.., |unit| built.units[*unit].compilation == compilation).collect();
            let made = match self.compile(&batch, Some(changed))? {
                Ok(made) => made,
                Err(ending) => return Ok(ending),
            };
            for (&unit, classes) in batch.iter().zip(made) {
                let old = self.current(unit);
                if same_bytes(old, &classes) {
                    continue;
                }
                for path in old.keys().chain(classes.keys()).collect::<BTreeSet<_>>() {
                    let [before, after] =
                        [old, &classes].map(|side| side.get(path).map_or(&missing, |(_, outline)| outline));
                    let affected =
                        before.difference(after).map(|found| built.affected(&before.name, &found)).unwrap_or_default();
                    waiting.extend(
                        affected
                            .into_iter()
                            .filter(|other| !batch.contains(other) && built.units[*other].compilation >= compilation),
                    );
                }
                self.install(unit, &classes)?;
                self.replaced.insert(unit, classes);
            }
        }
        Ok(Recompiled::Unsure)
    }

    fn changed_files(&self) -> Vec<PathBuf> {
        let of_unit = |(unit, classes): (&usize, &Classes)| {
            let built = self.files.built.units[*unit].classes.iter();
            let changed = built.filter(|(path, (bytes, _))| classes.get(*path).is_none_or(|(now, _)| now != bytes));
            changed.map(|(path, _)| self.files.place(*unit, path)).collect::<Vec<_>>()
        };
        self.replaced.iter().flat_map(of_unit).collect()
    }

    /// Whether the unmutated unit comes out as the build made it. It does not if a processor or a later step changes it.
    fn reproduces(&mut self, number: usize) -> Result<bool> {
        let unit = &self.files.built.units[number];
        if unit.is_reproduced.get().is_none() {
            let made = self.compile(&[number], None)?;
            unit.is_reproduced.get_or_init(|| made.is_ok_and(|made| same_bytes(&made[0], &unit.classes)));
        }
        Ok(unit.is_reproduced.get() == Some(&true))
    }
}

impl Recompiler for Incremental<'_> {
    fn apply(&mut self, path: &str, bytes: &[u8]) -> Result<Recompiled> {
        let units = &self.files.built.units;
        let with_path = |path: &str| {
            (0..units.len())
                .filter(|unit| units[*unit].path == path && !units[*unit].classes.is_empty())
                .collect::<Vec<_>>()
        };
        let [unit] = with_path(path)[..] else { return Ok(Recompiled::Unsure) };
        if self.files.is_processed[units[unit].compilation] || !self.reproduces(unit)? {
            return Ok(Recompiled::Unsure);
        }
        let result = self.attempt(unit, (path, bytes))?;
        // A dependant that changed or failed counts only if it would not have without the mutant.
        let mut involved: Vec<usize> = self.replaced.keys().copied().collect();
        if let Recompiled::Stillborn(error) = &result {
            involved.extend(with_path(&error.path));
        }
        if involved.iter().all(|other| units[*other].is_reproduced.get() == Some(&true)) {
            return Ok(result);
        }
        self.undo()?;
        for other in involved {
            if !self.reproduces(other)? {
                return Ok(Recompiled::Unsure);
            }
        }
        self.attempt(unit, (path, bytes))
    }

    fn undo(&mut self) -> Result<()> {
        for &unit in self.replaced.keys() {
            let folder = self.javac.workspace.root.join(&self.files.outputs[self.files.built.units[unit].compilation]);
            let built = &self.files.built.units[unit].classes;
            built
                .keys()
                .filter_map(|class| Some(folder.join(class.parent()?)))
                .try_for_each(|package| fs::create_dir_all(&package).at(&package))?;
            self.install(unit, built)?;
        }
        self.replaced.clear();
        Ok(())
    }
}
