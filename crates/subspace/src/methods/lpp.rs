//! Locality preserving projections.

use sigmode_core::{Error, Result, check};

use crate::algebra::dense::unit_columns;
use crate::algebra::leading::leading_against;
use crate::solver::neighbourhood::{self, edges};
use crate::solver::scatter::Scatter;
use crate::solver::{Method, Problem, Solution};

/// Locality preserving projections: the directions along which neighbours stay close (He and
/// Niyogi 2003).
///
/// It takes the leading eigenvectors of XᵀWX against XᵀDX. W is exp(−‖xᵢ − xⱼ‖²/t) where either
/// sample is among the other's k nearest, t is half the median squared distance, and D holds the
/// row sums of W. The graph need not be connected. Eigenvalues lie between −1 and 1.
///
/// ```
/// use sigmode_subspace::Lpp;
///
/// let samples = [[0.0, 0.0], [0.1, 1.0], [0.0, 2.0], [3.0, 0.0], [2.9, 1.0], [3.0, 2.0]];
/// let model = Lpp::new().neighbours(2).dim(1).fit(&samples)?;
/// assert!(model.directions()[(0, 0)] > 0.99);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Lpp {
    dim: Option<usize>,
    neighbours: Option<usize>,
    components: Option<usize>,
    within_classes: bool,
}

builder!(Lpp, "one for each principal component", unlabelled);
learner!(Lpp);

impl Lpp {
    builder!(neighbourhood);

    /// Whether a sample's neighbours come from its own class only. That needs labels.
    #[must_use]
    pub fn within_classes(mut self, within_classes: bool) -> Self {
        self.within_classes = within_classes;
        self
    }
}

impl Method for Lpp {
    const NAME: &'static str = "lpp";

    fn check(&self) -> Result<()> {
        check::at_least("neighbours", self.neighbours.unwrap_or(1), 1)?;
        check::at_least("components", self.components.unwrap_or(1), 1)
    }

    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let (rows, components) = (problem.training.rows(), problem.components(self.components)?);
        let count = neighbourhood::count("neighbours", self.neighbours, 5, rows)?;
        let dim = problem.wanted.of(components)?;
        let class = self.within_classes.then(|| problem.training.classes()).transpose()?;
        let neighbourhood = problem.neighbourhood()?;
        let lists = match class {
            Some(class) => neighbourhood.nearest_classmates(count, class)?,
            None => neighbourhood.nearest(count, &|_, _| true),
        };
        let heat = neighbourhood.heat()?;

        let mut graph: Vec<_> =
            edges(&lists).map(|(i, near)| (i.min(near.row), i.max(near.row), heat(near))).collect();
        graph.sort_by_key(|&(i, j, _)| (i, j));
        graph.dedup_by_key(|&mut (i, j, _)| (i, j));
        let mut degrees = vec![0.0; rows];
        for &(i, j, weight) in &graph {
            degrees[i] += weight;
            degrees[j] += weight;
        }
        // An outlier's weights can round to 0, and would leave XᵀDX singular.
        let least = 1e-13 * sigmode_numerics::rows::largest(&degrees);
        if least == 0.0 {
            let reason = "no sample has a neighbour near enough to count".into();
            return Err(Error::Unsuitable { method: Self::NAME, reason });
        }

        let points = problem.span.whitened(components);
        let against = Scatter::of(&points).total(|row| degrees[row].max(least)).matrix();
        // XᵀWX is XᵀDX less the scatter of the pairs.
        let apart =
            Scatter::of(&points).pairs(graph.into_iter().map(|(i, j, weight)| (i, j, -weight)));
        let mut pairs = leading_against(apart.total(|row| degrees[row]).matrix(), against, dim)?;
        pairs.vectors = unit_columns(problem.span.unwhiten(pairs.vectors.as_ref()));
        let solution = Solution::new(pairs).with("neighbours", count as f64);
        Ok(solution
            .with("components", components as f64)
            .with_switch("within_classes", self.within_classes))
    }
}
