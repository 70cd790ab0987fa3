//! Gain, ε and sweeps.

mod measures;
mod sweeps;
