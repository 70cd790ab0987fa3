//! The surrogate test over any method and any signatures.

use std::fmt;

use sigmode_core::{
    Curve, Error, Observer, Result, Signal, Signature, Silent, SurrogateMethod, check,
};
use sigmode_numerics::parallel;

use crate::batch::{MOST_SURROGATES, draw};
use crate::{RankOutcome, Ranking};

/// Ranks a signal among its surrogates.
///
/// For the original and K surrogates, take each curve's RMS distance from the mean of all K + 1
/// curves, over the points valid in all. With several signatures, divide each one's distances by
/// their RMS and keep each series' largest, so that no correction for their number is needed. p is
/// the fraction of the K + 1 series that lie at least as far out as the original, so p ≥ 1/(K + 1).
///
/// The signal is tested as given. Most need [`match_ends`](crate::match_ends) and
/// [`normal_scores`](crate::normal_scores) first, or the type I error is far above the significance level.
///
/// ```
/// use sigmode_core::Signal;
/// use sigmode_surrogates::{RankTest, Shuffle};
///
/// let roughness = |x: &Signal| x.samples().windows(2).map(|x| (x[1] - x[0]).abs()).sum::<f64>();
/// let ramp: Vec<f64> = (0..100).map(f64::from).collect();
/// let outcome = RankTest::new(&Shuffle, &[&roughness]).run(&ramp)?;
/// assert!(outcome.rejected && outcome.p_value == 0.01);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Clone)]
pub struct RankTest<'a> {
    method: &'a dyn SurrogateMethod,
    signatures: Vec<&'a dyn Signature>,
    surrogates: usize,
    alpha: f64,
    seed: u64,
}

impl fmt::Debug for RankTest<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("RankTest")
            .field("surrogates", &self.surrogates)
            .field("alpha", &self.alpha)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

impl<'a> RankTest<'a> {
    /// A test of `method`'s null hypothesis by one or more signatures.
    pub fn new(method: &'a dyn SurrogateMethod, signatures: &[&'a dyn Signature]) -> Self {
        Self { method, signatures: signatures.to_vec(), surrogates: 99, alpha: 0.05, seed: 0 }
    }

    /// The number of surrogates, K. The default is 99.
    #[must_use]
    pub fn surrogates(self, surrogates: usize) -> Self {
        Self { surrogates, ..self }
    }

    /// The significance level, α. The default is 0.05.
    #[must_use]
    pub fn alpha(self, alpha: f64) -> Self {
        Self { alpha, ..self }
    }

    /// The seed of the surrogates. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The fewest surrogates with which p can reach `alpha`.
    pub fn surrogates_needed(alpha: f64) -> usize {
        let estimate = (alpha.recip() as usize).saturating_sub(1).max(1);
        estimate.saturating_add(usize::from(1.0 / (estimate as f64 + 1.0) > alpha))
    }

    /// Tests a signal.
    ///
    /// # Errors
    /// [`Error::TooFewSurrogates`] if p could never reach α, [`Error::Parameter`] for an impossible
    /// setting, [`Error::Unsuitable`] if the method needs more channels, [`Error::NoValidPoint`], and whatever the method or a signature refuses.
    pub fn run<'s>(&self, signal: impl Into<Signal<'s>>) -> Result<RankOutcome> {
        self.run_observed(signal, &Silent)
    }

    /// [`run`](Self::run), with one step of progress for each series.
    ///
    /// # Errors
    /// Also [`Error::Cancelled`].
    pub fn run_observed<'s>(
        &self,
        signal: impl Into<Signal<'s>>,
        observer: &dyn Observer,
    ) -> Result<RankOutcome> {
        self.resume(&mut Ranking::default(), &signal.into(), observer)
    }

    /// Tests a signal, drawing only the surrogates that `ranking` lacks. Pass the same ranking again
    /// to a test that differs only in having more surrogates, and the earlier ones are reused.
    ///
    /// # Errors
    /// As [`run_observed`](Self::run_observed).
    pub fn resume(
        &self,
        ranking: &mut Ranking,
        signal: &Signal,
        observer: &dyn Observer,
    ) -> Result<RankOutcome> {
        self.check(signal)?;
        let generator = self.method.prepare(signal)?;
        let known = ranking.series();
        // Series 0 is the original, so that it shares the threads with its surrogates.
        let curves_of = |series: usize| {
            let Some(number) = series.checked_sub(1) else {
                return Ok((self.curves(signal)?, None));
            };
            let mut surrogate = signal.to_static();
            let convergence = draw(&*generator, self.seed, number as u64, surrogate.samples_mut())?;
            let curves = self
                .curves(&surrogate)
                .map_err(|error| error.within(format!("surrogate {number}")))?;
            Ok((curves, Some(convergence)))
        };
        let missing = (self.surrogates + 1).saturating_sub(known);
        for (curves, convergence) in parallel::try_map(missing, observer, |k| curves_of(known + k))?
        {
            ranking.push(curves, convergence)?;
        }
        ranking.outcome(self.alpha, self.signatures.iter().map(|signature| signature.name()))
    }

    /// Checks that a test with this many surrogates can reject at the significance level `alpha`.
    ///
    /// # Errors
    /// [`Error::TooFewSurrogates`], or [`Error::Parameter`] if either number is out of range.
    pub fn check_level(alpha: f64, surrogates: usize) -> Result<()> {
        if !(alpha > 0.0 && alpha < 1.0) {
            return Err(Error::parameter("alpha", alpha, "above 0 and below 1"));
        }
        let needed = Self::surrogates_needed(alpha);
        if surrogates < needed {
            return Err(Error::TooFewSurrogates { given: surrogates, needed, alpha });
        }
        check::in_range("surrogates", surrogates, 2..=MOST_SURROGATES)
    }

    fn check(&self, signal: &Signal) -> Result<()> {
        Self::check_level(self.alpha, self.surrogates)?;
        check::at_least("the number of statistics", self.signatures.len(), 1)?;
        let null = self.method.null_hypothesis();
        if signal.channel_count() < null.fewest_channels {
            let reason = format!(
                "its null hypothesis is that the signal is {}, which takes at least {} channels to test",
                null.statement, null.fewest_channels
            );
            return Err(Error::Unsuitable { method: "this surrogate method", reason });
        }
        signal.check(2, "a test")
    }

    fn curves(&self, signal: &Signal) -> Result<Vec<Curve>> {
        self.signatures.iter().map(|signature| signature.of(signal)).collect()
    }
}
