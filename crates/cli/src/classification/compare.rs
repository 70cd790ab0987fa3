//! `compare`: methods side by side over random splits.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sigmode::TrainingSet;
use sigmode::classification::Method;
use sigmode::eval::MethodComparison;

use super::settings::{Settings, method_name};
use super::{figures, percent, samples};
use crate::context::Context;
use crate::figures::PlotArgs;
use crate::files::LabelledArgs;
use crate::progress::Progress;
use crate::table::Table;

#[derive(clap::Args)]
pub struct Compare {
    /// A table with one sample a row, or a folder with one sub-folder of images a class
    data: PathBuf,
    /// The methods, with commas between
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "pca,lda,gbmlwm,auto", value_parser = method_name())]
    methods: Vec<Method>,
    /// The samples of each class to train on; the rest are the test
    #[arg(long, value_name = "L", default_value_t = 3)]
    train_per_class: usize,
    /// The number of random splits
    #[arg(long, value_name = "T", default_value_t = 10)]
    trials: usize,
    #[command(flatten)]
    input: LabelledArgs,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    settings: Settings,
}

impl Compare {
    pub fn run(self, context: &Context) -> Result<()> {
        self.plot.check(self.input.inputs(&self.data))?;
        let (table, labels) = self.input.read_labelled(&self.data)?;
        let recipes = self.settings.recipes(&self.methods, &table, context.seed)?;
        let scores = MethodComparison::new()
            .train_per_class(self.train_per_class)
            .trials(self.trials)
            .seed(context.seed)
            .run_observed(
                &TrainingSet::labelled(samples(&table)?, &labels)?,
                &recipes,
                &Progress::new("Trials"),
            )?;
        self.plot.write(|| figures::accuracy_by_dim(&scores))?;

        let mut rows =
            Table::new(["method", "accuracy %", "std", "dim", "best on test %", "at dim"]);
        for score in &scores {
            let (accuracy, best) = (percent(score.accuracy), percent(score.best_on_test));
            let (dim, best_dim) = (score.dim.to_string(), score.best_dim.to_string());
            rows.row([score.name.clone(), accuracy, percent(score.std), dim, best, best_dim]);
        }
        let document = json!({ "train_per_class": self.train_per_class, "trials": self.trials, "methods": scores });
        context.print(&document, format_args!("{rows}\"Best on test\" picks its dimension by the test rows; \"accuracy\" does not."))
    }
}
