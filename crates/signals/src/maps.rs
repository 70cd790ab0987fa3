//! Chaotic maps.

use sigmode_core::{Error, Result, Signal, Stream, check};

use crate::settled;

const TRANSIENT: usize = 1000;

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
    /// [`Error::Parameter`] for a growth rate outside [1, 4].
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

    /// The share of the field that returns, u, from 0 to 1. The default is 0.9.
    #[must_use]
    pub fn feedback(self, feedback: f64) -> Self {
        Self { feedback }
    }

    /// `length` samples of the complex z.
    ///
    /// # Errors
    /// [`Error::Parameter`] for a feedback outside [0, 1].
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
