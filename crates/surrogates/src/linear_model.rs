//! Autoregressive models of a standardised series.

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
