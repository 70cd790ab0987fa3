//! Many surrogates of one signal.

use std::fmt;

use sigmode_core::{
    Convergence, Error, Observer, Result, Signal, Silent, Stream, SurrogateGenerator,
    SurrogateMethod, check,
};
use sigmode_numerics::parallel;

use crate::spectral_error::SpectralError;

/// The most surrogates of one call.
pub(crate) const MOST_SURROGATES: usize = 10_000_000;
/// The samples that each thread makes before they are handed on.
const VALUES_IN_A_WAVE: usize = 1 << 19;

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
    /// [`Parameter`](Error::Parameter) for a count out of range, and whatever the
    /// method finds wrong with the signal.
    pub fn run<'s>(&self, signal: impl Into<Signal<'s>>) -> Result<Vec<Surrogate>> {
        self.run_observed(signal, &Silent)
    }

    /// [`run`](Self::run), with one step of progress for each surrogate.
    ///
    /// # Errors
    /// Also [`Cancelled`](Error::Cancelled).
    pub fn run_observed<'s>(
        &self,
        signal: impl Into<Signal<'s>>,
        observer: &dyn Observer,
    ) -> Result<Vec<Surrogate>> {
        let mut all = Vec::new();
        self.for_each(signal, observer, |surrogate| {
            all.push(surrogate);
            Ok(())
        })?;
        Ok(all)
    }

    /// Hands the surrogates to `receive` in order, so that memory does not grow with their count.
    ///
    /// ```
    /// use sigmode_core::Silent;
    /// use sigmode_surrogates::{Shuffle, Surrogates};
    ///
    /// let mut unmoved = 0;
    /// Surrogates::new(&Shuffle).count(6000).for_each(&[1.0, 2.0, 3.0], &Silent, |made| {
    ///     unmoved += usize::from(made.samples == [1.0, 2.0, 3.0]);
    ///     Ok(())
    /// })?;
    /// assert!((900..1100).contains(&unmoved));
    /// # Ok::<(), sigmode_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`run_observed`](Self::run_observed), and the first that `receive` returns.
    pub fn for_each<'s>(
        &self,
        signal: impl Into<Signal<'s>>,
        observer: &dyn Observer,
        mut receive: impl FnMut(Surrogate) -> Result<()>,
    ) -> Result<()> {
        check::in_range("count", self.count, 1..=MOST_SURROGATES)?;
        let signal = signal.into();
        signal.check(2, "a surrogate")?;
        let generator = self.method.prepare(&signal)?;
        let (error, size) = (SpectralError::new(&signal), signal.samples().len());
        let make = |k: usize| {
            if observer.cancelled() {
                return Err(Error::Cancelled);
            }
            let (mut samples, number) = (vec![0.0; size], self.first.wrapping_add(k as u64));
            let convergence = draw(&*generator, self.seed, number, &mut samples)?;
            observer.advance(1);
            Ok(Surrogate { spectral_error: error.of(&samples), samples, convergence })
        };
        observer.begin(self.count as u64);
        let wave = (VALUES_IN_A_WAVE / size).clamp(1, 1024) * parallel::threads();
        for start in (0..self.count).step_by(wave) {
            let made = parallel::map(wave.min(self.count - start), |k| make(start + k));
            made.into_iter().try_for_each(|surrogate| receive(surrogate?))?;
        }
        Ok(())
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
