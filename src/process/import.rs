//! The first copy of the user's project, from which all others are made.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use filetime::FileTime;
use regex::Regex;
use walkdir::WalkDir;

use super::{Scratch, Workspace};
use crate::error::{AtPath, Result};
use crate::project::{is_build_output, is_foreign};
use crate::text::{self, Edit, Span};

const LEFT_OUT: [&str; 6] = [".git/lfs", ".git/modules", ".git/worktrees", ".hg", ".svn", ".mutagram"];

impl Workspace {
    /// Copies the project, without its history, build output and the `state` folder.
    pub fn import(scratch: &Arc<Scratch>, state: &Path) -> Result<Self> {
        let (copy, original) = (Self::empty(scratch)?, &scratch.original);
        let mut walk = WalkDir::new(original).min_depth(1).into_iter();
        while let Some(entry) = walk.next() {
            scratch.cancel.check()?;
            let entry = entry.at(original)?;
            let from = entry.path();
            let to = copy.root.join(from.strip_prefix(original).unwrap_or(from));
            // A `.git` that is a file or a link leads to the user's repository.
            let is_left_out = LEFT_OUT.iter().any(|name| from.ends_with(name))
                || from.ends_with(".git") && !entry.file_type().is_dir()
                || from == state
                || from == scratch.path();
            if entry.file_type().is_dir() {
                if is_left_out || is_build_output(from) {
                    walk.skip_current_dir();
                } else if from.ends_with(".git/objects") {
                    // Builds ask git for a version. This lets it read the user's history, and write only its own.
                    walk.skip_current_dir();
                    let borrowed = from.as_os_str().as_encoded_bytes();
                    fs::create_dir_all(to.join("info"))
                        .and_then(|()| fs::write(to.join("info/alternates"), borrowed))
                        .at(&to)?;
                } else if is_foreign(from) {
                    walk.skip_current_dir();
                    symlink(from, &to).at(&to)?;
                } else {
                    fs::create_dir(&to).at(&to)?;
                }
            } else if entry.file_type().is_symlink() && !is_left_out {
                copy.import_link(from, &to)?;
            } else if entry.file_type().is_file() && !is_left_out {
                copy.import_file(from, &to)?;
            }
        }
        Ok(copy)
    }

    /// A link into the project leads into the copy; one out of it still leads to the same place.
    fn import_link(&self, from: &Path, to: &Path) -> Result<()> {
        let written = fs::read_link(from).at(from)?;
        let target = match from.canonicalize() {
            Ok(real) => real.strip_prefix(&self.scratch.original).map_or(real.clone(), |inside| self.root.join(inside)),
            Err(_) => {
                written.strip_prefix(&self.scratch.original).map_or(written.clone(), |inside| self.root.join(inside))
            }
        };
        let climbs = written.components().filter(|part| *part == std::path::Component::ParentDir).count();
        let depth = to.strip_prefix(&self.root).map_or(0, |inside| inside.components().count());
        symlink(if written.is_relative() && climbs < depth { written } else { target }, to).at(to)
    }

    fn import_file(&self, from: &Path, to: &Path) -> Result<()> {
        static BUILD_FILE: LazyLock<Regex> = LazyLock::new(|| {
            let names = r"(GNUm|[Mm])akefile[^/]*|config\.status|libtool|CMake(Cache|Lists)\.txt";
            let endings = "mk|make|cmake|ninja|la|d|Pl?o|sh";
            Regex::new(&format!(r"/({names})$|\.({endings})$|/CMakeFiles/")).expect("a regex")
        });
        fs::copy(from, to).at(from)?;
        // A configured build names the user's folder: left so, it would read and write there.
        if BUILD_FILE.is_match(&from.to_string_lossy()) {
            let bytes = fs::read(to).at(to)?;
            let redirected = self.redirect(&bytes);
            if redirected != bytes && !bytes.contains(&0) {
                let permissions = to.metadata().at(to)?.permissions();
                fs::remove_file(to)
                    .and_then(|()| fs::write(to, redirected))
                    .and_then(|()| fs::set_permissions(to, permissions))
                    .at(to)?;
            }
        }
        // Autotools would regenerate its scripts if the files' times changed order.
        filetime::set_file_mtime(to, FileTime::from_last_modification_time(&from.metadata().at(from)?)).at(to)
    }

    /// `bytes` with the copy's root wherever the user's stands as a whole path.
    pub(super) fn redirect(&self, bytes: &[u8]) -> Vec<u8> {
        let (old, new) =
            (self.scratch.original.as_os_str().as_encoded_bytes(), self.root.as_os_str().as_encoded_bytes());
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte) || !byte.is_ascii();
        let stands_alone = |at: &usize| {
            let before = &bytes[..*at];
            let follows_option = before.ends_with(b"-I")
                || before.ends_with(b"-L")
                || before.ends_with(b"-S")
                || before.ends_with(b"-B");
            let continues_path = before.last().is_some_and(|byte| is_in_name(byte) || b")}/".contains(byte));
            (follows_option || !continues_path) && !bytes.get(at + old.len()).is_some_and(is_in_name)
        };
        let places = memchr::memmem::find_iter(bytes, old).filter(stands_alone);
        text::apply(bytes, &places.map(|at| Edit::new(Span::new(at, at + old.len()), new)).collect::<Vec<_>>())
    }
}
