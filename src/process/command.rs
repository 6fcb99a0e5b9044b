//! Running one command to its end, or to a limit.

use std::io::ErrorKind::{ExecutableFileBusy, NotFound, PermissionDenied};
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use super::limits::{Monitor, TICK};
use super::{Cancel, Limit, Limits, Usage, linux};
use crate::error::{Error, Result};

/// Of a long output, this much of the end is kept after the start.
const TAIL: usize = 64 * 1024;

/// Made by [`super::Workspace::command`].
#[derive(Clone)]
pub struct Command {
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    pub environment: Vec<(String, String)>,
    pub stdin: Option<String>,
    /// How much of the start of each output is kept.
    pub keep: usize,
    pub(super) home: PathBuf,
    pub(super) cancel: Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    Stopped(Limit),
}

pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub usage: Usage,
}

/// A started process. Dropping it ends its whole tree.
pub(super) struct Running {
    pub child: std::process::Child,
    pub pid: Pid,
    pub exit: OwnedFd,
    home: PathBuf,
    reaped: Option<(ExitStatus, Duration)>,
}

/// One of a process's outputs.
pub(super) struct Stream {
    pipe: Option<std::fs::File>,
    pub bytes: Vec<u8>,
    keep: usize,
}

impl Command {
    /// A program that cannot be found or started ends as it would in a shell, with status 127.
    pub fn run(&self, limits: Limits) -> Result<Finished> {
        self.cancel.check()?;
        let mut monitor = Monitor::new(limits, true);
        let mut running = match self.input().and_then(|input| self.spawn(input)) {
            Err(error) if matches!(error.kind(), NotFound | PermissionDenied | ExecutableFileBusy) => {
                let stderr = format!("{}: not found or not executable\n", self.arguments[0]).into_bytes();
                return Ok(Finished {
                    ending: Ending::Exited(127),
                    stdout: Vec::new(),
                    stderr,
                    usage: Usage::default(),
                });
            }
            other => other.map_err(|error| self.failure(&error))?,
        };
        limits.cpu.or(limits.wall.map(|wall| wall * 64)).into_iter().for_each(|cpu| linux::limit_cpu(running.pid, cpu));
        let mut streams = running.streams(self.keep);
        let stopped = loop {
            let has_exited = wait(&running, &mut streams, &mut monitor);
            self.cancel.check()?;
            let exceeded = monitor.exceeded(running.pid);
            if has_exited || exceeded.is_some() {
                break exceeded.filter(|_| !has_exited);
            }
        };
        let (status, cpu) = running.end(stopped.is_some());
        for stream in &mut streams {
            // Bounded, since a process that escaped may still be writing.
            (0..32).map(|_| stream.read()).take_while(|read| *read > 0).for_each(|read| monitor.heard(read));
        }
        let ending = match (stopped, status.signal()) {
            (Some(limit), _) => Ending::Stopped(limit),
            (None, Some(signal)) => Ending::Signalled(signal),
            (None, None) => Ending::Exited(status.code().unwrap_or(1)),
        };
        let [stdout, stderr] = streams.map(|stream| stream.bytes);
        Ok(Finished { ending, stdout, stderr, usage: Usage { cpu: cpu.max(monitor.usage.cpu), ..monitor.usage } })
    }

    fn input(&self) -> io::Result<Stdio> {
        let Some(text) = &self.stdin else { return Ok(Stdio::null()) };
        let mut file = tempfile::tempfile_in(&self.home)?;
        file.write_all(text.as_bytes())?;
        file.rewind()?;
        Ok(file.into())
    }

    pub(super) fn spawn(&self, input: Stdio) -> io::Result<Running> {
        let child = std::process::Command::new(&self.arguments[0])
            .args(&self.arguments[1..])
            .current_dir(&self.folder)
            .env("PWD", &self.folder)
            .envs(self.environment.iter().map(|(name, value)| (name, value)))
            .env(linux::OWNER_VARIABLE, &self.home)
            .stdin(input)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0)
            .spawn()?;
        let pid = Pid::from_child(&child);
        let exit = linux::exit_signal(pid).inspect_err(|_| linux::kill_tree(pid, true))?;
        Ok(Running { child, pid, exit, home: self.home.clone(), reaped: None })
    }

    pub(super) fn failure(&self, error: &io::Error) -> Error {
        Error::environment(format!("cannot run `{}`: {error}", self.arguments[0]))
            .remedy("free some memory, disk or processes, or lower --jobs")
    }
}

/// Waits a tick at most, reads what has been written, and says whether the process has exited.
pub(super) fn wait(running: &Running, streams: &mut [Stream], monitor: &mut Monitor) -> bool {
    let pipes = streams.iter().filter_map(|stream| stream.pipe.as_ref().map(AsFd::as_fd));
    let mut watched: Vec<PollFd<'_>> =
        [running.exit.as_fd()].into_iter().chain(pipes).map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
    // An interrupted wait is only a short one.
    let _ = poll(&mut watched, Some(&Timespec { tv_sec: 0, tv_nsec: TICK.subsec_nanos().into() }));
    let has_exited = !watched[0].revents().is_empty();
    streams.iter_mut().map(Stream::read).filter(|read| *read > 0).for_each(|read| monitor.heard(read));
    has_exited
}

impl Running {
    pub fn streams(&mut self, keep: usize) -> [Stream; 2] {
        [self.child.stdout.take().map(OwnedFd::from), self.child.stderr.take().map(OwnedFd::from)].map(|pipe| {
            let pipe = pipe.filter(|pipe| rustix::io::ioctl_fionbio(pipe, true).is_ok());
            Stream { pipe: pipe.map(Into::into), bytes: Vec::new(), keep }
        })
    }

    pub fn end(&mut self, is_running: bool) -> (ExitStatus, Duration) {
        *self.reaped.get_or_insert_with(|| {
            linux::kill_tree(self.pid, is_running);
            let (status, cpu) = linux::reap(self.pid);
            linux::end_orphans(Some(&self.home));
            (ExitStatus::from_raw(status), cpu)
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end(true);
    }
}

impl Stream {
    pub fn keep_all(&mut self) {
        self.keep = usize::MAX / 2;
    }

    /// Reads what is there without waiting, and says how much.
    pub fn read(&mut self) -> usize {
        let mut buffer = [0; 1 << 16];
        let read = match self.pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
            Some(Ok(0)) => {
                self.pipe = None;
                0
            }
            Some(Ok(read)) => read,
            _ => 0,
        };
        self.bytes.extend_from_slice(&buffer[..read]);
        if self.bytes.len() > self.keep + 4 * TAIL {
            self.bytes.drain(self.keep..self.bytes.len() - TAIL);
        }
        read
    }
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    /// Standard output, then standard error, without colours.
    pub fn log(&self) -> String {
        let separator: &[u8] = if self.stdout.last().is_none_or(|last| *last == b'\n') { b"" } else { b"\n" };
        console::strip_ansi_codes(&String::from_utf8_lossy(&[&self.stdout[..], separator, &self.stderr].concat()))
            .into_owned()
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Ending::Exited(status) => write!(f, "exit status {status}"),
            Ending::Signalled(signal) => write!(f, "signal {signal}"),
            Ending::Stopped(limit) => f.write_str(limit.reason()),
        }
    }
}
