//! What the two ways to choose a delay share.

use sigmode_core::{Curve, Result, check};
use sigmode_numerics::parallel;

/// What [`AutocorrelationDelay`](crate::AutocorrelationDelay) or
/// [`MutualInformationDelay`](crate::MutualInformationDelay) finds.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct DelayEstimate {
    /// The measure at each lag from 0 to the largest, so that `curve.values[lag]` is that lag's.
    pub curve: Curve,
    /// The delay, or `None` if no lag up to the largest meets the method's rule.
    pub delay: Option<usize>,
}

impl DelayEstimate {
    pub(super) fn new(values: Vec<Option<f64>>, delay: Option<usize>) -> Self {
        let axis = (0..values.len()).map(|lag| lag as f64).collect();
        Self { curve: Curve { axis, values }, delay }
    }
}

/// Checks a series, and gives the largest lag: the one asked for, or else one that suits its length.
pub(super) fn checked_max_lag(asked: Option<usize>, series: &[f64], method: &str) -> Result<usize> {
    let max_lag = asked.unwrap_or((series.len() / 4).clamp(1, 100));
    check::at_least("max_lag", max_lag, 1)?;
    check::finite(series)?;
    let purpose = format_args!("{method} up to lag {max_lag}");
    check::length(series.len(), max_lag.saturating_add(2), purpose)?;
    check::varying(series)?;
    Ok(max_lag)
}

/// `measure` of each lag from 0, in batches that are worth a thread's while.
pub(super) fn over_lags<T: Send>(
    max_lag: usize,
    work_of_one: usize,
    measure: impl Fn(usize) -> T + Sync + Send,
) -> Vec<T> {
    const WORK_OF_A_TASK: usize = 200_000;
    let (lags, batch) = (max_lag + 1, WORK_OF_A_TASK.div_ceil(work_of_one));
    let task = |task: usize| (task * batch..lags).take(batch).map(&measure).collect::<Vec<T>>();
    parallel::map(lags.div_ceil(batch), task).into_iter().flatten().collect()
}
