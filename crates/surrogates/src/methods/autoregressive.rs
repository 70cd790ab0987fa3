//! Runs of a fitted linear model.

use sigmode_core::{Error, Signal, SurrogateMethod};
use sigmode_numerics::moments::{Scaling, standardised};

use super::{Prepared, direct};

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

#[derive(Clone)]
struct Model {
    /// a₁ to aₚ.
    coefficients: Vec<f64>,
    noise_variance: f64,
}

/// Burg's models of a standardised series, of order 0, 1, 2 and so on.
fn burg(x: &[f64]) -> impl Iterator<Item = Model> {
    let (mut forward, mut backward) = (x.to_vec(), x.to_vec());
    let white = Model { coefficients: Vec::new(), noise_variance: 1.0 };
    std::iter::successors(Some(white), move |model| {
        forward.remove(0);
        backward.pop();
        let products = forward.iter().zip(&backward).map(|(f, b)| (2.0 * f * b, f * f + b * b));
        let (cross, power) =
            products.fold((0.0, 0.0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
        // Once only rounding is left to predict, further terms would fit that.
        let reflection =
            if model.noise_variance > 1e-12 && power > 0.0 { cross / power } else { 0.0 };
        for (f, b) in forward.iter_mut().zip(&mut backward) {
            (*f, *b) = (*f - reflection * *b, *b - reflection * *f);
        }
        let a = &model.coefficients;
        let updated = a.iter().zip(a.iter().rev()).map(|(a, mirrored)| a - reflection * mirrored);
        Some(Model {
            coefficients: updated.chain([reflection]).collect(),
            noise_variance: (model.noise_variance * (1.0 - reflection * reflection)).max(0.0),
        })
    })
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
        let akaike = |model: &Model| {
            length as f64 * model.noise_variance.ln() + 2.0 * model.coefficients.len() as f64
        };
        let highest = ((10.0 * (length as f64).log10()) as usize).min(length / 4);
        let model = match self.order {
            Some(order) => burg(&x).nth(order),
            None => burg(&x).take(highest + 1).min_by(|a, b| akaike(a).total_cmp(&akaike(b))),
        };
        let Model { coefficients, noise_variance } = model.expect("Burg's models never run out");
        let (order, noise) = (coefficients.len(), noise_variance.sqrt());
        direct(move |stream, surrogate| {
            let mut run = x[stream.below(length - order)..][..order].to_vec();
            for out in surrogate {
                let past = run[run.len() - order..].iter().zip(coefficients.iter().rev());
                let next = past.fold(noise * stream.normal(), |sum, (x, a)| sum + a * x);
                run.push(next);
                *out = scaling.undo(next);
            }
        })
    }
}
