//! Lorenz's system.

use sigmode_core::{Result, Stream, check};

use super::runge_kutta;
use crate::settled;

/// The x of Lorenz's system (1963): ẋ = 10(y − x), ẏ = x(28 − z) − y, ż = xy − 8z/3.
///
/// It is integrated by Runge–Kutta steps of at most 0.01.
///
/// ```
/// # let mut stream = sigmode_core::Stream::new(0, "example", 0);
/// let x = sigmode_signals::Lorenz::new().interval(0.05).generate(1000, &mut stream)?;
/// assert!(x.iter().all(|x| x.abs() < 21.0));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lorenz {
    interval: f64,
}

impl Default for Lorenz {
    fn default() -> Self {
        Self { interval: 0.1 }
    }
}

impl Lorenz {
    /// The classical system.
    pub fn new() -> Self {
        Self::default()
    }

    /// The time between samples, from 0.00001 to 100. The default is 0.1.
    #[must_use]
    pub fn interval(self, interval: f64) -> Self {
        Self { interval }
    }

    /// `length` samples of x.
    ///
    /// # Errors
    /// [`Parameter`](sigmode_core::Error::Parameter) for an interval out of range.
    pub fn generate(&self, length: usize, stream: &mut Stream) -> Result<Vec<f64>> {
        check::in_range("interval", self.interval, 1e-5..=100.0)?;
        Ok(self.orbit(length, stream))
    }

    pub(crate) fn orbit(&self, length: usize, stream: &mut Stream) -> Vec<f64> {
        let slope =
            |_, [x, y, z]: [f64; 3]| [10.0 * (y - x), x * (28.0 - z) - y, x * y - 8.0 / 3.0 * z];
        let steps = (self.interval / 0.01).ceil();
        let mut state = [stream.normal(), stream.normal(), 20.0 + stream.normal()];
        settled((50.0 / self.interval).ceil() as usize, length, || {
            for _ in 0..steps as usize {
                state = runge_kutta(state, self.interval / steps, slope);
            }
            state[0]
        })
    }
}
