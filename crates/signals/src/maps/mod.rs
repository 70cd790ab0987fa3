//! Chaotic maps.

mod henon;
mod ikeda;
mod logistic;

pub use henon::{CoupledHenon, Henon};
pub use ikeda::Ikeda;
pub use logistic::Logistic;

/// The steps in which an orbit reaches its attractor.
const TRANSIENT: usize = 1000;
