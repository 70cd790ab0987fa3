//! Average neighbourhood margin maximisation.

use sigmode_core::{Result, check};

use crate::solver::neighbourhood::{self, Lists, edges};
use crate::solver::scatter::Scatter;
use crate::solver::{Method, Problem, Solution};

/// Average neighbourhood margin maximisation: a local form of [MMC](crate::Mmc) (Wang and Zhang
/// 2007).
///
/// It takes the leading eigenvectors of Σᵢ (mean over j ∈ Oᵢ − mean over j ∈ Sᵢ) of
/// (xᵢ − xⱼ)(xᵢ − xⱼ)ᵀ, where Oᵢ holds the samples of other classes nearest to xᵢ and Sᵢ those of
/// its own. A class that is too small gives the neighbours that it has.
///
/// ```
/// use sigmode_subspace::Anmm;
///
/// let samples = [[0.0, 0.0], [0.1, 1.0], [0.0, 2.0], [3.0, 0.0], [2.9, 1.0], [3.0, 2.0]];
/// let model = Anmm::new().neighbours(2).dim(1).fit(&samples, &[0, 0, 0, 1, 1, 1])?;
/// assert!(model.directions()[(0, 0)] > 0.99);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Anmm {
    dim: Option<usize>,
    neighbours: Option<usize>,
    other_class_neighbours: Option<usize>,
}

builder!(Anmm, "all", labelled);
learner!(Anmm);

impl Anmm {
    /// The size of both neighbourhoods. The default is 10.
    #[must_use]
    pub fn neighbours(mut self, neighbours: usize) -> Self {
        self.neighbours = Some(neighbours);
        self
    }

    /// The size of the neighbourhood among other classes, where it is to differ.
    #[must_use]
    pub fn other_class_neighbours(mut self, neighbours: usize) -> Self {
        self.other_class_neighbours = Some(neighbours);
        self
    }
}

fn averaged(lists: &Lists, sign: f64) -> impl Iterator<Item = (usize, usize, f64)> {
    edges(lists).map(move |(row, near)| (row, near.row, sign / lists[row].len() as f64))
}

impl Method for Anmm {
    const NAME: &'static str = "anmm";
    const NEEDS_PRINCIPAL_AXES: bool = false;

    fn check(&self) -> Result<()> {
        check::at_least("neighbours", self.neighbours.unwrap_or(1), 1)?;
        check::at_least("other_class_neighbours", self.other_class_neighbours.unwrap_or(1), 1)
    }

    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let (class, rows) = (problem.classes()?.of_row, problem.training.rows());
        let same = neighbourhood::count("neighbours", self.neighbours, 10, rows)?;
        let other = neighbourhood::count(
            "other_class_neighbours",
            self.other_class_neighbours,
            same,
            rows,
        )?;
        let neighbourhood = problem.neighbourhood()?;
        let friends = neighbourhood.nearest_classmates(same, &class)?;
        let rivals = neighbourhood.nearest(other, &|i, j| class[i] != class[j]);
        let margins = averaged(&rivals, 1.0).chain(averaged(&friends, -1.0));
        let solution =
            problem.maximise(&Scatter::of(&problem.span.coordinates).pairs(margins).matrix())?;
        Ok(solution.with("neighbours", same as f64).with("other_class_neighbours", other as f64))
    }
}
