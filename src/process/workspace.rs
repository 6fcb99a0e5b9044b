//! Private copies of the project, in which everything is built and run.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use filetime::FileTime;
use walkdir::WalkDir;

use super::{Cancel, Command, linux};
use crate::error::{AtPath, Result};
use crate::text;

const PREFIX: &str = "mutagram-run-";
/// A file above this size is data, and is not searched for paths.
const LARGEST_RELOCATED: u64 = 64 << 20;
/// Homes are numbered with this many digits, so that one's path fits wherever another's stands.
const DIGITS: usize = 4;

/// One run's temporary folder, which holds its workspaces.
pub struct Scratch {
    folder: tempfile::TempDir,
    /// Held while the run lives; a folder whose lock is free is left from a killed run.
    _lock: File,
    /// The user's root.
    pub(super) original: PathBuf,
    made: AtomicUsize,
    pub cancel: Cancel,
}

pub struct Workspace {
    pub scratch: Arc<Scratch>,
    /// For mutagram's own files.
    pub home: PathBuf,
    /// The copy of the project.
    pub root: PathBuf,
    pub environment: Vec<(String, String)>,
}

impl Scratch {
    pub fn new(original: &Path, cancel: Cancel) -> Result<Arc<Self>> {
        let parent = std::env::temp_dir();
        let parent = parent.canonicalize().at(&parent)?;
        for entry in fs::read_dir(&parent)
            .at(&parent)?
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX))
        {
            if File::open(entry.path().join("lock")).is_ok_and(|lock| lock.try_lock().is_ok()) {
                // Another user's cannot be removed, and need not be.
                let _ = remove(&entry.path());
            }
        }
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(&parent).at(&parent)?;
        // Locked before it gets its name, so that no other run finds it free.
        let (early, path) = (folder.path().join("lock.new"), folder.path().join("lock"));
        let lock = File::create(&early)
            .and_then(|lock| lock.lock().and_then(|()| fs::rename(&early, &path)).map(|()| lock))
            .at(&path)?;
        Ok(Arc::new(Self { folder, _lock: lock, original: original.into(), made: AtomicUsize::new(0), cancel }))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        linux::end_orphans(None);
        // The next run removes what is left.
        let _ = remove(self.path());
    }
}

/// Removes a file or a folder, even one that a test made read-only.
pub(super) fn remove(path: &Path) -> std::io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))?;
    fs::read_dir(path)?.try_for_each(|entry| remove(&entry?.path()))?;
    fs::remove_dir(path)
}

impl Workspace {
    pub(super) fn empty(scratch: &Arc<Scratch>) -> Result<Self> {
        let home = scratch.path().join(format!("{:0DIGITS$}", scratch.made.fetch_add(1, Ordering::Relaxed)));
        // Builds take names from the root's.
        let root = home.join("copy").join(scratch.original.file_name().unwrap_or("project".as_ref()));
        let workspace = Self { scratch: scratch.clone(), home, root, environment: Vec::new() };
        [&workspace.root, &workspace.temporary()]
            .into_iter()
            .try_for_each(|folder| fs::create_dir_all(folder).at(folder))?;
        Ok(workspace)
    }

    pub fn temporary(&self) -> PathBuf {
        self.home.join("tmp")
    }

    /// A copy of this workspace, built files included, with its own path wherever this one's stood.
    pub fn duplicate(&self) -> Result<Self> {
        let mut copy = Self::empty(&self.scratch)?;
        for entry in WalkDir::new(&self.home) {
            self.scratch.cancel.check()?;
            let entry = entry.at(&self.home)?;
            copy.fetch(self, entry.path().strip_prefix(&self.home).unwrap_or(entry.path()))?;
        }
        copy.environment = self.environment.iter().map(|(name, value)| (name.clone(), copy.adopt(value))).collect();
        Ok(copy)
    }

    /// Copies one entry, by its path below the home, from another workspace.
    pub(super) fn fetch(&self, origin: &Workspace, relative: &Path) -> Result<()> {
        let (from, to) = (origin.home.join(relative), self.home.join(relative));
        let about = from.symlink_metadata().at(&from)?;
        if about.is_dir() {
            return fs::create_dir_all(&to).at(&to);
        } else if about.is_symlink() {
            let target = fs::read_link(&from).at(&from)?;
            return symlink(target.strip_prefix(&origin.home).map_or(target.clone(), |rest| self.home.join(rest)), &to)
                .at(&to);
        } else if !about.is_file() {
            return Ok(());
        }
        let (old, new) = (origin.home.as_os_str().as_encoded_bytes(), self.home.as_os_str().as_encoded_bytes());
        if about.len() > LARGEST_RELOCATED {
            fs::copy(&from, &to).at(&to)?;
        } else {
            let mut bytes = fs::read(&from).at(&from)?;
            for at in memchr::memmem::find_iter(&bytes, old).collect::<Vec<_>>() {
                bytes[at..at + old.len()].copy_from_slice(new);
            }
            write_with_mode(&to, &bytes, about.permissions())?;
        }
        filetime::set_file_mtime(&to, FileTime::from_last_modification_time(&about)).at(&to)
    }

    /// `text` with this workspace's path for that of any other.
    pub fn adopt(&self, text: &str) -> String {
        let scratch = format!("{}/", self.scratch.path().display());
        let home = self.home.to_string_lossy();
        let mut parts = text.split(&scratch);
        let first = parts.next().unwrap_or_default().to_string();
        parts.fold(first, |done, part| match part.split_at_checked(DIGITS) {
            Some((number, rest)) if number.bytes().all(|byte| byte.is_ascii_digit()) => done + &home + rest,
            _ => done + &scratch + part,
        })
    }

    /// `bytes` with a constant for this workspace's path, so that two workspaces' outputs can be compared.
    pub fn anonymous(&self, bytes: &[u8]) -> Vec<u8> {
        text::replace(bytes, self.home.as_os_str().as_encoded_bytes(), b"<workspace>")
    }

    /// `log` with paths as the user knows them.
    pub fn readable(&self, log: &str) -> String {
        log.replace(&format!("{}/", self.root.display()), "").replace(&*self.root.to_string_lossy(), ".")
    }

    /// Replaces a file of the copy by one that every build tool sees as new.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let file = self.root.join(path);
        let mode = file
            .symlink_metadata()
            .ok()
            .filter(fs::Metadata::is_file)
            .map_or(0o644, |about| about.permissions().mode());
        // Removed first, in case it has become a link to somewhere else.
        let _ = remove(&file);
        write_with_mode(&file, bytes, fs::Permissions::from_mode(mode))?;
        self.touch(path)
    }

    pub fn touch(&self, path: &str) -> Result<()> {
        // The kernel's own stamps are coarse enough to equal those of the last build's files.
        let file = self.root.join(path);
        filetime::set_file_mtime(&file, SystemTime::now().into()).at(&file)
    }

    /// Puts an executable script first on the search path.
    pub fn shadow(&mut self, program: &str, script: &str) -> Result<PathBuf> {
        let folder = self.home.join("bin");
        fs::create_dir_all(&folder).at(&folder)?;
        write_with_mode(&folder.join(program), script.as_bytes(), fs::Permissions::from_mode(0o755))?;
        self.set("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap_or_default()));
        Ok(folder.join(program))
    }

    pub fn set(&mut self, variable: &str, value: impl std::fmt::Display) {
        self.environment.retain(|(name, _)| name != variable);
        self.environment.push((variable.into(), value.to_string()));
    }

    pub fn command(&self, arguments: &[impl AsRef<str>]) -> Command {
        let temporary = ("TMPDIR".to_string(), self.temporary().display().to_string());
        Command {
            arguments: arguments.iter().map(|argument| self.adopt(argument.as_ref())).collect(),
            folder: self.root.clone(),
            environment: [temporary].into_iter().chain(self.environment.iter().cloned()).collect(),
            stdin: None,
            keep: 1 << 20,
            home: self.home.clone(),
            cancel: self.scratch.cancel.clone(),
        }
    }

    /// The arguments that run the user's shell command. Where it names the user's root, it gets the copy.
    pub fn shell(&self, script: &str) -> Vec<String> {
        vec!["/bin/sh".into(), "-c".into(), String::from_utf8_lossy(&self.redirect(script.as_bytes())).into_owned()]
    }
}

fn write_with_mode(path: &Path, bytes: &[u8], permissions: fs::Permissions) -> Result<()> {
    fs::write(path, bytes).and_then(|()| fs::set_permissions(path, permissions)).at(path)
}
