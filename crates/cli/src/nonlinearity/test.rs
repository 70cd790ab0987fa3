//! `sigmode test`: is each signal nonlinear?

use std::path::PathBuf;

use anyhow::Result;
use sigmode::Signal;
use sigmode::nonlinearity::{Protocol, Survey, TestOutcome};

use super::settings::{ALPHA, TestArgs};
use super::test_results::Results;
use crate::context::{Context, note};
use crate::files::check_results;
use crate::study::{Batch, RecordingArgs, Rows, StudyArgs};

#[derive(clap::Args)]
pub struct Test {
    /// Control the false discovery rate over all the series, in place of --alpha
    #[arg(long, value_name = "Q")]
    fdr: Option<f64>,
    /// Also write the results to this file; with `-`, print them alone as CSV
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    recordings: RecordingArgs,
    #[command(flatten)]
    settings: TestArgs,
}

impl Test {
    pub fn run(mut self, context: &Context) -> Result<()> {
        let (files, output) = (&self.recordings.files, self.output.as_deref());
        check_results(context, output, files, &["p_value"], context.force)?;
        self.study.check(files.iter().chain(&self.output))?;
        // A survey of nothing checks the rate before the long work.
        self.fdr
            .into_iter()
            .fold(Survey::default(), Survey::false_discovery_rate)
            .run(None::<Signal>)?;
        self.settings.note_unread();
        if self.fdr.is_some() && self.settings.alpha != ALPHA {
            note("--alpha has no effect on the verdicts: --fdr takes its place");
        }
        let is_robust = self.settings.protocol() == Protocol::Robust;
        if is_robust {
            self.recordings = self.recordings.keeping_gaps();
        }

        let mut rows = Rows::open(context, output, &self.recordings)?;
        // A surrogate test gives each series as many surrogates as the others' results call for.
        let in_stages = self.fdr.filter(|_| !is_robust);
        if in_stages.is_some() {
            rows.restart()?;
        }
        let mut only = None::<Signal>;
        rows.finish(self.recordings.pieces(), in_stages.is_some(), |batch: Batch| {
            let test = self.settings.build(context.seed, batch.rate)?;
            let survey =
                in_stages.into_iter().fold(Survey::new(test), Survey::false_discovery_rate);
            let mut outcomes =
                survey.run_observed(batch.signals.iter().copied(), batch.observer)?;
            match batch.signals[..] {
                [signal] if batch.is_alone => only = Some(signal.to_static()),
                _ => outcomes.iter_mut().flatten().for_each(drop_curves),
            }
            Ok(outcomes)
        })?;
        rows.stop_at_lone_failure()?;

        let mut results = Results::gather(
            rows,
            self.settings.alpha,
            self.fdr,
            self.study.has_pictures(),
            context.seed,
        )?;
        if let Some(output) = output {
            results.export(context, output)?;
        }
        results.print(
            context,
            self.settings.resolved(context.seed, results.rate(), results.sample()),
        )?;
        self.study.plot.try_write(|| results.figure(only.as_ref()))?;
        self.study.write_report(context, "Is it nonlinear?", |report| {
            let test = self.settings.build(context.seed, results.rate())?;
            results.report(report, &test, only.as_ref())
        })?;
        results.rows.check_all_done("tested")
    }
}

/// Only the figure of a lone series needs the curves, and they are most of a row.
fn drop_curves(outcome: &mut TestOutcome) {
    outcome.comparisons.clear();
    outcome.statistics.iter_mut().for_each(|statistic| statistic.surrogate_values.clear());
}
