//! Gain, ε and the tests of an original and a processed signal.

use std::fmt::{self, Display};

use sigmode_core::{CurveComparison, Error, Observer, Predictor, Result, Silent};
use sigmode_dvv::{Cao, Dvv};
use sigmode_eval::{Assessor, Estimate, prediction_gain};
use sigmode_surrogates::Iaaft;

use crate::nonlinearity::{NonlinearityTest, Protocol, TestOutcome};

/// Judges a processed signal against its original, with the defaults of [`Assessment`].
///
/// ```
/// let original = sigmode::signals::Benchmark::Henon.generate(300, 0);
/// let damped: Vec<f64> = original.iter().map(|x| 0.9 * x).collect();
/// let outcome = sigmode::prediction::assess(&original, &damped)?;
/// // The error is a tenth of the signal, and a change of scale is no change of nature.
/// assert!((outcome.gain_db - 20.0).abs() < 1e-9 && outcome.epsilon < 1e-9);
/// # Ok::<(), sigmode::Error>(())
/// ```
///
/// # Errors
/// Those of [`Assessment::run`].
pub fn assess(original: &[f64], processed: &[f64]) -> Result<AssessmentOutcome> {
    Assessment::new().run(original, processed)
}

/// Runs a predictor over a series and judges its predictions, with the defaults of [`Assessment`].
/// The [module](super) has an example.
///
/// # Errors
/// Those of [`Assessment::run_predictor`].
pub fn assess_predictor(
    predictor: &mut dyn Predictor,
    series: &[f64],
) -> Result<AssessmentOutcome> {
    Assessment::new().run_predictor(predictor, series)
}

/// The embedding dimension in which ε is measured, and why.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Dimension {
    /// The dimension, m.
    pub value: usize,
    /// Where it came from.
    pub source: DimensionSource,
}

/// Where a [`Dimension`] came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum DimensionSource {
    /// The caller gave it.
    Given,
    /// Cao's method found it in the original.
    Cao,
    /// Cao's method found none, so it is 3.
    Fallback,
}

impl Dimension {
    /// The `given` dimension, or else Cao's for the series, or else 3.
    ///
    /// # Errors
    /// If Cao's method is needed and the series is not finite, is constant or is too short.
    pub fn choose(given: Option<usize>, series: &[f64]) -> Result<Self> {
        if let Some(value) = given {
            return Ok(Self { value, source: DimensionSource::Given });
        }
        Ok(match Cao::new().run(series)?.dimension {
            Some(value) => Self { value, source: DimensionSource::Cao },
            None => Self {
                value: crate::nonlinearity::FALLBACK_DIMENSION,
                source: DimensionSource::Fallback,
            },
        })
    }
}

impl Display for Dimension {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let why = match self.source {
            DimensionSource::Given => "as given",
            DimensionSource::Cao => "Cao's for the original",
            DimensionSource::Fallback => "since Cao's method finds none",
        };
        write!(formatter, "{} ({why})", self.value)
    }
}

/// One result for each of the two signals.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pair<T> {
    /// The original's.
    pub original: T,
    /// The processed signal's.
    pub processed: T,
}

impl Pair<&[f64]> {
    fn each<T>(&self, work: impl Fn(&[f64]) -> Result<T>) -> Result<Pair<T>> {
        Ok(Pair {
            original: work(self.original).map_err(in_original)?,
            processed: work(self.processed)
                .map_err(|error| error.within("the processed signal"))?,
        })
    }
}

fn in_original(error: Error) -> Error {
    error.within("the original")
}

/// What an [`Assessment`] found.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct AssessmentOutcome {
    /// The prediction gain, 10·log₁₀(var s / var e). It is +∞ where the error is constant.
    pub gain_db: f64,
    /// ε: the RMS difference of the two signals' DVV curves.
    pub epsilon: f64,
    /// ε between the original and its iAAFT surrogates, which keep its linear properties alone.
    /// `None` if no surrogates were asked for.
    pub yardstick: Option<Estimate>,
    /// The dimension of those curves.
    pub dimension: Dimension,
    /// Each signal's test for nonlinearity, unless [turned off](Assessment::test).
    pub tests: Option<Pair<TestOutcome>>,
    /// Each signal's curve beside its surrogates', if [asked for](Assessment::diagrams).
    pub diagrams: Option<Pair<CurveComparison>>,
}

/// Judges a processed signal by its gain and by its nature (Chen, Gautama and Mandic, 2008).
///
/// ε has no scale of its own, so it comes with a yardstick: the ε that results from keeping only
/// the original's linear properties. For a nonlinear original, an ε near or above the yardstick
/// means that its nonlinear structure is lost or changed. For a linear one the yardstick is just
/// the curve's sampling noise.
///
/// ```
/// use sigmode::prediction::Assessment;
/// use sigmode::signals::Benchmark;
///
/// let signal = Benchmark::Henon.generate(500, 0);
/// let smoothed: Vec<f64> = signal.windows(5).map(|five| five.iter().sum::<f64>() / 5.0).collect();
/// let outcome = Assessment::new().dimension(2).test(None).run(&signal[2..498], &smoothed)?;
/// // A smoothed orbit is another signal, but it is still a deterministic one.
/// assert!(outcome.epsilon < 0.5 * outcome.yardstick.unwrap().mean);
/// # Ok::<(), sigmode::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Assessment {
    dimension: Option<usize>,
    surrogates: usize,
    test: Option<NonlinearityTest>,
    diagrams: bool,
    seed: u64,
}

impl Default for Assessment {
    fn default() -> Self {
        Self::new()
    }
}

impl Assessment {
    /// Gain, ε in Cao's dimension with a yardstick of 10 surrogates, and each signal's test.
    pub fn new() -> Self {
        let test = Some(NonlinearityTest::new());
        Self { dimension: None, surrogates: 10, test, diagrams: false, seed: 0 }
    }

    /// The dimension of ε's curves. The default is Cao's for the original, or 3 if there is none.
    #[must_use]
    pub fn dimension(self, dimension: impl Into<Option<usize>>) -> Self {
        Self { dimension: dimension.into(), ..self }
    }

    /// The surrogates that ε's yardstick is the mean of. With 0 there is none.
    #[must_use]
    pub fn surrogates(self, surrogates: usize) -> Self {
        Self { surrogates, ..self }
    }

    /// The test to run on each signal, whose own seed is not used. `None` saves most of the time.
    #[must_use]
    pub fn test(self, test: impl Into<Option<NonlinearityTest>>) -> Self {
        Self { test: test.into(), ..self }
    }

    /// Whether to set each signal's curve beside those of 25 surrogates, in ε's dimension, as the
    /// DVV plot and scatter diagram need. The default is not to.
    #[must_use]
    pub fn diagrams(self, diagrams: bool) -> Self {
        Self { diagrams, ..self }
    }

    /// The seed of everything random. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Judges `processed`, whose samples are aligned with those of `original`.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`]; [`Error::NotFinite`], [`Error::Constant`] or [`Error::TooShort`]
    /// [within](Error::within) the signal at fault; [`Error::Parameter`] for an impossible setting.
    pub fn run(&self, original: &[f64], processed: &[f64]) -> Result<AssessmentOutcome> {
        self.run_observed(original, processed, &Silent)
    }

    /// Runs the predictor over the series, and judges it from its first prediction on.
    ///
    /// # Errors
    /// Those of [`Predictor::run`] and of [`run`](Self::run).
    pub fn run_predictor(
        &self,
        predictor: &mut dyn Predictor,
        series: &[f64],
    ) -> Result<AssessmentOutcome> {
        let prediction = predictor.run(series)?;
        self.run(prediction.targets(series)?, &prediction.values)
    }

    /// [`run`](Self::run), with a stage of progress for each set of surrogates.
    ///
    /// # Errors
    /// Those of [`run`](Self::run), or [`Error::Cancelled`].
    pub fn run_observed(
        &self,
        original: &[f64],
        processed: &[f64],
        observer: &dyn Observer,
    ) -> Result<AssessmentOutcome> {
        // This refuses a bad pair before the search for a dimension, which is the slower.
        let gain_db = prediction_gain(original, processed)?;
        let dimension = Dimension::choose(self.dimension, original).map_err(in_original)?;
        let (dvv, iaaft) = (Dvv::new(dimension.value).seed(self.seed), Iaaft::new());
        let assessor = Assessor::new(&dvv, &iaaft).surrogates(self.surrogates).seed(self.seed);
        let fidelity = assessor.run_observed(original, processed, observer)?;

        let signals = Pair { original, processed };
        let tests = self.test.clone().map(|test| test.seed(self.seed));
        let tests = tests.map(|test| signals.each(|series| test.run_observed(series, observer)));
        let diagram = |series: &[f64]| diagram(series, dimension.value, self.seed, observer);
        Ok(AssessmentOutcome {
            gain_db,
            epsilon: fidelity.epsilon,
            yardstick: fidelity.yardstick,
            dimension,
            tests: tests.transpose()?,
            diagrams: self.diagrams.then(|| signals.each(diagram)).transpose()?,
        })
    }
}

/// The raw series' DVV curve beside those of 25 surrogates, as the paper draws it.
pub(super) fn diagram(
    series: &[f64],
    dimension: usize,
    seed: u64,
    observer: &dyn Observer,
) -> Result<CurveComparison> {
    let test = NonlinearityTest::new().protocol(Protocol::Paper).dimensions([dimension]);
    Ok(test.surrogates(25).seed(seed).run_observed(series, observer)?.comparisons.swap_remove(0))
}
