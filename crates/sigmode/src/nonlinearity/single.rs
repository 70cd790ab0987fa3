//! The test of one signal.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use sigmode_core::{Observer, Preparation, Result, Signal, Signature, Silent, SurrogateMethod};
use sigmode_dvv::Dvv;
use sigmode_surrogates::{Fourier, Iaaft, RankTest, Ranking};

use super::protocol::prepare;
use super::{FALLBACK_DIMENSION, Protocol, TestOutcome};

/// Tests a signal for nonlinearity with the defaults of [`NonlinearityTest`].
///
/// # Errors
/// If the signal is not finite, is constant, or is too short.
pub fn test<'a>(signal: impl Into<Signal<'a>>) -> Result<TestOutcome> {
    NonlinearityTest::new().run(signal)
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

/// A test under way: the signal as the protocol left it, and the curves so far. A test that differs
/// only in its level and in having more surrogates can carry it on.
pub(super) struct Readied {
    stretch: Range<usize>,
    signal: Signal<'static>,
    dimensions: Vec<usize>,
    method: Arc<dyn SurrogateMethod>,
    ranking: Ranking,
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
    /// [`NotFinite`](sigmode_core::Error::NotFinite), [`Constant`](sigmode_core::Error::Constant) or
    /// [`TooShort`](sigmode_core::Error::TooShort) for the signal;
    /// [`TooFewSurrogates`](sigmode_core::Error::TooFewSurrogates) if p could never reach α;
    /// [`Parameter`](sigmode_core::Error::Parameter) for any other impossible setting.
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
        self.rank(&mut self.ready(&signal.into())?, observer)
    }

    pub(super) fn ready(&self, signal: &Signal) -> Result<Readied> {
        let dimensions = self.choose_dimensions(signal)?;
        let method: Arc<dyn SurrogateMethod> = match &self.method {
            Some(method) => method.clone(),
            None if signal.channel_count() > 1 => Arc::new(Fourier),
            None => Arc::new(Iaaft::new()),
        };
        let preparation = match self.protocol {
            Protocol::Calibrated => method.preparation(),
            Protocol::Paper => Preparation::None,
        };
        let needs = dimensions.iter().map(|&m| self.dvv.dimension(m).shortest_series());
        let shortest = needs.fold(8, usize::max);
        // End matching may take a tenth.
        let trimmed =
            if preparation == Preparation::None { 0 } else { shortest.div_ceil(9).max(2) };
        signal.check(shortest.saturating_add(trimmed), "this test")?;
        let (stretch, signal) = prepare(signal, preparation, self.seed)?;
        Ok(Readied { stretch, signal, dimensions, method, ranking: Ranking::default() })
    }

    /// Draws the surrogates that are still missing, and ranks the signal among all.
    pub(super) fn rank(
        &self,
        readied: &mut Readied,
        observer: &dyn Observer,
    ) -> Result<TestOutcome> {
        let Readied { stretch, signal, dimensions, method, ranking } = readied;
        let curves: Vec<Dvv> =
            dimensions.iter().map(|&m| self.dvv.dimension(m).seed(self.seed)).collect();
        let curves = curves.iter().map(|dvv| dvv as &dyn Signature);
        let signatures: Vec<_> = curves.chain(self.statistics.iter().map(Arc::as_ref)).collect();
        let test = RankTest::new(&**method, &signatures);
        let test = test.surrogates(self.surrogates).alpha(self.alpha).seed(self.seed);
        let ranked = test.resume(ranking, signal, observer)?;
        Ok(TestOutcome {
            p_value: ranked.p_value,
            nonlinear: ranked.rejected,
            surrogates: ranked.surrogates,
            as_extreme: ranked.as_extreme,
            unconverged: ranked.unconverged,
            stretch: stretch.clone(),
            dimensions: dimensions.clone(),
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
                let found = self.dvv.cao().run(&signal.samples()[..signal.len()])?;
                vec![found.dimension.unwrap_or(FALLBACK_DIMENSION)]
            }
        })
    }
}
