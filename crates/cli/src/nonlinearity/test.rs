//! `sigmode test`: is each signal nonlinear?

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use sigmode::nonlinearity::Survey;

use super::method::Method;
use super::recordings::{Piece, Recording, RecordingArgs};
use super::settings::TestArgs;
use super::test_results::Results;
use crate::context::Context;
use crate::figures::PlotArgs;
use crate::files::check_export;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Test {
    /// Control the false discovery rate over all the series, in place of --alpha
    #[arg(long, value_name = "Q")]
    fdr: Option<f64>,
    /// Also write the results to this file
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
        check_export(self.output.as_deref(), &self.recordings.files)?;
        self.plot.check(&self.recordings.files)?;
        let test = self.settings.build(context.seed)?;
        let recordings = self.recordings.read()?;
        let pieces: Vec<Piece> = recordings.iter().flat_map(Recording::pieces).collect();

        let signals: Vec<_> = pieces.iter().flat_map(|piece| &piece.signal).collect();
        let progress = Progress::new("Testing");
        let outcomes = match (self.fdr, &signals[..]) {
            (Some(rate), _) => {
                Survey::new(test).false_discovery_rate(rate).run_observed(signals, &progress)?
            }
            (None, &[only]) => match test.run_observed(only, &progress) {
                Err(error) if error.is_in_settings() => return Err(error.into()),
                outcome => vec![outcome],
            },
            (None, _) => Survey::new(test).run_observed(signals, &progress)?,
        };
        drop(progress);

        let mut outcomes = outcomes.into_iter();
        let mut outcome_of = |piece: &Piece| {
            piece.signal.as_ref().map_err(|message| message.to_string())?;
            let outcome = outcomes.next().expect("each readable piece has an outcome");
            outcome.map_err(|error| error.within(piece.source()).to_string())
        };
        let rows: Vec<_> = pieces.iter().map(|piece| (piece, outcome_of(piece))).collect();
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
            results.save(output)?;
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
