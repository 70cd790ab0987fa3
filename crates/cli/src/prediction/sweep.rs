//! The `sweep` command.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sigmode::dvv::Dvv;
use sigmode::eval::Sweep;
use sigmode::prediction::Dimension;
use sigmode::signals::Benchmark;
use sigmode::{Error, check};

use super::list::{Counts, MOST_CELLS, counts, or_default};
use super::model::{Shape, Tuning, model, model_name};
use super::sweep_result::SweepResult;
use crate::context::{Context, note};
use crate::figures::PlotArgs;
use crate::files::SeriesArgs;
use crate::nonlinearity::signal_name;
use crate::progress::Progress;

/// Each thread holds 32 trials of the signal several times over.
const MOST_SAMPLES: usize = 1_000_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").args(["file", "signal", "merge"]).required(true))]
pub struct SweepCommand {
    /// A series on which every trial runs, each from its own first weights
    file: Option<PathBuf>,
    /// A built-in signal, drawn afresh for each trial
    #[arg(long, value_name = "NAME", value_parser = signal_name(), conflicts_with = "SeriesArgs")]
    signal: Option<Benchmark>,
    /// The built-in signal's length
    #[arg(long, value_name = "N", default_value_t = 1000, conflicts_with = "file")]
    len: usize,
    /// Join what --json printed for the same sweep on different trials
    #[arg(long, value_name = "JSON", num_args = 1..)]
    #[arg(conflicts_with_all = ["Plan", "Shape", "len", "SeriesArgs"])]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    plan: Plan,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    shape: Shape,
}

#[derive(clap::Args)]
struct Plan {
    /// The predictor
    #[arg(long, value_name = "NAME", default_value = "prnn", value_parser = model_name())]
    model: String,
    /// The trials of each cell
    #[arg(long, value_name = "T", default_value_t = 100)]
    trials: u64,
    /// The number of the first trial, from 0, for one job's part of a sweep
    #[arg(long, value_name = "K", default_value_t = 0)]
    first_trial: u64,
    /// The numbers of modules, such as 2..20 or 5,10
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = counts)]
    modules: Vec<Counts>,
    /// The learning rates, such as 0.1,1
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    rate: Vec<f64>,
    /// The numbers of past samples that a module or a linear filter reads
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = counts)]
    inputs: Vec<Counts>,
    /// The forgetting factors
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    forgetting: Vec<f64>,
    /// Also measure epsilon and find the Pareto front, which takes far longer than the gain
    #[arg(long)]
    epsilon: bool,
    /// The dimension of epsilon's DVV curves [default: Cao's for trial 0, or else 3]
    #[arg(long, value_name = "M", requires = "epsilon")]
    dim: Option<usize>,
}

impl Plan {
    /// Every combination, the rate changing fastest.
    fn tunings(&self) -> Result<Vec<Tuning>> {
        let all = |list: &[Counts]| or_default(list.iter().flat_map(|counts| counts.0.clone()));
        let (inputs, forgetting) = (all(&self.inputs), or_default(self.forgetting.clone()));
        let (modules, rates) = (all(&self.modules), or_default(self.rate.clone()));
        let sizes = [inputs.len(), forgetting.len(), modules.len(), rates.len()];
        let cells = sizes.into_iter().fold(1, usize::saturating_mul);
        check::in_range("the number of cells", cells, 1..=MOST_CELLS)?;
        let mut tunings = Vec::with_capacity(cells);
        for &inputs in &inputs {
            for &forgetting in &forgetting {
                for &modules in &modules {
                    tunings.extend(rates.iter().map(|&rate| Tuning {
                        modules,
                        inputs,
                        forgetting,
                        rate,
                    }));
                }
            }
        }
        Ok(tunings)
    }
}

impl SweepCommand {
    pub fn run(self, context: &Context) -> Result<()> {
        self.plot.check(self.file.iter().chain(&self.merge))?;
        let result = match self.merge.split_first() {
            Some((first, others)) => SweepResult::merge(first, others)?,
            None => self.sweep(context.seed)?,
        };
        context.print(&result.document(), &result)?;
        self.plot.write(|| result.figure())
    }

    fn sweep(&self, seed: u64) -> Result<SweepResult> {
        let plan = &self.plan;
        let (mut settings, mut cells) = (Vec::new(), Vec::new());
        for tuning in plan.tunings()? {
            let model = model(Some(&plan.model), tuning, &self.shape, 0)?;
            // An impossible setting is refused here, before any trial has run.
            model.start(seed)?;
            settings.push(model.settings());
            cells.push(model);
        }
        check::in_range("length", self.len, 2..=MOST_SAMPLES)?;
        let recorded = self.file.as_ref().map(|file| self.series.read(file)).transpose()?;
        let recorded = recorded.map_or(Vec::new(), |series| series.values);
        if recorded.len() > MOST_SAMPLES {
            let reason =
                format!("it takes up to {MOST_SAMPLES} samples; choose them with --from and --to");
            return Err(Error::Unsuitable { method: "a sweep", reason }.into());
        }
        let signal = |trial| match self.signal {
            Some(signal) => signal.trial(self.len, seed, trial),
            None => recorded.clone(),
        };

        let first = signal(0);
        let dimension = plan.epsilon.then(|| Dimension::choose(plan.dim, &first)).transpose()?;
        let dvv = dimension.map(|dimension| {
            note(format_args!("epsilon is in dimension {dimension}"));
            Dvv::new(dimension.value).seed(seed)
        });
        let sweep = Sweep::new().trials(plan.trials).first_trial(plan.first_trial).seed(seed);
        let sweep = dvv.as_ref().map_or(sweep, |dvv| sweep.epsilon(dvv));
        let outcome = sweep.run_observed(&cells, signal, &Progress::new("Trials"))?;
        // Enough to tell that two parts are of the same sweep, wherever each job kept its file.
        let job = json!({
            "signal": self.signal.map(Benchmark::name),
            "len": first.len(),
            "sum": self.file.is_some().then(|| first.iter().sum::<f64>()),
            "model": plan.model,
            "network": self.shape,
            "dim": dimension.map(|dimension| dimension.value),
        });
        Ok(SweepResult { job, settings, outcome })
    }
}
