//! The `assess` command.

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::json;
use sigmode::nonlinearity::{NonlinearityTest, TestOutcome};
use sigmode::plot::Figure;
use sigmode::prediction::Assessment;

use super::nature::{measures, nature_fields, nature_panels};
use crate::context::Context;
use crate::failure::usage;
use crate::figures::PlotArgs;
use crate::files::{SeriesArgs, source};
use crate::progress::Progress;
use crate::table::number;

const REMEDY: &str = "give a second file, or --column twice: the original, then the processed";

#[derive(clap::Args)]
pub struct Assess {
    /// The original; or alone, a file of both signals, such as `predict -o` writes
    original: PathBuf,
    /// The processed signal, aligned with the original. Two --column flags pick one for each
    processed: Option<PathBuf>,
    /// The dimension of epsilon's DVV curves [default: Cao's for the original, or else 3]
    #[arg(long, value_name = "M")]
    dim: Option<usize>,
    /// The surrogates of each signal's test for nonlinearity
    #[arg(long, value_name = "K", default_value_t = 99)]
    surrogates: usize,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    plot: PlotArgs,
}

impl Assess {
    pub fn run(self, context: &Context) -> Result<()> {
        self.plot.check(std::iter::once(&self.original).chain(&self.processed))?;
        let [original, processed] = self.read()?;
        let outcome = Assessment::new()
            .dimension(self.dim)
            .test(NonlinearityTest::new().surrogates(self.surrogates))
            .seed(context.seed)
            .run_observed(&original, &processed, &Progress::new("Surrogates"))?;

        self.plot.write(|| {
            let panels = nature_panels(&original, &processed, &outcome, context.seed);
            Figure::row(panels)
        })?;
        let mut document = json!({ "gain_db": outcome.gain_db });
        nature_fields(Some(&outcome), &mut document);
        let mut table = measures(Some(outcome.gain_db), Some(&outcome));
        let mut sentence = String::new();
        if let Some(tests) = &outcome.tests {
            for (name, test) in [("original", &tests.original), ("processed", &tests.processed)] {
                let TestOutcome { p_value, nonlinear, surrogates, .. } = test;
                document[name] =
                    json!({ "p_value": p_value, "nonlinear": nonlinear, "surrogates": surrogates });
                table.row([format!("p-value, {name}"), number(*p_value, 3)]);
            }
            let (before, after) = (tests.original.verdict(), tests.processed.verdict());
            sentence = format!("The original: {before}; the processed signal: {after}.");
        }
        context.print(&document, format_args!("{table}\n{sentence}"))
    }

    fn read(&self) -> Result<[Vec<f64>; 2]> {
        let columns = &self.series.columns;
        if columns.len() > 2 || (columns.len() == 1 && self.processed.is_none()) {
            return Err(usage(REMEDY));
        }
        let Some(processed) = &self.processed else { return self.read_both() };
        let read = |path, column: Option<&String>| {
            let mut series = self.series.clone();
            series.columns = column.cloned().into_iter().collect();
            series.read(path).map(|series| series.values)
        };
        Ok([read(&self.original, columns.first())?, read(processed, columns.last())?])
    }

    /// Two columns of one file: those chosen, those that `predict` names, or the only two if they
    /// have no names.
    fn read_both(&self) -> Result<[Vec<f64>; 2]> {
        let (names, columns): (Vec<_>, Vec<_>) =
            self.series.read_each(&self.original)?.into_iter().unzip();
        let place = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let places = if self.series.columns.len() == 2 || names == ["1", "2"] {
            Some((0, 1))
        } else {
            place("original").zip(place("prediction").or(place("processed")))
        };
        let Some((original, processed)) = places else {
            let (file, names) = (source(&self.original), names.join(", "));
            bail!("{file} has the columns {}; {REMEDY}", names.escape_debug());
        };
        let mut columns: Vec<_> = columns.into_iter().map(Some).collect();
        let mut take = |place: usize| match columns.get_mut(place).and_then(Option::take) {
            Some(series) => Ok(series?.values),
            None => bail!("the original and the processed signal must be different columns"),
        };
        Ok([take(original)?, take(processed)?])
    }
}
