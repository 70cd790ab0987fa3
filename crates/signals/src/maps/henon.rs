//! Hénon's map, alone and coupled to another.

use sigmode_core::{Error, Result, Signal, Stream, check};

use super::TRANSIENT;
use crate::settled;

fn bounded(method: &'static str, orbit: Vec<f64>) -> Result<Vec<f64>> {
    let reason = "with these settings the orbit escapes to infinity".into();
    check::finite(&orbit).map(|()| orbit).map_err(|_| Error::Unsuitable { method, reason })
}

/// Hénon's map (1976): x(k) = 1 − a·x(k−1)² + b·x(k−2).
///
/// ```
/// # let mut stream = sigmode_core::Stream::new(0, "example", 0);
/// let x = sigmode_signals::Henon::new().generate(100, &mut stream)?;
/// assert!((x[2] - (1.0 - 1.4 * x[1] * x[1] + 0.3 * x[0])).abs() < 1e-12);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Henon {
    folding: f64,
    contraction: f64,
}

impl Default for Henon {
    fn default() -> Self {
        Self { folding: 1.4, contraction: 0.3 }
    }
}

impl Henon {
    /// The classical map.
    pub fn new() -> Self {
        Self::default()
    }

    /// The weight of the square, a. The default is 1.4.
    #[must_use]
    pub fn folding(self, folding: f64) -> Self {
        Self { folding, ..self }
    }

    /// The weight of the older sample, b. The default is 0.3.
    #[must_use]
    pub fn contraction(self, contraction: f64) -> Self {
        Self { contraction, ..self }
    }

    /// `length` samples of x.
    ///
    /// # Errors
    /// [`Error::Unsuitable`] if the orbit escapes to infinity.
    pub fn generate(&self, length: usize, stream: &mut Stream) -> Result<Vec<f64>> {
        bounded("the Hénon map", self.orbit(length, stream))
    }

    pub(crate) fn orbit(&self, length: usize, stream: &mut Stream) -> Vec<f64> {
        let mut state = Self::start(stream);
        settled(TRANSIENT, length, || {
            state = self.step(state, state[0]);
            state[0]
        })
    }

    fn start(stream: &mut Stream) -> [f64; 2] {
        [0.1 * stream.uniform(), 0.1 * stream.uniform()]
    }

    /// One step, with `partner` as the second factor of the square.
    fn step(&self, [last, older]: [f64; 2], partner: f64) -> [f64; 2] {
        [1.0 - self.folding * last * partner + self.contraction * older, last]
    }
}

/// One classical [`Henon`] map x driving another, y, with coupling C:
/// y(k) = 1 − 1.4·y(k−1)·(C·x(k−1) + (1 − C)·y(k−1)) + 0.3·y(k−2).
///
/// ```
/// # let mut stream = sigmode_core::Stream::new(0, "example", 0);
/// let pair = sigmode_signals::CoupledHenon::new().generate(100, &mut stream)?;
/// assert_eq!(pair.channel_count(), 2);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CoupledHenon {
    coupling: f64,
}

impl Default for CoupledHenon {
    fn default() -> Self {
        Self { coupling: 0.3 }
    }
}

impl CoupledHenon {
    /// Maps that are coupled but not synchronised.
    pub fn new() -> Self {
        Self::default()
    }

    /// The coupling, C, from 0 to 1. The default is 0.3.
    #[must_use]
    pub fn coupling(self, coupling: f64) -> Self {
        Self { coupling }
    }

    /// `length` samples of the channels x and y.
    ///
    /// # Errors
    /// [`Error::Parameter`] for a coupling outside [0, 1], [`Error::Unsuitable`] if y escapes.
    pub fn generate(&self, length: usize, stream: &mut Stream) -> Result<Signal<'static>> {
        check::in_range("coupling", self.coupling, 0.0..=1.0)?;
        let map = Henon::new();
        let (mut x, mut y) = (Henon::start(stream), Henon::start(stream));
        let pairs = settled(TRANSIENT, length, || {
            y = map.step(y, self.coupling * x[0] + (1.0 - self.coupling) * y[0]);
            x = map.step(x, x[0]);
            (x[0], y[0])
        });
        let (drive, response) = pairs.into_iter().unzip();
        Signal::multichannel(&[drive, bounded("the coupled Hénon maps", response)?])
    }
}
