//! The command line: the only place that prints or exits.

mod explain;
mod flags;
mod init;
mod list;
mod operators;
mod report;
mod run;
mod show;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use console::style;

use crate::error::{Cause, Error, Result};
use crate::report::printable;

/// Room for recursion as deep as the parser's limit on nesting.
const STACK: usize = 256 << 20;

/// Finds the faults that your tests would miss, in C, Java, Python and Rust
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 done; 2 bad call, config or input; 3 the unmutated project cannot be used; \
                                 4 done, but some mutants have the status `error`; 130 interrupted."
)]
struct Cli {
    /// The project's root
    #[arg(short = 'C', global = true, value_name = "DIR", default_value = ".")]
    root: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Mutate the project, test each mutant, and report the survivors
    Run(run::Arguments),
    /// List the mutants, without building or running anything
    List(list::Arguments),
    /// Show one mutant: its diff, verdict, tests and log
    Show(show::Arguments),
    /// Print the last run's results again
    Report(report::Arguments),
    /// Write mutagram.toml from what is detected
    Init(init::Arguments),
    /// List the operators, or test an operator file
    Operators(operators::Arguments),
    /// Teach one operator: what it changes, the mistake it stands for, and the test that kills it
    Explain(explain::Arguments),
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    crate::process::prepare_to_supervise();
    let work = move || {
        // Without its own pool rayon makes one with small stacks, which serves all but extreme files.
        let _ = rayon::ThreadPoolBuilder::new().stack_size(STACK).build_global();
        dispatch(cli).unwrap_or_else(|error| fail(&error))
    };
    match std::thread::Builder::new().stack_size(STACK).spawn(work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => fail(
            &Error::environment(format!("cannot start a thread: {error}"))
                .remedy("raise the limits on memory and processes"),
        ),
    }
}

fn dispatch(cli: Cli) -> Result<ExitCode> {
    let root = cli.root.canonicalize().ok().filter(|root| root.is_dir());
    let root = root
        .ok_or_else(|| Error::input("no such folder").at(cli.root.display()).remedy("give the project's root to -C"))?;
    match cli.command {
        Command::Run(arguments) => run::run(root, arguments),
        Command::List(arguments) => list::run(root, arguments),
        Command::Show(arguments) => show::run(root, arguments),
        Command::Report(arguments) => report::run(&root, arguments),
        Command::Init(arguments) => init::run(root, arguments),
        Command::Operators(arguments) => operators::run(&root, arguments),
        Command::Explain(arguments) => explain::run(&root, arguments),
    }
}

fn fail(error: &Error) -> ExitCode {
    say(&format!("{} {}", style("error:").red().bold().for_stderr(), printable(&error.to_string())));
    for line in error.output.iter().flat_map(|output| output.lines()) {
        say(&format!("  | {}", printable(&console::truncate_str(line, 400, "…"))));
    }
    if let Some(remedy) = &error.remedy {
        say(&format!("{} {}", style("help:").cyan().bold().for_stderr(), printable(remedy)));
    }
    ExitCode::from(match error.cause {
        Cause::Input | Cause::Environment => 2,
        Cause::Project => 3,
        Cause::Interrupted => 130,
    })
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
fn say(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

fn print(text: impl AsRef<[u8]>) -> Result<ExitCode> {
    stream(|output| output.write_all(text.as_ref()))
}

/// Writes to standard output. A reader that has seen enough, like `head`, is no error.
fn stream(write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<ExitCode> {
    let mut output = std::io::BufWriter::with_capacity(1 << 16, std::io::stdout());
    match write(&mut output).and_then(|()| output.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::environment(format!("cannot write the output: {error}")))
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}
