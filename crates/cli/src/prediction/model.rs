//! The flags that choose and shape a model.

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;
use sigmode::PredictorFamily;
use sigmode::prnn::{Activation, LinearFilter, OnlinePredictor, Prnn, Scaling, Trainer};

use crate::failure::usage;

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ModelName {
    /// The paper's network, trained by RTRL
    Prnn,
    /// The same, trained by normalised RTRL
    PrnnNormalised,
    /// A small network trained by the extended Kalman filter, with a linear section
    PrnnEkf,
    /// Least mean squares
    Lms,
    /// Normalised least mean squares
    Nlms,
    /// Recursive least squares
    Rls,
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
enum ActivationName {
    Logistic,
    Tanh,
    Linear,
}

/// The settings that `predict` takes one value of, and `sweep` a list.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
#[command(next_help_heading = "Model (each has its own defaults)")]
pub struct Tuning {
    /// The number of modules
    #[arg(long, value_name = "M")]
    pub modules: Option<usize>,
    /// The past samples that a module or a linear filter reads
    #[arg(long, value_name = "P")]
    pub inputs: Option<usize>,
    /// The forgetting factor of a network or of RLS
    #[arg(long, value_name = "LAMBDA")]
    pub forgetting: Option<f64>,
    /// The learning rate; for prnn-ekf and rls, the first variance of each weight
    #[arg(long, value_name = "ETA")]
    pub rate: Option<f64>,
}

/// The other settings of a network.
#[derive(clap::Args, Clone, Default, PartialEq, Serialize)]
#[command(next_help_heading = "Network")]
pub struct Shape {
    /// The neurons in a module
    #[arg(long, value_name = "N")]
    neurons: Option<usize>,
    /// The neurons' activation function
    #[arg(long, value_name = "NAME")]
    activation: Option<ActivationName>,
    /// The activation's slope
    #[arg(long, visible_alias = "beta", value_name = "BETA")]
    slope: Option<f64>,
    /// Do not feed the modules their own earlier outputs
    #[arg(long)]
    no_feedback: bool,
    /// Pass sensitivities from module to module, which makes the gradient exact
    #[arg(long)]
    coupled: bool,
    /// Let every neuron of a module add to its estimate, as in prnn-ekf, or only the first
    #[arg(long, value_name = "BOOL")]
    readout: Option<bool>,
    /// End in an RLS filter of the last K outputs and the last S samples; 0 for none
    #[arg(long, value_name = "K[,S]", value_parser = section)]
    linear_section: Option<(usize, usize)>,
    /// The variance by which prnn-ekf takes each weight to drift in a step
    #[arg(long, value_name = "Q")]
    process_noise: Option<f64>,
}

fn section(text: &str) -> Result<(usize, usize), std::num::ParseIntError> {
    let (outputs, samples) = text.split_once(',').unwrap_or((text, "0"));
    Ok((outputs.parse()?, samples.parse()?))
}

pub enum Model {
    Network { network: Prnn, logistic: bool },
    Linear(LinearFilter),
}

impl Model {
    pub fn new(name: ModelName, tuning: Tuning, shape: &Shape) -> Result<Self> {
        let refuse = |flags: &str| {
            let name = name.to_possible_value().unwrap_or_default();
            Err(usage(format_args!("--model {} does not take {flags}", name.get_name())))
        };
        if shape.process_noise.is_some() && name != ModelName::PrnnEkf {
            return refuse("--process-noise");
        }
        let filter = match name {
            ModelName::Prnn => return Ok(Self::network(Prnn::new(), true, tuning, shape)),
            ModelName::PrnnNormalised => {
                let network = Prnn::new().trainer(Trainer::NormalisedRtrl);
                return Ok(Self::network(network, true, tuning, shape));
            }
            ModelName::PrnnEkf => return Ok(Self::network(Prnn::kalman(), false, tuning, shape)),
            ModelName::Lms => LinearFilter::lms(),
            ModelName::Nlms => LinearFilter::nlms(),
            ModelName::Rls => LinearFilter::rls(),
        };
        if tuning.modules.is_some() || *shape != Shape::default() {
            return refuse("--modules or any other flag of a network");
        }
        if tuning.forgetting.is_some() && name != ModelName::Rls {
            return refuse("--forgetting");
        }
        let filter = tuning.inputs.into_iter().fold(filter, LinearFilter::inputs);
        let filter = tuning.rate.into_iter().fold(filter, LinearFilter::learning_rate);
        Ok(Self::Linear(tuning.forgetting.into_iter().fold(filter, LinearFilter::forgetting)))
    }

    fn network(mut network: Prnn, logistic: bool, tuning: Tuning, shape: &Shape) -> Self {
        let activation = shape.activation.map(|name| match name {
            ActivationName::Logistic => Activation::Logistic,
            ActivationName::Tanh => Activation::Tanh,
            ActivationName::Linear => Activation::Linear,
        });
        network = tuning.modules.into_iter().fold(network, Prnn::modules);
        network = tuning.inputs.into_iter().fold(network, Prnn::inputs);
        network = tuning.forgetting.into_iter().fold(network, Prnn::forgetting);
        network = tuning.rate.into_iter().fold(network, Prnn::learning_rate);
        network = shape.neurons.into_iter().fold(network, Prnn::neurons);
        network = activation.into_iter().fold(network, Prnn::activation);
        network = shape.slope.into_iter().fold(network, Prnn::slope);
        network = shape.process_noise.into_iter().fold(network, Prnn::process_noise);
        network = shape.coupled.then_some(true).into_iter().fold(network, Prnn::coupled);
        network = shape.readout.into_iter().fold(network, Prnn::readout);
        if let Some((outputs, samples)) = shape.linear_section {
            network = network.linear_section(outputs, samples);
        }
        let logistic = activation.map_or(logistic, |chosen| chosen == Activation::Logistic);
        Self::Network { network: network.feedback(!shape.no_feedback), logistic }
    }

    pub fn start(&self, seed: u64) -> sigmode::Result<OnlinePredictor> {
        match self {
            Self::Network { network, .. } => network.start(seed),
            Self::Linear(filter) => filter.start(),
        }
    }

    /// The model as a cell of a sweep. Logistic neurons take its [0, 1] signals as they are, as in
    /// the paper; every other model needs them centred, and does that from the past.
    pub fn into_cell(self) -> Box<dyn PredictorFamily> {
        match self {
            Self::Network { network, logistic: true } => Box::new(network.scaling(Scaling::None)),
            Self::Network { network, .. } => Box::new(network),
            Self::Linear(filter) => Box::new(filter),
        }
    }
}
