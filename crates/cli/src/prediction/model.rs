//! The flags that choose and shape a model.

use anyhow::Result;
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde::Serialize;
use sigmode::Error;
use sigmode::prnn::{Activation, MODELS, Model, ModelOptions};

use crate::failure::usage;

/// The values of `--model`.
pub fn model_name() -> PossibleValuesParser {
    MODELS.iter().map(|kind| PossibleValue::new(kind.name).help(kind.summary)).into()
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
    /// The past samples that a module, a filter or a reservoir reads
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
    /// The neurons in a module, or in the reservoir of esn
    #[arg(long, value_name = "N")]
    neurons: Option<usize>,
    /// The most centres that kernel-rls keeps
    #[arg(long, value_name = "N")]
    #[serde(skip_serializing_if = "Option::is_none")]
    centres: Option<usize>,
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

/// The model of this name, or else the default for these flags, which reads `channels` more.
pub fn model(name: Option<&str>, tuning: Tuning, shape: &Shape, channels: usize) -> Result<Model> {
    let mut options = ModelOptions::default();
    options.channels = (channels > 0).then_some(channels);
    options.modules = tuning.modules;
    options.inputs = tuning.inputs;
    options.forgetting = tuning.forgetting;
    options.learning_rate = tuning.rate;
    options.neurons = shape.neurons;
    options.centres = shape.centres;
    options.activation = shape.activation.map(|name| match name {
        ActivationName::Logistic => Activation::Logistic,
        ActivationName::Tanh => Activation::Tanh,
        ActivationName::Linear => Activation::Linear,
    });
    options.slope = shape.slope;
    options.feedback = shape.no_feedback.then_some(false);
    options.coupled = shape.coupled.then_some(true);
    options.readout = shape.readout;
    options.linear_section = shape.linear_section;
    options.process_noise = shape.process_noise;
    let model =
        name.map_or_else(|| Model::default_for(&options), |name| Model::new(name, &options));
    model.map_err(|error| match error {
        Error::Parameter { name, accepted, .. } => {
            usage(format_args!("--{} must be {accepted}", flag(name)))
        }
        other => other.into(),
    })
}

/// The flag that sets a field of [`ModelOptions`].
fn flag(option: &str) -> String {
    match option {
        "channels" => "input-column".into(),
        "feedback" => "no-feedback".into(),
        "learning_rate" => "rate".into(),
        other => other.replace('_', "-"),
    }
}
