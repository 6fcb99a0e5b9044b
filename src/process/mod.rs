//! Workspaces, spawning and limits: the only place that starts processes.

mod command;
mod import;
mod limits;
mod linux;
mod server;
mod snapshot;
mod workspace;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use command::{Command, Ending, Finished};
pub use limits::{Limit, Limits, Usage};
pub use linux::{Reads, prepare_to_supervise};
pub use server::{Reply, Server};
pub use snapshot::Snapshot;
pub use workspace::{Scratch, Workspace};

use crate::error::{Error, Result};

/// Once set, every running command is ended and none starts.
#[derive(Clone, Default)]
pub struct Cancel(pub Arc<AtomicBool>);

impl Cancel {
    pub fn check(&self) -> Result<()> {
        if self.0.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
    }
}

/// Where `program` is on the search path.
pub fn find_program(program: &str) -> Option<std::path::PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}
