//! Is this signal nonlinear?
//!
//! [`test()`] answers with the defaults, [`NonlinearityTest`] has the settings, and [`Survey`] tests
//! many series at once. [`calibration`] measures how often the answer is right.
//!
//! ```
//! use sigmode::signals::Benchmark;
//!
//! let outcome = sigmode::nonlinearity::test(&Benchmark::Henon.generate(300, 0))?;
//! assert_eq!(outcome.verdict(), "nonlinear");
//! assert!(outcome.effect_db > Some(3.0));
//! # Ok::<(), sigmode::Error>(())
//! ```
//!
//! # What the answer means
//!
//! The default test has three [outcomes](Conclusion):
//!
//! - **Nonlinear.** The past predicts the signal in a way that tones, drift, changes, artefacts,
//!   non-Gaussian noise and static distortion do not account for. This is not proof of chaos.
//! - **Explained.** The signal differs from its surrogates, so it is not a stationary linear
//!   Gaussian process, but the [findings](TestOutcome::findings) explain that.
//! - **No evidence.** This is not proof that the signal is linear.

pub mod calibration;
#[cfg(feature = "plot")]
mod figure;
mod methods_text;
mod outcome;
mod protocol;
mod run;
mod settings;
mod stages;
mod survey;

pub use outcome::{Conclusion, Naming, TestOutcome};
pub use protocol::Protocol;
pub use run::test;
pub use settings::NonlinearityTest;
pub use survey::Survey;

/// The embedding dimension where Cao's method finds none.
pub(crate) const FALLBACK_DIMENSION: usize = 3;
