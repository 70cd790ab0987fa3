//! The settings of the adaptive linear predictors.

use sigmode_core::{Prediction, Predictor, PredictorFamily, Result, Trial};
use sigmode_numerics::simd;

use crate::batch;
use crate::design::{Design, FilterDesign, Rule, Scaling, Settings};
use crate::kind::{AnyPredictor, Blueprint, ModelKind};
use crate::online::OnlinePredictor;
use crate::options::{ModelOptions, apply};

/// An adaptive FIR predictor: the baseline that a network has to beat.
///
/// It predicts wᵀu, where u holds the last p samples, and learns from its error e. The weights
/// start at 0. With [`Scaling::None`] the rules are the textbook ones, and give the numbers that
/// the Python package padasip does.
///
/// ```
/// use sigmode_prnn::{LinearFilter, Predictor};
///
/// let series: Vec<f64> = (0..400).map(|k| (0.5 * f64::from(k)).sin()).collect();
/// let prediction = LinearFilter::rls().inputs(4).start()?.run(&series)?;
/// assert!((prediction.values.last().unwrap() - series[399]).abs() < 0.01);
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct LinearFilter {
    rule: Rule,
    inputs: usize,
    learning_rate: Option<f64>,
    forgetting: Option<f64>,
    scaling: Scaling,
}

impl LinearFilter {
    fn with(rule: Rule) -> Self {
        Self { rule, inputs: 8, learning_rate: None, forgetting: None, scaling: Scaling::FromPast }
    }

    /// Least mean squares: Δw = η·e·u. By default η = 2/p, which scaling from the past makes
    /// stable on any series.
    pub fn lms() -> Self {
        Self::with(Rule::Lms)
    }

    /// Normalised LMS: Δw = η·e·u / (0.001 + ‖u‖²). By default η = 0.1.
    pub fn nlms() -> Self {
        Self::with(Rule::Nlms)
    }

    /// Recursive least squares: with g = Pu and s = λ + uᵀg, Δw = e·g/s and P ← (P − ggᵀ/s)/λ.
    /// P starts as ηI, by default with η = 10, and is never let grow past that trace, so the
    /// filter survives flat stretches of any length.
    pub fn rls() -> Self {
        Self::with(Rule::Rls)
    }

    /// The past samples that it reads, p. The default is 8.
    #[must_use]
    pub fn inputs(self, inputs: usize) -> Self {
        Self { inputs, ..self }
    }

    /// η: the step of LMS and NLMS, and for RLS the first variance of each weight.
    #[must_use]
    pub fn learning_rate(self, rate: f64) -> Self {
        Self { learning_rate: Some(rate), ..self }
    }

    /// The forgetting factor λ of RLS, above 0 and at most 1. The default is 0.999.
    #[must_use]
    pub fn forgetting(self, forgetting: f64) -> Self {
        Self { forgetting: Some(forgetting), ..self }
    }

    /// How samples are scaled. The default is [`Scaling::FromPast`].
    #[must_use]
    pub fn scaling(self, scaling: Scaling) -> Self {
        Self { scaling, ..self }
    }

    /// A predictor that has observed nothing.
    ///
    /// # Errors
    /// [`Error::Parameter`](crate::Error::Parameter) if a setting is impossible, or there are more
    /// than 100,000 inputs (2,048 for RLS).
    pub fn start(&self) -> Result<OnlinePredictor> {
        Ok(OnlinePredictor::new(simd::best(), self.design()?, Vec::new()))
    }

    pub(crate) fn design(&self) -> Result<Design> {
        let mut filter = FilterDesign::new(self.rule, 0, self.inputs);
        filter.learning_rate = self.learning_rate.unwrap_or(filter.learning_rate);
        filter.forgetting = self.forgetting.unwrap_or(filter.forgetting);
        Design { scaling: self.scaling, network: None, filter: Some(filter) }.checked()
    }
}

impl PredictorFamily for LinearFilter {
    fn predictor(&self, _seed: u64) -> Result<Box<dyn Predictor + '_>> {
        Ok(Box::new(self.start()?))
    }

    fn run_many(&self, trials: &[Trial]) -> Vec<Result<Prediction>> {
        batch::run_many(simd::best(), self.design(), &|_| Vec::new(), trials)
    }
}

impl Blueprint for LinearFilter {
    fn experts(&self, _seed: u64) -> Result<Vec<(&'static str, AnyPredictor)>> {
        let name = match self.rule {
            Rule::Lms => LMS.name,
            Rule::Nlms => NLMS.name,
            Rule::Rls => RLS.name,
        };
        Ok(vec![(name, Box::new(self.start()?))])
    }

    fn settings(&self) -> Option<Settings> {
        Some(self.design().ok()?.settings())
    }
}

fn build(filter: LinearFilter, options: &ModelOptions) -> Box<dyn Blueprint> {
    let filter = apply(filter, options.inputs, LinearFilter::inputs);
    let filter = apply(filter, options.learning_rate, LinearFilter::learning_rate);
    Box::new(apply(filter, options.forgetting, LinearFilter::forgetting))
}

pub const LMS: ModelKind = ModelKind {
    name: "lms",
    summary: "Least mean squares",
    options: &["inputs", "learning_rate"],
    build: |options| build(LinearFilter::lms(), options),
    read: None,
};

pub const NLMS: ModelKind = ModelKind {
    name: "nlms",
    summary: "Normalised least mean squares",
    build: |options| build(LinearFilter::nlms(), options),
    ..LMS
};

pub const RLS: ModelKind = ModelKind {
    name: "rls",
    summary: "Recursive least squares",
    options: &["inputs", "learning_rate", "forgetting"],
    build: |options| build(LinearFilter::rls(), options),
    read: None,
};
