//! The guard against columns that have moved since a fit.

use std::collections::HashMap;
use std::fmt;

use crate::{Error, Result};

/// A column whose name differs from that in the fit, although no column has moved.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenamedFeature {
    /// The column, from 0.
    pub column: usize,
    /// Its name now.
    pub given: String,
    /// Its name in the fit.
    pub fitted: String,
}

impl fmt::Display for RenamedFeature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { column, given, fitted } = self;
        write!(
            formatter,
            "feature {} is named {given:?} here, but was {fitted:?} in the fit",
            column + 1
        )
    }
}

/// The first renamed column, or an error if one has moved. Lists of different lengths pass, since
/// projecting the samples then reports the widths.
pub(super) fn compare(fitted: &[String], given: &[String]) -> Result<Option<RenamedFeature>> {
    if fitted.len() != given.len() || fitted == given {
        return Ok(None);
    }
    let places: HashMap<&String, usize> = fitted.iter().zip(1..).collect();
    let mut changed = (0..given.len()).filter(|&column| given[column] != fitted[column]);
    if let Some(column) = changed.clone().find(|&column| places.contains_key(&given[column])) {
        let (name, place) = (&given[column], column + 1);
        let reason = format!(
            "{name:?} is feature {place} here, but was feature {} in the fit",
            places[name]
        );
        return Err(Error::Unsuitable { method: "the model", reason });
    }
    Ok(changed.next().map(|column| RenamedFeature {
        column,
        given: given[column].clone(),
        fitted: fitted[column].clone(),
    }))
}
