//! The Mackey–Glass delay equation.

use sigmode_core::{Result, Stream, check};

use super::runge_kutta;
use crate::settled;

/// The Mackey–Glass equation (1977): ẋ = 0.2·x(t−τ) / (1 + x(t−τ)¹⁰) − 0.1·x(t).
///
/// It is integrated by Runge–Kutta steps of 0.1, with the delayed value interpolated linearly.
///
/// ```
/// # let mut stream = sigmode_core::Stream::new(0, "example", 0);
/// let x = sigmode_signals::MackeyGlass::new().delay(30).generate(500, &mut stream)?;
/// assert!(x.iter().all(|&x| 0.1 < x && x < 1.5));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MackeyGlass {
    delay: usize,
    interval: usize,
}

impl Default for MackeyGlass {
    fn default() -> Self {
        Self { delay: 17, interval: 6 }
    }
}

impl MackeyGlass {
    const STEPS_A_UNIT: usize = 10;

    /// The mildly chaotic benchmark.
    pub fn new() -> Self {
        Self::default()
    }

    /// The delay, τ, from 1 to 1,000. The default is 17.
    #[must_use]
    pub fn delay(self, delay: usize) -> Self {
        Self { delay, ..self }
    }

    /// The time between samples, from 1 to 1,000. The default is 6.
    #[must_use]
    pub fn interval(self, interval: usize) -> Self {
        Self { interval, ..self }
    }

    /// `length` samples of x.
    ///
    /// # Errors
    /// [`Parameter`](sigmode_core::Error::Parameter) for a setting out of range.
    pub fn generate(&self, length: usize, stream: &mut Stream) -> Result<Vec<f64>> {
        check::in_range("delay", self.delay, 1..=1000)?;
        check::in_range("interval", self.interval, 1..=1000)?;
        Ok(self.orbit(length, stream))
    }

    pub(crate) fn orbit(&self, length: usize, stream: &mut Stream) -> Vec<f64> {
        let mut x = 0.5 + 0.7 * stream.uniform();
        // A ring that holds the last τ of the orbit, both ends included.
        let mut past = vec![x; self.delay * Self::STEPS_A_UNIT + 1];
        let mut oldest = 0;
        settled(100 * self.delay / self.interval + 1, length, || {
            for _ in 0..self.interval * Self::STEPS_A_UNIT {
                let next = (oldest + 1) % past.len();
                [x] = runge_kutta([x], 1.0 / Self::STEPS_A_UNIT as f64, |part, [x]| {
                    let delayed = past[oldest] + part * (past[next] - past[oldest]);
                    [0.2 * delayed / (1.0 + delayed.powi(10)) - 0.1 * x]
                });
                past[oldest] = x;
                oldest = next;
            }
            x
        })
    }
}
