//! A run's events on standard error: a bar on a terminal, plain lines elsewhere.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use console::style;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::{change, printable};
use crate::analyze::Summary;
use crate::pipeline::Event;
use crate::results::Status;

/// How often a line of progress is written where there is no bar.
const PLAIN_INTERVAL: Duration = Duration::from_secs(15);

pub struct Progress<W> {
    bar: ProgressBar,
    /// Takes each line that is to stay.
    write: W,
    state: Mutex<(Summary, Instant)>,
}

impl<W: Fn(&str)> Progress<W> {
    pub fn new(write: W) -> Self {
        Self { bar: ProgressBar::no_length(), write, state: Mutex::new((Summary::default(), Instant::now())) }
    }

    pub fn show(&self, event: Event<'_>) {
        match event {
            Event::Note(text) => self.line(&printable(text)),
            Event::Warning(text) => {
                self.line(&format!("{} {}", style("warning:").yellow().bold().for_stderr(), printable(text)))
            }
            Event::Phase(text) => {
                // Set-up says nothing about the time left.
                self.bar.reset_eta();
                self.state.lock().expect("no panic while it is held").1 = Instant::now();
                if self.bar.is_hidden() {
                    return self.line(text);
                }
                self.restyle("{spinner} {prefix} ({elapsed})");
                self.bar.set_prefix(text.to_string());
                self.bar.enable_steady_tick(Duration::from_millis(120));
            }
            Event::Planned(total) => self.bar.set_length(total as u64),
            Event::Judged(mutant, verdict) => {
                if verdict.status.survived() || verdict.status == Status::Error {
                    let status = style(format!("{:9}", verdict.status.name())).yellow().for_stderr();
                    self.line(&format!("{status} {}  {}", printable(&mutant.place()), change(mutant)));
                }
                self.count(verdict.status, verdict.via.is_some());
            }
        }
    }

    fn restyle(&self, template: &str) {
        self.bar.set_style(ProgressStyle::with_template(template).expect("a valid template").progress_chars("=> "));
    }

    fn count(&self, status: Status, took_time: bool) {
        let (summary, last_line) = &mut *self.state.lock().expect("no panic while it is held");
        summary.add(status);
        self.bar.inc(1);
        if !took_time {
            // Verdicts that cost nothing say nothing about the time left.
            return self.bar.reset_eta();
        }
        let tally = format!("{} detected, {} survived", summary.detected(), summary.survived());
        if !self.bar.is_hidden() {
            self.restyle("[{bar:30}] {pos}/{len}  {msg}  {eta} left");
            self.bar.set_message(tally);
        } else if last_line.elapsed() >= PLAIN_INTERVAL {
            *last_line = Instant::now();
            self.line(&format!(
                "{}/{}: {tally}; about {} left",
                summary.total(),
                self.bar.length().unwrap_or(0),
                HumanDuration(self.bar.eta())
            ));
        }
    }

    fn line(&self, text: &str) {
        self.bar.suspend(|| (self.write)(text));
    }
}

impl<W> Drop for Progress<W> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
