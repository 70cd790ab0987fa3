//! Gain and ε of one processed signal, with a baseline for ε.

use std::fmt;

use sigmode_core::{
    Curve, Observer, Result, Signal, Signature, Silent, Stream, SurrogateMethod, check,
};
use sigmode_numerics::parallel;

use super::estimate::Estimate;
use super::gain::{ORIGINAL, PROCESSED, curve, prediction_gain};

/// The parts of the signals whose scatter gives the standard error of ε.
const PARTS: usize = 4;

/// Judges a processed signal against its original, by any signature and any surrogate method.
///
/// ε alone has no scale. Its baseline is the ε between the original and its own surrogates: the
/// change that comes of keeping the linear properties and nothing else. For a nonlinear signal, an
/// ε well below the baseline means that its nonlinear structure was kept. A larger ε need not mean
/// that it was lost, since removing noise moves the curve too.
///
/// ```
/// use sigmode_dvv::Dvv;
/// use sigmode_eval::Assessor;
/// use sigmode_signals::Benchmark;
/// use sigmode_surrogates::Iaaft;
///
/// let original = Benchmark::Henon.generate(500, 0);
/// let rounded: Vec<f64> = original.iter().map(|x| (20.0 * x).round() / 20.0).collect();
/// let fidelity = Assessor::new(&Dvv::new(2), &Iaaft::new()).run(&original, &rounded)?;
/// assert!(fidelity.gain_db > 30.0);
/// assert!(fidelity.epsilon < 0.1 * fidelity.yardstick.unwrap().mean);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Assessor<'a> {
    signature: &'a dyn Signature,
    method: &'a dyn SurrogateMethod,
    surrogates: usize,
    seed: u64,
}

/// How well a processed signal keeps its original.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Fidelity {
    /// The [prediction gain](prediction_gain) in dB.
    pub gain_db: f64,
    /// [ε](crate::epsilon) between the two signals.
    pub epsilon: f64,
    /// How far ε might move on another recording of the same length: the standard error of the
    /// difference between the curves, from its scatter over the signals' four quarters, as a root
    /// mean square over the points. `None` if a quarter is too short or too flat to have a curve.
    pub epsilon_standard_error: Option<f64>,
    /// The baseline: ε between the original and its surrogates, if any were drawn.
    pub yardstick: Option<Estimate>,
    /// How many of those surrogates did not converge.
    pub unconverged: usize,
    /// The original's curve.
    pub original: Curve,
    /// The processed signal's curve.
    pub processed: Curve,
}

impl fmt::Debug for Assessor<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut shown = formatter.debug_struct("Assessor");
        shown
            .field("surrogates", &self.surrogates)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

impl<'a> Assessor<'a> {
    /// Compares curves of `signature`, and draws the baseline's surrogates by `method`.
    pub fn new(signature: &'a dyn Signature, method: &'a dyn SurrogateMethod) -> Self {
        Self { signature, method, surrogates: 10, seed: 0 }
    }

    /// The surrogates that the baseline is the mean of. The default is 10; with 0 there is none.
    #[must_use]
    pub fn surrogates(self, surrogates: usize) -> Self {
        Self { surrogates, ..self }
    }

    /// The surrogates' seed. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Judges `processed`, whose samples are aligned with those of `original`.
    ///
    /// # Errors
    /// Those of [`epsilon`](crate::epsilon) and of the surrogate method, or
    /// [`Error::Parameter`](sigmode_core::Error::Parameter) for over a million surrogates.
    pub fn run(&self, original: &[f64], processed: &[f64]) -> Result<Fidelity> {
        self.run_observed(original, processed, &Silent)
    }

    /// [`run`](Self::run), with one step of progress for each surrogate.
    ///
    /// # Errors
    /// Those of [`run`](Self::run), or [`Error::Cancelled`](sigmode_core::Error::Cancelled).
    pub fn run_observed(
        &self,
        original: &[f64],
        processed: &[f64],
        observer: &dyn Observer,
    ) -> Result<Fidelity> {
        check::in_range("surrogates", self.surrogates, 0..=1_000_000)?;
        let gain_db = prediction_gain(original, processed)?;
        let signal = Signal::from(original);
        let epsilon_standard_error = self.standard_error(original, processed);
        let original = curve(self.signature, original, ORIGINAL)?;
        let processed = curve(self.signature, processed, PROCESSED)?;
        let epsilon = original.distance(&processed)?;

        let mut draws = Vec::new();
        if self.surrogates > 0 {
            let generator = self.method.prepare(&signal).map_err(|error| error.within(ORIGINAL))?;
            draws = parallel::try_map(self.surrogates, observer, |k| {
                let mut surrogate = vec![0.0; signal.len()];
                let mut stream = Stream::new(self.seed, "yardstick", k as u64);
                let converged = generator.fill(&mut stream, &mut surrogate).is_converged();
                let curve = curve(self.signature, &surrogate, "a surrogate")?;
                Ok((original.distance(&curve)?, converged))
            })?;
        }
        let yardstick = Estimate::of(draws.iter().map(|&(epsilon, _)| epsilon));
        let unconverged = draws.iter().filter(|(_, converged)| !converged).count();
        Ok(Fidelity {
            gain_db,
            epsilon,
            epsilon_standard_error,
            yardstick,
            unconverged,
            original,
            processed,
        })
    }

    fn standard_error(&self, original: &[f64], processed: &[f64]) -> Option<f64> {
        let length = original.len() / PARTS;
        let differences = parallel::map(PARTS, |part| {
            let of = |series: &[f64]| self.signature.of(&series[part * length..][..length].into());
            let (a, b) = (of(original).ok()?.values, of(processed).ok()?.values);
            Some(a.into_iter().zip(b).map(|(a, b)| Some(a? - b?)).collect::<Vec<_>>())
        });
        let differences: Vec<_> = differences.into_iter().collect::<Option<_>>()?;
        let variance = |point: usize| {
            let values: Option<Vec<f64>> =
                differences.iter().map(|part| *part.get(point)?).collect();
            Some(Estimate::of(values?)?.standard_error?.powi(2))
        };
        Some(Estimate::of((0..differences[0].len()).filter_map(variance))?.mean.sqrt())
    }
}
