//! What the command says, and the status it exits with, when it cannot finish.

use std::fmt::{self, Display};
use std::io::ErrorKind;

use clap::ArgMatches;
use sigmode::Error;

/// The settings whose flag is not simply their name.
const FLAGS: [(&str, &[&str]); 8] = [
    ("delay", &["state_delay"]),
    ("dimension", &["dim", "state_dim"]),
    ("false discovery rate", &["fdr"]),
    ("learning_rate", &["rate"]),
    ("length", &["len"]),
    ("max_dimension", &["max_dim"]),
    ("neighbours", &["anmm_neighbours"]),
    ("steps", &["ahead"]),
];

/// Flags that do not go together. The command then exits with status 2.
#[derive(Debug)]
struct Usage(String);

impl Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// An error in the flags.
pub fn usage(problem: impl Display) -> anyhow::Error {
    Usage(problem.to_string()).into()
}

/// Whether the flags are at fault whatever the data.
pub fn is_bad_usage(error: &anyhow::Error) -> bool {
    error.is::<Usage>() || error.downcast_ref().is_some_and(Error::is_in_settings)
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// An error with its causes. The library's messages already include theirs.
pub fn text_of(error: &anyhow::Error) -> String {
    let mut parts = Vec::new();
    for cause in error.chain() {
        parts.push(cause.to_string());
        if cause.is::<Error>() || cause.is::<sigmode::io::Error>() {
            break;
        }
    }
    parts.join(": ")
}

/// The error in the user's terms: a setting is called by its flag, and is not blamed on a file.
pub fn message(error: &anyhow::Error, arguments: &ArgMatches) -> String {
    let Some(own) = error.downcast_ref::<Error>() else { return text_of(error) };
    let shown = if own.is_in_settings() { own.root() } else { own };
    let (name, value) = match own.root() {
        Error::Parameter { name, value, .. } => (name, value.clone()),
        Error::TooMany { name, asked, .. } => (name, asked.to_string()),
        _ if own.is_in_settings() => return shown.to_string(),
        _ => return text_of(error),
    };
    match flag_of(name.trim_start_matches("the "), &value, arguments) {
        Some(flag) => shown.clone().with_setting_name(flag.leak()).to_string(),
        None => shown.to_string(),
    }
}

/// The flag that gave a setting this value, if one did.
fn flag_of(setting: &str, value: &str, arguments: &ArgMatches) -> Option<String> {
    if let Some((_, inner)) = arguments.subcommand() {
        return flag_of(setting, value, inner);
    }
    let number = |text: &str| text.parse().ok().map(f64::to_bits);
    let wanted = number(value)?;
    let has_value = |flag: &&str| {
        let given = arguments.try_get_raw(flag).ok().flatten().into_iter().flatten();
        given.filter_map(|text| number(text.to_str()?)).any(|given| given == wanted)
    };
    let others = FLAGS.iter().filter(|entry| entry.0 == setting).flat_map(|entry| entry.1);
    let flag = std::iter::once(setting).chain(others.copied()).find(has_value)?;
    Some(format!("--{}", flag.replace('_', "-")))
}
