//! Classifying by the nearest samples.

use sigmode_core::{Error, Labels, Metric, Points, Result, Rule, Samples, check};
use sigmode_numerics::rows::{Neighbour, RowSearch, normalise};
use sigmode_numerics::simd;

/// The most neighbours that are held in memory at once.
const MOST_NEIGHBOURS: usize = 1 << 24;

/// The k-nearest-neighbour classifier (Cover and Hart 1967): a sample takes the commonest label
/// among the k training samples nearest to it.
///
/// The search is exact, at any offset and in any units. Of two samples at the same distance the
/// earlier is the nearer, and a tied vote goes to the class with the nearest member.
///
/// ```
/// use sigmode_core::Samples;
/// use sigmode_eval::NearestNeighbours;
///
/// let samples = Samples::from_rows(&[[0.0], [1.0], [3.0]]);
/// let gallery = NearestNeighbours::new().fit(samples, &["low", "low", "high"])?;
/// assert_eq!(gallery.predict(Samples::from_rows(&[[2.5]]))?, ["high"]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NearestNeighbours {
    neighbours: usize,
    rule: Rule,
}

impl Default for NearestNeighbours {
    fn default() -> Self {
        Self { neighbours: 1, rule: Rule::NEAREST }
    }
}

impl NearestNeighbours {
    /// 1-NN with the Euclidean metric.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number k of neighbours that vote.
    #[must_use]
    pub fn neighbours(mut self, neighbours: usize) -> Self {
        self.neighbours = neighbours;
        self
    }

    /// The metric, and whether class means stand in for the samples.
    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rule = rule;
        self
    }

    /// Keeps a copy of the samples, with their labels.
    ///
    /// # Errors
    /// [`Error::NotFiniteEntry`], [`Error::LengthMismatch`], [`Error::Parameter`] for no neighbours,
    /// or [`Error::TooMany`] for more than there are samples.
    pub fn fit<L: PartialOrd + Clone>(&self, samples: Samples, labels: &[L]) -> Result<Gallery<L>> {
        check::at_least("neighbours", self.neighbours, 1)?;
        check::same_length(
            ("the list of samples", samples.rows()),
            ("that of labels", labels.len()),
        )?;
        samples.check(samples.columns().max(1))?;
        let (mut points, mut labels) = (samples.to_points(), Labels::new(labels)?);
        if self.rule.class_means {
            (points, labels) = (class_means(&points, &labels), Labels::new(&labels.names)?);
        }
        if self.neighbours > points.rows() {
            return Err(Error::TooMany {
                name: "neighbours",
                asked: self.neighbours,
                limit: points.rows(),
            });
        }
        Ok(Gallery { settings: *self, points, labels })
    }
}

/// The mean of each class, as a row.
pub(super) fn class_means<L>(points: &Points, labels: &Labels<L>) -> Points {
    let members = labels.members();
    Points::from_fn(members.len(), points.columns(), |class, column| {
        let (first, count) = (points.row(members[class][0])[column], members[class].len() as f64);
        first
            + members[class]
                .iter()
                .map(|&row| (points.row(row)[column] - first) / count)
                .sum::<f64>()
    })
}

/// Labelled samples to classify by, from [`NearestNeighbours::fit`].
#[derive(Debug, Clone, PartialEq)]
pub struct Gallery<L> {
    settings: NearestNeighbours,
    points: Points,
    labels: Labels<L>,
}

/// Rows of length 1, among which the nearest is that at the smallest angle. One more coordinate
/// puts a row of zeros at a right angle to the others.
pub(super) fn on_sphere(points: &Points) -> Points {
    let width = points.columns();
    let mut sphere = Points::zeros(points.rows(), width + 1);
    for index in 0..points.rows() {
        let row = sphere.row_mut(index);
        row[..width].copy_from_slice(points.row(index));
        row[width] = f64::from(row.iter().all(|&value| value == 0.0));
        normalise(row);
    }
    sphere
}

impl<L: Clone> Gallery<L> {
    /// The rows that new samples are measured against.
    pub fn points(&self) -> &Points {
        &self.points
    }

    /// Their labels.
    pub fn labels(&self) -> &Labels<L> {
        &self.labels
    }

    /// The rule that it classifies by.
    pub fn rule(&self) -> Rule {
        self.settings.rule
    }

    /// The label of each sample.
    ///
    /// # Errors
    /// [`Error::WrongWidth`] or [`Error::NotFiniteEntry`].
    pub fn predict(&self, samples: Samples) -> Result<Vec<L>> {
        samples.check(self.points.columns())?;
        let NearestNeighbours { neighbours, rule } = self.settings;
        let sphere = (rule.metric == Metric::Cosine).then(|| on_sphere(&self.points));
        let search = RowSearch::new(sphere.as_ref().unwrap_or(&self.points), simd::best());
        let (mut predicted, mut votes) = (Vec::new(), vec![0; self.labels.names.len()]);
        let batch = MOST_NEIGHBOURS.div_ceil(neighbours);
        for first in (0..samples.rows()).step_by(batch) {
            let rows = first..samples.rows().min(first + batch);
            let mut queries = Points::zeros(rows.len(), samples.columns());
            samples.copy_block(rows, 0..samples.columns(), queries.values_mut());
            if sphere.is_some() {
                queries = on_sphere(&queries);
            }
            let lists = search.nearest(&queries, neighbours, &|_, _| true);
            predicted.extend(lists.iter().map(|list| self.vote(list, &mut votes)));
        }
        Ok(predicted)
    }

    fn vote(&self, nearest_first: &[Neighbour], votes: &mut [usize]) -> L {
        let classes = nearest_first.iter().map(|near| self.labels.classes[near.row]);
        classes.clone().for_each(|class| votes[class] += 1);
        let winner = classes.clone().rev().max_by_key(|&class| votes[class]).unwrap_or(0);
        classes.for_each(|class| votes[class] = 0);
        self.labels.names[winner].clone()
    }
}

/// The fraction of predicted labels that are right, from 0 to 1.
///
/// ```
/// assert_eq!(sigmode_eval::accuracy(&["a", "b", "b", "a"], &["a", "b", "a", "a"]), Ok(0.75));
/// ```
///
/// # Errors
/// [`Error::LengthMismatch`], or [`Error::Empty`] if there are none.
pub fn accuracy<L: PartialEq<M>, M>(predicted: &[L], truth: &[M]) -> Result<f64> {
    check::same_length(("the list of samples", predicted.len()), ("that of labels", truth.len()))?;
    if truth.is_empty() {
        return Err(Error::Empty { what: "samples to judge" });
    }
    Ok(predicted.iter().zip(truth).filter(|(a, b)| a == b).count() as f64 / truth.len() as f64)
}
