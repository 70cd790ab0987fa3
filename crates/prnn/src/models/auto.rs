//! The default predictor.

use sigmode_core::{Predictor, PredictorFamily, Result};

use super::echo_state::EchoState;
use super::kernel_rls::KernelRls;
use super::linear::LinearFilter;
use super::persistence::{self, Persistence};
use super::prnn::Prnn;
use super::robust_rls::RobustRls;
use crate::design::OPENING;
use crate::kind::{AnyPredictor, Blueprint, ModelKind};
use crate::mixture::Mixture;
use crate::options::apply;

/// The predictor to use unless you study one model: a [`Mixture`] of persistence, two linear
/// filters, the Kalman-trained PRNN, an echo state network, and kernel RLS on ten lags and on
/// three.
///
/// No one model is best on every signal. The mixture follows whichever has been best lately, and
/// where several are about as good, their average beats each of them.
///
/// ```
/// use sigmode_prnn::{Auto, Predictor};
///
/// let series: Vec<f64> =
///     std::iter::successors(Some(0.3), |x| Some(4.0 * x * (1.0 - x))).take(1000).collect();
/// let mut predictor = Auto::new().start(0)?;
/// let prediction = predictor.run(&series)?;
/// assert!((prediction.values.last().unwrap() - series[999]).abs() < 0.01);
/// assert!(predictor.weights().any(|(name, weight)| name == "rls" && weight < 0.01));
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Auto {
    channels: usize,
}

impl Auto {
    /// The mixture for one channel.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of further channels whose past it reads, which
    /// [`observe_with`](Predictor::observe_with) then needs. The default is 0.
    #[must_use]
    pub fn channels(self, channels: usize) -> Self {
        Self { channels }
    }

    /// A mixture that has observed nothing, with random weights drawn from `seed`. You can
    /// [add](Mixture::expert) experts of your own to it.
    ///
    /// # Errors
    /// [`Error::Parameter`](crate::Error::Parameter) for more than 63 further channels.
    pub fn start(&self, seed: u64) -> Result<Mixture> {
        Ok(Mixture::of(self.experts(seed)?))
    }
}

impl PredictorFamily for Auto {
    fn predictor(&self, seed: u64) -> Result<Box<dyn Predictor + '_>> {
        Ok(Box::new(self.start(seed)?))
    }
}

impl Blueprint for Auto {
    fn experts(&self, seed: u64) -> Result<Vec<(&'static str, AnyPredictor)>> {
        sigmode_core::check::in_range("channels", self.channels, 0..=63)?;
        let models: [&dyn Blueprint; 5] = [
            &LinearFilter::rls(),
            &RobustRls::new().channels(self.channels),
            &Prnn::kalman(),
            &EchoState::new().channels(self.channels),
            &KernelRls::new().channels(self.channels),
        ];
        let last: AnyPredictor = Box::new(Persistence::after(OPENING));
        let mut experts = vec![(persistence::KIND.name, last)];
        for model in models {
            experts.extend(model.experts(seed)?);
        }
        // Ten lags are too many for a map, whose next sample follows from the last two or three.
        let short = KernelRls::new().inputs(3).centres(63).channels(self.channels);
        experts.push(("kernel-rls-short", Box::new(short.start(seed)?)));
        Ok(experts)
    }
}

pub const KIND: ModelKind = ModelKind {
    name: "auto",
    summary: "A mixture that follows whichever of seven models has been best lately",
    options: &["channels"],
    build: |options| Box::new(apply(Auto::new(), options.channels, Auto::channels)),
    read: None,
};
