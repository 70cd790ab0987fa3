//! Whether functions of the past predict the errors that a linear model leaves.

mod effect;
mod families;
mod residuals;
mod score;

pub use effect::effect_db;
pub use residuals::Problem;
pub use score::p_value;
