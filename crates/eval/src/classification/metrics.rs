//! The confusion matrix, balanced accuracy, and the ROC curve with its area.

use sigmode_core::{Error, Labels, Points, Result, check};
use sigmode_numerics::moments;

/// How often each class was taken for each.
///
/// ```
/// use sigmode_eval::Confusion;
///
/// let confusion = Confusion::new(&["ill", "ill", "well", "well"], &["ill", "well", "well", "well"])?;
/// assert_eq!(confusion.counts, [[1, 0], [1, 2]]);
/// assert_eq!(confusion.recall(), [Some(1.0), Some(2.0 / 3.0)]);
/// assert!((confusion.balanced_accuracy() - 5.0 / 6.0).abs() < 1e-15);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Confusion<L> {
    /// Every label that occurs, in increasing order.
    pub classes: Vec<L>,
    /// A row for each true class, and in it a count for each predicted class.
    pub counts: Vec<Vec<usize>>,
}

impl<L: PartialOrd + Clone> Confusion<L> {
    /// Counts the pairs of a predicted and a true label.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`], [`Error::Empty`], and those of [`Labels::new`].
    pub fn new(predicted: &[L], truth: &[L]) -> Result<Self> {
        check::same_length(
            ("the list of samples", predicted.len()),
            ("that of labels", truth.len()),
        )?;
        if truth.is_empty() {
            return Err(Error::Empty { what: "samples to judge" });
        }
        let labels = Labels::new(&[truth, predicted].concat())?;
        let (truth, predicted) = labels.classes.split_at(truth.len());
        let mut counts = vec![vec![0; labels.names.len()]; labels.names.len()];
        truth.iter().zip(predicted).for_each(|(&truth, &predicted)| counts[truth][predicted] += 1);
        Ok(Self { classes: labels.names, counts })
    }

    /// For each class, the fraction of its samples that were recognised, if it has any. With two
    /// classes these are the sensitivity and the specificity.
    pub fn recall(&self) -> Vec<Option<f64>> {
        let recall = |(class, row): (usize, &Vec<usize>)| {
            Some(row.iter().sum::<usize>())
                .filter(|&total| total > 0)
                .map(|total| row[class] as f64 / total as f64)
        };
        self.counts.iter().enumerate().map(recall).collect()
    }

    /// The mean recall over the classes that have samples. Guessing gives one over their number,
    /// however uneven they are.
    pub fn balanced_accuracy(&self) -> f64 {
        moments::mean(&self.recall().into_iter().flatten().collect::<Vec<_>>())
    }
}

/// The receiver operating characteristic of a score that is higher for positive samples.
///
/// ```
/// use sigmode_eval::RocCurve;
///
/// let curve = RocCurve::new(&[0.1, 0.4, 0.35, 0.8], &[false, false, true, true])?;
/// assert_eq!(curve.true_positive_rates, [0.0, 0.5, 0.5, 1.0, 1.0]);
/// assert_eq!(curve.area(), 0.75);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct RocCurve {
    /// One minus the specificity at each threshold, from the highest down.
    pub false_positive_rates: Vec<f64>,
    /// The sensitivity at each.
    pub true_positive_rates: Vec<f64>,
}

impl RocCurve {
    /// The curve with a point for each distinct score.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`], [`Error::NotFinite`], or [`Error::OneClass`] unless there are both
    /// positive and negative samples.
    pub fn new(scores: &[f64], positive: &[bool]) -> Result<Self> {
        check::same_length(
            ("the list of scores", scores.len()),
            ("that of labels", positive.len()),
        )?;
        check::finite(scores)?;
        let mut ranked: Vec<(f64, bool)> =
            scores.iter().copied().zip(positive.iter().copied()).collect();
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let (mut totals, mut steps) = ([0.0; 2], vec![[0.0; 2]]);
        for tied in ranked.chunk_by(|a, b| a.0 == b.0) {
            tied.iter().for_each(|&(_, positive)| totals[usize::from(positive)] += 1.0);
            steps.push(totals);
        }
        if totals.contains(&0.0) {
            return Err(Error::OneClass);
        }
        let [false_positive_rates, true_positive_rates] =
            [0, 1].map(|side| steps.iter().map(|step| step[side] / totals[side]).collect());
        Ok(Self { false_positive_rates, true_positive_rates })
    }

    /// The curve of each class against the rest, from a column of scores or probabilities for each.
    /// A class that all or none of the samples belong to has no curve.
    ///
    /// # Errors
    /// [`Error::WrongWidth`], [`Error::NotFiniteEntry`] or [`Error::LengthMismatch`].
    pub fn of_classes<L: PartialEq + Clone>(
        scores: &Points,
        classes: &[L],
        truth: &[L],
    ) -> Result<Vec<(L, Self)>> {
        scores.samples().check(classes.len())?;
        check::same_length(("the list of scores", scores.rows()), ("that of labels", truth.len()))?;
        let curve = |(column, class): (usize, &L)| {
            let rows = truth
                .iter()
                .enumerate()
                .map(|(row, label)| (scores.row(row)[column], label == class));
            let (scores, positive): (Vec<f64>, Vec<bool>) = rows.unzip();
            Some((class.clone(), Self::new(&scores, &positive).ok()?))
        };
        Ok(classes.iter().enumerate().filter_map(curve).collect())
    }

    /// The mean [area](Self::area) under some curves, if there are any.
    pub fn mean_area<'a>(curves: impl IntoIterator<Item = &'a Self>) -> Option<f64> {
        let areas: Vec<f64> = curves.into_iter().map(Self::area).collect();
        (!areas.is_empty()).then(|| moments::mean(&areas))
    }

    /// The area under the curve (AUC): the probability that a positive sample scores higher than a
    /// negative one, where a tie counts half.
    pub fn area(&self) -> f64 {
        let steps = self.false_positive_rates.windows(2).zip(self.true_positive_rates.windows(2));
        steps.map(|(x, y)| (x[1] - x[0]) * (y[0] + y[1]) / 2.0).sum()
    }

    /// The sensitivity that can be had at a false positive rate from 0 to 1.
    pub fn sensitivity_at(&self, false_positive_rate: f64) -> f64 {
        let (x, y) = (&self.false_positive_rates, &self.true_positive_rates);
        let last = x.partition_point(|&rate| rate <= false_positive_rate).max(1) - 1;
        let onward = |next: &f64| {
            (y[last + 1] - y[last]) * (false_positive_rate - x[last]) / (next - x[last])
        };
        y[last] + x.get(last + 1).map_or(0.0, onward)
    }
}
