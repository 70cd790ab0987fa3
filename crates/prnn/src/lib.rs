#![doc = include_str!("../README.md")]

mod batch;
mod blend;
mod catalogue;
mod design;
mod engine;
mod forecast;
mod history;
mod kind;
mod mixture;
mod models;
mod online;
mod options;
mod saved;
#[cfg(test)]
mod tests;
mod tracker;
mod weights;

pub use catalogue::{MODELS, Model, resume};
pub use design::{Activation, Scaling, Settings, Trainer};
pub use forecast::{Due, Forecast, Forecaster};
pub use kind::{AnyPredictor, ModelKind};
pub use mixture::Mixture;
pub use models::auto::Auto;
pub use models::echo_state::EchoState;
pub use models::kernel_rls::KernelRls;
pub use models::linear::LinearFilter;
pub use models::persistence::Persistence;
pub use models::prnn::Prnn;
pub use models::robust_rls::RobustRls;
pub use online::OnlinePredictor;
pub use options::ModelOptions;
pub use sigmode_core::{Error, Prediction, Predictor, PredictorFamily, Result, Trial};
