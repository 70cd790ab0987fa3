//! How often a test calls signals of known nature nonlinear.
//!
//! On a linear signal that fraction is the type I error rate, and should be near α. On a nonlinear one it
//! is the power. Measure both for any settings that you mean to rely on.
//!
//! ```
//! use sigmode::nonlinearity::NonlinearityTest;
//! use sigmode::nonlinearity::calibration::{Calibration, Case};
//!
//! let calibration = Calibration::new(NonlinearityTest::new()).draws(4);
//! let henon = Case::named("henon").expect("a built-in case");
//! assert!(calibration.run(henon)? >= 0.75);
//! # Ok::<(), sigmode::Error>(())
//! ```

mod cases;
mod ingredients;

use sigmode_core::{Observer, Result, Signal, Silent, Stream, check};
use sigmode_dynamics::DynamicsTest;
use sigmode_numerics::parallel;
use sigmode_surrogates::RankTest;

use super::{NonlinearityTest, Protocol};
pub use cases::Case;

/// Repeats a test on fresh draws of a [`Case`].
///
/// Only the work that can change a verdict is done. Under the robust protocol no surrogates are
/// drawn. In a surrogate test, a draw gets no more surrogates once twice as many lie as far out as
/// it does as would rule out a rejection: 10, with the defaults.
#[derive(Debug, Clone)]
pub struct Calibration {
    test: NonlinearityTest,
    length: usize,
    draws: usize,
    seed: u64,
}

impl Calibration {
    /// 1,000 draws of 1,000 samples. The seed of `test` is not used: each draw has its own.
    pub fn new(test: NonlinearityTest) -> Self {
        Self { test, length: 1000, draws: 1000, seed: 0 }
    }

    /// The samples in a draw, up to ten million.
    #[must_use]
    pub fn length(self, length: usize) -> Self {
        Self { length, ..self }
    }

    /// The number of draws, up to ten million.
    #[must_use]
    pub fn draws(self, draws: usize) -> Self {
        Self { draws, ..self }
    }

    /// The seed of all draws. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The fraction of the draws in which the null hypothesis is rejected.
    ///
    /// # Errors
    /// [`Parameter`](sigmode_core::Error::Parameter) for a setting out of range, and those of
    /// [`NonlinearityTest::run`].
    pub fn run(&self, case: &Case) -> Result<f64> {
        self.run_observed(case, &Silent)
    }

    /// [`run`](Self::run), with one step of progress for each draw.
    ///
    /// # Errors
    /// Also [`Cancelled`](sigmode_core::Error::Cancelled).
    pub fn run_observed(&self, case: &Case, observer: &dyn Observer) -> Result<f64> {
        check::in_range("draws", self.draws, 1..=10_000_000)?;
        check::in_range("length", self.length, 2..=10_000_000)?;
        self.test.check()?;
        let verdicts = parallel::try_map(self.draws, observer, |draw| {
            let mut stream = Stream::new(self.seed, case.name, draw as u64);
            let signal = (case.draw)(self.length, &mut stream)?;
            rejects(self.test.clone().seed(stream.next_u64()), &signal)
        })?;
        Ok(verdicts.into_iter().filter(|&rejected| rejected).count() as f64 / self.draws as f64)
    }
}

/// The test's verdict, without the surrogates that could no longer change it.
fn rejects(test: NonlinearityTest, signal: &Signal) -> Result<bool> {
    if test.chosen_protocol() == Protocol::Robust {
        return DynamicsTest::new().seed(test.seed).rejects(signal, test.alpha);
    }
    // Later surrogates move the mean curve a little, hence the margin of two.
    let most = test.most_surrogates();
    let hopeless = 2 * (test.alpha * (most as f64 + 1.0)).ceil() as u32 as usize;
    let (mut readied, mut surrogates) =
        (test.ready(signal)?, RankTest::surrogates_needed(test.alpha));
    loop {
        let outcome = test.rank(&mut readied, surrogates.max(2).min(most), &Silent)?;
        if outcome.as_extreme >= hopeless || outcome.surrogates == most {
            return Ok(outcome.rejected);
        }
        surrogates += surrogates / 3 + 1;
    }
}

#[test]
fn stopping_early_changes_no_verdict() {
    let test = NonlinearityTest::new().statistic(sigmode_surrogates::TimeReversal::new());
    let verdict = |seed| {
        let signal = Signal::from(sigmode_signals::Benchmark::White.generate(64, seed));
        let whole = test.clone().seed(seed).run(&signal).unwrap().nonlinear;
        assert_eq!(rejects(test.clone().seed(seed), &signal), Ok(whole));
        whole
    };
    assert!((0..400).filter(|&seed| verdict(seed)).count() > 5);
}
