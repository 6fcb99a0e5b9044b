//! Which code the build leaves out. The kernel tells which files the unmutated build opens, and an
//! empty marker file stands for each conditional part of one.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Session;
use crate::error::{AtPath, Error, Result};
use crate::mutant::Mutant;
use crate::process::{Reads, Workspace};
use crate::project::Role;
use crate::text::Source;
use crate::toolchain::Conditional;

/// The conditional parts that hold mutants, each with its marker.
#[derive(Default)]
pub struct Markers(Vec<(Arc<Source>, Vec<Marked>)>);

type Marked = (Conditional, PathBuf);

#[derive(Default)]
pub struct Presence {
    /// Files that nothing opened, and whether their language is compiled.
    unread: HashMap<String, bool>,
    left_out: HashMap<String, Vec<Conditional>>,
}

impl Markers {
    pub fn place(session: &Session<'_>, workspace: &Workspace, mutants: &[Mutant]) -> Result<Self> {
        let (mut markers, mut made) = (Self::default(), 0);
        for in_file in mutants.chunk_by(|a, b| a.source.path == b.source.path) {
            let source = &in_file[0].source;
            let (tree, toolchain) = (session.parse(source), session.toolchain(&source.path));
            let mut marked = Vec::new();
            for conditional in toolchain.conditionals(&tree) {
                if in_file.iter().any(|mutant| conditional.span.contains(mutant.hull())) {
                    made += 1;
                    let marker = workspace.scratch.path().join(format!("marker-{made}.h"));
                    std::fs::write(&marker, "\n").at(&marker)?;
                    marked.push((conditional, marker));
                }
            }
            if !marked.is_empty() {
                let pairs: Vec<(&Conditional, &Path)> =
                    marked.iter().map(|(conditional, marker)| (conditional, marker.as_path())).collect();
                session.write(workspace, &source.path, &toolchain.with_markers(&tree, &pairs))?;
                markers.0.push((source.clone(), marked));
            }
        }
        Ok(markers)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn remove(&self, session: &Session<'_>, workspace: &Workspace) -> Result<()> {
        self.0.iter().try_for_each(|(source, _)| session.write(workspace, &source.path, &source.bytes))
    }

    /// Watches the markers and all of the project's code.
    pub fn watch(&self, session: &Session<'_>, workspace: &Workspace) -> Reads {
        let markers = self.0.iter().flat_map(|(_, marked)| marked).map(|(_, marker)| marker.clone());
        Reads::watch(session.files.iter().map(|file| workspace.root.join(&file.path)).chain(markers))
    }

    /// Fails if none of the program was opened: the tests then ran some other copy of it.
    pub fn presence(
        self,
        session: &Session<'_>,
        workspace: &Workspace,
        unopened: &HashSet<PathBuf>,
    ) -> Result<Presence> {
        let is_unopened = |path: &str| unopened.contains(&workspace.root.join(path));
        let languages: HashSet<usize> = session.mutated.values().map(|(language, _)| *language).collect();
        let mut program = session.files.iter().filter(|file| {
            session.mutated.contains_key(&file.path) || file.role == Role::Source && languages.contains(&file.language)
        });
        if !languages.is_empty() && program.all(|file| is_unopened(&file.path)) {
            let error = Error::project(
                "the build and the tests never read the sources, so the tests run another copy of the code",
            );
            return Err(
                error.remedy("give a --build that compiles the sources, and use paths relative to the project's root")
            );
        }
        let unread = session
            .mutated
            .keys()
            .filter(|path| is_unopened(path))
            .map(|path| (path.clone(), session.toolchain(path).is_compiled()));
        let left_out = self.0.into_iter().map(|(source, marked)| {
            let conditionals =
                marked.into_iter().filter(|(_, marker)| unopened.contains(marker)).map(|(conditional, _)| conditional);
            (source.path.clone(), conditionals.collect())
        });
        Ok(Presence { unread: unread.collect(), left_out: left_out.collect() })
    }
}

impl Presence {
    /// Why the mutant is not part of the program, if it is not.
    pub fn not_built(&self, mutant: &Mutant) -> Option<String> {
        if self.unread.get(&mutant.source.path) == Some(&true) {
            return Some("not built: the build does not read this file".into());
        }
        let around = self
            .left_out
            .get(&mutant.source.path)?
            .iter()
            .filter(|conditional| conditional.span.contains(mutant.hull()));
        around
            .min_by_key(|conditional| conditional.span.start)
            .map(|outermost| format!("not built: under {}", outermost.condition))
    }

    pub fn is_unread(&self, path: &str) -> bool {
        self.unread.contains_key(path)
    }
}
