//! The classical statistics of nonlinearity.

mod lagged_mean;
mod prediction_error;
mod third_order;
mod time_reversal;

pub use prediction_error::PredictionError;
pub use third_order::ThirdOrderAutocovariance;
pub use time_reversal::TimeReversal;

use sigmode_core::Curve;

/// The curve whose axis is the channel, from 0.
fn one_point_a_channel(values: Vec<Option<f64>>) -> Curve {
    Curve { axis: (0..values.len()).map(|channel| channel as f64).collect(), values }
}
