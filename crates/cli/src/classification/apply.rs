//! What `transform` and `classify` share: a saved model, and the samples to use it on.

use std::path::PathBuf;

use anyhow::Result;
use sigmode::Projection;
use sigmode::io::Table;
use sigmode::subspace::Subspace;

use crate::context::{Context, note};
use crate::figures::PlotArgs;
use crate::files::{LabelledArgs, check_results};

#[derive(clap::Args)]
pub struct Application {
    /// A model from `fit`
    pub model: PathBuf,
    /// A table with one sample a row, or a folder of images
    data: PathBuf,
    /// Write the result to this .csv or .txt file, or coordinates to .npy [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    input: LabelledArgs,
    #[command(flatten)]
    pub plot: PlotArgs,
}

impl Application {
    /// Checks the outputs. A table of results is known by one of its `columns`, if it has names.
    pub fn check(&self, context: &Context, columns: &[&str]) -> Result<()> {
        let mut inputs = self.input.inputs(&self.data);
        inputs.push(&self.model);
        let output = self.output.as_deref();
        check_results(context, output, &inputs, columns, context.force || columns.is_empty())?;
        self.plot.check(inputs.into_iter().chain(output))
    }

    /// The samples, provided that no column has moved since the fit.
    pub fn read(&self, subspace: &Subspace) -> Result<Table> {
        let table = self.input.read(&self.data)?;
        subspace
            .check_feature_names(table.column_names.as_deref())?
            .inspect(|renamed| note(renamed));
        Ok(table)
    }
}
