//! A mean that can be built up piece by piece.

/// The mean of some independent values, and how well it is known.
///
/// ```
/// use sigmode_eval::Estimate;
///
/// let estimate = Estimate::of([1.0, 3.0]).unwrap();
/// assert_eq!((estimate.mean, estimate.standard_error), (2.0, Some(1.0)));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Estimate {
    /// The values' mean.
    pub mean: f64,
    /// The mean's standard error, if there are at least two values.
    pub standard_error: Option<f64>,
    /// The number of values.
    pub count: u64,
}

impl Estimate {
    /// The estimate from the finite ones among the values, if there are any.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let one = |mean| Self { mean, standard_error: None, count: 1 };
        values.into_iter().filter(|value| value.is_finite()).map(one).reduce(Self::pooled)
    }

    /// The estimate from the values of both.
    #[must_use]
    pub fn pooled(self, other: Self) -> Self {
        let count = self.count.saturating_add(other.count);
        let (gap, share) = (other.mean - self.mean, other.count as f64 / count as f64);
        let scatter = self.scatter() + other.scatter() + gap * gap * share * self.count as f64;
        let standard_error = (scatter / (count as f64 * (count as f64 - 1.0))).sqrt();
        Self { mean: self.mean + gap * share, standard_error: Some(standard_error), count }
    }

    /// The sum of squares about the mean.
    fn scatter(self) -> f64 {
        let count = self.count as f64;
        self.standard_error.map_or(0.0, |error| error * error * count * (count - 1.0))
    }
}
