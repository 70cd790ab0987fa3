//! The settings of a recipe, and their names.

use std::fmt;

use sigmode_core::Rule;
use sigmode_subspace::GlobalScatter;

/// What a recipe was given. Whatever is `None` is left to the method or to cross-validation.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Settings {
    pub dim: Option<usize>,
    pub image: Option<(usize, usize)>,
    pub unit_length: bool,
    pub select: Option<usize>,
    pub rule: Option<Rule>,
    pub seed: u64,
    pub neighbours: Option<usize>,
    pub components: Option<usize>,
    pub cost: Option<f64>,
    pub shrinkage: Option<f64>,
    pub smoothing: Option<f64>,
    pub gamma: Option<f64>,
    pub penalty: Option<f64>,
    pub global: Option<GlobalScatter>,
    pub whiten: Option<bool>,
    pub within_classes: Option<bool>,
}

macro_rules! settings {
    ($($variant:ident = $field:ident,)*) => {
        /// A setting of a [`Recipe`](crate::classification::Recipe) that only some methods read.
        /// [`Method::reads`](crate::classification::Method::reads) says which.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Setting {$(
            #[doc = concat!("[`Recipe::", stringify!($field), "`](crate::classification::Recipe::", stringify!($field), ").")]
            $variant,
        )*}

        impl Setting {
            /// The name of its setter.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($field),)*
                }
            }
        }

        impl Settings {
            /// Those that have a value.
            pub fn given(&self) -> impl Iterator<Item = Setting> + use<> {
                [$(self.$field.map(|_| Setting::$variant),)*].into_iter().flatten()
            }
        }
    };
}

settings! {
    Neighbours = neighbours,
    Components = components,
    Cost = cost,
    Shrinkage = shrinkage,
    Smoothing = smoothing,
    Gamma = gamma,
    Penalty = penalty,
    Global = global,
    Whiten = whiten,
    WithinClasses = within_classes,
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}
