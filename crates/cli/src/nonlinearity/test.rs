//! `sigmode test`: is each signal nonlinear?

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use sigmode::Signal;
use sigmode::nonlinearity::{NonlinearityTest, Survey, TestOutcome};

use super::method::Method;
use super::recordings::{Piece, Recording, RecordingArgs, results_of};
use super::settings::{ALPHA, TestArgs};
use super::test_results::Results;
use crate::context::{Context, note};
use crate::figures::PlotArgs;
use crate::files::check_export;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Test {
    /// Control the false discovery rate over all the series, in place of --alpha
    #[arg(long, value_name = "Q")]
    fdr: Option<f64>,
    /// Also write the results to this file; with `-`, print them alone as CSV
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    recordings: RecordingArgs,
    #[command(flatten)]
    settings: TestArgs,
}

impl Test {
    pub fn run(self, context: &Context) -> Result<()> {
        check_export(context, self.output.as_deref(), &self.recordings.files)?;
        self.plot.check(&self.recordings.files)?;
        let test = self.settings.build(context.seed)?;
        if self.fdr.is_some() && self.settings.alpha != ALPHA {
            note("--alpha has no effect: --fdr takes its place");
        }
        let recordings = self.recordings.read()?;
        let pieces: Vec<Piece> = recordings.iter().flat_map(Recording::pieces).collect();

        let outcomes = results_of(&pieces, |signals| outcomes(test, self.fdr, signals))?;
        let rows: Vec<_> = pieces.iter().zip(outcomes).collect();
        if let [(_, Err(message))] = &rows[..] {
            bail!("{message}");
        }
        let results = Results {
            rows,
            alpha: self.settings.alpha,
            fdr: self.fdr,
            other_finding: self.settings.method.method.and_then(Method::other_finding),
        };
        self.plot.write(|| results.figure())?;
        if let Some(output) = &self.output {
            results.export(context, output)?;
        }
        context.print(&results.document(), &results)?;
        let failures: Vec<&str> =
            results.rows.iter().filter_map(|row| Some(row.1.as_ref().err()?.as_str())).collect();
        match failures.len() {
            0 => Ok(()),
            count => Err(anyhow!(
                "{count} of {} series could not be tested:\n{}",
                pieces.len(),
                failures.join("\n")
            )),
        }
    }
}

fn outcomes(
    test: NonlinearityTest,
    fdr: Option<f64>,
    signals: Vec<&Signal>,
) -> sigmode::Result<Vec<sigmode::Result<TestOutcome>>> {
    let progress = Progress::new("Testing");
    match (fdr, &signals[..]) {
        (Some(rate), _) => {
            Survey::new(test).false_discovery_rate(rate).run_observed(signals, &progress)
        }
        // Alone, a series shows the progress of its surrogates.
        (None, &[only]) => match test.run_observed(only, &progress) {
            Err(error) if error.is_in_settings() => Err(error),
            outcome => Ok(vec![outcome]),
        },
        (None, _) => Survey::new(test).run_observed(signals, &progress),
    }
}
