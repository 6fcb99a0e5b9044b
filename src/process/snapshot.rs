//! Undoing what tests did to a workspace, so that nothing passes from one mutant to the next.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::linux::Changes;
use super::workspace::{Workspace, remove};
use crate::error::{AtPath, Result};

pub struct Snapshot {
    /// By path below the home.
    entries: BTreeMap<PathBuf, Stamp>,
    /// Saves a scan when nothing changed.
    changes: Option<Changes>,
    is_touched: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stamp {
    Folder { mode: u32 },
    File { mode: u32, size: u64, modified: (i64, i64), changed: (i64, i64) },
}

impl Stamp {
    fn of(about: &Metadata) -> Self {
        if about.is_dir() {
            return Stamp::Folder { mode: about.mode() };
        }
        let (modified, changed) = ((about.mtime(), about.mtime_nsec()), (about.ctime(), about.ctime_nsec()));
        Stamp::File { mode: about.mode(), size: about.size(), modified, changed }
    }
}

/// Calls `visit` on everything that tests may change, and enters the folders for which it says so.
fn scan(workspace: &Workspace, visit: &mut dyn FnMut(&Path, Stamp) -> Result<bool>) -> Result<()> {
    let mut waiting = vec![workspace.home.join("copy"), workspace.temporary()];
    while let Some(path) = waiting.pop() {
        let Ok(about) = path.symlink_metadata() else { continue };
        // A tagged folder is a build tool's cache, which that tool keeps right.
        let is_cache = about.is_dir() && path.join("CACHEDIR.TAG").exists();
        if !is_cache && visit(path.strip_prefix(&workspace.home).unwrap_or(&path), Stamp::of(&about))? && about.is_dir()
        {
            waiting.extend(fs::read_dir(&path).at(&path)?.flatten().map(|entry| entry.path()));
        }
    }
    Ok(())
}

impl Snapshot {
    pub fn take(workspace: &Workspace) -> Result<Self> {
        let mut entries = BTreeMap::new();
        scan(workspace, &mut |path, stamp| Ok(entries.insert(path.into(), stamp).is_none()))?;
        Ok(Self { entries, changes: None, is_touched: false })
    }

    /// For a snapshot that is restored many times.
    pub fn watched(mut self, workspace: &Workspace) -> Self {
        self.watch(workspace);
        self
    }

    fn watch(&mut self, workspace: &Workspace) {
        let folders = self.entries.iter().filter(|(_, stamp)| matches!(stamp, Stamp::Folder { .. }));
        let folders: Vec<PathBuf> = folders.map(|(path, _)| workspace.home.join(path)).collect();
        self.changes = Changes::watch(folders.iter().map(PathBuf::as_path));
    }

    /// Whether anything may have been written since the last restore.
    pub fn is_touched(&mut self) -> bool {
        self.is_touched |= self.changes.as_ref().is_none_or(Changes::any);
        self.is_touched
    }

    /// Removes what is new, and fetches from `origin` what was changed or removed, if `origin` has it.
    pub fn restore(&mut self, workspace: &Workspace, origin: &Workspace) -> Result<()> {
        if !self.is_touched() {
            return Ok(());
        }
        let is_in_origin = |path: &Path| origin.home.join(path).symlink_metadata().is_ok();
        let mut missing = self.entries.clone();
        scan(workspace, &mut |path, stamp| {
            let full = workspace.home.join(path);
            let stays = match (self.entries.get(path), stamp) {
                (Some(known), _) if *known == stamp => true,
                (Some(Stamp::Folder { mode }), Stamp::Folder { .. }) => {
                    fs::set_permissions(&full, fs::Permissions::from_mode(*mode)).is_ok()
                }
                (Some(Stamp::File { .. }), Stamp::File { .. }) => !is_in_origin(path),
                _ => false,
            };
            if stays {
                missing.remove(path);
            } else {
                remove(&full).at(&full)?;
            }
            Ok(stays)
        })?;
        let mut has_new_folders = false;
        for (path, stamp) in missing {
            let full = workspace.home.join(&path);
            if matches!(stamp, Stamp::Folder { .. }) {
                fs::create_dir_all(&full).at(&full)?;
                has_new_folders = true;
            } else if is_in_origin(&path) {
                workspace.fetch(origin, &path)?;
                self.entries.extend(full.symlink_metadata().ok().map(|about| (path, Stamp::of(&about))));
            }
        }
        if has_new_folders && self.changes.is_some() {
            self.watch(workspace);
        }
        // The restore's own changes are not news.
        self.is_touched();
        self.is_touched = false;
        Ok(())
    }
}
