//! Limits on a command, derived from what it used on the unmutated project.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::linux;

const MEGABYTE: u64 = 1 << 20;
/// How often a running command is measured.
pub(super) const TICK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub output: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub cpu: Option<Duration>,
    /// Time in which the command used no CPU. Unlike the clock, a loaded machine hardly adds to it.
    pub idle: Option<Duration>,
    pub wall: Option<Duration>,
    /// Time without output.
    pub silence: Option<Duration>,
    pub memory: Option<u64>,
    pub output: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Time,
    Memory,
    Output,
}

impl Limits {
    /// Room for a mutant that is much slower than the original, but still ends.
    pub fn after(original: Usage) -> Self {
        let grown = |used: Duration| used * 3 + (used * 7).min(Duration::from_secs(5)) + Duration::from_secs(2);
        Self {
            cpu: Some(grown(original.cpu)),
            idle: Some(grown(original.wall)),
            wall: Some(grown(original.wall.max(original.cpu)) * 10),
            silence: None,
            memory: Some(original.memory * 4 + 2048 * MEGABYTE),
            output: Some(original.output * 10 + 64 * MEGABYTE),
        }
    }

    /// With the user's own time limit, if any, in place of the derived ones.
    pub fn or_timeout(self, timeout: Option<Duration>) -> Self {
        timeout.map_or(self, |wall| Self { cpu: None, idle: None, wall: Some(wall), ..self })
    }
}

impl Limit {
    pub fn reason(self) -> &'static str {
        match self {
            Limit::Time => "time limit",
            Limit::Memory => "memory limit",
            Limit::Output => "output limit",
        }
    }
}

/// Holds one process tree to its limits.
pub(super) struct Monitor {
    limits: Limits,
    started: Instant,
    measured: Instant,
    heard: Instant,
    idle: Duration,
    /// What the tree had used before; for a process that outlives its limits, found at the first tick.
    cpu_before: Option<Duration>,
    cpu: Duration,
    pub usage: Usage,
}

impl Monitor {
    pub fn new(limits: Limits, is_new_process: bool) -> Self {
        let now = Instant::now();
        let cpu_before = is_new_process.then_some(Duration::ZERO);
        Self {
            limits,
            started: now,
            measured: now,
            heard: now,
            idle: Duration::ZERO,
            cpu_before,
            cpu: Duration::ZERO,
            usage: Usage::default(),
        }
    }

    pub fn heard(&mut self, bytes: usize) {
        self.usage.output += bytes as u64;
        self.heard = Instant::now();
    }

    pub fn exceeded(&mut self, pid: Pid) -> Option<Limit> {
        fn over<T: PartialOrd>(used: T, limit: Option<T>) -> bool {
            limit.is_some_and(|limit| used > limit)
        }
        self.usage.wall = self.started.elapsed();
        if self.measured.elapsed() >= TICK {
            let (cpu, memory) = linux::measure(pid);
            if cpu == self.cpu {
                // At most a tick, so that a suspended machine or job adds nothing.
                self.idle += TICK;
            }
            (self.cpu, self.measured) = (cpu, Instant::now());
            self.usage.cpu = cpu.saturating_sub(*self.cpu_before.get_or_insert(cpu));
            self.usage.memory = self.usage.memory.max(memory);
        }
        let (used, limits) = (self.usage, self.limits);
        let times = [
            (used.cpu, limits.cpu),
            (self.idle, limits.idle),
            (used.wall, limits.wall),
            (self.heard.elapsed(), limits.silence),
        ];
        if over(used.output, limits.output) {
            Some(Limit::Output)
        } else if over(used.memory, limits.memory) {
            Some(Limit::Memory)
        } else {
            times.into_iter().any(|(used, limit)| over(used, limit)).then_some(Limit::Time)
        }
    }
}
