//! The test of one signal.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use sigmode_core::{
    CurveComparison, Observer, Preparation, Result, Signal, Signature, Silent, SurrogateMethod,
};
use sigmode_dvv::Dvv;
use sigmode_surrogates::{
    Fourier, Iaaft, RankTest, Ranking, level_ends, match_ends, normal_scores,
};

/// Tests a signal for nonlinearity with the defaults of [`NonlinearityTest`].
///
/// # Errors
/// If the signal is not finite, is constant, or is too short.
pub fn test<'a>(signal: impl Into<Signal<'a>>) -> Result<TestOutcome> {
    NonlinearityTest::new().run(signal)
}

/// How a signal is readied for the test, and in which dimensions it is looked at.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// Trims up to 5% from each end so that the ends meet, replaces the values by normal scores,
    /// subtracts the straight line that closes any gap left between the ends, and
    /// uses dimensions 2, 3 and 5 on the same surrogates. This holds the significance level.
    ///
    /// A surrogate method may ask for another [`Preparation`].
    #[default]
    Calibrated,
    /// The protocol of Chen, Gautama and Mandic (2008): the raw series in Cao's dimension (of the
    /// first channel, and 3 where there is none). It calls up to half of some ordinary linear
    /// signals nonlinear, so use it only to compare with published work.
    Paper,
}

/// The test of a signal's DVV curves against those of its surrogates, by [`RankTest`].
///
/// The signal may be real, complex or multichannel. Any [`SurrogateMethod`] can stand in for the default,
/// and any [`Signature`] for DVV.
///
/// ```
/// use sigmode::nonlinearity::NonlinearityTest;
/// use sigmode::signals::Benchmark;
/// use sigmode::surrogates::{Aaft, TimeReversal};
///
/// let test = NonlinearityTest::new().method(Aaft).statistic(TimeReversal::new()).alpha(0.01);
/// assert!(test.run(&Benchmark::Henon.generate(1000, 0))?.nonlinear);
/// # Ok::<(), sigmode::Error>(())
/// ```
#[derive(Clone)]
pub struct NonlinearityTest {
    protocol: Protocol,
    dimensions: Option<Vec<usize>>,
    dvv: Dvv,
    method: Option<Arc<dyn SurrogateMethod>>,
    statistics: Vec<Arc<dyn Signature>>,
    pub(super) surrogates: usize,
    pub(super) alpha: f64,
    seed: u64,
}

/// What a [`NonlinearityTest`] found.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TestOutcome {
    /// The share of all series, the original among them, that lie at least as far out as it does.
    pub p_value: f64,
    /// Whether the null hypothesis is rejected.
    pub nonlinear: bool,
    /// The number of surrogates.
    pub surrogates: usize,
    /// How many of them lie at least as far out as the original.
    pub as_extreme: usize,
    /// How many of them ran out of rounds.
    pub unconverged: usize,
    /// The samples that were tested, after any trimming.
    pub stretch: Range<usize>,
    /// The dimensions of the DVV curves. Empty if other statistics were used.
    pub dimensions: Vec<usize>,
    /// For each dimension or statistic, the prepared signal's curve beside its surrogates'.
    pub comparisons: Vec<CurveComparison>,
}

impl TestOutcome {
    /// "nonlinear" or "no evidence of nonlinearity". No test can show that a signal is linear.
    pub fn verdict(&self) -> &'static str {
        if self.nonlinear { "nonlinear" } else { "no evidence of nonlinearity" }
    }
}

impl Default for NonlinearityTest {
    fn default() -> Self {
        Self {
            protocol: Protocol::Calibrated,
            dimensions: None,
            dvv: Dvv::new(1),
            method: None,
            statistics: Vec::new(),
            surrogates: 99,
            alpha: 0.05,
            seed: 0,
        }
    }
}

impl fmt::Debug for NonlinearityTest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("NonlinearityTest")
            .field("protocol", &self.protocol)
            .field("dimensions", &self.dimensions)
            .field("surrogates", &self.surrogates)
            .field("alpha", &self.alpha)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

impl NonlinearityTest {
    /// The calibrated test with 99 surrogates at α = 0.05.
    pub fn new() -> Self {
        Self::default()
    }

    /// The protocol. The default is [`Protocol::Calibrated`].
    #[must_use]
    pub fn protocol(self, protocol: Protocol) -> Self {
        Self { protocol, ..self }
    }

    /// The dimensions of the DVV curves, in place of the protocol's.
    #[must_use]
    pub fn dimensions(self, dimensions: impl Into<Vec<usize>>) -> Self {
        Self { dimensions: Some(dimensions.into()), ..self }
    }

    /// The other settings of the DVV curves. The dimension and seed of `dvv` are not used.
    #[must_use]
    pub fn dvv(self, dvv: Dvv) -> Self {
        Self { dvv, ..self }
    }

    /// The surrogate method, and so the null hypothesis. The default is [`Iaaft`] for one channel.
    /// For more it is [`Fourier`], since iAAFT then only nears the cross-spectra, and rejects too often.
    #[must_use]
    pub fn method(self, method: impl SurrogateMethod + 'static) -> Self {
        Self { method: Some(Arc::new(method)), ..self }
    }

    /// A statistic to use in place of DVV. Call this again to rank by several at once.
    #[must_use]
    pub fn statistic(mut self, statistic: impl Signature + 'static) -> Self {
        self.statistics.push(Arc::new(statistic));
        self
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

    /// The seed of the surrogates, the broken ties and the references. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tests a signal.
    ///
    /// # Errors
    /// [`NotFinite`](sigmode_core::Error::NotFinite), [`Constant`](sigmode_core::Error::Constant) or [`TooShort`](sigmode_core::Error::TooShort) for the signal;
    /// [`TooFewSurrogates`](sigmode_core::Error::TooFewSurrogates) if p could never reach α; [`Parameter`](sigmode_core::Error::Parameter) for any other
    /// impossible setting.
    pub fn run<'a>(&self, signal: impl Into<Signal<'a>>) -> Result<TestOutcome> {
        self.run_observed(signal, &Silent)
    }

    /// [`run`](Self::run), with one step of progress for each series.
    ///
    /// # Errors
    /// Also [`Cancelled`](sigmode_core::Error::Cancelled).
    pub fn run_observed<'a>(
        &self,
        signal: impl Into<Signal<'a>>,
        observer: &dyn Observer,
    ) -> Result<TestOutcome> {
        self.resume(&mut Ranking::default(), &signal.into(), observer)
    }

    pub(super) fn resume(
        &self,
        ranking: &mut Ranking,
        signal: &Signal,
        observer: &dyn Observer,
    ) -> Result<TestOutcome> {
        let dimensions = self.choose_dimensions(signal)?;
        let curves: Vec<Dvv> =
            dimensions.iter().map(|&m| self.dvv.dimension(m).seed(self.seed)).collect();
        let iaaft = Iaaft::new();
        let method: &dyn SurrogateMethod = match &self.method {
            Some(method) => method.as_ref(),
            None if signal.channel_count() > 1 => &Fourier,
            None => &iaaft,
        };
        let preparation = match self.protocol {
            Protocol::Calibrated => method.preparation(),
            Protocol::Paper => Preparation::None,
        };
        let trims = preparation != Preparation::None;
        let shortest = curves.iter().map(Dvv::shortest_series).max().unwrap_or(0).max(8);
        // End matching may take a tenth.
        signal.check(
            shortest.saturating_add(if trims { shortest.div_ceil(9).max(2) } else { 0 }),
            "this test",
        )?;

        let (stretch, prepared) = prepare(signal, preparation, self.seed)?;
        let curves = curves.iter().map(|dvv| dvv as &dyn Signature);
        let signatures: Vec<_> = curves.chain(self.statistics.iter().map(Arc::as_ref)).collect();
        let test = RankTest::new(method, &signatures);
        let test = test.surrogates(self.surrogates).alpha(self.alpha).seed(self.seed);
        let ranked = test.resume(ranking, &prepared, observer)?;
        Ok(TestOutcome {
            p_value: ranked.p_value,
            nonlinear: ranked.rejected,
            surrogates: ranked.surrogates,
            as_extreme: ranked.as_extreme,
            unconverged: ranked.unconverged,
            stretch,
            dimensions,
            comparisons: ranked.comparisons,
        })
    }

    fn choose_dimensions(&self, signal: &Signal) -> Result<Vec<usize>> {
        Ok(match (&self.dimensions, self.protocol) {
            _ if !self.statistics.is_empty() => Vec::new(),
            (Some(dimensions), _) => dimensions.clone(),
            (None, Protocol::Calibrated) => vec![2, 3, 5],
            (None, Protocol::Paper) => {
                signal.check(2, "this test")?;
                vec![
                    self.dvv
                        .cao()
                        .run(&signal.samples()[..signal.len()])?
                        .dimension
                        .unwrap_or(super::FALLBACK_DIMENSION),
                ]
            }
        })
    }
}

/// The stretch of the signal that is tested, and what it becomes.
fn prepare(
    signal: &Signal,
    preparation: Preparation,
    seed: u64,
) -> Result<(Range<usize>, Signal<'static>)> {
    if preparation == Preparation::None {
        return Ok((0..signal.len(), signal.to_static()));
    }
    let stretch = match_ends(signal)?;
    // The sample after the stretch is the one that its first must match.
    let mut kept = signal.stretch(stretch.start..stretch.end + 1);
    kept.check(2, "this test").map_err(|error| error.within("without its ends"))?;
    if preparation == Preparation::NormalScores {
        kept = normal_scores(kept, seed)?;
    }
    let levelled = level_ends(kept)?.stretch(0..stretch.len()).to_static();
    Ok((stretch, levelled))
}
