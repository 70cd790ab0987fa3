//! How much a model should learn from each error.

/// The variance of the errors before any is seen, and the least that it is taken to be.
const FIRST: f64 = 0.1;
const LEAST: f64 = 1e-7;

/// The fraction of the variance that each new error makes up. It starts higher, since the errors
/// of a model that has only begun to learn are soon out of date.
const LEAST_RATE: f64 = 0.003;

/// Limits on a squared error, in variances: the most that it adds to the variance, that beyond
/// which it teaches less, and that beyond which its sample is taken for an artefact.
const COUNTED: f64 = 25.0;
const TRUSTED: f64 = 100.0;
const PLAUSIBLE: f64 = 2500.0;

/// A running variance of a model's errors, which few large ones cannot move.
#[derive(Debug, Clone)]
pub struct Noise {
    variance: f64,
    count: f64,
    /// The samples still to pass before learning goes on.
    pause: f64,
}

impl Noise {
    pub fn new(pause: usize) -> Self {
        Self { variance: FIRST, count: 0.0, pause: pause as f64 }
    }

    /// The variance with which to learn from this error. There is none for an artefact, nor while
    /// it is among the model's `lags`.
    pub fn admit(&mut self, error: f64, wild: bool, lags: usize) -> Option<f64> {
        let squared = error * error;
        let artefact = wild || squared > PLAUSIBLE * self.variance;
        if self.pause > 0.0 && !wild {
            self.pause -= 1.0;
            return None;
        }
        let rate = (3.0 / (self.count + 20.0)).max(LEAST_RATE);
        self.variance += rate * (squared.min(COUNTED * self.variance) + LEAST - self.variance);
        self.count += 1.0;
        if artefact {
            self.pause = lags as f64;
            return None;
        }
        Some(self.variance.max(squared / TRUSTED))
    }

    pub fn state(&mut self) -> [&mut f64; 3] {
        [&mut self.variance, &mut self.count, &mut self.pause]
    }
}
