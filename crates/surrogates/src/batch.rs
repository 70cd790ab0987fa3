//! Many surrogates of one signal.

use std::fmt;

use sigmode_core::{
    Convergence, Observer, Result, Signal, Silent, Stream, SurrogateGenerator, SurrogateMethod,
    check,
};
use sigmode_numerics::parallel;

use crate::spectral_error::SpectralError;

/// The most surrogates of one call.
pub(crate) const MOST_SURROGATES: usize = 10_000_000;

/// Makes surrogates in parallel. Surrogate k depends only on the signal, the seed and k.
///
/// ```
/// use sigmode_surrogates::{Fourier, Surrogates};
///
/// let x = [1.0, 4.0, 2.0, 8.0, 5.0, 7.0];
/// let all = Surrogates::new(&Fourier).count(5).run(&x)?;
/// let last = Surrogates::new(&Fourier).first(4).run(&x)?;
/// assert_eq!(all[4], last[0]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Surrogates<'a> {
    method: &'a dyn SurrogateMethod,
    count: usize,
    first: u64,
    seed: u64,
}

impl fmt::Debug for Surrogates<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Surrogates")
            .field("count", &self.count)
            .field("first", &self.first)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

/// One surrogate, and how good it is.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Surrogate {
    /// The series. With several channels, one after another.
    pub samples: Vec<f64>,
    /// Why its making ended.
    pub convergence: Convergence,
    /// ‖a − b‖ / ‖a‖ for the amplitude spectra a of the original and b of the surrogate, without
    /// the mean. A complex signal has one spectrum, of both its parts.
    pub spectral_error: f64,
}

impl<'a> Surrogates<'a> {
    /// One surrogate by `method`.
    pub fn new(method: &'a dyn SurrogateMethod) -> Self {
        Self { method, count: 1, first: 0, seed: 0 }
    }

    /// How many to make, up to ten million. The default is 1.
    #[must_use]
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// The number of the first, so that several jobs can share one set. The default is 0.
    #[must_use]
    pub fn first(self, first: u64) -> Self {
        Self { first, ..self }
    }

    /// The seed. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The surrogates of a signal.
    ///
    /// # Errors
    /// [`Parameter`](sigmode_core::Error::Parameter) for a count out of range, and whatever the
    /// method finds wrong with the signal.
    pub fn run<'s>(&self, signal: impl Into<Signal<'s>>) -> Result<Vec<Surrogate>> {
        self.run_observed(signal, &Silent)
    }

    /// [`run`](Self::run), with one step of progress for each surrogate.
    ///
    /// # Errors
    /// Also [`Cancelled`](sigmode_core::Error::Cancelled).
    pub fn run_observed<'s>(
        &self,
        signal: impl Into<Signal<'s>>,
        observer: &dyn Observer,
    ) -> Result<Vec<Surrogate>> {
        check::in_range("count", self.count, 1..=MOST_SURROGATES)?;
        let signal = signal.into();
        signal.check(2, "a surrogate")?;
        let generator = self.method.prepare(&signal)?;
        let error = SpectralError::new(&signal);
        parallel::try_map(self.count, observer, |k| {
            let mut samples = vec![0.0; signal.samples().len()];
            let convergence =
                draw(&*generator, self.seed, self.first.wrapping_add(k as u64), &mut samples)?;
            Ok(Surrogate { spectral_error: error.of(&samples), samples, convergence })
        })
    }
}

/// Writes surrogate `number` of a seed.
pub(crate) fn draw(
    generator: &dyn SurrogateGenerator,
    seed: u64,
    number: u64,
    samples: &mut [f64],
) -> Result<Convergence> {
    let convergence = generator.fill(&mut Stream::new(seed, "surrogate", number), samples);
    check::finite(samples).map_err(|error| error.within(format!("surrogate {number}")))?;
    Ok(convergence)
}
