//! A long linear predictor that outlives artefacts.

use sigmode_core::{Predictor, Result};

use crate::engine::Lanes;
use crate::kind::ModelKind;
use crate::tracker::{Readout, Regressor, Shape, Tracker, tracked_model};

/// The first variance of the newest sample's weight. That of lag k is smaller by (1 + k/FADING)².
const PRIOR: f64 = 1.0;
const FADING: f64 = 4.0;

/// The weights' drift, which gives a memory of about a thousand samples.
const DRIFT: f64 = 1e-6;

/// Recursive least squares on 32 lags and a constant. Unlike [`LinearFilter`](crate::LinearFilter)
/// it can read further channels, and it is [robust](crate#robust-models).
///
/// ```
/// use sigmode_prnn::{Predictor, RobustRls};
///
/// // The signal repeats another channel, one sample late.
/// let other = |k: u32| f64::from(k * k % 101);
/// let mut predictor = RobustRls::new().channels(1).start(0)?;
/// for k in 1..500 {
///     predictor.observe_with(other(k - 1), &[other(k)])?;
/// }
/// assert!((predictor.predict().unwrap() - other(499)).abs() < 0.5);
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RobustRls(Shape);

tracked_model!(RobustRls, Taps, 32);

impl RobustRls {
    /// The default settings.
    pub fn new() -> Self {
        Self(Shape { channels: 0, lags: 32, size: 0 })
    }

    /// A predictor that has observed nothing. Nothing in it is random, so the seed is not used.
    ///
    /// # Errors
    /// [`Error::Parameter`](crate::Error::Parameter) for more than 512 inputs, or 2,048 in all.
    pub fn start(&self, _seed: u64) -> Result<impl Predictor + Clone + Send + use<>> {
        Ok(Tracker::new(self.0, Taps::new(self.0)?))
    }
}

#[derive(Debug, Clone)]
struct Taps {
    /// The lags, each times its scale, and then 1.
    features: Vec<f64>,
    /// Old lags are scaled down, which holds their weights near 0 until the data say otherwise.
    scales: Vec<f64>,
    readout: Readout,
}

impl Regressor for Taps {
    const KIND: &'static str = "robust-rls";

    fn new(shape: Shape) -> Result<Self> {
        shape.check("size", 0)?;
        let scale = |index: usize| 1.0 / (1.0 + (index % shape.lags) as f64 / FADING);
        Ok(Self {
            features: vec![1.0; shape.width() + 1],
            scales: (0..shape.width()).map(scale).collect(),
            readout: Readout::new(shape.width() + 1, PRIOR, DRIFT),
        })
    }

    #[inline(always)]
    fn advance<L: Lanes<Number = f64>>(&mut self, lanes: L, lags: &[f64]) -> f64 {
        for ((feature, lag), scale) in self.features.iter_mut().zip(lags).zip(&self.scales) {
            *feature = lag * scale;
        }
        self.readout.output(lanes, &self.features)
    }

    #[inline(always)]
    fn learn<L: Lanes<Number = f64>>(&mut self, lanes: L, error: f64, noise: f64) {
        self.readout.learn(lanes, &self.features, error, noise);
    }

    fn reset(&mut self) {
        self.readout.reset();
    }

    fn signals(&mut self) -> &mut [f64] {
        &mut self.features
    }

    fn state(&mut self) -> Vec<&mut [f64]> {
        self.readout.state()
    }
}

pub const KIND: ModelKind = ModelKind {
    name: Taps::KIND,
    summary: "Recursive least squares on 32 lags, robust to artefacts",
    options: &["inputs", "channels"],
    build: |options| Box::new(RobustRls::new().with(options)),
    read: Some(|reader| Ok(Box::new(Tracker::<Taps>::read(reader)?))),
};
