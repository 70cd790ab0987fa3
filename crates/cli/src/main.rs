//! The `sigmode` command: arguments, progress and printing around the library's calls.

mod classification;
mod context;
mod demo;
mod embedding;
mod failure;
mod figures;
mod files;
mod nonlinearity;
mod prediction;
mod progress;
mod study;
mod table;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use context::Context;

/// Test signals for nonlinearity, judge predictors, and learn discriminant subspaces.
#[derive(Parser)]
#[command(name = "sigmode", version)]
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
    /// Choose the dimension and delay of an embedding
    Embed(embedding::Embed),
    #[command(flatten)]
    Prediction(prediction::Command),
    #[command(flatten)]
    Classification(classification::Command),
    /// List the columns or channels of a file, with their lengths and sampling rates
    Info(files::Info),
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
        Command::Embed(command) => command.run(&context),
        Command::Prediction(command) => command.run(&context),
        Command::Classification(command) => command.run(&context),
        Command::Info(command) => command.run(&context),
        Command::Reproduce(Study::Prnn(study)) => study.run(&context),
        Command::Reproduce(Study::Faces(study)) => study.run(&context),
    }
}

/// Lets `--rate -1` be refused as a value, which it is, and not as an unknown flag.
fn with_negative_numbers(command: clap::Command) -> clap::Command {
    command.allow_negative_numbers(true).mut_subcommands(with_negative_numbers)
}

fn main() -> ExitCode {
    let mut command = with_negative_numbers(Arguments::command());
    let matches = command.get_matches_mut();
    let mut arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    arguments.context.record_settings(&command, &matches);
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if failure::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {}", failure::message(&error, &matches));
            ExitCode::from(if failure::is_bad_usage(&error) { 2 } else { 1 })
        }
    }
}
