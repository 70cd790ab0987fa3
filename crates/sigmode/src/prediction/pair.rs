//! The two signals of an assessment.

use sigmode_core::{Error, Result};

/// One result for each of the two signals.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pair<T> {
    /// The original's.
    pub original: T,
    /// The processed signal's.
    pub processed: T,
}

impl Pair<&[f64]> {
    pub(super) fn each<T>(&self, work: impl Fn(&[f64]) -> Result<T>) -> Result<Pair<T>> {
        Ok(Pair {
            original: work(self.original).map_err(in_original)?,
            processed: work(self.processed)
                .map_err(|error| error.within("the processed signal"))?,
        })
    }
}

pub(super) fn in_original(error: Error) -> Error {
    error.within("the original")
}
