//! The prediction commands.

mod assess;
mod cells;
mod figures;
mod list;
mod model;
mod nature;
mod predict;
mod reproduce;
mod sweep;
mod sweep_result;

pub use reproduce::Reproduce;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Predict a series from its past, and judge the predictions by gain and nature
    Predict(predict::Predict),
    /// Judge a processed signal against its original, by gain and nature
    Assess(assess::Assess),
    /// Map a predictor's gain and epsilon over its settings
    Sweep(sweep::SweepCommand),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<()> {
        match self {
            Self::Predict(predict) => predict.run(context),
            Self::Assess(assess) => assess.run(context),
            Self::Sweep(sweep) => sweep.run(context),
        }
    }
}
