//! Linear Gaussian signals.

use sigmode_core::{Error, Result, Stream};
use sigmode_numerics::autoregression;

/// The longest transient that is waited for.
const LONGEST_MEMORY: usize = 10_000_000;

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
        let mut run = self.response(transient.saturating_add(length), || stream.normal());
        run.drain(..self.coefficients.len() + transient);
        run
    }

    /// The samples after which an impulse is forgotten: those up to p + 1 quiet ones in a row.
    fn memory(&self) -> Option<usize> {
        let (order, mut horizon) = (self.coefficients.len(), 256);
        loop {
            let mut impulse = 1.0;
            let response = self.response(horizon, || std::mem::take(&mut impulse));
            let quiet = |stretch: &[f64]| stretch.iter().all(|value| value.abs() < 1e-9);
            if let Some(start) = response[order..].windows(order + 1).position(quiet) {
                return Some(start + order);
            }
            if horizon == LONGEST_MEMORY || !response[order + horizon - 1].is_finite() {
                return None;
            }
            horizon = LONGEST_MEMORY.min(4 * horizon);
        }
    }

    /// p zeros, and then `length` samples driven by `input`.
    fn response(&self, length: usize, input: impl FnMut() -> f64) -> Vec<f64> {
        let mut run = vec![0.0; self.coefficients.len()];
        run.extend(std::iter::repeat_with(input).take(length));
        autoregression::filter(&self.coefficients, &mut run);
        run
    }
}
