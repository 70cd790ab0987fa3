//! The PRNN's three entries for the catalogue.

use sigmode_core::Result;

use super::prnn::Prnn;
use crate::design::{Settings, Trainer};
use crate::kind::{AnyPredictor, Blueprint, ModelKind};
use crate::options::{ModelOptions, apply};

/// The options of a network. Only the Kalman trainer reads the first.
const OPTIONS: &[&str] = &[
    "process_noise",
    "modules",
    "inputs",
    "learning_rate",
    "forgetting",
    "neurons",
    "activation",
    "slope",
    "feedback",
    "coupled",
    "readout",
    "linear_section",
];

pub const KALMAN: ModelKind = ModelKind {
    name: "prnn-ekf",
    summary: "A small PRNN trained by the extended Kalman filter, with a linear section",
    options: OPTIONS,
    build: |options| build(Prnn::kalman(), options),
    read: None,
};

pub const RTRL: ModelKind = ModelKind {
    name: "prnn",
    summary: "The paper's PRNN, trained by RTRL",
    options: OPTIONS.split_at(1).1,
    build: |options| build(Prnn::new(), options),
    read: None,
};

pub const NORMALISED: ModelKind = ModelKind {
    name: "prnn-normalised",
    summary: "The paper's PRNN, trained by normalised RTRL",
    build: |options| build(Prnn::new().trainer(Trainer::NormalisedRtrl), options),
    ..RTRL
};

fn build(mut network: Prnn, options: &ModelOptions) -> Box<dyn Blueprint> {
    network = apply(network, options.modules, Prnn::modules);
    network = apply(network, options.inputs, Prnn::inputs);
    network = apply(network, options.forgetting, Prnn::forgetting);
    network = apply(network, options.learning_rate, Prnn::learning_rate);
    network = apply(network, options.neurons, Prnn::neurons);
    network = apply(network, options.activation, Prnn::activation);
    network = apply(network, options.slope, Prnn::slope);
    network = apply(network, options.feedback, Prnn::feedback);
    network = apply(network, options.coupled, Prnn::coupled);
    network = apply(network, options.readout, Prnn::readout);
    network = apply(network, options.process_noise, Prnn::process_noise);
    let section = |network: Prnn, (outputs, samples)| network.linear_section(outputs, samples);
    Box::new(apply(network, options.linear_section, section))
}

impl Blueprint for Prnn {
    fn experts(&self, seed: u64) -> Result<Vec<(&'static str, AnyPredictor)>> {
        let name = match self.network().trainer {
            Trainer::Kalman => KALMAN.name,
            Trainer::Rtrl => RTRL.name,
            Trainer::NormalisedRtrl => NORMALISED.name,
        };
        Ok(vec![(name, Box::new(self.start(seed)?))])
    }

    fn settings(&self) -> Option<Settings> {
        Some(self.design().ok()?.settings())
    }
}
