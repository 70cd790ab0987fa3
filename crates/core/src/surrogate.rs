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
}

impl<M: SurrogateMethod + ?Sized> SurrogateMethod for Box<M> {
    fn prepare<'a>(&self, signal: &'a Signal) -> Result<Box<dyn SurrogateGenerator + 'a>> {
        (**self).prepare(signal)
    }

    fn preparation(&self) -> Preparation {
        (**self).preparation()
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
    /// The series stopped changing.
    Converged {
        /// The rounds that it took.
        rounds: usize,
    },
    /// The series was still changing when the rounds ran out.
    RoundLimit {
        /// The rounds that were allowed.
        rounds: usize,
    },
}
