//! Ikeda's complex map.

use sigmode_core::{Result, Signal, Stream, check};

use super::TRANSIENT;
use crate::settled;

/// Ikeda's map of a laser cavity: z(k+1) = 1 + u·z(k)·exp(i·(0.4 − 6 / (1 + |z(k)|²))).
///
/// ```
/// # let mut stream = sigmode_core::Stream::new(0, "example", 0);
/// assert!(sigmode_signals::Ikeda::new().generate(100, &mut stream)?.is_complex());
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ikeda {
    feedback: f64,
}

impl Default for Ikeda {
    fn default() -> Self {
        Self { feedback: 0.9 }
    }
}

impl Ikeda {
    /// The chaotic map.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fraction of the field that returns, u, from 0 to 1. The default is 0.9.
    #[must_use]
    pub fn feedback(self, feedback: f64) -> Self {
        Self { feedback }
    }

    /// `length` samples of the complex z.
    ///
    /// # Errors
    /// [`Parameter`](sigmode_core::Error::Parameter) for a feedback outside [0, 1].
    pub fn generate(&self, length: usize, stream: &mut Stream) -> Result<Signal<'static>> {
        check::in_range("feedback", self.feedback, 0.0..=1.0)?;
        let (real, imaginary) = self.orbit(length, stream);
        Signal::complex(&real, &imaginary)
    }

    pub(crate) fn orbit(&self, length: usize, stream: &mut Stream) -> (Vec<f64>, Vec<f64>) {
        let (mut x, mut y) = (0.1 * stream.uniform(), 0.1 * stream.uniform());
        let points = settled(TRANSIENT, length, || {
            let (sin, cos) = (0.4 - 6.0 / (1.0 + x * x + y * y)).sin_cos();
            (x, y) =
                (1.0 + self.feedback * (x * cos - y * sin), self.feedback * (x * sin + y * cos));
            (x, y)
        });
        points.into_iter().unzip()
    }
}
