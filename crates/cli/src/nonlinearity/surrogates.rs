//! `sigmode surrogates`: surrogates in a file.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sigmode::io::{Export, limits};
use sigmode::plot::{Chart, Figure, Series};
use sigmode::surrogates::{Surrogate, Surrogates};
use sigmode::{Convergence, check};

use super::method::MethodArgs;
use super::recordings::SignalArgs;
use crate::context::Context;
use crate::figures::PlotArgs;
use crate::files::{check_export, export};
use crate::progress::Progress;
use crate::table::{Table, number};

#[derive(clap::Args)]
pub struct SurrogatesCommand {
    /// The recording, or `-` for standard input
    file: PathBuf,
    /// The number of surrogates
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: usize,
    /// The file to write, with one surrogate a column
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
        check_export(Some(&self.output), [&self.file])?;
        self.plot.check([&self.file])?;
        let method = self.method.build()?;
        let (signal, channels) = self.signal.read(&self.file)?;
        let values = self.count.saturating_mul(signal.samples().len());
        check::in_range("the number of values in all surrogates", values, 0..=limits::VALUES)?;
        let batch = Surrogates::new(&method).count(self.count).seed(context.seed);
        let made = batch.run_observed(&signal, &Progress::new("Surrogates"));
        let made = made.map_err(|error| error.within(self.file.display()))?;

        self.plot.write(|| {
            let panel = |title: &str, samples: &[f64]| {
                let lines = channels.iter().zip(samples.chunks(signal.len()));
                let time = || (1..=signal.len()).map(|k| k as f64);
                let lines = lines.map(|(name, values)| {
                    Series::line(
                        if channels.len() > 1 { name } else { "" },
                        time(),
                        values.iter().copied(),
                    )
                });
                lines
                    .fold(Chart::new().title(title).x_label("Sample").size(640, 150), Chart::series)
            };
            Figure::grid(
                1,
                [panel("Original", signal.samples()), panel("First surrogate", &made[0].samples)],
            )
        })?;
        let mut columns = Export::new();
        for (number, surrogate) in (1..).zip(&made) {
            for (channel, values) in channels.iter().zip(surrogate.samples.chunks(signal.len())) {
                let name = if channels.len() > 1 { channel } else { "surrogate" };
                columns = columns.column(format_args!("{name}_{number}"), values);
            }
        }
        export(Some(&self.output), &columns)?;
        self.report(&made, context)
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
