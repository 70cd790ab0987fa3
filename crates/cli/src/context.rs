//! The flags that every command takes, and the printing that they govern.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{BufWriter, StdoutLock, Write};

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
    /// Let a table of results replace a file that holds something else
    #[arg(long, global = true)]
    #[allow(dead_code)]
    pub force: bool,
    #[arg(skip)]
    stdout_taken: Cell<bool>,
}

impl Context {
    pub fn start_threads(&self) -> Result<()> {
        if let Some(threads) = self.threads {
            // This thread is one of them, so that `--threads 1` starts no other.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
            pool.use_current_thread().build_global()?;
        }
        Ok(())
    }

    /// Standard output, for data that another program may read. [`Self::print`] then adds nothing.
    pub fn take_stdout(&self) -> StdoutLock<'static> {
        self.stdout_taken.set(true);
        std::io::stdout().lock()
    }

    /// Prints the result: `document` with `--json`, and otherwise `text`.
    pub fn print(&self, document: &impl Serialize, text: impl Display) -> Result<()> {
        if self.stdout_taken.get() {
            return Ok(());
        }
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
