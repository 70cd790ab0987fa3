//! The weights of several forecasts, from their recent errors.

/// Weighs each forecast by a power of (least loss / its loss), where a loss is a running mean of squared
/// errors. Only ratios of errors matter, so any units will do. NaN marks a missing forecast.
#[derive(Debug, Clone)]
pub struct Weights {
    /// The root of each loss, which cannot overflow; or −1 before a forecast's first error.
    pub rms: Vec<f64>,
    power: i32,
}

/// One step counts as at most this many times the least RMS error, so that the experts are told
/// apart again soon after an artefact that none of them could foresee.
const MOST_SURPRISE: f64 = 10.0;

/// One forecast's error counts as at most this many times that of the best.
const MOST_MISS: f64 = 30.0;

impl Weights {
    pub fn new(count: usize, power: i32) -> Self {
        Self { rms: vec![-1.0; count], power }
    }

    pub fn add_forecast(&mut self) {
        self.rms.push(-1.0);
    }

    /// The least RMS error among the forecasts that are present and have been scored.
    fn least(&self, forecasts: &[f64]) -> f64 {
        let scored =
            self.rms.iter().zip(forecasts).filter(|(rms, it)| **rms >= 0.0 && !it.is_nan());
        scored.fold(f64::INFINITY, |least, (rms, _)| least.min(*rms))
    }

    /// Scores forecasts of `sample`. The newest error makes up the fraction `rate` of a loss.
    pub fn update(&mut self, forecasts: &[f64], sample: f64, rate: f64) {
        let miss = |forecast: f64| (sample / 2.0 - forecast / 2.0).abs();
        let best = forecasts.iter().fold(f64::INFINITY, |best, &forecast| best.min(miss(forecast)));
        let least = self.least(forecasts);
        let shrink = if least > 0.0 { (MOST_SURPRISE * least / best).min(1.0) } else { 1.0 };
        let most = if least.max(best) > 0.0 { MOST_MISS * least.max(best) } else { f64::INFINITY };
        for (rms, &forecast) in self.rms.iter_mut().zip(forecasts).filter(|(_, it)| !it.is_nan()) {
            let error = shrink * miss(forecast).min(most);
            // A newcomer starts level with the best, or with the best first error.
            let before = if *rms >= 0.0 {
                *rms
            } else if least.is_finite() {
                least
            } else {
                best
            };
            let unit = before.max(error).max(f64::MIN_POSITIVE);
            let (old, new) = (before / unit, error / unit);
            *rms = unit * (old * old + rate * (new * new - old * old)).sqrt();
        }
    }

    /// Each forecast's weight, before the weights are scaled to add up to 1.
    fn of(&self, forecasts: &[f64]) -> impl Iterator<Item = f64> + Clone {
        let least = self.least(forecasts);
        self.rms.iter().zip(forecasts).map(move |(&rms, forecast)| match rms {
            _ if forecast.is_nan() => 0.0,
            ..0.0 => f64::from(least.is_infinite()),
            _ if rms == least => 1.0,
            _ => (least / rms).powi(2 * self.power),
        })
    }

    /// Each forecast's weight. They add up to 1, or are all 0 if every forecast is missing.
    pub fn fractions(&self, forecasts: &[f64]) -> impl Iterator<Item = f64> {
        let weights = self.of(forecasts);
        let total = weights.clone().sum::<f64>().max(1.0);
        weights.map(move |weight| weight / total)
    }

    /// The weighted mean of the forecasts, or NaN if all are missing.
    pub fn blend(&self, forecasts: &[f64]) -> f64 {
        let (mut mean, mut total) = (f64::NAN, 0.0);
        for (weight, &forecast) in self.of(forecasts).zip(forecasts).filter(|pair| pair.0 > 0.0) {
            // As a running mean, equal forecasts blend to exactly their value.
            mean = if total > 0.0 {
                mean + (forecast - mean) * (weight / (total + weight))
            } else {
                forecast
            };
            total += weight;
        }
        mean
    }
}
