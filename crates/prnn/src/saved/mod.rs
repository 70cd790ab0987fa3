//! Predictors' states as bytes. `docs/prediction-reference.md` describes the format.

mod engine;
mod frame;
mod version1;

pub use engine::KIND as ENGINE;
pub use frame::{open, read_exactly, to_bytes};

/// The kind of predictor that the bytes hold. Version 1 had only networks and filters.
pub fn kind(bytes: &[u8]) -> sigmode_core::Result<&str> {
    if version1::words(bytes).is_some() { Ok(ENGINE) } else { Ok(open(bytes)?.0) }
}
