//! The numbers that can be drawn.

/// A number that can be drawn, or a gap: a float or an integer, an `Option` of one, or a reference.
///
/// ```
/// use sigmode_plot::Value;
///
/// assert_eq!(3_usize.finite(), Some(3.0));
/// assert_eq!(Some(f64::NAN).finite(), None);
/// ```
pub trait Value {
    /// The number, unless it is missing, NaN or infinite.
    fn finite(&self) -> Option<f64>;
}

macro_rules! numbers_are_values {
    ($($number:ty),*) => {$(
        impl Value for $number {
            fn finite(&self) -> Option<f64> {
                Some(*self as f64).filter(|value| value.is_finite())
            }
        }
    )*};
}

numbers_are_values!(f64, f32, usize, u64, u32, u16, u8, isize, i64, i32, i16, i8);

impl<T: Value> Value for Option<T> {
    fn finite(&self) -> Option<f64> {
        self.as_ref()?.finite()
    }
}

impl<T: Value> Value for &T {
    fn finite(&self) -> Option<f64> {
        (*self).finite()
    }
}

pub(crate) type Values = Vec<Option<f64>>;

pub(crate) fn values(list: impl IntoIterator<Item = impl Value>) -> Values {
    // Filtered again because the trait is open to other crates.
    list.into_iter().map(|value| value.finite().filter(|value| value.is_finite())).collect()
}

pub(crate) fn texts(list: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    list.into_iter().map(|text| text.to_string()).collect()
}

/// The least and the greatest, if there are any.
pub(crate) fn extent(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
