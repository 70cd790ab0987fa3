//! The classical statistics of nonlinearity.

mod prediction_error;
mod third_order;
mod time_reversal;

pub use prediction_error::PredictionError;
pub use third_order::ThirdOrderAutocovariance;
pub use time_reversal::TimeReversal;

use std::array::from_fn;

use sigmode_core::{Curve, Result, Signal, check};
use sigmode_numerics::moments::Scaling;

/// One point for each standardised channel x: the mean of `term` of \[x(k), x(k−τ), …\].
fn lagged_mean<const LAGS: usize>(
    signal: &Signal,
    name: &str,
    delay: usize,
    term: impl Fn([f64; LAGS]) -> f64,
) -> Result<Curve> {
    check::at_least("delay", delay, 1)?;
    let reach = delay.saturating_mul(LAGS - 1);
    signal.check(reach.saturating_add(1), name)?;
    let mean = |x: &[f64]| {
        let (Scaling { mean, std }, count) = (Scaling::of(x), x.len() - reach);
        let scale = std.recip().min(f64::MAX);
        let lags: [&[f64]; LAGS] = from_fn(|lag| &x[reach - lag * delay..][..count]);
        let term_at = |lags: [&[f64]; LAGS], k: usize| term(lags.map(|x| (x[k] - mean) * scale));
        let mut sums = [0.0; 8];
        for block in 0..count / 8 {
            let block = lags.map(|x| &x[8 * block..][..8]);
            sums = from_fn(|lane| sums[lane] + term_at(block, lane));
        }
        let rest = (count / 8 * 8..count).map(|k| term_at(lags, k));
        Some(sums.into_iter().chain(rest).sum::<f64>() / count as f64)
    };
    let axis = (0..signal.channel_count()).map(|channel| channel as f64).collect();
    Ok(Curve { axis, values: signal.channels().map(mean).collect() })
}
