//! The contract of surrogate methods.

use crate::{Result, Signal, Stream};

/// A way to make random series that keep what a null hypothesis keeps.
///
/// [`prepare`](Self::prepare) does the work that all surrogates of one signal share. A closure of
/// a stream and a buffer is a [`SurrogateGenerator`], so a method of your own is short:
///
/// ```
/// use sigmode_core::{Convergence, Result, Signal, Stream, SurrogateGenerator, SurrogateMethod};
///
/// /// Flips each sample's sign at random.
/// struct RandomSigns;
///
/// impl SurrogateMethod for RandomSigns {
///     fn prepare<'a>(&self, signal: &'a Signal) -> Result<Box<dyn SurrogateGenerator + 'a>> {
///         signal.check(2, "random signs")?;
///         Ok(Box::new(|stream: &mut Stream, surrogate: &mut [f64]| {
///             for (out, sample) in surrogate.iter_mut().zip(signal.samples()) {
///                 *out = if stream.uniform() < 0.5 { -sample } else { *sample };
///             }
///             Convergence::Direct
///         }))
///     }
/// }
/// ```
pub trait SurrogateMethod: Send + Sync {
    /// Checks the signal and readies whatever its surrogates share: plans, spectra, sorted values.
    ///
    /// # Errors
    /// If the signal is not finite, is constant or too short, or a setting is impossible.
    fn prepare<'a>(&self, signal: &'a Signal) -> Result<Box<dyn SurrogateGenerator + 'a>>;

    /// What a calibrated test does to the signal first. The default suits a null hypothesis that
    /// allows a static monotonic function.
    fn preparation(&self) -> Preparation {
        Preparation::NormalScores
    }

    /// What a test against these surrogates rejects. The default is the null hypothesis of iAAFT,
    /// [`NullHypothesis::DISTORTED_LINEAR_GAUSSIAN`]; state your own if it differs.
    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::DISTORTED_LINEAR_GAUSSIAN
    }
}

impl<M: SurrogateMethod + ?Sized> SurrogateMethod for Box<M> {
    fn prepare<'a>(&self, signal: &'a Signal) -> Result<Box<dyn SurrogateGenerator + 'a>> {
        (**self).prepare(signal)
    }

    fn preparation(&self) -> Preparation {
        (**self).preparation()
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        (**self).null_hypothesis()
    }
}

/// The kind of process that a method's surrogates stand for, and so what a rejection means.
///
/// ```
/// use sigmode_core::NullHypothesis;
///
/// let null = NullHypothesis::other("independent noise");
/// assert!(!null.is_linearity);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct NullHypothesis {
    /// Words that complete "The signal is …".
    pub statement: &'static str,
    /// Whether it stands for linear processes, so that a rejection may be called nonlinear.
    pub is_linearity: bool,
    /// The fewest channels on which the surrogates differ from the signal in a way that a statistic
    /// can detect.
    pub fewest_channels: usize,
}

impl NullHypothesis {
    /// The null hypothesis of phase randomisation.
    pub const LINEAR_GAUSSIAN: Self = Self::linearity("a stationary linear Gaussian process");

    /// The null hypothesis of amplitude-adjusted surrogates.
    pub const DISTORTED_LINEAR_GAUSSIAN: Self = Self::linearity(
        "a stationary linear Gaussian process, perhaps seen through a static monotonic function",
    );

    /// A family of linear processes.
    pub const fn linearity(statement: &'static str) -> Self {
        Self { statement, is_linearity: true, fewest_channels: 1 }
    }

    /// A null hypothesis whose rejection says nothing about linearity.
    pub const fn other(statement: &'static str) -> Self {
        Self { statement, is_linearity: false, fewest_channels: 1 }
    }

    /// Marks a null hypothesis about the relation between channels, which one channel cannot test.
    #[must_use]
    pub const fn between_channels(self) -> Self {
        Self { fewest_channels: 2, ..self }
    }
}

/// A change to a signal that leaves a method's null hypothesis true, and helps its surrogates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preparation {
    /// [`MatchEnds`](Self::MatchEnds), with the values replaced by Gaussian quantiles after trimming.
    NormalScores,
    /// Trim the ends so that they nearly meet. If the gap that is left is more than an ordinary
    /// step, subtract the straight line that closes it.
    MatchEnds,
    /// Leave the signal as it is.
    None,
}

/// Makes surrogates of one signal. Several threads may use it at once.
pub trait SurrogateGenerator: Sync {
    /// Writes one surrogate, which depends on `stream` alone.
    ///
    /// `surrogate` must have the length and layout of the signal's [`samples`](Signal::samples).
    fn fill(&self, stream: &mut Stream, surrogate: &mut [f64]) -> Convergence;
}

impl<F: Fn(&mut Stream, &mut [f64]) -> Convergence + Sync> SurrogateGenerator for F {
    fn fill(&self, stream: &mut Stream, surrogate: &mut [f64]) -> Convergence {
        self(stream, surrogate)
    }
}

/// Why the making of a surrogate ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "stop", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Convergence {
    /// The method does not iterate.
    Direct,
    /// The rounds stopped improving the series, and it is as near to its target as the method asks.
    Converged {
        /// The rounds that it took.
        rounds: usize,
    },
    /// The series was still improving when the rounds ran out.
    RoundLimit {
        /// The rounds that were allowed.
        rounds: usize,
    },
    /// The rounds stopped improving the series, but its spectral error is above
    /// [`SPECTRAL_TOLERANCE`](Self::SPECTRAL_TOLERANCE). Short, spiky or coarsely quantised signals
    /// end this way, and a test against such surrogates can reject because of the spectrum alone.
    Stalled {
        /// The rounds that it took.
        rounds: usize,
    },
}

impl Convergence {
    /// The largest relative error of the amplitude spectrum that counts as converged.
    pub const SPECTRAL_TOLERANCE: f64 = 0.05;

    /// The outcome of rounds that stopped improving at this spectral error.
    ///
    /// ```
    /// use sigmode_core::Convergence;
    ///
    /// assert!(Convergence::stopped(14, 0.003).is_converged());
    /// assert_eq!(Convergence::stopped(40, 0.15), Convergence::Stalled { rounds: 40 });
    /// ```
    pub fn stopped(rounds: usize, spectral_error: f64) -> Self {
        if spectral_error <= Self::SPECTRAL_TOLERANCE {
            Self::Converged { rounds }
        } else {
            Self::Stalled { rounds }
        }
    }

    /// Whether the surrogate keeps what its method promises. That holds for a direct method.
    pub fn is_converged(self) -> bool {
        matches!(self, Self::Direct | Self::Converged { .. })
    }

    /// The rounds that were run, if the method iterates.
    pub fn rounds(self) -> Option<usize> {
        match self {
            Self::Direct => None,
            Self::Converged { rounds } | Self::RoundLimit { rounds } | Self::Stalled { rounds } => {
                Some(rounds)
            }
        }
    }
}
