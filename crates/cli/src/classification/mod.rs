//! The classification commands.

mod apply;
mod classify;
mod compare;
mod exhibits;
mod figures;
mod fit;
mod reproduce;
mod settings;
mod transform;

use sigmode::Samples;
use sigmode::io::Table;

pub use reproduce::Reproduce;

use crate::context::Context;
use crate::table::number;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Learn the directions that separate the classes, and save them as a model
    Fit(fit::Fit),
    /// Project samples with a saved model
    Transform(apply::Application),
    /// Label samples with a saved model
    Classify(apply::Application),
    /// Compare subspace methods over random training and test splits
    Compare(compare::Compare),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<()> {
        match self {
            Self::Fit(command) => command.run(context),
            Self::Transform(job) => transform::run(job, context),
            Self::Classify(job) => classify::run(job, context),
            Self::Compare(command) => command.run(context),
        }
    }
}

fn samples(table: &Table) -> sigmode::Result<Samples<'_>> {
    Samples::row_major(&table.values, table.rows, table.columns)
}

fn percent(share: impl Into<Option<f64>>) -> String {
    number(share.into().map(|share| 100.0 * share), 1)
}
