//! Runs of a fitted linear model.

use sigmode_core::{Error, NullHypothesis, Signal, SurrogateMethod};
use sigmode_numerics::autoregression;
use sigmode_numerics::moments::{Scaling, standardised};

use super::{Prepared, direct};
use crate::linear_model::LinearModel;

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

    /// The order, p.
    #[must_use]
    pub fn order(self, order: usize) -> Self {
        Self { order: Some(order) }
    }
}

impl SurrogateMethod for Autoregressive {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        const METHOD: &str = "an autoregressive surrogate";
        if signal.channel_count() > 1 {
            let reason = "it models one channel only; use FT or iAAFT".into();
            return Err(Error::Unsuitable { method: METHOD, reason });
        }
        let length = signal.len();
        signal.check(self.order.unwrap_or(1).saturating_mul(2).saturating_add(2), METHOD)?;
        let (x, scaling) = (standardised(signal.samples()), Scaling::of(signal.samples()));
        let LinearModel { coefficients, noise_variance } = match self.order {
            Some(order) => LinearModel::of_order(&x, order),
            None => LinearModel::best(&x, (10.0 * (length as f64).log10()) as usize),
        };
        let (order, noise) = (coefficients.len(), noise_variance.sqrt());
        direct(move |stream, surrogate| {
            let mut run = x[stream.below(length - order)..][..order].to_vec();
            run.extend((0..length).map(|_| noise * stream.normal()));
            autoregression::filter(&coefficients, &mut run);
            for (out, &value) in surrogate.iter_mut().zip(&run[order..]) {
                *out = scaling.undo(value);
            }
        })
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::linearity("an autoregressive process driven by Gaussian noise")
    }
}
