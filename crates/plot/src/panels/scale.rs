//! From values to places along an axis.

use crate::value::extent;

/// What the user may say about an axis.
#[derive(Debug, Clone, Default)]
pub struct Axis {
    pub label: String,
    pub log: bool,
    /// Each end, where it is fixed.
    pub ends: [Option<f64>; 2],
}

/// A range that is never empty, in values or, on a logarithmic axis, in their logarithms.
#[derive(Debug, Clone, Copy)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub log: bool,
    /// Whether every value is a whole number, so that ticks must be.
    pub whole: bool,
}

impl Scale {
    /// The axis's fixed ends, and otherwise the values' range with `margin` of it to spare.
    pub fn fit(axis: &Axis, values: impl Iterator<Item = f64>, margin: f64) -> Self {
        let (mut count, mut whole) = (0, true);
        let values = values.filter(|value| value.is_finite() && (!axis.log || *value > 0.0));
        let seen = extent(
            values.inspect(|v| (count, whole) = (count + 1, whole && *v == *v as i64 as f64)),
        );
        let mut scale = Self { low: 0.0, high: 1.0, log: axis.log, whole: whole && count > 0 };

        let [fixed_low, fixed_high] = axis.ends.map(|end| scale.warp(end?));
        let seen = seen.and_then(|(low, high)| scale.warp(low).zip(scale.warp(high)));
        let (low, high) = seen.unwrap_or((0.0, 1.0));
        let (low, high) = (fixed_low.unwrap_or(low), fixed_high.unwrap_or(high));
        let (low, high) = (low.min(high), low.max(high));
        let (half_span, size) = (high / 2.0 - low / 2.0, low.abs().max(high.abs()));
        // Narrower than this, ticks could not be told apart.
        let [below, above] = if half_span <= (1e-14 * size).max(1e-300) {
            let by_one = axis.log || size < 1e-290 || (scale.whole && size < 10.0);
            [if by_one { 1.0 } else { size / 10.0 }; 2]
        } else {
            [fixed_low, fixed_high].map(|end| end.map_or(2.0 * margin * half_span, |_| 0.0))
        };
        (scale.low, scale.high) = ((low - below).max(f64::MIN), (high + above).min(f64::MAX));
        scale
    }

    fn warp(self, value: f64) -> Option<f64> {
        // The compiler would otherwise take the logarithm of every value on a plain axis too.
        let logarithm = || std::hint::black_box(value).log10();
        Some(if self.log { logarithm() } else { value }).filter(|warped| warped.is_finite())
    }

    /// How far along the axis a value lies, from 0 to 1 within the range.
    pub fn share(self, value: f64) -> Option<f64> {
        // Halves cannot overflow, and the clamp keeps far points finite once they are in pixels.
        let share = (self.warp(value)? / 2.0 - self.low / 2.0) / (self.high / 2.0 - self.low / 2.0);
        Some(share.clamp(-1e9, 1e9))
    }

    /// The same, with a value that is off the axis moved to its nearer end.
    pub fn share_within(self, value: f64) -> f64 {
        self.share(value.clamp(f64::MIN, f64::MAX)).unwrap_or(0.0).clamp(0.0, 1.0)
    }

    /// The values at the two ends.
    pub fn ends(self) -> [f64; 2] {
        let power = |end| 10_f64.powf(end).clamp(f64::MIN_POSITIVE, f64::MAX);
        [self.low, self.high].map(|end| if self.log { power(end) } else { end })
    }
}
