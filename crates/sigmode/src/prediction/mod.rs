//! Predict a signal, and find out whether a predictor or filter kept its nature.
//!
//! [`predict`] runs the default predictor over a series and sets its gain beside two baselines.
//! [`Forecasting`] also predicts several steps ahead and past the end, with intervals.
//!
//! The gain says how close a processed signal is to its original, but a smoother can have a high
//! gain and remove the very nonlinearity that a study is looking for. [`assess`] says whether that
//! structure was kept. [`assess_predictor`] does so for any [`Predictor`](crate::Predictor), and
//! [`Assessment`] has the settings.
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
mod departure;
mod diagram;
mod dimension;
mod forecasting;
mod outcome;
mod pair;
pub mod study;
mod verdict;
mod windows;

pub use assessment::{Assessment, assess, assess_predictor};
pub use departure::Departure;
pub use dimension::{Dimension, DimensionSource};
pub use forecasting::{Forecasting, ForecastingOutcome, predict};
pub use outcome::AssessmentOutcome;
pub use pair::Pair;
pub use verdict::{Judgement, Reason, Verdict};
pub use windows::{Window, WindowedOutcome};
