//! Gain, ε and the tests of an original and a processed signal.

use sigmode_core::{Observer, Predictor, Result, Silent, check};
use sigmode_dvv::{Dvv, References};
use sigmode_eval::{Alignment, Assessor, prediction_gain};
use sigmode_surrogates::Iaaft;

use super::departure::Gauge;
use super::diagram::diagram;
use super::dimension::Dimension;
use super::outcome::AssessmentOutcome;
use super::pair::{Pair, in_original};
use super::verdict::judge;
use crate::nonlinearity::NonlinearityTest;

/// The reference vectors of the two curves whose distance is ε, on a series longer than this. The
/// baseline is a mean of many curves, so it is steady with the usual number.
const PRECISE: usize = 4000;

/// Judges a processed signal against its original, with the defaults of [`Assessment`].
///
/// ```
/// let original = sigmode::signals::Benchmark::Henon.generate(300, 0);
/// let damped: Vec<f64> = original.iter().map(|x| 0.9 * x).collect();
/// let outcome = sigmode::prediction::assess(&original, &damped)?;
/// assert_eq!(outcome.judgement.unwrap().verdict, sigmode::prediction::Verdict::Kept);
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

/// Judges a processed signal by its gain and by its nature.
///
/// The [verdict](super::Verdict) says whether the nonlinear structure was kept. It compares how far
/// each signal [departs](super::Departure) from its own surrogates, so a delay, a change of spectrum
/// or the removal of noise does not count as damage.
///
/// ε is the measure of Chen, Gautama and Mandic (2008): the distance between the two signals' DVV
/// curves. Any change of spectrum or noise moves it too. It has no scale of its own, so it comes
/// with a baseline: the ε that results from keeping only the original's linear properties.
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
    delay: usize,
    align: bool,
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
    /// The verdict, the gain, the lag, ε in Cao's dimension with a baseline of 10 surrogates, and
    /// each signal's test.
    pub fn new() -> Self {
        let test = Some(NonlinearityTest::new());
        Self {
            dimension: None,
            delay: 1,
            align: true,
            surrogates: 10,
            test,
            diagrams: false,
            seed: 0,
        }
    }

    /// The embedding dimension. By default, ε uses Cao's for the original, or 3 if there is none,
    /// and the verdict uses 2, 3 and 5.
    #[must_use]
    pub fn dimension(self, dimension: impl Into<Option<usize>>) -> Self {
        Self { dimension: dimension.into(), ..self }
    }

    /// The samples between the lags of a delay vector, τ. The default is 1; an oversampled signal
    /// needs more. Above 1, it replaces the DVV settings of the [test](Self::test).
    #[must_use]
    pub fn delay(self, delay: usize) -> Self {
        Self { delay, ..self }
    }

    /// Whether to look for a lag between the signals, as is the default. Turn it off for the output
    /// of a predictor, whose lag is a true error.
    #[must_use]
    pub fn align(self, align: bool) -> Self {
        Self { align, ..self }
    }

    /// The number of surrogates that ε's baseline is the mean of. With 0 there is no baseline.
    #[must_use]
    pub fn surrogates(self, surrogates: usize) -> Self {
        Self { surrogates, ..self }
    }

    /// The test to run on each signal, whose own seed is not used. `None` leaves out the tests and
    /// the verdict, which saves most of the time.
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

    /// Judges `processed`, which has one sample for each of `original`.
    ///
    /// # Errors
    /// An [`Error`](crate::Error) if the lengths differ, if a setting is impossible, or if a signal is
    /// not finite, is constant or is too short. It names the signal at fault.
    pub fn run(&self, original: &[f64], processed: &[f64]) -> Result<AssessmentOutcome> {
        self.run_observed(original, processed, &Silent)
    }

    /// Runs the predictor over the series, and judges it from its first prediction on, with no
    /// alignment.
    ///
    /// # Errors
    /// Those of [`Predictor::run`] and of [`run`](Self::run).
    pub fn run_predictor(
        &self,
        predictor: &mut dyn Predictor,
        series: &[f64],
    ) -> Result<AssessmentOutcome> {
        let prediction = predictor.run(series)?;
        self.clone().align(false).run(prediction.targets(series)?, &prediction.values)
    }

    /// [`run`](Self::run), with a stage of progress for each set of surrogates.
    ///
    /// # Errors
    /// Those of [`run`](Self::run), or [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn run_observed(
        &self,
        original: &[f64],
        processed: &[f64],
        observer: &dyn Observer,
    ) -> Result<AssessmentOutcome> {
        // This refuses a bad pair before the search for a dimension, which is the slower.
        let gain_db = prediction_gain(original, processed)?;
        let (delay, seed, signals) = (self.delay, self.seed, Pair { original, processed });
        check::at_least("delay", delay, 1)?;
        let dimension =
            Dimension::choose_at(self.dimension, delay, original).map_err(in_original)?;
        let dvv = Dvv::new(dimension.value).delay(delay).seed(seed);
        let iaaft = Iaaft::new();
        let assessor = Assessor::new(&dvv, &iaaft).surrogates(self.surrogates).seed(seed);
        let fidelity = assessor.run_observed(original, processed, observer)?;
        let mut epsilon = fidelity.epsilon;
        if original.len() > PRECISE {
            let precise = dvv.references(References::AtMost(PRECISE));
            epsilon = sigmode_eval::epsilon(&precise, original, processed)?;
        }
        let draw = |series: &[f64]| diagram(series, dimension.value, delay, seed, observer);
        let mut outcome = AssessmentOutcome {
            judgement: None,
            gain_db,
            alignment: self.align.then(|| Alignment::of(original, processed)).transpose()?,
            epsilon,
            epsilon_standard_error: fidelity.epsilon_standard_error,
            yardstick: fidelity.yardstick,
            unconverged: fidelity.unconverged,
            dimension,
            departures: None,
            tests: None,
            diagrams: self.diagrams.then(|| signals.each(draw)).transpose()?,
        };
        let Some(test) = &self.test else { return Ok(outcome) };

        let mut test = test.clone().seed(seed);
        if delay > 1 {
            test = test.dvv(Dvv::new(1).delay(delay));
        }
        let tests = signals.each(|series| test.run_observed(series, observer))?;
        let gauge = Gauge { dimension: self.dimension, delay, seed, observer };
        let departures = signals.each(|series| gauge.departure(series))?;
        let aligned = outcome.alignment.map(|alignment| alignment.apply(original, processed));
        let (original, processed) = aligned.unwrap_or((original, processed));
        outcome.judgement = Some(judge(Pair { original, processed }, &departures, &tests, &gauge)?);
        (outcome.departures, outcome.tests) = (Some(departures), Some(tests));
        Ok(outcome)
    }
}
