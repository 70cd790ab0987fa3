//! The `sigmode` command: arguments, progress and printing around the library's calls.

mod classification;
mod context;
mod demo;
mod embedding;
mod figures;
mod files;
mod nonlinearity;
mod prediction;
mod progress;
mod table;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use context::{Context, Usage};

/// Test signals for nonlinearity, judge predictors, and learn discriminant subspaces.
#[derive(Parser)]
#[command(name = "sigmode", version, allow_negative_numbers = true)]
struct Arguments {
    #[command(flatten)]
    context: Context,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Test the built-in signals, run the PRNN on them, and write a report
    Demo(demo::Demo),
    #[command(flatten)]
    Nonlinearity(nonlinearity::Command),
    #[command(flatten)]
    Embedding(embedding::Command),
    #[command(flatten)]
    Prediction(prediction::Command),
    #[command(flatten)]
    Classification(classification::Command),
    #[command(flatten)]
    Files(files::Command),
    /// Rerun the study of a paper and write a report
    #[command(subcommand)]
    Reproduce(Study),
}

#[derive(Subcommand)]
enum Study {
    /// The tables and figures of the PRNN paper
    Prnn(prediction::Reproduce),
    /// The face recognition protocol of the GBMLWM paper
    Faces(Box<classification::Reproduce>),
}

fn run(Arguments { context, command }: Arguments) -> anyhow::Result<()> {
    context.start_threads()?;
    match command {
        Command::Demo(demo) => demo.run(&context),
        Command::Nonlinearity(command) => command.run(&context),
        Command::Embedding(command) => command.run(&context),
        Command::Prediction(command) => command.run(&context),
        Command::Classification(command) => command.run(&context),
        Command::Files(command) => command.run(&context),
        Command::Reproduce(Study::Prnn(study)) => study.run(&context),
        Command::Reproduce(Study::Faces(study)) => study.run(&context),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// Whether the flags are at fault whatever the data.
fn is_bad_usage(error: &anyhow::Error) -> bool {
    error.is::<Usage>() || error.downcast_ref().is_some_and(sigmode::Error::is_in_settings)
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {error:#}");
            ExitCode::from(if is_bad_usage(&error) { 2 } else { 1 })
        }
    }
}
