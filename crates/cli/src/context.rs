//! The flags that every command takes, and the printing that they govern.

use std::fmt::{self, Display};
use std::io::{BufWriter, Write};

use anyhow::Result;
use clap::Args;
use serde::Serialize;

/// The flags that every command takes.
#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Context {
    /// Print one JSON document in place of the table
    #[arg(long, global = true)]
    pub json: bool,
    /// The seed of everything random
    #[arg(long, global = true, default_value_t = 0, value_name = "N")]
    pub seed: u64,
    /// The number of threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Context {
    pub fn start_threads(&self) -> Result<()> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        Ok(())
    }

    /// Prints the result: `document` with `--json`, and otherwise `text`.
    pub fn print(&self, document: &impl Serialize, text: impl Display) -> Result<()> {
        let mut out = BufWriter::new(std::io::stdout().lock());
        if self.json {
            writeln!(out, "{}", serde_json::to_string(document)?)?;
        } else {
            writeln!(out, "{}", text.to_string().trim_end())?;
        }
        Ok(out.flush()?)
    }
}

/// Tells the user something that is not the result.
pub fn note(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "note: {text}");
}

/// Flags that do not go together. The command then exits with status 2.
#[derive(Debug)]
pub struct Usage(pub String);

impl Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}
