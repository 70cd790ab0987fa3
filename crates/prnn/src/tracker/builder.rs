//! The parts that the settings of all tracked models have in common.

/// Gives a struct that wraps a [`Shape`](super::Shape) its common settings, and makes it a family
/// and a model of the catalogue. The struct must have `start(&self, seed)`.
macro_rules! tracked_model {
    ($builder:ident, $regressor:ident, $lags:literal) => {
        impl Default for $builder {
            fn default() -> Self {
                Self::new()
            }
        }

        impl $builder {
            #[doc = concat!("The past samples that it reads of each channel. The default is ", $lags, ".")]
            #[must_use]
            pub fn inputs(self, lags: usize) -> Self {
                Self($crate::tracker::Shape { lags, ..self.0 })
            }

            /// The number of further channels whose past it reads, which
            /// [`observe_with`](sigmode_core::Predictor::observe_with) then needs. The default is 0.
            #[must_use]
            pub fn channels(self, channels: usize) -> Self {
                Self($crate::tracker::Shape { channels, ..self.0 })
            }

            fn with(self, options: &$crate::options::ModelOptions) -> Self {
                let builder = $crate::options::apply(self, options.inputs, Self::inputs);
                $crate::options::apply(builder, options.channels, Self::channels)
            }
        }

        impl sigmode_core::PredictorFamily for $builder {
            fn predictor(&self, seed: u64) -> Result<Box<dyn Predictor + '_>> {
                Ok(Box::new(self.start(seed)?))
            }
        }

        impl $crate::kind::Blueprint for $builder {
            fn experts(&self, seed: u64) -> Result<Vec<(&'static str, $crate::AnyPredictor)>> {
                Ok(vec![($regressor::KIND, Box::new(self.start(seed)?))])
            }

            fn settings(&self) -> Option<$crate::Settings> {
                let (inputs, learning_rate) = (self.0.lags, PRIOR);
                Some($crate::Settings { inputs, forgetting: None, modules: None, learning_rate })
            }
        }
    };
}

pub(crate) use tracked_model;
