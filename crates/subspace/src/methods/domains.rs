//! The four domains around each sample in GBMLWM.

use crate::solver::neighbourhood::Lists;

/// Where one sample lies, as seen from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Domain {
    /// Domain I: a neighbour of the same class. It is pulled towards the sample.
    NearSame,
    /// Domain II: a neighbour of another class. It is pushed away.
    NearOther,
    /// Domain III: of the same class, but no neighbour. It is pulled towards the class mean.
    FarSame,
    /// Domain IV: everything else. Only the global term acts on it.
    FarOther,
}

/// The [`Domain`] of every sample around every other, from
/// [`Gbmlwm::domains`](crate::Gbmlwm::domains).
#[derive(Debug, Clone, PartialEq)]
pub struct Domains {
    pub(super) classes: Vec<usize>,
    pub(super) neighbours: Lists,
}

impl Domains {
    /// The domain of `other` around `sample`, if they are two different rows.
    pub fn of(&self, sample: usize, other: usize) -> Option<Domain> {
        let same = self.classes.get(sample)? == self.classes.get(other)?;
        let near = self.neighbours[sample].iter().any(|near| near.row == other);
        (sample != other).then_some(match (near, same) {
            (true, true) => Domain::NearSame,
            (true, false) => Domain::NearOther,
            (false, true) => Domain::FarSame,
            (false, false) => Domain::FarOther,
        })
    }

    /// The rows in one domain around `sample`, in increasing order.
    pub fn members(&self, sample: usize, domain: Domain) -> Vec<usize> {
        (0..self.classes.len()).filter(|&other| self.of(sample, other) == Some(domain)).collect()
    }
}
