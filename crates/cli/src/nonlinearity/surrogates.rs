//! `sigmode surrogates`: surrogates in a file.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sigmode::io::{Export, limits};
use sigmode::plot::{Chart, Figure, Series};
use sigmode::surrogates::{Surrogate, Surrogates};
use sigmode::{Convergence, Signal, check};

use super::method::MethodArgs;
use super::signal::SignalArgs;
use crate::context::{Context, note};
use crate::figures::PlotArgs;
use crate::files::{check_export, export, source};
use crate::progress::Progress;
use crate::table::{Table, number};

/// The most channels that the figure shows.
const SHOWN: usize = 8;

#[derive(clap::Args)]
pub struct SurrogatesCommand {
    /// The recording, or `-` for standard input
    file: PathBuf,
    /// The number of surrogates
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: usize,
    /// The file to write, with one surrogate a column, or `-` for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    signal: SignalArgs,
    #[command(flatten)]
    method: MethodArgs,
}

impl SurrogatesCommand {
    pub fn run(self, context: &Context) -> Result<()> {
        check_export(context, Some(&self.output), [&self.file])?;
        self.plot.check([&self.file])?;
        let method = self.method.build()?;
        let (signal, channels) = self.signal.read(&self.file)?;
        let values = self.count.saturating_mul(signal.samples().len());
        check::in_range("the number of values in all surrogates", values, 0..=limits::VALUES)?;
        let batch = Surrogates::new(&method).count(self.count).seed(context.seed);
        let made = batch.run_observed(&signal, &Progress::new("Surrogates"));
        let made = made.map_err(|error| error.within(source(&self.file)))?;

        self.plot.write(|| self.figure(&signal, &channels, &made[0]))?;
        let mut columns = Export::new();
        for (number, surrogate) in (1..).zip(&made) {
            for (channel, values) in channels.iter().zip(surrogate.samples.chunks(signal.len())) {
                let name = if channels.len() > 1 { channel } else { "surrogate" };
                columns = columns.column(format_args!("{name}_{number}"), values);
            }
        }
        export(context, Some(&self.output), &columns)?;
        self.report(&made, context)
    }

    /// Each channel above its surrogate. Channels have their own units, so each has its own axes.
    fn figure(&self, signal: &Signal, names: &[String], surrogate: &Surrogate) -> Figure {
        let skipped = self.signal.series.skipped();
        let panel = |what: &str, name: &str, samples: &[f64]| {
            let title = if names.len() > 1 { format!("{what}: {name}") } else { what.into() };
            let line = Series::line("", skipped + 1..=skipped + samples.len(), samples);
            Chart::new().title(title).x_label("Sample").size(640, 150).series(line)
        };
        if names.len() > SHOWN {
            note(format_args!("the figure shows the first {SHOWN} channels"));
        }
        let channels = signal.channels().zip(surrogate.samples.chunks(signal.len())).zip(names);
        let panels = channels.take(SHOWN).flat_map(|((original, surrogate), name)| {
            [panel("Original", name, original), panel("First surrogate", name, surrogate)]
        });
        Figure::grid(1, panels)
    }

    fn report(&self, made: &[Surrogate], context: &Context) -> Result<()> {
        let converged = |surrogate: &&Surrogate| {
            !matches!(surrogate.convergence, Convergence::RoundLimit { .. })
        };
        let entry = |surrogate: &Surrogate| {
            let rounds = match surrogate.convergence {
                Convergence::Converged { rounds } | Convergence::RoundLimit { rounds } => {
                    Some(rounds)
                }
                _ => None,
            };
            json!({ "converged": converged(&surrogate), "rounds": rounds, "spectral_error": surrogate.spectral_error })
        };
        let worst = made.iter().map(|surrogate| surrogate.spectral_error).fold(0.0, f64::max);
        let count = made.iter().filter(converged).count();
        let entries: Vec<_> = made.iter().map(entry).collect();
        let document = json!({ "method": self.method.method.unwrap_or_default(), "converged": count, "spectral_error": worst, "surrogates": entries });
        let mut table = Table::new(["surrogates", "converged", "largest spectral error"]);
        table.row([made.len().to_string(), count.to_string(), number(worst, 5)]);
        context.print(&document, table)
    }
}
