//! The methods by name.

use std::fmt;
use std::str::FromStr;

use sigmode_core::{Error, Result};

/// A subspace method, as a [`Recipe`](super::Recipe) takes it and the command names it.
///
/// ```
/// use sigmode::classification::Method;
///
/// assert_eq!("smooth-lda".parse(), Ok(Method::SmoothLda));
/// assert_eq!(Method::RecursiveSvm.to_string(), "rsvm");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// [`Pca`](crate::subspace::Pca).
    Pca,
    /// [`Lda`](crate::subspace::Lda).
    Lda,
    /// [`Fisherfaces`](crate::subspace::Fisherfaces).
    Fisherfaces,
    /// [`NullSpaceLda`](crate::subspace::NullSpaceLda).
    NullSpaceLda,
    /// [`OrthogonalLda`](crate::subspace::OrthogonalLda).
    OrthogonalLda,
    /// [`RecursiveLda`](crate::subspace::RecursiveLda).
    RecursiveLda,
    /// [`SmoothLda`](crate::subspace::SmoothLda), which needs the images' size.
    SmoothLda,
    /// [`Mmc`](crate::subspace::Mmc).
    Mmc,
    /// [`Lpp`](crate::subspace::Lpp).
    Lpp,
    /// [`Npe`](crate::subspace::Npe).
    Npe,
    /// [`Anmm`](crate::subspace::Anmm).
    Anmm,
    /// [`Gbmlwm`](crate::subspace::Gbmlwm).
    Gbmlwm,
    /// [`RecursiveSvm`](crate::subspace::RecursiveSvm).
    RecursiveSvm,
    /// The choice of [`Recipe::auto`](super::Recipe::auto).
    Auto,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[
        Self::Pca,
        Self::Lda,
        Self::Fisherfaces,
        Self::NullSpaceLda,
        Self::OrthogonalLda,
        Self::RecursiveLda,
        Self::SmoothLda,
        Self::Mmc,
        Self::Lpp,
        Self::Npe,
        Self::Anmm,
        Self::Gbmlwm,
        Self::RecursiveSvm,
        Self::Auto,
    ];

    /// The seven that the GBMLWM paper compares.
    pub const PAPER: &[Self] =
        &[Self::Pca, Self::Fisherfaces, Self::Mmc, Self::Lpp, Self::Npe, Self::Anmm, Self::Gbmlwm];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pca => "pca",
            Self::Lda => "lda",
            Self::Fisherfaces => "fisherfaces",
            Self::NullSpaceLda => "nlda",
            Self::OrthogonalLda => "olda",
            Self::RecursiveLda => "recursive-lda",
            Self::SmoothLda => "smooth-lda",
            Self::Mmc => "mmc",
            Self::Lpp => "lpp",
            Self::Npe => "npe",
            Self::Anmm => "anmm",
            Self::Gbmlwm => "gbmlwm",
            Self::RecursiveSvm => "rsvm",
            Self::Auto => "auto",
        }
    }

    /// Whether it cannot be fitted without labels.
    pub fn needs_labels(self) -> bool {
        !matches!(self, Self::Pca | Self::Lpp | Self::Npe)
    }

    /// The neighbourhood sizes that a recipe chooses among, the default first. There are none for
    /// a method without a neighbourhood.
    pub fn neighbourhood_sizes(self) -> &'static [usize] {
        match self {
            Self::Lpp | Self::Npe => &[5, 1, 2, 3, 10],
            Self::Anmm => &[10, 1, 2, 3, 5],
            Self::Gbmlwm => &[2, 1, 3, 5, 10],
            _ => &[],
        }
    }

    /// Whether it ranks more directions than are useful, so that their number must be chosen.
    pub(super) fn ranks_too_many(self) -> bool {
        matches!(self, Self::Mmc | Self::RecursiveLda | Self::RecursiveSvm | Self::Auto)
            || !self.neighbourhood_sizes().is_empty()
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
