//! The methods by name.

use std::fmt;
use std::str::FromStr;

use sigmode_core::{Error, Learner, Result};
use sigmode_eval::Tuner;
use sigmode_subspace::*;

use super::auto;
use super::family::{Candidate, Family, candidate};
use super::settings::{Setting, Settings};

/// What a recipe needs to know of a method besides its builder.
struct Traits {
    needs_labels: bool,
    /// Whether it ranks more directions than are useful, so that their number must be chosen.
    ranks_too_many: bool,
    neighbourhood_sizes: &'static [usize],
}

const LABELLED: Traits =
    Traits { needs_labels: true, ranks_too_many: false, neighbourhood_sizes: &[] };
const UNLABELLED: Traits = Traits { needs_labels: false, ..LABELLED };

impl Traits {
    const fn ranked(self) -> Self {
        Self { ranks_too_many: true, ..self }
    }

    const fn local(self, neighbourhood_sizes: &'static [usize]) -> Self {
        Self { neighbourhood_sizes, ..self.ranked() }
    }
}

/// Makes [`Method`] from one line for each: its type in `sigmode-subspace`, its name, the settings
/// that it reads, its traits and, where that is not `new()`, the function that makes its builder.
macro_rules! methods {
    (@builder $method:ident, $settings:ident) => { $method::new() };
    (@builder $method:ident, $settings:ident, $builder:ident) => { $builder($settings)? };
    ($($method:ident $name:literal [$($setting:ident),*] $traits:expr $(, $builder:ident)?;)*) => {
        /// A method, as a [`Recipe`](crate::classification::Recipe) takes it and the command names it.
        ///
        /// ```
        /// use sigmode::classification::{Method, Setting};
        ///
        /// assert_eq!("smooth-lda".parse(), Ok(Method::SmoothLda));
        /// assert_eq!(Method::RecursiveSvm.to_string(), "rsvm");
        /// assert!(Method::RecursiveSvm.reads(Setting::Cost));
        /// ```
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Method {
            $(#[doc = concat!("[`", stringify!($method), "`], which the command calls `", $name, "`.")] $method,)*
            /// The choice of [`Recipe::auto`](crate::classification::Recipe::auto).
            Auto,
        }

        impl Method {
            /// Every method.
            pub const ALL: &[Self] = &[$(Self::$method,)* Self::Auto];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$method => $name,)*
                    Self::Auto => "auto",
                }
            }

            /// Whether this setting has any effect on it.
            pub fn reads(self, setting: Setting) -> bool {
                let names: &[&str] = match self {
                    $(Self::$method => &[$(stringify!($setting)),*],)*
                    Self::Auto => &[],
                };
                names.contains(&setting.name())
            }

            fn traits(self) -> Traits {
                match self {
                    $(Self::$method => $traits,)*
                    Self::Auto => LABELLED,
                }
            }

            fn learners(self, settings: &Settings, rows: usize) -> Result<Vec<Candidate>> {
                Ok(match self {
                    $(Self::$method => {
                        let builder = methods!(@builder $method, settings $(, $builder)?);
                        vec![candidate!(builder, settings $(, $setting)*)]
                    })*
                    Self::Auto => auto::candidates(settings, rows),
                })
            }
        }
    };
}

methods! {
    Pca "pca" [whiten] UNLABELLED;
    Lda "lda" [shrinkage] LABELLED;
    Fisherfaces "fisherfaces" [] LABELLED;
    NullSpaceLda "nlda" [] LABELLED;
    OrthogonalLda "olda" [] LABELLED;
    RecursiveLda "recursive-lda" [] LABELLED.ranked();
    SmoothLda "smooth-lda" [smoothing, whiten] LABELLED, smooth_lda;
    Mmc "mmc" [] LABELLED.ranked();
    Lpp "lpp" [neighbours, components, within_classes] UNLABELLED.local(&[5, 1, 2, 3, 10]);
    Npe "npe" [neighbours, components] UNLABELLED.local(&[5, 1, 2, 3, 10]);
    Anmm "anmm" [neighbours] LABELLED.local(&[10, 1, 2, 3, 5]);
    Gbmlwm "gbmlwm" [neighbours, global] LABELLED.local(&[2, 1, 3, 5, 10]);
    RecursiveSvm "rsvm" [cost] LABELLED.ranked();
    KernelPca "kernel-pca" [gamma] UNLABELLED;
    KernelLda "kernel-lda" [gamma, penalty] LABELLED;
    Pls "pls" [] LABELLED.ranked();
}

fn smooth_lda(settings: &Settings) -> Result<SmoothLda> {
    let no_size = || Error::parameter("the image size", "not given", "given for smooth-lda");
    let (height, width) = settings.image.ok_or_else(no_size)?;
    Ok(SmoothLda::new(height, width))
}

impl Method {
    /// The seven that the GBMLWM paper compares.
    pub const PAPER: &[Self] =
        &[Self::Pca, Self::Fisherfaces, Self::Mmc, Self::Lpp, Self::Npe, Self::Anmm, Self::Gbmlwm];

    /// Whether it cannot be fitted without labels.
    pub fn needs_labels(self) -> bool {
        self.traits().needs_labels
    }

    /// The neighbourhood sizes that a recipe chooses among, the default first. There are none for
    /// a method without a neighbourhood.
    pub fn neighbourhood_sizes(self) -> &'static [usize] {
        self.traits().neighbourhood_sizes
    }
}

impl Family for Method {
    type Model = Subspace;

    fn candidates(&self, settings: &Settings, rows: usize) -> Result<Vec<Candidate>> {
        // The first is the method's own default, which shrinks to fit a tiny set.
        let mut candidates = self.learners(settings, rows)?;
        if settings.neighbours.is_none() {
            for &size in self.neighbourhood_sizes().iter().skip(1) {
                candidates.extend(
                    self.learners(&Settings { neighbours: Some(size), ..*settings }, rows)?,
                );
            }
        }
        Ok(candidates)
    }

    fn tune<L: Learner>(&self, tuner: Tuner<L>, settings: &Settings) -> Tuner<L> {
        let tuner = tuner.choose_dim(settings.dim.is_none() && self.traits().ranks_too_many);
        if *self == Self::Auto { auto::tune(tuner, settings) } else { tuner }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|method| method.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|method| method.name()).collect();
            Error::parameter("method", name, format!("one of {}", names.join(", ")))
        })
    }
}
