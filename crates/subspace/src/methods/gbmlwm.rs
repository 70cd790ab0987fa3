//! Global between maximum and local within minimum.

use sigmode_core::{Error, Result, TrainingSet, check};

use super::domains::Domains;
use crate::AsSamples;
use crate::solver::classes::Classes;
use crate::solver::neighbourhood::{self, Neighbourhood, edges};
use crate::solver::scaling::Scaling;
use crate::solver::scatter::Scatter;
use crate::solver::{Method, Problem, Solution};

/// The two readings of the global term of [`Gbmlwm`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GlobalScatter {
    /// The between-class scatter S_b, as the paper's prose says.
    #[default]
    Between,
    /// The total scatter S_t, which the equation number in its algorithm points at.
    Total,
}

/// The weight of each term of [`Gbmlwm`]. Each is 1 by default, and none may be negative.
///
/// Two settings give other methods exactly: [PCA](crate::Pca) is [`GlobalScatter::Total`] alone,
/// and [MMC](crate::Mmc) is no neighbours with `far_same` = 1/(m − 1), for classes of m samples.
///
/// ```
/// use sigmode_subspace::{Gbmlwm, Weights};
///
/// let gentler = Gbmlwm::new().weights(Weights::default().far_same(0.1));
/// # assert_ne!(gentler, Gbmlwm::new());
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Weights {
    /// The weight of the global scatter.
    pub global: f64,
    /// The weight of S_I, for the neighbours of a sample's own class.
    pub near_same: f64,
    /// The weight of S_II, for its other neighbours.
    pub near_other: f64,
    /// The weight of S_III, for the rest of its class.
    pub far_same: f64,
}

impl Default for Weights {
    fn default() -> Self {
        Self { global: 1.0, near_same: 1.0, near_other: 1.0, far_same: 1.0 }
    }
}

/// Global between maximum and local within minimum (Wang, Zhang and Zang 2011): the leading
/// eigenvectors of S_b + S_II − S_I − S_III.
///
/// The k nearest neighbours of each sample i divide the others into four [domains](crate::Domain):
///
/// ```text
/// S_I   = ½ Σᵢ Σ_{j ∈ I(i)}   wᵢⱼ (xᵢ − xⱼ)(xᵢ − xⱼ)ᵀ
/// S_II  = ½ Σᵢ Σ_{j ∈ II(i)}  wᵢⱼ (xᵢ − xⱼ)(xᵢ − xⱼ)ᵀ
/// S_III =   Σᵢ Σ_{j ∈ III(i)} (xⱼ − m_class)(xⱼ − m_class)ᵀ
/// ```
///
/// Here wᵢⱼ = exp(−‖xᵢ − xⱼ‖²/t), and t is half the median squared distance. **These equations are
/// rebuilt from the paper's prose**, since the text that we had lacks its own.
///
/// ```
/// use sigmode_subspace::Gbmlwm;
///
/// let samples = [[0.0, 0.0], [0.1, 1.0], [0.0, 2.0], [3.0, 0.0], [2.9, 1.0], [3.0, 2.0]];
/// let model = Gbmlwm::new().neighbours(2).dim(1).fit(&samples, &[0, 0, 0, 1, 1, 1])?;
/// assert!(model.directions()[(0, 0)] > 0.99);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Gbmlwm {
    dim: Option<usize>,
    neighbours: Option<usize>,
    global: GlobalScatter,
    weights: Weights,
}

builder!(Gbmlwm, "all", labelled);
learner!(Gbmlwm);

impl Gbmlwm {
    /// The size k of each neighbourhood, which may be 0. The default is 2; the `sigmode` crate
    /// chooses it by cross-validation, as the paper does.
    #[must_use]
    pub fn neighbours(mut self, neighbours: usize) -> Self {
        self.neighbours = Some(neighbours);
        self
    }

    /// Which scatter the global term is.
    #[must_use]
    pub fn global(mut self, global: GlobalScatter) -> Self {
        self.global = global;
        self
    }

    /// The weight of each term.
    #[must_use]
    pub fn weights(mut self, weights: Weights) -> Self {
        self.weights = weights;
        self
    }

    /// The four domains that a fit on these samples would use.
    ///
    /// ```
    /// use sigmode_subspace::{Domain, Gbmlwm};
    ///
    /// let samples = [[0.0], [1.0], [2.0], [7.0], [9.0]];
    /// let domains = Gbmlwm::new().neighbours(2).domains(&samples, &["a", "a", "b", "a", "b"])?;
    /// assert_eq!(domains.of(0, 2), Some(Domain::NearOther));
    /// assert_eq!(domains.members(0, Domain::FarSame), [3]);
    /// # Ok::<(), sigmode_subspace::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`fit`](Self::fit).
    pub fn domains<L: PartialOrd + Clone>(
        &self,
        samples: &(impl AsSamples + ?Sized),
        labels: &[L],
    ) -> Result<Domains> {
        let training = TrainingSet::labelled(samples.as_samples(), labels)?;
        let count = self.count(&training)?;
        let neighbourhood = Neighbourhood::of(&training, &Scaling::uniform(&training)?)?;
        let neighbours = neighbourhood.nearest(count, &|_, _| true);
        Ok(Domains { classes: Classes::of(&training)?.of_row, neighbours })
    }

    fn count(&self, training: &TrainingSet) -> Result<usize> {
        neighbourhood::count("neighbours", self.neighbours, 2, training.rows())
    }
}

impl Weights {
    /// Sets the weight of the global scatter.
    #[must_use]
    pub fn global(self, global: f64) -> Self {
        Self { global, ..self }
    }

    /// Sets the weight of S_I.
    #[must_use]
    pub fn near_same(self, near_same: f64) -> Self {
        Self { near_same, ..self }
    }

    /// Sets the weight of S_II.
    #[must_use]
    pub fn near_other(self, near_other: f64) -> Self {
        Self { near_other, ..self }
    }

    /// Sets the weight of S_III.
    #[must_use]
    pub fn far_same(self, far_same: f64) -> Self {
        Self { far_same, ..self }
    }

    fn named(self) -> [(&'static str, f64); 4] {
        [
            ("global_weight", self.global),
            ("near_same_weight", self.near_same),
            ("near_other_weight", self.near_other),
            ("far_same_weight", self.far_same),
        ]
    }
}

impl Method for Gbmlwm {
    const NAME: &'static str = "gbmlwm";
    const NEEDS_PRINCIPAL_AXES: bool = false;

    fn check(&self) -> Result<()> {
        let weights = self.weights.named();
        weights.iter().try_for_each(|&(name, weight)| check::in_range(name, weight, 0.0..=1e12))?;
        if weights.iter().all(|&(_, weight)| weight == 0.0) {
            return Err(Error::parameter("every weight", 0, "above 0 for at least one term"));
        }
        Ok(())
    }

    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let (classes, count, weights) =
            (problem.classes()?, self.count(problem.training)?, self.weights);
        let neighbourhood = problem.neighbourhood()?;
        let (lists, heat) = (neighbourhood.nearest(count, &|_, _| true), neighbourhood.heat()?);
        let same = |i: usize, j: usize| classes.of_row[i] == classes.of_row[j];

        // A sample is in domain III of each classmate that does not have it as a neighbour.
        let mut times_far: Vec<usize> =
            classes.of_row.iter().map(|&class| classes.sizes[class] - 1).collect();
        edges(&lists)
            .filter(|(row, near)| same(*row, near.row))
            .for_each(|(_, near)| times_far[near.row] -= 1);
        let local = edges(&lists).map(|(row, near)| {
            let weight = if same(row, near.row) { -weights.near_same } else { weights.near_other };
            (row, near.row, weight * heat(near) / 2.0)
        });

        let scatter = Scatter::of(&problem.span.coordinates);
        let scatter = match self.global {
            GlobalScatter::Between => scatter.between(&classes, weights.global),
            GlobalScatter::Total => scatter.total(|_| weights.global),
        };
        let scatter =
            scatter.pairs(local).within(&classes, |row| -weights.far_same * times_far[row] as f64);
        let solution = problem.maximise(&scatter.matrix())?.with("neighbours", count as f64);
        let changed = weights.named().into_iter().filter(|&(_, weight)| weight != 1.0);
        let solution =
            changed.fold(solution, |solution, (name, weight)| solution.with(name, weight));
        Ok(solution.with_switch("total_scatter", self.global == GlobalScatter::Total))
    }
}
