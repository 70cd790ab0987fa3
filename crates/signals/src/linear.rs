//! Linear Gaussian signals.

use sigmode_core::{Error, Result, Stream};

use crate::settled;

/// Independent draws from the standard normal distribution.
///
/// ```
/// let noise = sigmode_signals::white_noise(100, &mut sigmode_core::Stream::new(0, "noise", 0));
/// assert_eq!(noise.len(), 100);
/// ```
pub fn white_noise(length: usize, stream: &mut Stream) -> Vec<f64> {
    (0..length).map(|_| stream.normal()).collect()
}

/// The AR(p) process x(k) = a₁x(k−1) + … + aₚx(k−p) + e(k), with standard normal e.
///
/// ```
/// use sigmode_core::Stream;
/// use sigmode_signals::Autoregressive;
///
/// let mut stream = Stream::new(0, "example", 0);
/// assert!(Autoregressive::new([1.6, -0.7]).generate(500, &mut stream).is_ok());
/// assert!(Autoregressive::new([1.01]).generate(500, &mut stream).is_err());
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Autoregressive {
    coefficients: Vec<f64>,
}

impl Autoregressive {
    /// The process with coefficients a₁ to aₚ.
    pub fn new(coefficients: impl Into<Vec<f64>>) -> Self {
        Self { coefficients: coefficients.into() }
    }

    /// The benchmark of Chen, Gautama and Mandic (2008): 1.79, −1.85, 1.27, −0.41.
    pub fn ar4() -> Self {
        Self::new([1.79, -1.85, 1.27, -0.41])
    }

    /// `length` samples of the stationary process.
    ///
    /// # Errors
    /// [`Error::Parameter`] if the filter's memory does not die away within ten million samples.
    pub fn generate(&self, length: usize, stream: &mut Stream) -> Result<Vec<f64>> {
        let memory = self.memory().ok_or_else(|| {
            let given = format!("{:?}", self.coefficients);
            Error::parameter("the list of coefficients", given, "that of a stable filter")
        })?;
        Ok(self.after(memory, length, stream))
    }

    pub(crate) fn after(&self, transient: usize, length: usize, stream: &mut Stream) -> Vec<f64> {
        let mut filter = self.filter();
        settled(transient, length, || filter(stream.normal()))
    }

    /// The samples after which an impulse is forgotten.
    fn memory(&self) -> Option<usize> {
        let mut filter = self.filter();
        let mut quiet = 0;
        for sample in 0..10_000_000 {
            let response = filter(if sample == 0 { 1.0 } else { 0.0 });
            if !response.is_finite() {
                return None;
            }
            quiet = if response.abs() < 1e-9 { quiet + 1 } else { 0 };
            if quiet > self.coefficients.len() {
                return Some(sample);
            }
        }
        None
    }

    fn filter(&self) -> impl FnMut(f64) -> f64 {
        let mut past = vec![0.0; self.coefficients.len()];
        move |input| {
            let output =
                self.coefficients.iter().zip(&past).rfold(input, |sum, (a, x)| sum + a * x);
            past.iter_mut().fold(output, |newer, slot| std::mem::replace(slot, newer));
            output
        }
    }
}
