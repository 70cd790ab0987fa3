//! DVV curves as features for a classifier.

use sigmode_core::{Observer, Result, Signal, check};
use sigmode_numerics::parallel;

use crate::Dvv;

/// Turns a series of any length into a vector of fixed length: its DVV curves at several
/// dimensions, one after another.
///
/// Points are invalid only at the small-distance end of a curve. Each takes the value of the first
/// valid point, the nearest thing measured. A constant such as 0 would put a jump into the vector
/// wherever one more set happened to count.
///
/// ```
/// use sigmode_dvv::DvvFeatures;
///
/// let x: Vec<f64> = (0..500).map(|k| (0.3 * k as f64).sin()).collect();
/// let features = DvvFeatures::new();
/// assert_eq!(features.run(&x)?.len(), 200);
/// assert_eq!(features.names()[50], "m5_1");
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct DvvFeatures {
    dimensions: Vec<usize>,
    dvv: Dvv,
}

impl Default for DvvFeatures {
    fn default() -> Self {
        Self { dimensions: vec![2, 5, 10, 20], dvv: Dvv::new(1) }
    }
}

impl DvvFeatures {
    /// Curves of 50 points at dimensions 2, 5, 10 and 20.
    pub fn new() -> Self {
        Self::default()
    }

    /// The dimensions of the curves.
    #[must_use]
    pub fn dimensions(self, dimensions: impl Into<Vec<usize>>) -> Self {
        Self { dimensions: dimensions.into(), ..self }
    }

    /// The other settings of the curves. The dimension of `dvv` is not used.
    #[must_use]
    pub fn dvv(self, dvv: Dvv) -> Self {
        Self { dvv, ..self }
    }

    /// A name for each feature: `m5_1` is the first point of the curve at dimension 5.
    pub fn names(&self) -> Vec<String> {
        let names = |m| (1..=self.dvv.point_count()).map(move |point| format!("m{m}_{point}"));
        self.dimensions.iter().flat_map(names).collect()
    }

    /// The signal's features.
    ///
    /// # Errors
    /// Those of [`Dvv::curve`], and [`Parameter`](sigmode_core::Error::Parameter) if there is no
    /// dimension.
    pub fn run<'a>(&self, signal: impl Into<Signal<'a>>) -> Result<Vec<f64>> {
        check::at_least("the number of dimensions", self.dimensions.len(), 1)?;
        let signal = signal.into();
        let mut features = Vec::new();
        for &dimension in &self.dimensions {
            let values = self.dvv.dimension(dimension).curve(&signal)?.values;
            let first_valid = values.iter().find_map(|value| *value);
            features.extend(values.iter().filter_map(|value| value.or(first_valid)));
        }
        Ok(features)
    }

    /// Each signal's features, or what is wrong with it, computed in parallel.
    ///
    /// # Errors
    /// [`Parameter`](sigmode_core::Error::Parameter) or [`Cancelled`](sigmode_core::Error::Cancelled).
    pub fn run_each<'a>(
        &self,
        signals: impl IntoIterator<Item = impl Into<Signal<'a>>>,
        observer: &dyn Observer,
    ) -> Result<Vec<Result<Vec<f64>>>> {
        let signals: Vec<Signal> = signals.into_iter().map(Into::into).collect();
        parallel::try_map(signals.len(), observer, |k| parallel::survivable(self.run(&signals[k])))
    }
}
