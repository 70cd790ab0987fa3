//! The `predict` command.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use serde_json::json;
use sigmode::eval::prediction_gain;
use sigmode::io::Export;
use sigmode::plot::{Chart, Figure, Series};
use sigmode::prediction::Assessment;
use sigmode::prnn::OnlinePredictor;
use sigmode::{Error, Prediction, Predictor, check};

use super::model::{Model, ModelName, Shape, Tuning};
use super::nature::{measures, nature_fields, nature_panels};
use crate::context::{Context, note};
use crate::figures::PlotArgs;
use crate::files::{SeriesArgs, check_export, check_output, export, write_bytes};
use crate::progress::Progress;

/// The samples that the figure shows.
const SHOWN: usize = 100;

#[derive(clap::Args)]
pub struct Predict {
    /// The series, or `-` for standard input
    file: PathBuf,
    /// The predictor
    #[arg(long, value_name = "NAME", default_value = "prnn-ekf")]
    model: ModelName,
    /// Predict each sample from this many samples before it
    #[arg(long, value_name = "STEPS", default_value_t = 1)]
    ahead: usize,
    /// The dimension of epsilon's DVV curves [default: Cao's for the original, or else 3]
    #[arg(long, value_name = "M")]
    dim: Option<usize>,
    /// Leave out epsilon, which takes far longer than the prediction
    #[arg(long, conflicts_with = "dim")]
    no_epsilon: bool,
    /// Write the columns `original` and `prediction`, from the first predicted sample on
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Go on from a saved state, with the model and settings that it holds
    #[arg(long, value_name = "STATE", conflicts_with_all = ["model", "Tuning", "Shape"])]
    resume: Option<PathBuf>,
    /// Save the predictor's state after the last sample
    #[arg(long, value_name = "STATE")]
    save_state: Option<PathBuf>,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    shape: Shape,
}

impl Predict {
    pub fn run(self, context: &Context) -> Result<()> {
        self.check_outputs(context)?;
        let mut predictor = match &self.resume {
            Some(path) => load(path).with_context(|| path.display().to_string())?,
            None => Model::new(self.model, self.tuning, &self.shape)?.start(context.seed)?,
        };
        let series = self.series.read(&self.file)?.values;
        let prediction = predictor.run_ahead(&series, self.ahead)?;
        // A piece of a longer stream may be as short or as flat as it likes.
        if self.resume.is_none() && self.save_state.is_none() {
            prediction.targets(&series)?;
            check::varying(&series)?;
        }
        let targets = series.get(prediction.first..).unwrap_or_default();
        let gain_db = unless_unfit("gain", prediction_gain(targets, &prediction.values))?;
        let mut outcome = None;
        if gain_db.is_some() && !self.no_epsilon {
            let assessment = Assessment::new().dimension(self.dim).test(None).seed(context.seed);
            let progress = Progress::new("Surrogates");
            let assessed = assessment.run_observed(targets, &prediction.values, &progress);
            outcome = unless_unfit("epsilon", assessed)?;
        }

        self.plot.write(|| {
            let nature =
                |outcome| nature_panels(targets, &prediction.values, outcome, context.seed);
            let trace = trace(targets, &prediction, self.series.skipped());
            Figure::row([trace].into_iter().chain(outcome.iter().flat_map(nature)))
        })?;
        if self.output.is_some() {
            let columns = Export::new().column("original", targets);
            export(
                context,
                self.output.as_deref(),
                &columns.column("prediction", &prediction.values),
            )?;
        }
        // Last, so that a run that failed can be repeated from the same state.
        if let Some(path) = &self.save_state {
            write_bytes(path, predictor.to_bytes()?)?;
        }
        let mut document = json!({
            "model": self.resume.is_none().then_some(self.model),
            "settings": predictor.settings(),
            "ahead": self.ahead,
            "first": prediction.first,
            "predicted": targets.len(),
            "next": predictor.predict(),
            "gain_db": gain_db,
        });
        nature_fields(outcome.as_ref(), &mut document);
        let mut table = measures(gain_db, outcome.as_ref());
        table.row(["samples predicted", &targets.len().to_string()]);
        context.print(&document, table)
    }

    fn check_outputs(&self, context: &Context) -> Result<()> {
        let inputs = || std::iter::once(&self.file).chain(&self.resume);
        self.plot.check(inputs().chain(&self.save_state))?;
        check_export(context, self.output.as_deref(), inputs().chain(&self.save_state))?;
        self.save_state.iter().try_for_each(|path| check_output(path, &[], inputs()))
    }
}

fn load(path: &Path) -> Result<OnlinePredictor> {
    Ok(OnlinePredictor::from_bytes(&std::fs::read(path)?)?)
}

/// The predictions stand even where they are too few or too flat to measure.
fn unless_unfit<T>(measure: &str, result: sigmode::Result<T>) -> Result<Option<T>> {
    let Err(error) = &result else { return Ok(result.ok()) };
    if matches!(error.root(), Error::TooShort { .. } | Error::Constant | Error::NoValidPoint) {
        note(format_args!("there is no {measure}: {error}"));
        return Ok(None);
    }
    Ok(Some(result?))
}

fn trace(targets: &[f64], prediction: &Prediction, skipped: usize) -> Chart {
    let from = targets.len().saturating_sub(SHOWN);
    let numbers =
        || skipped + prediction.first + from + 1..=skipped + prediction.first + targets.len();
    Chart::new()
        .title("The last samples")
        .x_label("Sample")
        .series(Series::line("Original", numbers(), &targets[from..]))
        .series(Series::line("Prediction", numbers(), &prediction.values[from..]))
}
