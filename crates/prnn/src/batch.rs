//! Many trials of one model, one in each vector lane.

use fearless_simd::{Level, Simd, dispatch};
use sigmode_core::{Error, Prediction, Result, Trial, check};

use crate::design::Design;
use crate::engine::{Batch, Engine, IN_FLIGHT, Lanes, Number};

/// A network's first weights for a seed, by input and then by neuron.
pub type Weights<'a> = &'a dyn Fn(u64) -> Vec<f64>;

/// What a fresh predictor would make of each trial, to the bit.
pub fn run_many(
    level: Level,
    design: Result<Design>,
    weights: Weights,
    trials: &[Trial],
) -> Vec<Result<Prediction>> {
    let design = match design {
        Ok(design) => design,
        Err(error) => return vec![Err(error); trials.len()],
    };
    let mut results = Vec::with_capacity(trials.len());
    for trials in trials.chunk_by(|a, b| a.series.len() == b.series.len()) {
        dispatch!(level, simd => run_alike(simd, &design, weights, trials, &mut results));
    }
    results
}

/// Runs trials of one length.
fn run_alike<S: Simd>(
    simd: S,
    design: &Design,
    weights: Weights,
    trials: &[Trial],
    results: &mut Vec<Result<Prediction>>,
) {
    let (length, first) = (trials[0].series.len(), design.warm_up());
    if length < first {
        let nothing = Prediction::new(first, Vec::new());
        results.extend(
            trials.iter().map(|trial| check::finite(trial.series).map(|()| nothing.clone())),
        );
        return;
    }
    let width = Batch::<S, IN_FLIGHT>::STREAMS;
    for batch in trials.chunks(width) {
        let lanes = Batch::new(simd, batch.len());
        let series: Vec<&[f64]> = batch.iter().map(|trial| trial.series).collect();
        let openings: Vec<&[f64]> = series.iter().map(|series| &series[..first]).collect();
        let weights: Vec<Vec<f64>> = batch.iter().map(|trial| weights(trial.seed)).collect();
        let weights = (0..weights[0].len())
            .map(|q| lanes.gather(|lane| weights.get(lane).map_or(0.0, |own| own[q])));

        let mut engine = Engine::new(lanes, design, weights.collect());
        engine.start(lanes, &openings);
        let margin = engine.margin(lanes);
        let outcomes = engine.run(lanes, &series, first);
        results.extend(batch.iter().zip(outcomes).enumerate().map(|(lane, (trial, outcome))| {
            check::finite(trial.series)?;
            let started = margin.lane(lane).all_at_least_zero();
            if started { outcome } else { Err(first - 1) }
                .map_err(|sample| Error::Diverged { sample })
        }));
    }
}
