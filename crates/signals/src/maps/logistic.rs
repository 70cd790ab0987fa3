//! The logistic map.

use sigmode_core::{Result, Stream, check};

use super::TRANSIENT;
use crate::settled;

/// The logistic map: x(k) = r·x(k−1)·(1 − x(k−1)).
///
/// ```
/// # let mut stream = sigmode_core::Stream::new(0, "example", 0);
/// let x = sigmode_signals::Logistic::new().growth(3.2).generate(10, &mut stream)?;
/// assert!((x[0] - x[2]).abs() < 1e-12, "a cycle of two");
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Logistic {
    growth: f64,
}

impl Default for Logistic {
    fn default() -> Self {
        Self { growth: 4.0 }
    }
}

impl Logistic {
    /// The fully chaotic map.
    pub fn new() -> Self {
        Self::default()
    }

    /// The growth rate, r, from 1 to 4. The default is 4.
    #[must_use]
    pub fn growth(self, growth: f64) -> Self {
        Self { growth }
    }

    /// `length` samples of x.
    ///
    /// # Errors
    /// [`Parameter`](sigmode_core::Error::Parameter) for a growth rate outside [1, 4].
    pub fn generate(&self, length: usize, stream: &mut Stream) -> Result<Vec<f64>> {
        check::in_range("growth", self.growth, 1.0..=4.0)?;
        Ok(self.orbit(length, stream))
    }

    pub(crate) fn orbit(&self, length: usize, stream: &mut Stream) -> Vec<f64> {
        let mut x = stream.uniform();
        settled(TRANSIENT, length, || {
            x *= self.growth * (1.0 - x);
            // Rounding can land on 0, where the orbit would stay for ever.
            if x <= 0.0 {
                x = f64::EPSILON * stream.uniform();
            }
            x
        })
    }
}
