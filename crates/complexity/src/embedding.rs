//! The delay and Theiler window of the measures that reconstruct an attractor.

use sigmode_core::{Result, Signal, check};
use sigmode_numerics::moments::standardised;
use sigmode_numerics::rows::dot;

use crate::measure::{Setting, count};

/// The autocorrelation at which a delay is long enough: 1 − 1/e.
const DELAY_LEVEL: f64 = 1.0 - 1.0 / std::f64::consts::E;
/// Fewer delay vectors could show no scaling.
const FEWEST_VECTORS: usize = 100;

/// What the user has set. The rest is chosen from the series.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Embedding {
    pub delay: Option<usize>,
    pub theiler: Option<usize>,
}

/// The public setters of a builder's `embedding` field.
macro_rules! embedding_setters {
    () => {
        /// The samples between a vector's coordinates (τ). The default is the first lag at which the
        /// autocorrelation is below 1 − 1/e, and at most a fiftieth of the series.
        #[must_use]
        pub fn delay(mut self, delay: usize) -> Self {
            self.embedding.delay = Some(delay);
            self
        }

        /// The Theiler window: vectors this close in time, or closer, are not compared. The default
        /// is ten delays, and at most a tenth of the series.
        #[must_use]
        pub fn theiler(mut self, window: usize) -> Self {
            self.embedding.theiler = Some(window);
            self
        }
    };
}
pub(crate) use embedding_setters;

/// A checked series in standard units, with its embedding settled.
pub struct Embedded {
    pub series: Vec<f64>,
    pub delay: usize,
    pub theiler: usize,
}

impl Embedding {
    pub fn apply(self, series: &[f64], dimension: usize, purpose: &str) -> Result<Embedded> {
        check::at_least("delay", self.delay.unwrap_or(1), 1)?;
        let signal = Signal::from(series);
        signal.check(FEWEST_VECTORS + dimension - 1, purpose)?;
        let (length, series) = (series.len(), standardised(series));
        let has_fallen = |&lag: &usize| {
            dot(&series[..length - lag], &series[lag..]) < DELAY_LEVEL * length as f64
        };
        let longest = (length / 50).min((length - FEWEST_VECTORS) / dimension).max(1);
        let delay = self.delay.unwrap_or_else(|| (1..longest).find(has_fallen).unwrap_or(longest));
        let theiler = self.theiler.unwrap_or(delay.saturating_mul(10).min(length / 10));
        let vectors = theiler.saturating_mul(3).max(FEWEST_VECTORS);
        let purpose = format_args!("{purpose} at delay {delay} and Theiler window {theiler}");
        check::length(
            length,
            (dimension - 1).saturating_mul(delay).saturating_add(vectors),
            purpose,
        )?;
        Ok(Embedded { series, delay, theiler })
    }

    pub fn settings(self) -> [Setting; 2] {
        [count("delay", self.delay), count("theiler", self.theiler)]
    }
}

/// Up to `most` of the numbers below `count`, one from each of as many equal stretches. Their places
/// in the stretches follow the golden ratio, so that they fall in step with no cycle of the signal.
pub fn spread_out(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let taken = most.clamp(1, count.max(1));
    (0..taken.min(count)).map(move |k| {
        let [start, end] = [k, k + 1].map(|k| (k as u64 * count as u64 / taken as u64) as usize);
        start + ((k as f64 * 0.618_033_988_75).fract() * (end - start) as f64) as usize
    })
}
