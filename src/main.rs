//! mutagram: mutation testing for C, Java, Python and Rust.
//!
//! A module imports only from those before it in docs/architecture.md.

mod analyze;
mod cli;
mod error;
mod execute;
mod mutant;
mod operator;
mod pipeline;
mod process;
mod project;
mod report;
mod results;
mod symbols;
mod syntax;
mod text;
mod toolchain;

fn main() -> std::process::ExitCode {
    cli::main()
}
