//! The embedding dimension in which ε is measured.

use std::fmt::{self, Display};

use sigmode_core::Result;
use sigmode_dvv::Cao;

/// The embedding dimension in which ε is measured, and why.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Dimension {
    /// The dimension, m.
    pub value: usize,
    /// Where it came from.
    pub source: DimensionSource,
}

/// Where a [`Dimension`] came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum DimensionSource {
    /// The caller gave it.
    Given,
    /// Cao's method found it in the original.
    Cao,
    /// Cao's method found none, so it is 3.
    Fallback,
}

impl Dimension {
    /// The `given` dimension, or else Cao's for the series, or else 3.
    ///
    /// # Errors
    /// If Cao's method is needed and the series is not finite, is constant or is too short.
    pub fn choose(given: Option<usize>, series: &[f64]) -> Result<Self> {
        Self::choose_at(given, 1, series)
    }

    pub(super) fn choose_at(given: Option<usize>, delay: usize, series: &[f64]) -> Result<Self> {
        if let Some(value) = given {
            return Ok(Self { value, source: DimensionSource::Given });
        }
        Ok(match Cao::new().delay(delay).run(series)?.dimension {
            Some(value) => Self { value, source: DimensionSource::Cao },
            None => Self {
                value: crate::nonlinearity::FALLBACK_DIMENSION,
                source: DimensionSource::Fallback,
            },
        })
    }
}

impl Display for Dimension {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let why = match self.source {
            DimensionSource::Given => "as given",
            DimensionSource::Cao => "Cao's for the original",
            DimensionSource::Fallback => "since Cao's method finds none",
        };
        write!(formatter, "{} ({why})", self.value)
    }
}
