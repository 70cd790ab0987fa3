//! The predictors as their users meet them.

mod allocation;
mod auto;
mod bad_input;
mod catalogue;
mod forecasts;
mod mixture;
mod quality;
mod saved;
mod streaming;

use sigmode_numerics::moments::variance;
use sigmode_prnn::{
    Activation, LinearFilter, MODELS, Mixture, Model, ModelOptions, OnlinePredictor, Predictor,
    Prnn, Trainer,
};
use sigmode_signals::Benchmark;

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

fn named(name: &str) -> Mixture {
    Model::new(name, &ModelOptions::default()).unwrap().start(0).unwrap()
}

/// Every model of the catalogue.
fn catalogue() -> impl Iterator<Item = (&'static str, Mixture)> {
    MODELS.iter().map(|kind| (kind.name, named(kind.name)))
}

/// A benchmark with white noise of 5% of its standard deviation.
fn noisy(signal: Benchmark, length: usize, seed: u64) -> Vec<f64> {
    let (clean, noise) =
        (signal.generate(length, seed), Benchmark::White.generate(length, seed + 1));
    let size = 0.05 * variance(&clean).sqrt();
    clean.iter().zip(noise).map(|(sample, noise)| sample + size * noise).collect()
}

fn random_walk(length: usize, seed: u64) -> Vec<f64> {
    let mut walk = Benchmark::White.generate(length, seed);
    (1..length).for_each(|k| walk[k] += walk[k - 1]);
    walk
}

/// A named model's gain from sample `from` on.
fn gain_from(name: &str, series: &[f64], from: usize) -> f64 {
    let run = named(name).run(series).unwrap();
    gain(&series[from..], &run.values[from - run.first..])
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
