//! What `transform` and `classify` share: a saved model, and the samples to use it on.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use sigmode::io::Table;
use sigmode::subspace::Subspace;

use crate::context::{Context, note};
use crate::figures::PlotArgs;
use crate::files::{LabelledArgs, check_export};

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
    pub fn check(&self, context: &Context) -> Result<()> {
        let mut inputs = self.input.inputs(&self.data);
        inputs.push(&self.model);
        check_export(context, self.output.as_deref(), &inputs)?;
        self.plot.check(inputs)
    }

    /// The samples, provided that no column has moved since the fit.
    pub fn read(&self, subspace: &Subspace) -> Result<Table> {
        let table = self.input.read(&self.data)?;
        let names = subspace.feature_names().zip(table.column_names.as_deref());
        let Some((fitted, given)) = names.filter(|(fitted, given)| fitted.len() == given.len())
        else {
            return Ok(table);
        };
        let places: HashMap<&String, usize> = fitted.iter().zip(1..).collect();
        let mut changed =
            given.iter().zip(fitted).zip(1..).filter(|((given, fitted), _)| given != fitted);
        if let Some(((name, _), place)) =
            changed.clone().find(|((name, _), _)| places.contains_key(name))
        {
            bail!("{name:?} is feature {place} here, but was feature {} in the fit", places[name]);
        }
        if let Some(((given, fitted), place)) = changed.next() {
            note(format_args!(
                "feature {place} is named {given:?} here, but was {fitted:?} in the fit"
            ));
        }
        Ok(table)
    }
}
