//! The result of a test.

use std::ops::Range;

use sigmode_core::CurveComparison;

/// What a [`NonlinearityTest`](super::NonlinearityTest) found.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TestOutcome {
    /// The share of all series, the original among them, that lie at least as far out as it does.
    pub p_value: f64,
    /// Whether the null hypothesis is rejected.
    pub nonlinear: bool,
    /// The number of surrogates.
    pub surrogates: usize,
    /// How many of them lie at least as far out as the original.
    pub as_extreme: usize,
    /// How many of them ran out of rounds.
    pub unconverged: usize,
    /// The samples that were tested, after any trimming.
    pub stretch: Range<usize>,
    /// The dimensions of the DVV curves. Empty if other statistics were used.
    pub dimensions: Vec<usize>,
    /// For each dimension or statistic, the prepared signal's curve beside its surrogates'.
    pub comparisons: Vec<CurveComparison>,
}

impl TestOutcome {
    /// "nonlinear" or "no evidence of nonlinearity". No test can show that a signal is linear.
    pub fn verdict(&self) -> &'static str {
        if self.nonlinear { "nonlinear" } else { "no evidence of nonlinearity" }
    }
}
