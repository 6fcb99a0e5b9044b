//! What became of a mutant.

use serde::{Deserialize, Serialize};

use crate::text::tail;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Killed,
    Timeout,
    Live,
    Unreached,
    Stillborn,
    Equivalent,
    Skipped,
    Error,
    #[default]
    Pending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    Switch,
    Rebuild,
}

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub status: Status,
    pub reason: Option<String>,
    /// `None` where nothing had to run.
    pub via: Option<Via>,
    pub killed_by: Vec<String>,
}

/// What stands behind a verdict. It is bulky, so it stays in the store until one mutant is shown.
#[derive(Default)]
pub struct Evidence {
    pub log: String,
    /// `None` where reach was not recorded.
    pub reached_by: Option<Vec<String>>,
}

impl Status {
    pub const ALL: [Status; 9] = {
        use Status::{Equivalent, Error, Killed, Live, Pending, Skipped, Stillborn, Timeout, Unreached};
        [Killed, Timeout, Live, Unreached, Stillborn, Equivalent, Skipped, Error, Pending]
    };

    pub fn name(self) -> &'static str {
        ["killed", "timeout", "live", "unreached", "stillborn", "equivalent", "skipped", "error", "pending"]
            [self as usize]
    }

    pub fn survived(self) -> bool {
        matches!(self, Status::Live | Status::Unreached)
    }
}

impl Via {
    pub fn name(self) -> &'static str {
        match self {
            Via::Switch => "switch",
            Via::Rebuild => "rebuild",
        }
    }
}

impl Verdict {
    pub fn new(status: Status, via: Option<Via>) -> Self {
        Self { status, via, ..Self::default() }
    }

    pub fn because(self, reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()), ..self }
    }
}

impl Evidence {
    /// Keeps the end of a log, where the failure is.
    pub fn from_log(log: &str) -> Self {
        let end = tail(log, 60);
        Self { log: end[end.ceil_char_boundary(end.len().saturating_sub(8192))..].into(), reached_by: None }
    }
}
