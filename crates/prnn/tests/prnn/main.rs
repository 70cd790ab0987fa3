//! The predictors as their users meet them.

mod allocation;
mod bad_input;
mod quality;
mod saved;
mod streaming;

use sigmode_numerics::moments::variance;
use sigmode_prnn::{Activation, LinearFilter, OnlinePredictor, Predictor, Prnn, Trainer};

/// One of each kind of model, with its defaults.
fn models() -> Vec<(&'static str, OnlinePredictor)> {
    let networks = [
        ("prnn", Prnn::new()),
        ("normalised", Prnn::new().trainer(Trainer::NormalisedRtrl)),
        ("kalman", Prnn::kalman()),
        ("section", Prnn::new().linear_section(4, 0)),
        ("tanh", Prnn::new().activation(Activation::Tanh).neurons(9).modules(2)),
        ("linear", Prnn::new().activation(Activation::Linear).modules(1).feedback(false)),
    ];
    let filters = [
        ("lms", LinearFilter::lms()),
        ("nlms", LinearFilter::nlms()),
        ("rls", LinearFilter::rls()),
    ];
    let networks = networks.map(|(name, network)| (name, network.start(1).unwrap()));
    let filters = filters.map(|(name, filter)| (name, filter.start().unwrap()));
    networks.into_iter().chain(filters).collect()
}

fn gain(targets: &[f64], predictions: &[f64]) -> f64 {
    let errors: Vec<f64> = targets.iter().zip(predictions).map(|(a, b)| a - b).collect();
    10.0 * (variance(targets) / variance(&errors)).log10()
}

/// The gain over the last `count` samples, or over all that were predicted if those are fewer.
fn last_gain(predictor: &OnlinePredictor, series: &[f64], count: usize) -> f64 {
    let values = predictor.clone().run(series).unwrap().values;
    let count = count.min(values.len());
    gain(&series[series.len() - count..], &values[values.len() - count..])
}
