//! Runs of a fitted linear model.

use sigmode_core::{NullHypothesis, Signal, SurrogateMethod};

use super::{Prepared, direct};
use crate::linear_model::FittedModel;

/// Keeps a fitted AR model, and so the spectrum on average. Null hypothesis: that model,
/// x(k) = a₁x(k−1) + … + aₚx(k−p) + σ·e(k) with Gaussian e.
///
/// The model is fitted by Burg's method, which always gives a stable one. Each run starts from a
/// random stretch of the signal. Runs differ in their spectra as fresh data would, so a test with
/// them is cautious. Source: Theiler et al. (Physica D 58, 1992). For one channel only.
///
/// ```
/// use sigmode_surrogates::{Autoregressive, Surrogates};
///
/// let x: Vec<f64> = (0..200).map(|k| f64::from(k * k % 17)).collect();
/// assert_eq!(Surrogates::new(&Autoregressive::new().order(4)).run(&x)?[0].samples.len(), 200);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Autoregressive {
    order: Option<usize>,
}

impl Autoregressive {
    /// A model whose order, up to 10·log₁₀ n, is chosen by Akaike's criterion.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of past samples in the model, p.
    #[must_use]
    pub fn order(self, order: usize) -> Self {
        Self { order: Some(order) }
    }
}

impl SurrogateMethod for Autoregressive {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        let fitted = FittedModel::new(signal, self.order, "an autoregressive surrogate")?;
        let noise = fitted.model.noise_variance.sqrt();
        direct(move |stream, surrogate| {
            let mut run = fitted.random_start(stream);
            run.extend((0..surrogate.len()).map(|_| noise * stream.normal()));
            fitted.drive(&mut run, surrogate);
        })
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::linearity("an autoregressive process driven by Gaussian noise")
    }
}
