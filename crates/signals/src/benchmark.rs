//! The standard signals by name.

use std::fmt::{self, Display};
use std::str::FromStr;

use sigmode_core::{Error, Result, Stream};

use crate::{Autoregressive, Henon, Ikeda, Logistic, Lorenz, MackeyGlass, narendra3, white_noise};

/// A standard signal with its usual settings.
///
/// ```
/// use sigmode_signals::Benchmark;
///
/// let signal: Benchmark = "mackey-glass".parse()?;
/// assert_eq!(signal.generate(500, 7), signal.trial(500, 7, 0));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Benchmark {
    /// [`white_noise`].
    White,
    /// [`Autoregressive::ar4`].
    Ar4,
    /// [`narendra3`] driven by the raw AR(4), as in the PRNN paper's tables. It is nearly the cube
    /// of a linear signal, so a test rightly finds no nonlinearity.
    Narendra3,
    /// [`narendra3`] driven by the AR(4) scaled to a peak of 1, which shows its nonlinearity.
    Narendra3Peak,
    /// [`Henon`].
    Henon,
    /// [`Logistic`].
    Logistic,
    /// [`Lorenz`].
    Lorenz,
    /// [`MackeyGlass`].
    MackeyGlass,
    /// The real part of [`Ikeda`].
    Ikeda,
}

impl Benchmark {
    /// Every benchmark.
    pub const ALL: &[Self] = &[
        Self::White,
        Self::Ar4,
        Self::Narendra3,
        Self::Narendra3Peak,
        Self::Henon,
        Self::Logistic,
        Self::Lorenz,
        Self::MackeyGlass,
        Self::Ikeda,
    ];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Ar4 => "ar4",
            Self::Narendra3 => "narendra3",
            Self::Narendra3Peak => "narendra3-peak",
            Self::Henon => "henon",
            Self::Logistic => "logistic",
            Self::Lorenz => "lorenz",
            Self::MackeyGlass => "mackey-glass",
            Self::Ikeda => "ikeda",
        }
    }

    /// `length` samples for a seed.
    pub fn generate(self, length: usize, seed: u64) -> Vec<f64> {
        self.trial(length, seed, 0)
    }

    /// Draw number `trial` of the seed's independent draws.
    pub fn trial(self, length: usize, seed: u64, trial: u64) -> Vec<f64> {
        let stream = &mut Stream::new(seed, "signal", trial);
        let ar4 = |stream| Autoregressive::ar4().after(500, length, stream);
        match self {
            Self::White => white_noise(length, stream),
            Self::Ar4 => ar4(stream),
            Self::Narendra3 => narendra3(&ar4(stream)),
            Self::Narendra3Peak => {
                let mut drive = ar4(stream);
                let peak = drive.iter().fold(0.0, |peak, x| x.abs().max(peak));
                drive.iter_mut().for_each(|x| *x /= peak);
                narendra3(&drive)
            }
            Self::Henon => Henon::new().orbit(length, stream),
            Self::Logistic => Logistic::new().orbit(length, stream),
            Self::Lorenz => Lorenz::new().orbit(length, stream),
            Self::MackeyGlass => MackeyGlass::new().orbit(length, stream),
            Self::Ikeda => Ikeda::new().orbit(length, stream).0,
        }
    }
}

impl Display for Benchmark {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Benchmark {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|signal| signal.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|signal| signal.name()).collect();
            Error::parameter("the signal", name, format!("one of {}", names.join(", ")))
        })
    }
}
