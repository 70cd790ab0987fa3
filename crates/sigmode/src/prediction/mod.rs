//! Did my predictor or filter keep the nature of the signal?
//!
//! The gain says how close a processed signal is to its original. ε, the distance between their DVV
//! curves, says how alike they are in nature; a predictor can excel at one and fail the other.
//! [`assess_predictor`] runs any [`Predictor`](crate::Predictor) and gives both, [`assess`] takes a
//! signal that was processed elsewhere, and [`Assessment`] has the settings.
//!
//! ```
//! use sigmode::prediction::assess_predictor;
//! use sigmode::prnn::{LinearFilter, Prnn};
//! use sigmode::signals::Benchmark;
//!
//! let signal = Benchmark::Henon.generate(500, 0);
//! let network = assess_predictor(&mut Prnn::kalman().start(0)?, &signal)?;
//! let linear = assess_predictor(&mut LinearFilter::rls().start()?, &signal)?;
//! assert!(network.gain_db > linear.gain_db && network.epsilon < linear.epsilon);
//! # Ok::<(), sigmode::Error>(())
//! ```
//!
//! To map gain and ε over many settings use [`Sweep`](crate::eval::Sweep); [`study`] does so for
//! the paper that proposed them.

mod assessment;
pub mod study;

pub use assessment::{
    Assessment, AssessmentOutcome, Dimension, DimensionSource, Pair, assess, assess_predictor,
};
