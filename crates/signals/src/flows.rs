//! Chaotic differential equations.

use std::array::from_fn;

use sigmode_core::{Result, Stream, check};

use crate::settled;

/// One classical Runge–Kutta step. `slope` also gets how far into the step it is, from 0 to 1.
fn runge_kutta<const N: usize>(
    state: [f64; N],
    step: f64,
    slope: impl Fn(f64, [f64; N]) -> [f64; N],
) -> [f64; N] {
    let ahead = |part: f64, k: [f64; N]| slope(part, from_fn(|i| state[i] + part * step * k[i]));
    let k1 = slope(0.0, state);
    let k2 = ahead(0.5, k1);
    let k3 = ahead(0.5, k2);
    let k4 = ahead(1.0, k3);
    from_fn(|i| state[i] + step / 6.0 * (k1[i] + 2.0 * (k2[i] + k3[i]) + k4[i]))
}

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
