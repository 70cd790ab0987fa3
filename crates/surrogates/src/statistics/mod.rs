//! The classical statistics of nonlinearity.

mod prediction_error;
mod third_order;
mod time_reversal;

pub use prediction_error::PredictionError;
pub use third_order::ThirdOrderAutocovariance;
pub use time_reversal::TimeReversal;

use sigmode_core::{Curve, Result, Signal, check};
use sigmode_numerics::moments::standardised;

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
    let mean = |channel| {
        let x = standardised(channel);
        let terms = (reach..x.len()).map(|k| term(std::array::from_fn(|lag| x[k - lag * delay])));
        Some(terms.sum::<f64>() / (x.len() - reach) as f64)
    };
    let axis = (0..signal.channel_count()).map(|channel| channel as f64).collect();
    Ok(Curve { axis, values: signal.channels().map(mean).collect() })
}
