//! Means, variances and scaling that hold at any offset and in any units.

/// The sum of `term` over the values, in eight running sums so that it vectorises.
#[inline]
pub fn sum_by(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let (blocks, rest) = values.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for block in blocks {
        for (sum, &value) in sums.iter_mut().zip(block) {
            *sum += term(value);
        }
    }
    sums.iter().sum::<f64>() + rest.iter().map(|&value| term(value)).sum::<f64>()
}

/// The mean of values that are not empty.
pub fn mean(values: &[f64]) -> f64 {
    // Measured from the first value, a large offset costs no digits.
    let origin = values.first().copied().unwrap_or(0.0);
    origin + sum_by(values, |value| value - origin) / values.len() as f64
}

/// The variance, with divisor n − 1, of at least two values.
pub fn variance(values: &[f64]) -> f64 {
    let mean = mean(values);
    sum_by(values, |value| (value - mean).powi(2)) / (values.len() - 1) as f64
}

/// The least and the greatest of finite values.
pub fn extent(values: &[f64]) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), &value: &f64| (low.min(value), high.max(value));
    values.iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}

/// The map from a series to mean 0 and variance 1, and back.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scaling {
    /// The series' mean.
    pub mean: f64,
    /// Its standard deviation, with divisor n − 1.
    pub std: f64,
}

impl Scaling {
    /// The scaling of a finite series that varies, also where its squares would overflow or vanish.
    pub fn of(series: &[f64]) -> Self {
        let (low, high) = extent(series);
        let middle = low / 2.0 + high / 2.0;
        let reach = (high - middle).max(middle - low);
        let unit = |value: f64| (value - middle) / reach;
        let mean = sum_by(series, unit) / series.len() as f64;
        let squares = sum_by(series, |value| (unit(value) - mean).powi(2));
        let std = (squares / (series.len() - 1) as f64).sqrt();
        Self { mean: middle + reach * mean, std: reach * std }
    }

    /// A value in standard units.
    #[inline]
    pub fn apply(self, value: f64) -> f64 {
        (value - self.mean) / self.std
    }

    /// A standardised value in the series' own units.
    #[inline]
    pub fn undo(self, value: f64) -> f64 {
        value * self.std + self.mean
    }
}

/// A finite series that varies, with mean 0 and variance 1.
pub fn standardised(series: &[f64]) -> Vec<f64> {
    let scaling = Scaling::of(series);
    series.iter().map(|&value| scaling.apply(value)).collect()
}
