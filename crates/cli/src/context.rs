//! The flags that every command takes, and the printing that they govern.

use std::cell::Cell;
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use anyhow::Result;
use clap::{ArgAction, ArgMatches, Args};
use serde::Serialize;
use serde_json::{Map, Value, json};

/// The flags that cannot change a result, and so are not among the `settings` of a document.
const UNRECORDED: [&str; 12] = [
    "help",
    "json",
    "threads",
    "force",
    "resume",
    "output",
    "plot",
    "report",
    "title",
    "x_label",
    "y_label",
    "plot_size",
];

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
    pub force: bool,
    /// The name of the subcommand.
    #[arg(skip)]
    pub command: String,
    /// The value of each of its flags, given or by default.
    #[arg(skip)]
    pub settings: Map<String, Value>,
    #[arg(skip)]
    stdout_taken: Cell<bool>,
}

impl Context {
    /// Notes the subcommand that `matches` chose, and the values of its flags.
    pub fn record_settings(&mut self, command: &clap::Command, matches: &ArgMatches) {
        if let Some((name, inner)) = matches.subcommand() {
            self.command = name.into();
            return command
                .find_subcommand(name)
                .into_iter()
                .for_each(|command| self.record_settings(command, inner));
        }
        let typed = |text: &OsStr| {
            let text = text.to_string_lossy();
            serde_json::from_str(&text)
                .ok()
                .filter(|value: &Value| value.is_number() || value.is_boolean())
                .unwrap_or(text.into())
        };
        for flag in
            command.get_arguments().filter(|flag| !UNRECORDED.contains(&flag.get_id().as_str()))
        {
            let given = matches.try_get_raw(flag.get_id().as_str()).ok().flatten();
            let mut values: Vec<Value> = given.into_iter().flatten().map(typed).collect();
            let is_list = matches!(flag.get_action(), ArgAction::Append) && !values.is_empty();
            let name = flag.get_long().unwrap_or(flag.get_id().as_str()).replace('-', "_");
            self.settings.insert(name, if is_list { values.into() } else { values.pop().into() });
        }
    }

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
        io::stdout().lock()
    }

    /// Standard output for the result, unless a table has taken it.
    pub fn stdout(&self) -> Option<impl Write> {
        (!self.stdout_taken.get()).then(|| BufWriter::new(UnlessClosed(io::stdout().lock())))
    }

    /// Prints the result: `document` with `--json`, and otherwise `text`.
    pub fn print(&self, document: &impl Serialize, text: impl Display) -> Result<()> {
        let Some(mut out) = self.stdout() else { return Ok(()) };
        if self.json {
            writeln!(out, "{}", self.completed(serde_json::to_value(document)?))?;
        } else {
            writeln!(out, "{}", text.to_string().trim_end())?;
        }
        Ok(out.flush()?)
    }

    /// Prints a JSON document whose array `results` is never in memory as a whole.
    pub fn print_results(
        &self,
        results: impl Iterator<Item = Result<Value>>,
        rest: Value,
    ) -> Result<()> {
        let Some(mut out) = self.stdout() else { return Ok(()) };
        write!(out, r#"{{"results":["#)?;
        for (place, result) in results.enumerate() {
            write!(out, "{}{}", if place == 0 { "" } else { "," }, result?)?;
        }
        writeln!(out, "],{}", &self.completed(rest).to_string()[1..])?;
        Ok(out.flush()?)
    }

    /// The document with what it takes to repeat the run. Its own `settings` add the defaults that
    /// only the library knows.
    fn completed(&self, document: Value) -> Value {
        let settings = merged(self.settings.clone().into(), document["settings"].clone());
        merged(document, json!({ "version": env!("CARGO_PKG_VERSION"), "settings": settings }))
    }
}

/// Standard output that ignores a closed pipe, as after `| head`, so that the figure and the report
/// that follow the printed result are still written.
struct UnlessClosed(StdoutLock<'static>);

impl Write for UnlessClosed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

fn unless_closed<T>(result: io::Result<T>, otherwise: T) -> io::Result<T> {
    result.or_else(
        |error| if error.kind() == ErrorKind::BrokenPipe { Ok(otherwise) } else { Err(error) },
    )
}

/// A JSON object with the fields of another added, or replacing its own.
pub fn merged(mut object: Value, other: Value) -> Value {
    if let (Value::Object(fields), Value::Object(other)) = (&mut object, other) {
        fields.extend(other);
    }
    object
}

/// Tells the user something that is not the result.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "note: {text}");
}
