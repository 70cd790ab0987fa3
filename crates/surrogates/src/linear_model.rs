//! Autoregressive models of a standardised series.

use sigmode_core::{Error, Result, Signal, Stream};
use sigmode_numerics::autoregression;
use sigmode_numerics::moments::{Scaling, standardised};

/// The model of a signal, ready to be driven by new noise.
pub struct FittedModel {
    pub model: LinearModel,
    standard: Vec<f64>,
    scaling: Scaling,
}

impl FittedModel {
    /// The model of the given order, or else the best up to 10·log₁₀ n.
    pub fn new(signal: &Signal, order: Option<usize>, method: &'static str) -> Result<Self> {
        if signal.channel_count() > 1 {
            let reason = "it models one channel only; use FT or iAAFT".into();
            return Err(Error::Unsuitable { method, reason });
        }
        signal.check(order.unwrap_or(1).saturating_mul(2).saturating_add(2), method)?;
        let standard = standardised(signal.samples());
        let model = match order {
            Some(order) => LinearModel::of_order(&standard, order),
            None => LinearModel::best(&standard, LinearModel::usual_highest_order(signal.len())),
        };
        Ok(Self { model, standard, scaling: Scaling::of(signal.samples()) })
    }

    /// The error of predicting each sample that has a whole past, in standard units.
    pub fn residuals(&self) -> Vec<f64> {
        let a = &self.model.coefficients;
        let residual = |window: &[f64]| {
            let past = window[..a.len()].iter().rev();
            window[a.len()] - past.zip(a).map(|(x, a)| x * a).sum::<f64>()
        };
        self.standard.windows(a.len() + 1).map(residual).collect()
    }

    /// A random stretch of the signal, as long as the model's past.
    pub fn random_start(&self, stream: &mut Stream) -> Vec<f64> {
        let order = self.model.coefficients.len();
        self.standard[stream.below(self.standard.len() - order)..][..order].to_vec()
    }

    /// Filters `run`, a start followed by noise, and fills `out` from its end in the signal's units.
    pub fn drive(&self, run: &mut [f64], out: &mut [f64]) {
        autoregression::filter(&self.model.coefficients, run);
        let end = &run[run.len() - out.len()..];
        for (out, &value) in out.iter_mut().zip(end) {
            *out = self.scaling.undo(value);
        }
    }
}

/// x(k) = a₁x(k−1) + … + aₚx(k−p) + noise.
pub struct LinearModel {
    /// a₁ to aₚ.
    pub coefficients: Vec<f64>,
    pub noise_variance: f64,
}

impl LinearModel {
    /// The model of an order below the length.
    pub fn of_order(x: &[f64], order: usize) -> Self {
        burg(x).nth(order).expect("the models never run out")
    }

    /// 10·log₁₀ n, the customary limit of a search for the order.
    pub fn usual_highest_order(length: usize) -> usize {
        (10.0 * (length as f64).log10()) as usize
    }

    /// The best model by Akaike's criterion, of an order up to `highest`.
    pub fn best(x: &[f64], highest: usize) -> Self {
        let akaike = |model: &Self| {
            x.len() as f64 * model.noise_variance.ln() + 2.0 * model.coefficients.len() as f64
        };
        let models = burg(x).take(highest.min(x.len() / 4) + 1);
        models.min_by(|a, b| akaike(a).total_cmp(&akaike(b))).expect("there is a model of order 0")
    }
}

/// Burg's models of order 0, 1, 2 and so on.
fn burg(x: &[f64]) -> impl Iterator<Item = LinearModel> {
    let (mut forward, mut backward) = (x.to_vec(), x.to_vec());
    let white = LinearModel { coefficients: Vec::new(), noise_variance: 1.0 };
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
        Some(LinearModel {
            coefficients: updated.chain([reflection]).collect(),
            noise_variance: (model.noise_variance * (1.0 - reflection * reflection)).max(0.0),
        })
    })
}
