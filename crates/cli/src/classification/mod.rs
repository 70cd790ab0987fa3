//! The classification commands.

mod apply;
mod classify;
mod compare;
mod comparison;
mod exhibits;
mod figures;
mod fit;
mod names;
mod predictions;
mod reproduce;
mod settings;
mod transform;

pub use reproduce::Reproduce;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Learn the directions that separate the classes, and save them as a model
    Fit(fit::Fit),
    /// Project samples with a saved model
    Transform(apply::Application),
    /// Label samples with a saved model
    Classify(classify::Classify),
    /// Compare methods by cross-validation or over random splits
    Compare(compare::Compare),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<()> {
        match self {
            Self::Fit(command) => command.run(context),
            Self::Transform(job) => transform::run(job, context),
            Self::Classify(command) => command.run(context),
            Self::Compare(command) => command.run(context),
        }
    }
}
