//! Is this signal nonlinear?
//!
//! [`test()`] answers with the defaults, [`NonlinearityTest`] has the settings, and [`Survey`] tests
//! many series at once. [`calibration`] measures how often the answer is right.
//!
//! ```
//! use sigmode::signals::Benchmark;
//!
//! let outcome = sigmode::nonlinearity::test(&Benchmark::Henon.generate(300, 0))?;
//! assert_eq!((outcome.p_value, outcome.verdict()), (0.01, "nonlinear"));
//! # Ok::<(), sigmode::Error>(())
//! ```
//!
//! # What the answer means
//!
//! The null hypothesis is a stationary linear Gaussian process, seen through a static monotonic
//! function. "Nonlinear" means that the signal is not that. A linear filter driven by non-Gaussian
//! noise, or a signal whose character drifts, is rightly rejected too, and neither is chaos. A test
//! that does not reject has found no evidence, which is not proof that the signal is linear.

pub mod calibration;
mod outcome;
mod protocol;
mod single;
mod survey;

pub use outcome::TestOutcome;
pub use protocol::Protocol;
pub use single::{NonlinearityTest, test};
pub use survey::Survey;

/// The embedding dimension where Cao's method finds none.
pub(crate) const FALLBACK_DIMENSION: usize = 3;
