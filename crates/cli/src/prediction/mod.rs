//! The prediction commands.

mod assess;
mod cells;
mod figures;

mod list;
mod model;
mod nature;
mod predict;
mod predict_figures;
mod reproduce;
mod signal_pair;
mod sweep;
mod sweep_result;

pub use reproduce::Reproduce;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Predict a series from its past, or forecast past its end
    Predict(predict::Predict),
    /// Say whether processing kept a signal's nonlinear structure, with its gain and lag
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
