//! A request in; events and a store out. It can be cancelled, and never prints.

mod emit;
mod generate;
mod run;

use std::path::PathBuf;

pub use emit::emit;
pub use generate::{Project, list};
pub use run::run;

use crate::mutant::Mutant;
use crate::project::Config;
use crate::results::Verdict;

pub struct Request {
    /// Absolute, and without links.
    pub root: PathBuf,
    /// The config file with the flags laid over it.
    pub config: Config,
    /// Prefixes of the ids to keep; all are kept if it is empty.
    pub only: Vec<String>,
    /// Stored with the run: the flags that test one of its mutants again.
    pub flags: Vec<String>,
}

pub enum Event<'a> {
    Note(&'a str),
    Warning(&'a str),
    /// A step that has no count has begun.
    Phase(&'a str),
    /// This many mutants will be judged.
    Planned(usize),
    Judged(&'a Mutant, &'a Verdict),
}

pub type Listener<'a> = &'a (dyn Fn(Event<'_>) + Sync);
