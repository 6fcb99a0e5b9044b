//! A long-lived process that answers lines with lines.

use std::io::Write;
use std::process::Stdio;

use super::command::{Running, Stream, wait};
use super::limits::Monitor;
use super::{Cancel, Command, Limit, Limits};
use crate::error::Result;

/// Starts every line of an answer, since the user's code may write to the same output.
const MARK: &[u8] = b"\x01mutagram ";

pub struct Server {
    running: Running,
    streams: [Stream; 2],
    /// How much of the standard output has been read as answers.
    consumed: usize,
    monitor: Monitor,
    cancel: Cancel,
}

pub enum Reply {
    /// The fields of a line, which tabs separate.
    Line(Vec<String>),
    Stopped(Limit),
    /// With the end of its error output.
    Died(String),
}

impl Server {
    pub fn start(command: &Command) -> Result<Self> {
        let mut running = command.spawn(Stdio::piped()).map_err(|error| command.failure(&error))?;
        let mut streams = running.streams(0);
        streams[0].keep_all();
        Ok(Self {
            running,
            streams,
            consumed: 0,
            monitor: Monitor::new(Limits::default(), false),
            cancel: command.cancel.clone(),
        })
    }

    pub fn send(&mut self, fields: &[&str]) {
        // If the process is gone, the next `receive` says so.
        let _ = self.running.child.stdin.as_mut().map(|input| input.write_all((fields.join("\t") + "\n").as_bytes()));
    }

    /// Holds the process to `limits` from now on.
    pub fn limit(&mut self, limits: Limits) {
        self.monitor = Monitor::new(limits, false);
    }

    pub fn receive(&mut self) -> Result<Reply> {
        let mut has_exited = false;
        loop {
            let output = &mut self.streams[0].bytes;
            while let Some(length) = memchr::memchr(b'\n', &output[self.consumed..]) {
                let line = &output[self.consumed..self.consumed + length];
                self.consumed += length + 1;
                if let Some(at) = memchr::memmem::find(line, MARK) {
                    let text = String::from_utf8_lossy(&line[at + MARK.len()..]);
                    return Ok(Reply::Line(text.split('\t').map(|field| field.replace('\u{2}', "\n")).collect()));
                }
            }
            output.drain(..std::mem::take(&mut self.consumed));
            if has_exited {
                return Ok(Reply::Died(String::from_utf8_lossy(&self.streams[1].bytes).into_owned()));
            }
            if let Some(limit) = self.monitor.exceeded(self.running.pid) {
                return Ok(Reply::Stopped(limit));
            }
            has_exited = wait(&self.running, &mut self.streams, &mut self.monitor);
            self.cancel.check()?;
        }
    }
}
