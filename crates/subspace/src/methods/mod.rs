//! The methods, one a file.

/// The constructor, the setters and the `fit` that methods have in common.
macro_rules! builder {
    ($method:ident, $default:literal, $kind:ident) => {
        impl $method {
            /// The method with its default settings.
            pub fn new() -> Self {
                Self::default()
            }

            #[doc = concat!("The number of directions to keep. The default is ", $default, ".")]
            #[must_use]
            pub fn dim(mut self, dim: usize) -> Self {
                self.dim = Some(dim);
                self
            }

            builder!($kind);
        }
    };
    (neighbourhood) => {
        /// The size k of each neighbourhood. The default is 5.
        #[must_use]
        pub fn neighbours(mut self, neighbours: usize) -> Self {
            self.neighbours = Some(neighbours);
            self
        }

        /// The number of leading principal components to work in. The default is n − c for n samples
        /// in c classes, as in the GBMLWM paper, and all where there are no labels.
        #[must_use]
        pub fn components(mut self, components: usize) -> Self {
            self.components = Some(components);
            self
        }
    };
    (kernel) => {
        /// The γ of the kernel exp(−γ‖x − y‖²). A larger one follows finer detail. The default is
        /// one over the mean squared distance between the training samples.
        #[must_use]
        pub fn gamma(mut self, gamma: f64) -> Self {
            self.gamma = Some(gamma);
            self
        }
    };
    (labelled) => {
        /// Fits on samples, one a row, and their labels, which can be numbers or strings.
        ///
        /// # Errors
        /// - Those of [`TrainingSet::labelled`](crate::TrainingSet::labelled), such as the row and
        ///   column of a NaN.
        /// - [`Error::OneClass`](crate::Error::OneClass) or
        ///   [`Error::AllRowsEqual`](crate::Error::AllRowsEqual).
        /// - [`Error::Parameter`](crate::Error::Parameter) for an impossible setting, and
        ///   [`Error::TooMany`](crate::Error::TooMany), with the limit, for one beyond these data.
        /// - [`Error::Unsuitable`](crate::Error::Unsuitable) where the method's page says so.
        pub fn fit<L: PartialOrd + Clone>(
            &self,
            samples: &(impl crate::AsSamples + ?Sized),
            labels: &[L],
        ) -> crate::Result<crate::Subspace> {
            crate::Learner::learn(
                self,
                &crate::TrainingSet::labelled(samples.as_samples(), labels)?,
            )
        }
    };
    (unlabelled) => {
        /// Fits on samples, one a row. [`Learner::learn`](crate::Learner::learn) takes labels too.
        ///
        /// # Errors
        /// - Those of [`TrainingSet::new`](crate::TrainingSet::new), such as the row and column of
        ///   a NaN, or [`Error::AllRowsEqual`](crate::Error::AllRowsEqual).
        /// - [`Error::Parameter`](crate::Error::Parameter) for an impossible setting, and
        ///   [`Error::TooMany`](crate::Error::TooMany), with the limit, for one beyond these data.
        pub fn fit(
            &self,
            samples: &(impl crate::AsSamples + ?Sized),
        ) -> crate::Result<crate::Subspace> {
            crate::Learner::learn(self, &crate::TrainingSet::new(samples.as_samples())?)
        }
    };
}

/// Makes a learner of a [`Method`](crate::solver::Method).
macro_rules! learner {
    ($method:ident) => {
        impl crate::Learner for $method {
            type Model = crate::Subspace;

            fn learn(&self, training: &crate::TrainingSet) -> crate::Result<crate::Subspace> {
                crate::solver::learn(self, self.dim, training)
            }

            fn embed(&self, split: &sigmode_core::Split) -> crate::Result<sigmode_core::Embedding> {
                crate::solver::embed(self, self.dim, split)
            }
        }
    };
}

mod anmm;
mod domains;
mod fisherfaces;
mod gbmlwm;
mod kernel_lda;
mod kernel_pca;
mod lda;
mod lpp;
mod mmc;
mod npe;
mod null_space_lda;
mod orthogonal_lda;
mod pca;
mod pls;
mod recursive_lda;
mod recursive_svm;
mod ridge_average;
mod select;
mod smooth_lda;
mod unit_length;

pub use anmm::Anmm;
pub use domains::{Domain, Domains};
pub use fisherfaces::Fisherfaces;
pub use gbmlwm::{Gbmlwm, GlobalScatter, Weights};
pub use kernel_lda::KernelLda;
pub use kernel_pca::KernelPca;
pub use lda::Lda;
pub use lpp::Lpp;
pub use mmc::Mmc;
pub use npe::Npe;
pub use null_space_lda::NullSpaceLda;
pub use orthogonal_lda::OrthogonalLda;
pub use pca::Pca;
pub use pls::Pls;
pub use recursive_lda::RecursiveLda;
pub use recursive_svm::RecursiveSvm;
pub use ridge_average::RidgeAverage;
pub use select::Select;
pub use smooth_lda::SmoothLda;
pub use unit_length::UnitLength;
