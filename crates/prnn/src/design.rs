//! A model's settings with every default filled in, and their checks.

use sigmode_core::{Error, Result, check};

/// The samples that set the first scale.
pub const OPENING: usize = 16;

/// The constant added to the power by which NLMS and normalised RTRL divide their step.
pub const REGULARISER: f64 = 1e-3;

/// The most numbers in any one of a model's tables (32 MB).
const MOST_ENTRIES: usize = 1 << 22;

/// The most modules, inputs or taps.
const MOST_TAPS: usize = 100_000;

/// A neuron's activation function Φ, of slope β.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Activation {
    /// 1 / (1 + exp(−βv)), the paper's.
    Logistic,
    /// tanh(βv).
    Tanh,
    /// βv.
    Linear,
}

/// How a network learns. For module i (from 1), eᵢ is its error and πᵢ the sensitivity of its
/// estimate to the weights.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Trainer {
    /// Real-time recurrent learning, the paper's: Δw = 2η Σᵢ λⁱ⁻¹ eᵢ πᵢ.
    Rtrl,
    /// Δw = η Σᵢ λⁱ⁻¹ eᵢ πᵢ / (0.001 + Σᵢ λⁱ⁻¹ ‖πᵢ‖²), so that one η suits any size of network.
    NormalisedRtrl,
    /// The extended Kalman filter. The weights are its state, with covariance ηI at first, and
    /// each eᵢ is a measurement with Jacobian πᵢ and noise R/λⁱ⁻¹, where R is a running mean of
    /// e₁². To allow for the linearisation, eᵢ's variance is taken as R/λⁱ⁻¹ + 1.5·πᵢᵀPπᵢ.
    Kalman,
}

/// How samples are brought into the range in which a model works.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Scaling {
    /// By the samples seen so far, so that any units will do: to [0, 1] for logistic neurons, and
    /// otherwise about the mean to within (−1, 1). The first 16 samples set the first scale. One
    /// sample can at most triple the range and is cut to fit, so a lone spike does little harm.
    /// If a burst or a shift in level leaves the range far too wide, it is measured afresh over the
    /// next 800 samples.
    FromPast,
    /// Not at all: the textbook recursion, for a series that is already in range.
    None,
}

/// The settings of a model that a sweep varies, with the defaults filled in.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Settings {
    /// The past samples that a module or a linear filter reads, p.
    pub inputs: usize,
    /// The forgetting factor of a network or of RLS, λ.
    pub forgetting: Option<f64>,
    /// The number of modules of a network, M.
    pub modules: Option<usize>,
    /// The learning rate, η.
    pub learning_rate: f64,
}

/// How a filter learns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Lms,
    Nlms,
    Rls,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NetworkDesign {
    pub modules: usize,
    pub neurons: usize,
    pub inputs: usize,
    pub activation: Activation,
    pub slope: f64,
    pub feedback: bool,
    pub coupled: bool,
    pub readout: bool,
    pub trainer: Trainer,
    pub learning_rate: f64,
    pub forgetting: f64,
    pub process_noise: f64,
}

impl NetworkDesign {
    /// The samples that the modules read between them.
    pub fn window(&self) -> usize {
        self.modules + self.inputs - 1
    }

    /// The weights of one neuron: the inputs', the bias and the feedback's.
    pub fn width(&self) -> usize {
        self.inputs + 1 + self.neurons
    }

    pub fn weight_count(&self) -> usize {
        self.neurons * self.width()
    }

    /// Whether the step is a fixed multiple of the first neurons' sensitivities, as in the paper.
    pub fn descends_plainly(&self) -> bool {
        self.trainer == Trainer::Rtrl && !self.readout
    }

    pub fn readout_size(&self) -> usize {
        if self.readout { self.neurons - 1 } else { 0 }
    }

    /// Everything that is learnt: W, and then the readout.
    pub fn parameter_count(&self) -> usize {
        self.weight_count() + self.readout_size()
    }

    pub fn covariance_size(&self) -> usize {
        if self.trainer == Trainer::Kalman { self.parameter_count() } else { 0 }
    }

    fn check(&self) -> Result<()> {
        check::in_range("modules", self.modules, 1..=MOST_TAPS)?;
        check::in_range("neurons", self.neurons, 1..=1000)?;
        check::in_range("inputs", self.inputs, 1..=MOST_TAPS)?;
        check::positive("slope", self.slope)?;
        check::positive("learning_rate", self.learning_rate)?;
        check::positive("forgetting", self.forgetting)?;
        if self.trainer == Trainer::Kalman {
            check::in_range("process_noise", self.process_noise, 0.0..=self.learning_rate)?;
        }
        let sensitivities = (self.modules * self.neurons).saturating_mul(self.weight_count());
        check::in_range("modules × neurons × weights", sensitivities, 1..=MOST_ENTRIES)?;
        let most = MOST_ENTRIES.isqrt();
        check::in_range("the Kalman trainer's number of weights", self.covariance_size(), 0..=most)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FilterDesign {
    /// The taps on the network's outputs.
    pub outputs: usize,
    /// The taps on the samples.
    pub samples: usize,
    pub rule: Rule,
    pub learning_rate: f64,
    pub forgetting: f64,
}

impl FilterDesign {
    /// The rule with its defaults. Samples scaled from the past keep LMS stable at this rate.
    pub fn new(rule: Rule, outputs: usize, samples: usize) -> Self {
        let learning_rate = match rule {
            Rule::Lms => 2.0 / samples.max(1) as f64,
            Rule::Nlms => 0.1,
            Rule::Rls => 10.0,
        };
        Self { outputs, samples, rule, learning_rate, forgetting: 0.999 }
    }

    pub fn taps(&self) -> usize {
        self.outputs.saturating_add(self.samples)
    }

    pub fn covariance_size(&self) -> usize {
        if self.rule == Rule::Rls { self.taps() } else { 0 }
    }

    fn check(&self, name: &'static str) -> Result<()> {
        let most = if self.rule == Rule::Rls { MOST_ENTRIES.isqrt() } else { MOST_TAPS };
        check::in_range(name, self.taps(), 1..=most)?;
        check::positive("learning_rate", self.learning_rate)?;
        if self.forgetting > 0.0 && self.forgetting <= 1.0 {
            return Ok(());
        }
        Err(Error::parameter("forgetting", self.forgetting, "above 0 and at most 1"))
    }
}

/// A network, a filter, or a network and then a filter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Design {
    pub scaling: Scaling,
    pub network: Option<NetworkDesign>,
    pub filter: Option<FilterDesign>,
}

impl Design {
    pub fn checked(self) -> Result<Self> {
        let parts = self.network.iter().count() + self.filter.iter().count();
        check::at_least("the number of networks and filters", parts, 1)?;
        self.network.iter().try_for_each(NetworkDesign::check)?;
        let taps = if self.network.is_some() { "the linear section's length" } else { "inputs" };
        self.filter.iter().try_for_each(|filter| filter.check(taps))?;
        Ok(self)
    }

    pub fn settings(&self) -> Settings {
        if let Some(NetworkDesign { inputs, forgetting, modules, learning_rate, .. }) = self.network
        {
            let (forgetting, modules) = (Some(forgetting), Some(modules));
            return Settings { inputs, forgetting, modules, learning_rate };
        }
        let filter = self.filter.expect("a checked design has a network or a filter");
        let forgetting = (filter.rule == Rule::Rls).then_some(filter.forgetting);
        Settings {
            inputs: filter.samples,
            forgetting,
            modules: None,
            learning_rate: filter.learning_rate,
        }
    }

    /// The samples that come before the first prediction.
    pub fn warm_up(&self) -> usize {
        let scale = if self.scaling == Scaling::None { 1 } else { OPENING };
        let network = self.network.map_or(0, |network| network.window());
        scale.max(network).max(self.filter.map_or(0, |filter| filter.samples))
    }
}
