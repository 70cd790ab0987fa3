//! What an assessment found.

use sigmode_core::CurveComparison;
use sigmode_eval::{Alignment, Estimate};

use super::departure::Departure;
use super::dimension::Dimension;
use super::pair::Pair;
use super::verdict::Judgement;
use crate::nonlinearity::TestOutcome;

/// What an [`Assessment`](super::Assessment) found.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct AssessmentOutcome {
    /// Whether the nonlinear structure was kept, unless the tests were
    /// [turned off](super::Assessment::test).
    pub judgement: Option<Judgement>,
    /// The prediction gain of the signals as given, 10·log₁₀(var s / var e). It is +∞ where the
    /// error is constant.
    pub gain_db: f64,
    /// The processed signal's lag, and the gain without it. `None` for a predictor's output.
    pub alignment: Option<Alignment>,
    /// ε: the RMS difference of the two signals' DVV curves.
    pub epsilon: f64,
    /// The standard error of ε, as in [`Fidelity`](sigmode_eval::Fidelity::epsilon_standard_error).
    pub epsilon_standard_error: Option<f64>,
    /// The baseline for ε: its value between the original and that signal's iAAFT surrogates, which
    /// keep only the spectrum and the values. `None` if no surrogates were asked for.
    pub yardstick: Option<Estimate>,
    /// How many of those surrogates did not converge to the original's spectrum. If any did not, the
    /// baseline also measures a difference of spectra.
    pub unconverged: usize,
    /// The embedding dimension of those curves.
    pub dimension: Dimension,
    /// How far each signal lies from its own surrogates, which is what the judgement compares.
    pub departures: Option<Pair<Departure>>,
    /// Each signal's test for nonlinearity, unless [turned off](super::Assessment::test).
    pub tests: Option<Pair<TestOutcome>>,
    /// Each signal's curve beside its surrogates', if [asked for](super::Assessment::diagrams).
    pub diagrams: Option<Pair<CurveComparison>>,
}
