//! One worker's warm JVMs, one for each module, and the talk with `Host.java` in them.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::time::Duration;

use super::warm::{SHORT_RUNS, Suite, shim_folder};
use crate::error::Result;
use crate::process::{Limit, Limits, Reply, Server, Usage, Workspace};
use crate::results::Status;
use crate::text;
use crate::toolchain::switch::{ClassRunner, Control, Failure, ProbedTest, Runner, TestClass};

/// How many modules' JVMs one worker keeps.
const MOST_JVMS: usize = 4;
/// A fresh JVM's first test also starts JUnit.
const START_UP: Duration = Duration::from_secs(1);

pub struct Jvms<'s> {
    suite: &'s Suite,
    timeout: Option<Duration>,
    /// By module, the one used last at the end.
    running: Vec<(usize, Server)>,
    /// The classes have no switches, and change on disk.
    is_reloading: bool,
    /// Whether a trial has left system properties, the locale or the time zone changed.
    has_leaked: bool,
}

/// What a JVM said during one request.
#[derive(Default)]
struct Answer {
    probed: Vec<Vec<String>>,
    /// The class or test that started last.
    address: String,
    failure: Option<(Status, Option<String>, String)>,
}

fn class_of(address: &str) -> &str {
    address.split(' ').next().unwrap_or(address)
}

impl<'s> Jvms<'s> {
    pub fn new(suite: &'s Suite, timeout: Option<Duration>) -> Self {
        Self { suite, timeout, running: Vec::new(), is_reloading: false, has_leaked: false }
    }

    pub fn reloading(self) -> Self {
        Self { is_reloading: true, ..self }
    }

    fn start(&self, workspace: &Workspace, control: &Control, tests: &[ProbedTest], module: usize) -> Result<Server> {
        let fork = &self.suite.forks[module];
        let mut arguments: Vec<String> =
            [fork.java[0].as_str()].into_iter().chain(SHORT_RUNS).map(str::to_string).collect();
        arguments.extend((!fork.java.iter().any(|option| option.ends_with("GC"))).then(|| "-XX:+UseSerialGC".into()));
        arguments.extend(fork.assertions.then(|| "-ea".into()));
        arguments.extend(fork.java[1..].iter().cloned());
        let class_path = format!("{}:{}", fork.class_path.join(":"), shim_folder(workspace));
        arguments.extend([
            "-cp".into(),
            class_path,
            "mutagram.Host".into(),
            control.path.display().to_string(),
            format!("mutagram.{}", fork.framework),
        ]);
        let mut command = workspace.command(&arguments);
        command.folder = workspace.adopt(&fork.folder).into();
        command.environment.extend(fork.environment.iter().map(|(name, value)| (name.clone(), workspace.adopt(value))));

        let mut server = Server::start(&command)?;
        fork.properties.iter().for_each(|(name, value)| server.send(&["property", name, &workspace.adopt(value)]));
        let folders =
            fork.class_path.iter().map(|entry| workspace.adopt(entry)).filter(|entry| Path::new(entry).is_dir());
        folders.for_each(|folder| server.send(&["folder", &folder]));
        server.send(
            &["names"]
                .into_iter()
                .chain(fork.tests.iter().chain(&fork.skipped).map(String::as_str))
                .collect::<Vec<_>>(),
        );
        send_budgets(&mut server, tests, module);
        if self.is_reloading {
            server.send(&["forget"]);
        }
        Ok(server)
    }

    /// Sends `request`, and listens until it is done or the JVM is. `tests` is empty for the probe.
    fn ask(
        &mut self,
        workspace: &Workspace,
        control: &Control,
        tests: &[ProbedTest],
        module: usize,
        request: &[&str],
    ) -> Result<Answer> {
        let mut server = match self.running.iter().position(|(other, _)| *other == module) {
            Some(index) => self.running.remove(index).1,
            None => self.start(workspace, control, tests, module)?,
        };
        let whole = self.suite.usage;
        let limits = |cost: Duration| {
            Limits::after(Usage { cpu: cost, wall: cost, memory: whole.memory.max(1 << 30), output: whole.output })
        };
        server.limit(limits(whole.wall));
        server.send(request);
        let (mut answer, mut next) = (Answer::default(), 0);
        let ended = loop {
            let mut fields = match server.receive()? {
                Reply::Line(fields) => fields,
                Reply::Stopped(limit) => {
                    break (
                        if limit == Limit::Time { Status::Timeout } else { Status::Killed },
                        Some(limit.reason().into()),
                        String::new(),
                    );
                }
                Reply::Died(log) => break (Status::Killed, None, format!("{log}\n[the JVM exited]")),
            };
            match fields[0].as_str() {
                "started" => {
                    answer.address = fields.swap_remove(1);
                    // Tests mostly come in the probe's order, so the search starts after the last one found.
                    if let Some(found) = find(tests, module, &answer.address, next) {
                        let cost = tests[found].cost + tests[found].fixture + START_UP / 4;
                        server.limit(limits(cost).or_timeout(self.timeout.map(|timeout| timeout + START_UP)));
                        next = found;
                    }
                }
                "probed" => answer.probed.push(fields),
                "failed" => answer.failure = Some((Status::Killed, None, fields.swap_remove(1))),
                _ => {
                    self.has_leaked |= fields[2] == "true";
                    if fields[1] == "false" && !control.has_strayed()? {
                        self.running.push((module, server));
                        self.running.drain(..self.running.len().saturating_sub(MOST_JVMS));
                    }
                    return Ok(answer);
                }
            }
        };
        answer.failure.get_or_insert(ended);
        Ok(answer)
    }

    fn trial(
        &mut self,
        workspace: &Workspace,
        control: &Control,
        tests: &[ProbedTest],
        module: usize,
        addresses: Vec<&str>,
    ) -> Result<Option<Failure>> {
        let answer = self.ask(workspace, control, tests, module, &[vec!["run"], addresses.clone()].concat())?;
        let Some((status, reason, log)) = answer.failure else { return Ok(None) };
        // A failure outside any test is laid to the first chosen test of its class.
        let address =
            addresses.iter().find(|chosen| class_of(chosen) == answer.address).copied().unwrap_or(&answer.address);
        let test = find(tests, module, address, 0).or_else(|| find(tests, module, addresses[0], 0)).unwrap_or(0);
        Ok(Some(if control.is_exhausted()? {
            Failure::out_of_steps(test)
        } else {
            Failure { test, inner: None, status, reason, log }
        }))
    }
}

/// The test at `address`, or the first of that class, looking from `start` round to it again.
fn find(tests: &[ProbedTest], module: usize, address: &str, start: usize) -> Option<usize> {
    (start..tests.len()).chain(0..start).find(|index| {
        let test = &tests[*index];
        test.group == module && (test.address == address || class_of(&test.address) == address)
    })
}

/// Joins a parameterised test's invocations, and adds what ran round a class's tests to each of them.
fn probed_tests(lines: &[Vec<String>], module: usize) -> Vec<ProbedTest> {
    let mut all: Vec<ProbedTest> = Vec::new();
    let mut by_address: HashMap<&str, usize> = HashMap::new();
    for line in lines {
        let [_, address, name, nanoseconds, steps, reaches] = &line[..] else { continue };
        let index = *by_address.entry(address).or_insert_with(|| {
            all.push(ProbedTest {
                name: name.clone(),
                group: module,
                address: address.clone(),
                ..ProbedTest::default()
            });
            all.len() - 1
        });
        all[index].cost += Duration::from_nanos(nanoseconds.parse().unwrap_or(0));
        all[index].steps += steps.parse().unwrap_or(0);
        all[index].reaches.extend(reaches.split_whitespace().filter_map(|switch| switch.parse::<u32>().ok()));
    }
    let with_class = |test: &ProbedTest| {
        let class = &all[by_address[class_of(&test.address)]];
        let reaches: BTreeSet<u32> = test.reaches.iter().chain(&class.reaches).copied().collect();
        ProbedTest {
            steps: test.steps + class.steps,
            fixture: class.cost,
            reaches: reaches.into_iter().collect(),
            ..test.clone()
        }
    };
    all.iter().filter(|test| !test.name.is_empty()).map(with_class).collect()
}

impl Runner for Jvms<'_> {
    fn probe(&mut self, workspace: &Workspace, control: &Control) -> Result<Result<Vec<ProbedTest>, String>> {
        let mut tests = Vec::new();
        for (module, fork) in self.suite.forks.iter().enumerate() {
            control.probe()?;
            let request: Vec<&str> = ["probe"].into_iter().chain(fork.classes.iter().map(String::as_str)).collect();
            let answer = self.ask(workspace, control, &[], module, &request)?;
            if let Some((_, reason, log)) = answer.failure {
                let why = reason.unwrap_or_else(|| log.trim().lines().next().unwrap_or_default().into());
                return Ok(Err(format!("{} fails there: {why}", answer.address)));
            }
            if control.has_strayed()? {
                return Ok(Err(
                    "a library or a test loads the project's classes through the system's class loader".into()
                ));
            }
            let probed = probed_tests(&answer.probed, module);
            let ran: BTreeSet<&String> = probed.iter().map(|test| &test.name).collect();
            let missed: Vec<&String> = fork.tests.iter().filter(|name| !ran.contains(name)).collect();
            if let Some(first) = missed.first() {
                return Ok(Err(format!(
                    "it misses {} that the build runs, such as {first}",
                    text::count(missed.len(), "test")
                )));
            }
            tests.extend(probed);
        }
        for (module, server) in &mut self.running {
            send_budgets(server, &tests, *module);
        }
        Ok(Ok(tests))
    }

    fn run(
        &mut self,
        workspace: &Workspace,
        control: &Control,
        tests: &[ProbedTest],
        chosen: &[usize],
    ) -> Result<Option<Failure>> {
        let mut modules: Vec<usize> = chosen.iter().map(|test| tests[*test].group).collect();
        let mut seen = BTreeSet::new();
        modules.retain(|module| seen.insert(*module));
        let in_module = |module: usize| {
            chosen
                .iter()
                .map(|test| &tests[*test])
                .filter(|test| test.group == module)
                .map(|test| test.address.as_str())
                .collect()
        };
        modules
            .into_iter()
            .find_map(|module| self.trial(workspace, control, tests, module, in_module(module)).transpose())
            .transpose()
    }

    fn run_group(
        &mut self,
        workspace: &Workspace,
        control: &Control,
        tests: &[ProbedTest],
        group: usize,
    ) -> Result<Option<Failure>> {
        self.trial(
            workspace,
            control,
            tests,
            group,
            self.suite.forks[group].classes.iter().map(String::as_str).collect(),
        )
    }

    fn isolates_tests(&self) -> bool {
        false
    }

    fn restart(&mut self) {
        self.running.clear();
    }
}

impl ClassRunner for Jvms<'_> {
    fn forget(&mut self) {
        self.running.iter_mut().for_each(|(_, server)| server.send(&["forget"]));
    }

    fn run_classes(
        &mut self,
        workspace: &Workspace,
        control: &Control,
        tests: &[ProbedTest],
        classes: &[&TestClass],
    ) -> Result<(Option<Failure>, bool)> {
        self.forget();
        self.has_leaked = false;
        let mut run = |in_module: &[&TestClass]| {
            self.trial(
                workspace,
                control,
                tests,
                in_module[0].group,
                in_module.iter().map(|class| class.name.as_str()).collect(),
            )
        };
        let failure =
            classes.chunk_by(|a, b| a.group == b.group).find_map(|in_module| run(in_module).transpose()).transpose()?;
        Ok((failure, self.has_leaked))
    }
}

fn send_budgets(server: &mut Server, tests: &[ProbedTest], module: usize) {
    for test in tests.iter().filter(|test| test.group == module) {
        for address in [&test.address, class_of(&test.address)] {
            server.send(&["budget", address, &test.budget().to_string()]);
        }
    }
}
