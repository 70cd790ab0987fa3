//! Linear weights on a list of features, learnt by recursive least squares.

use crate::engine::{Covariance, Lanes};

/// RLS in the form of a Kalman filter, which forgets by letting each weight drift.
///
/// With a forgetting factor, the covariance grows without bound in the directions that the features
/// do not excite, and a reservoir has many of those. Here it never passes its first value.
#[derive(Debug, Clone)]
pub struct Readout {
    weights: Vec<f64>,
    covariance: Covariance<f64>,
    /// The variance of each weight before anything is seen.
    prior: f64,
    /// The variance of a weight's drift in a step, as a fraction of the noise's variance.
    drift: f64,
}

impl Readout {
    pub fn new(features: usize, prior: f64, drift: f64) -> Self {
        let covariance = Covariance::of_one_stream(features, prior);
        Self { weights: vec![0.0; features], covariance, prior, drift }
    }

    #[inline(always)]
    pub fn output<L: Lanes<Number = f64>>(&self, lanes: L, features: &[f64]) -> f64 {
        lanes.dot(&self.weights, features)
    }

    #[inline(always)]
    pub fn learn<L: Lanes<Number = f64>>(
        &mut self,
        lanes: L,
        features: &[f64],
        error: f64,
        noise: f64,
    ) {
        self.covariance.measure(lanes, features, (noise, 1.0), error, &mut self.weights);
        let step = (self.drift * noise.min(1.0) / self.prior).min(1.0);
        for variance in self.covariance.diagonal() {
            *variance += step * (self.prior - *variance);
        }
    }

    pub fn reset(&mut self) {
        self.weights.fill(0.0);
        self.covariance.entries.fill(0.0);
        self.covariance.diagonal().for_each(|variance| *variance = self.prior);
    }

    pub fn state(&mut self) -> Vec<&mut [f64]> {
        vec![&mut self.weights, &mut self.covariance.entries]
    }
}
