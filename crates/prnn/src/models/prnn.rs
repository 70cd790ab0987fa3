//! The settings of the pipelined recurrent neural network.

use sigmode_core::{Error, Prediction, Predictor, PredictorFamily, Result, Stream, Trial, check};
use sigmode_numerics::simd;

use crate::batch;
use crate::design::{Activation, Design, FilterDesign, NetworkDesign, Rule, Scaling, Trainer};
use crate::online::OnlinePredictor;

/// The pipelined recurrent neural network: M modules of N neurons that share one weight matrix W.
///
/// To predict s(k), the modules run from M down to 1. Module i gives y = Φ(Wu), where
/// u = [s(k−i), …, s(k−i−p+1), 1, feedback]. Its feedback is its own y of time k−1, except that
/// for i < M the first entry is the first output of module i+1 at time k. Its error is
/// s(k−i+1) − y₁, so module 1 makes the prediction. The sensitivities follow
/// πʲₙₗ ← Φ′(vⱼ)·(Σₘ wⱼ,ₚ₊₁₊ₘ πᵐₙₗ + δₙⱼ uₗ), and the [`Trainer`] turns them into a change of W.
///
/// The network is Haykin and Li's (IEEE Trans. Signal Process. 43(2), 1995), as studied by Chen,
/// Gautama and Mandic (IEEE Trans. Neural Netw., 2008, doi:10.1109/TNN.2007.902728).
///
/// ```
/// use sigmode_prnn::{Predictor, Prnn};
///
/// let series: Vec<f64> = (0..1000).map(|k| 70.0 + (0.4 * f64::from(k)).sin()).collect();
/// let prediction = Prnn::new().modules(5).learning_rate(1.0).start(0)?.run(&series)?;
/// assert!((prediction.values.last().unwrap() - series[999]).abs() < 0.3);
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
///
/// As a [`PredictorFamily`] it runs one trial in each vector lane, and each gets the same bits
/// that it would alone. A whole run reports the [diagnostic](Prediction::diagnostic)
/// `module_error_std`: the standard deviation of each module's error, from module 1 on.
#[derive(Debug, Clone, PartialEq)]
pub struct Prnn {
    modules: usize,
    neurons: usize,
    inputs: usize,
    forgetting: f64,
    learning_rate: Option<f64>,
    trainer: Trainer,
    process_noise: Option<f64>,
    activation: Activation,
    slope: f64,
    feedback: bool,
    coupled: Option<bool>,
    readout: bool,
    linear_section: (usize, usize),
    scaling: Option<Scaling>,
    initial_weights: Option<Vec<f64>>,
}

impl Default for Prnn {
    fn default() -> Self {
        Self::new()
    }
}

impl Prnn {
    /// The paper's network: M = 14, N = 2, p = 2, λ = 0.5, logistic neurons, RTRL with η = 3.
    pub fn new() -> Self {
        Self {
            modules: 14,
            neurons: 2,
            inputs: 2,
            forgetting: 0.5,
            learning_rate: None,
            trainer: Trainer::Rtrl,
            process_noise: None,
            activation: Activation::Logistic,
            slope: 1.0,
            feedback: true,
            coupled: None,
            readout: false,
            linear_section: (0, 0),
            scaling: None,
            initial_weights: None,
        }
    }

    /// The network to use for real work: M = 3, N = 4, p = 5, λ = 0.2, tanh neurons, the Kalman
    /// trainer, a readout, and a linear section over its last output and the last 8 samples.
    pub fn kalman() -> Self {
        let network = Self::new().modules(3).neurons(4).inputs(5).forgetting(0.2);
        network
            .activation(Activation::Tanh)
            .trainer(Trainer::Kalman)
            .readout(true)
            .linear_section(1, 8)
    }

    /// The number of modules, M. With 1, the network is a plain recurrent one.
    #[must_use]
    pub fn modules(self, modules: usize) -> Self {
        Self { modules, ..self }
    }

    /// The neurons in a module, N.
    #[must_use]
    pub fn neurons(self, neurons: usize) -> Self {
        Self { neurons, ..self }
    }

    /// The past samples that a module reads, p.
    #[must_use]
    pub fn inputs(self, inputs: usize) -> Self {
        Self { inputs, ..self }
    }

    /// The forgetting factor λ: module i's error weighs λⁱ⁻¹. It may exceed 1.
    #[must_use]
    pub fn forgetting(self, forgetting: f64) -> Self {
        Self { forgetting, ..self }
    }

    /// The η of the [`Trainer`]. The default is 3 for RTRL with logistic neurons and 0.05 with
    /// others, 1 for normalised RTRL, and 0.75 for the Kalman trainer.
    #[must_use]
    pub fn learning_rate(self, rate: f64) -> Self {
        Self { learning_rate: Some(rate), ..self }
    }

    /// How the network learns.
    #[must_use]
    pub fn trainer(self, trainer: Trainer) -> Self {
        Self { trainer, ..self }
    }

    /// The variance by which the Kalman trainer takes each weight to drift in a step, from 0 to η.
    /// More follows a changing signal faster. The default is 2·10⁻⁵, or η if that is less.
    #[must_use]
    pub fn process_noise(self, process_noise: f64) -> Self {
        Self { process_noise: Some(process_noise), ..self }
    }

    /// The neurons' activation function Φ.
    #[must_use]
    pub fn activation(self, activation: Activation) -> Self {
        Self { activation, ..self }
    }

    /// The activation's slope β. The default is 1.
    #[must_use]
    pub fn slope(self, slope: f64) -> Self {
        Self { slope, ..self }
    }

    /// Whether modules read their own earlier outputs, as they do by default. Without feedback,
    /// each still reads the output of the module before it in the pipeline.
    #[must_use]
    pub fn feedback(self, feedback: bool) -> Self {
        Self { feedback, ..self }
    }

    /// Whether module i+1's sensitivity is passed on with its output, which makes the gradient
    /// exact. By default only the Kalman trainer does so; the paper's recursion stays in a module.
    #[must_use]
    pub fn coupled(self, coupled: bool) -> Self {
        Self { coupled: Some(coupled), ..self }
    }

    /// Whether a module's estimate is y₁ + Σⱼ₌₂ cⱼyⱼ in place of y₁ alone. The cⱼ start at 0, are
    /// shared by the modules, and are learnt with W. Without them the prediction can only rise or
    /// only fall with the newest sample, since the other neurons reach it a step late.
    #[must_use]
    pub fn readout(self, readout: bool) -> Self {
        Self { readout, ..self }
    }

    /// Makes the prediction an [RLS](crate::LinearFilter::rls) filter (η = 5) of module 1's last
    /// `outputs` estimates and the last `samples` samples. Haykin and Li's section reads no samples;
    /// with them, the network has only to add what a linear filter misses. `(0, 0)` is none.
    #[must_use]
    pub fn linear_section(self, outputs: usize, samples: usize) -> Self {
        Self { linear_section: (outputs, samples), ..self }
    }

    /// How samples are scaled. The default is [`Scaling::FromPast`], except that logistic neurons
    /// take a sweep's trials, which are [already in range](Trial::in_unit_range), as they are. That
    /// is the paper's protocol.
    #[must_use]
    pub fn scaling(self, scaling: Scaling) -> Self {
        Self { scaling: Some(scaling), ..self }
    }

    /// W to start from: N rows, each of p input weights (newest sample first), the bias and N
    /// feedback weights. By default they are drawn from the seed: uniform in [0, 0.01] as in the
    /// paper, or for the Kalman trainer in ±0.05, but ±1.2 for the inputs and bias of every neuron
    /// after the first.
    #[must_use]
    pub fn initial_weights(self, weights: &[f64]) -> Self {
        Self { initial_weights: Some(weights.to_vec()), ..self }
    }

    /// A predictor that has observed nothing, with first weights drawn from `seed`.
    ///
    /// # Errors
    /// [`Error::Parameter`] if a setting is impossible, if M·N²·(p + 1 + N) is over 2²², or if the
    /// Kalman trainer would have over 2,048 weights.
    pub fn start(&self, seed: u64) -> Result<OnlinePredictor> {
        Ok(OnlinePredictor::new(simd::best(), self.design()?, self.weights(seed)))
    }

    pub(crate) fn network(&self) -> NetworkDesign {
        let default_rate = match (self.trainer, self.activation) {
            (Trainer::Rtrl, Activation::Logistic) => 3.0,
            (Trainer::Rtrl, _) => 0.05,
            (Trainer::NormalisedRtrl, _) => 1.0,
            (Trainer::Kalman, _) => 0.75,
        };
        let learning_rate = self.learning_rate.unwrap_or(default_rate);
        NetworkDesign {
            modules: self.modules,
            neurons: self.neurons,
            inputs: self.inputs,
            activation: self.activation,
            slope: self.slope,
            feedback: self.feedback,
            coupled: self.coupled.unwrap_or(self.trainer == Trainer::Kalman),
            readout: self.readout,
            trainer: self.trainer,
            learning_rate,
            forgetting: self.forgetting,
            process_noise: self.process_noise.unwrap_or(learning_rate.min(2e-5)),
        }
    }

    pub(crate) fn design(&self) -> Result<Design> {
        let (network, (outputs, samples)) = (self.network(), self.linear_section);
        if samples > 0 {
            check::at_least("the linear section's outputs", outputs, 1)?;
        }
        let filter =
            FilterDesign { learning_rate: 5.0, ..FilterDesign::new(Rule::Rls, outputs, samples) };
        let filter = (outputs > 0).then_some(filter);
        let scaling = self.scaling.unwrap_or(Scaling::FromPast);
        let design = Design { scaling, network: Some(network), filter }.checked()?;
        if let Some(weights) = &self.initial_weights {
            let needed = network.weight_count();
            if weights.len() != needed || check::finite(weights).is_err() {
                let given = format!("a list of {}", weights.len());
                return Err(Error::parameter(
                    "initial_weights",
                    given,
                    format!("{needed} finite numbers"),
                ));
            }
        }
        Ok(design)
    }

    /// The first weights of a checked design, by input and then by neuron.
    pub(crate) fn weights(&self, seed: u64) -> Vec<f64> {
        let network = self.network();
        let mut stream = Stream::new(seed, "prnn weights", 0);
        let weight = |index: usize| {
            let (input, neuron) = (index / self.neurons, index % self.neurons);
            match (&self.initial_weights, self.trainer) {
                (Some(weights), _) => weights[neuron * network.width() + input],
                // The hidden neurons must differ and bend, but the output must start near the mean
                // and the feedback be too weak to oscillate.
                (None, Trainer::Kalman) => {
                    let reach = if neuron > 0 && input <= self.inputs { 1.2 } else { 0.05 };
                    reach * (2.0 * stream.uniform() - 1.0)
                }
                (None, _) => 0.01 * stream.uniform(),
            }
        };
        (0..network.weight_count()).map(weight).collect()
    }
}

impl PredictorFamily for Prnn {
    fn predictor(&self, seed: u64) -> Result<Box<dyn Predictor + '_>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn run_many(&self, trials: &[Trial]) -> Vec<Result<Prediction>> {
        let can_skip_scaling = self.scaling.is_none() && self.activation == Activation::Logistic;
        let run_alike = |trials: &[Trial]| {
            let mut design = self.design();
            if can_skip_scaling && trials[0].in_unit_range {
                design = design.map(|design| Design { scaling: Scaling::None, ..design });
            }
            batch::run_many(simd::best(), design, &|seed| self.weights(seed), trials)
        };
        trials.chunk_by(|a, b| a.in_unit_range == b.in_unit_range).flat_map(run_alike).collect()
    }
}
