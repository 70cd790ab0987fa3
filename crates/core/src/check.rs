//! Input checks, so that your own methods can refuse bad input in the same words as ours.
//!
//! ```
//! use sigmode_core::{Error, check};
//!
//! assert_eq!(check::varying(&[2.0, 2.0, 2.0]), Err(Error::Constant));
//! assert!(check::in_range("delay", 3, 1..=100).is_ok());
//! ```

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{Error, Result};

/// Checks that no sample is NaN or infinite.
///
/// # Errors
/// [`Error::NotFinite`] with the first such sample.
pub fn finite(series: &[f64]) -> Result<()> {
    // Zero times a finite number is zero. Sums vectorise, which a search that can stop does not.
    let (blocks, rest) = series.as_chunks::<8>();
    let add = |sums: [f64; 8], block: &[f64; 8]| std::array::from_fn(|i| sums[i] + 0.0 * block[i]);
    if blocks.iter().fold([0.0; 8], add).iter().chain(rest).all(|value| value.is_finite()) {
        return Ok(());
    }
    let index = series.iter().take_while(|value| value.is_finite()).count();
    Err(Error::NotFinite { index, value: series[index] })
}

/// Checks that a series is finite and takes at least two values.
///
/// # Errors
/// [`Error::NotFinite`], [`Error::TooShort`] below two samples, or [`Error::Constant`].
pub fn varying(series: &[f64]) -> Result<()> {
    finite(series)?;
    length(series.len(), 2, "a variance")?;
    if series.iter().all(|&value| value == series[0]) { Err(Error::Constant) } else { Ok(()) }
}

/// Checks that there are enough samples for `purpose`.
///
/// # Errors
/// [`Error::TooShort`].
pub fn length(length: usize, needed: usize, purpose: impl Display) -> Result<()> {
    if length >= needed {
        return Ok(());
    }
    Err(Error::TooShort { length, needed, purpose: purpose.to_string() })
}

/// Checks that two named things are equally long.
///
/// # Errors
/// [`Error::LengthMismatch`].
pub fn same_length(
    (first, first_length): (&'static str, usize),
    (second, second_length): (&'static str, usize),
) -> Result<()> {
    if first_length == second_length {
        return Ok(());
    }
    Err(Error::LengthMismatch { first, first_length, second, second_length })
}

/// Checks that a setting lies in a range. NaN lies in none.
///
/// # Errors
/// [`Error::Parameter`].
pub fn in_range<T: PartialOrd + Display>(
    name: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::parameter(name, value, format!("from {} to {}", range.start(), range.end())))
}

/// Checks that a count is at least `least`.
///
/// # Errors
/// [`Error::Parameter`].
pub fn at_least(name: &'static str, value: usize, least: usize) -> Result<()> {
    if value >= least {
        return Ok(());
    }
    Err(Error::parameter(name, value, format!("at least {least}")))
}

/// Checks that a setting is finite and above zero.
///
/// # Errors
/// [`Error::Parameter`].
pub fn positive(name: &'static str, value: f64) -> Result<()> {
    if value.is_finite() && value > 0.0 {
        return Ok(());
    }
    Err(Error::parameter(name, value, "finite and above 0"))
}
