//! The file through which mutagram and a switched program talk. Its path is compiled in, so it reaches
//! subprocesses and tests that clear their environment.
//!
//! | Bytes | Meaning |
//! |---|---|
//! | 0 to 7 | steps left, little-endian |
//! | 8 | set when they ran out |
//! | 9 | set when switched code was loaded where a warm JVM cannot renew it |
//! | 16 on | one for each switch, so any set of mutants can be on |

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use crate::error::{AtPath, Result};
use crate::process::Workspace;

const HEADER: usize = 16;
const EXHAUSTED: usize = 8;
const STRAYED: usize = 9;

const OFF: u8 = 0;
/// Becomes `HIT` when it is reached.
const ON: u8 = 1;
/// Acts as `OFF`, and becomes it when it is reached.
const PROBE: u8 = 2;
const HIT: u8 = 3;

pub struct Control {
    file: File,
    pub path: PathBuf,
    pub switches: usize,
}

impl Control {
    /// More steps than any test takes.
    pub const UNLIMITED: u64 = 1 << 62;

    pub fn path_in(workspace: &Workspace) -> PathBuf {
        workspace.home.join("switches")
    }

    pub fn open(workspace: &Workspace, switches: usize) -> Result<Self> {
        let path = Self::path_in(workspace);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path).at(&path)?;
        let control = Self { file, path, switches };
        control.turn_on(None).map(|()| control)
    }

    pub fn size(&self) -> usize {
        HEADER + self.switches
    }

    fn fill(&self, state: u8, on: Option<usize>) -> Result<()> {
        let mut bytes = vec![state; self.size()];
        bytes[..HEADER].fill(0);
        bytes[..8].copy_from_slice(&Self::UNLIMITED.to_le_bytes());
        on.into_iter().for_each(|switch| bytes[HEADER + switch] = ON);
        self.file.write_all_at(&bytes, 0).at(&self.path)
    }

    /// Turns all others off.
    pub fn turn_on(&self, switch: Option<usize>) -> Result<()> {
        self.fill(OFF, switch)
    }

    /// Turns all off, and starts recording reach and counting steps.
    pub fn probe(&self) -> Result<()> {
        self.fill(PROBE, None)
    }

    pub fn allow(&self, steps: u64) -> Result<()> {
        self.file.write_all_at(&steps.to_le_bytes(), 0).at(&self.path)
    }

    fn read<const N: usize>(&self, at: usize) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.file.read_exact_at(&mut bytes, at as u64).at(&self.path).map(|()| bytes)
    }

    /// The switches reached and the steps taken since `probe`.
    pub fn probed(&self) -> Result<(Vec<u32>, u64)> {
        let mut states = vec![0; self.switches];
        self.file.read_exact_at(&mut states, HEADER as u64).at(&self.path)?;
        let reached = (0..).zip(states).filter(|(_, state)| *state == OFF).map(|(switch, _)| switch);
        Ok((reached.collect(), Self::UNLIMITED.saturating_sub(u64::from_le_bytes(self.read(0)?))))
    }

    pub fn was_hit(&self, switch: usize) -> Result<bool> {
        Ok(self.read(HEADER + switch)? == [HIT])
    }

    pub fn is_exhausted(&self) -> Result<bool> {
        Ok(self.read(EXHAUSTED)? == [1])
    }

    pub fn has_strayed(&self) -> Result<bool> {
        Ok(self.read(STRAYED)? == [1])
    }
}
