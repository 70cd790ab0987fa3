//! Runs of a fitted linear model, driven by its own residuals.

use sigmode_core::{NullHypothesis, Preparation, Signal, SurrogateMethod};
use sigmode_numerics::moments::mean;

use super::{Prepared, direct};
use crate::linear_model::FittedModel;

/// Keeps a fitted AR model and the distribution of its residuals. Null hypothesis: an
/// autoregressive process driven by independent noise of any distribution.
///
/// Use it where skewed or heavy-tailed noise must not count as nonlinearity. The model is that of
/// [`Autoregressive`](crate::Autoregressive). A run starts from a random stretch of the signal and
/// takes the centred residuals in a random order. Each is used once, so that every surrogate has as
/// many large shocks as the original. For one channel only.
///
/// The model must be able to recover the noise from the past. A static distortion, measurement noise
/// on top of non-Gaussian noise, or a filter that is not minimum phase prevents that, and may be
/// rejected.
///
/// ```
/// use sigmode_surrogates::{ResidualBootstrap, Stream, Surrogates};
///
/// // Rare upward kicks that decay. The surrogate also rises fast and falls slowly.
/// let mut stream = Stream::new(0, "example", 0);
/// let kicked = |x: &f64| Some(0.8 * x + stream.normal().powi(4));
/// let x: Vec<f64> = std::iter::successors(Some(0.0), kicked).take(500).collect();
/// let made = &Surrogates::new(&ResidualBootstrap::new()).run(&x)?[0].samples;
/// assert!(made.windows(2).filter(|x| x[1] < x[0]).count() > 350);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ResidualBootstrap {
    order: Option<usize>,
}

impl ResidualBootstrap {
    /// A model whose order, up to 10·log₁₀ n, is chosen by Akaike's criterion.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of past samples in the model.
    #[must_use]
    pub fn order(self, order: usize) -> Self {
        Self { order: Some(order) }
    }
}

impl SurrogateMethod for ResidualBootstrap {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        let fitted = FittedModel::new(signal, self.order, "a residual bootstrap")?;
        let mut residuals = fitted.residuals();
        let centre = mean(&residuals);
        residuals.iter_mut().for_each(|residual| *residual -= centre);
        direct(move |stream, surrogate| {
            let mut run = fitted.random_start(stream);
            let order = run.len();
            run.extend(&residuals);
            stream.shuffle(&mut run[order..]);
            fitted.drive(&mut run, surrogate);
        })
    }

    fn preparation(&self) -> Preparation {
        // The values are not Gaussian under this hypothesis, and the ends need not meet.
        Preparation::None
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::linearity(
            "an autoregressive process driven by independent noise of any distribution",
        )
    }
}
