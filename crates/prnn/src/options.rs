//! Settings of a model that is chosen by name.

use crate::design::Activation;

/// The settings that override a [`Model`](crate::Model)'s defaults. A model refuses those that it
/// would not read.
///
/// ```
/// let mut options = sigmode_prnn::ModelOptions::default();
/// options.modules = Some(5);
/// assert!(sigmode_prnn::Model::new("rls", &options).is_err());
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct ModelOptions {
    /// The number of past samples that the model reads, p.
    pub inputs: Option<usize>,
    /// The number of further channels whose past it reads.
    pub channels: Option<usize>,
    /// The learning rate η, or the first variance of each weight.
    pub learning_rate: Option<f64>,
    /// The forgetting factor λ of a network or of RLS.
    pub forgetting: Option<f64>,
    /// The number of a network's [modules](crate::Prnn::modules), M.
    pub modules: Option<usize>,
    /// The number of neurons in a module or a reservoir.
    pub neurons: Option<usize>,
    /// The most [centres](crate::KernelRls::centres) that kernel RLS keeps.
    pub centres: Option<usize>,
    /// A network's [activation function](crate::Prnn::activation).
    pub activation: Option<Activation>,
    /// The [slope](crate::Prnn::slope) β of that function.
    pub slope: Option<f64>,
    /// Whether modules get [feedback](crate::Prnn::feedback).
    pub feedback: Option<bool>,
    /// Whether sensitivities are [coupled](crate::Prnn::coupled) between modules.
    pub coupled: Option<bool>,
    /// Whether a network has a [readout](crate::Prnn::readout).
    pub readout: Option<bool>,
    /// The taps of a network's [linear section](crate::Prnn::linear_section).
    pub linear_section: Option<(usize, usize)>,
    /// The Kalman trainer's [process noise](crate::Prnn::process_noise).
    pub process_noise: Option<f64>,
}

impl ModelOptions {
    /// The names of the fields that are set.
    pub(crate) fn given(&self) -> impl Iterator<Item = &'static str> {
        macro_rules! set_among {
            ($($field:ident),*) => {{
                // Naming every field here makes a forgotten one a compile error.
                let Self { $($field),* } = self;
                [$($field.map(|_| stringify!($field))),*].into_iter().flatten()
            }};
        }
        set_among! {
            modules, inputs, channels, learning_rate, forgetting, neurons, centres, activation,
            slope, feedback, coupled, readout, linear_section, process_noise
        }
    }
}

/// Applies a builder's method if the option is set.
pub(crate) fn apply<B, T>(builder: B, option: Option<T>, method: fn(B, T) -> B) -> B {
    option.into_iter().fold(builder, method)
}
