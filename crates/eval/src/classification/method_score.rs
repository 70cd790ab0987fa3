//! How one method did in a comparison, and how it differs from another.

use sigmode_core::{Error, Result};
use sigmode_numerics::moments;
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::metrics::{Confusion, RocCurve};
use super::predictions::{SplitPredictions, mean_auc, roc_curves};

/// The steps along the false positive rate at which ROC curves are averaged.
const ROC_STEPS: usize = 200;

/// How one method did. Accuracies run from 0 to 1, and classes are in the order of their labels.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MethodScore {
    /// The method's name.
    pub name: String,
    /// The mean accuracy over the splits, at the dimension that each fit chose. It uses nothing of
    /// the test rows.
    pub accuracy: f64,
    /// Its standard deviation over the splits, if there were several.
    pub std: Option<f64>,
    /// The mean of the recalls. Guessing gives one over the number of classes, however uneven.
    pub balanced_accuracy: f64,
    /// For each class, the fraction of its test rows that were recognised.
    pub recall: Vec<f64>,
    /// The area under the ROC curve of each class against the rest, averaged over the classes and
    /// the splits. If some split lacks a class, as in leave-one-out, the splits' scores are pooled.
    pub auc: f64,
    /// The test rows of all splits: a row for each true class, and a count for each predicted one.
    pub confusion: Vec<Vec<usize>>,
    /// The probability of an AUC this high if the labels meant nothing, where
    /// [permutations](crate::MethodComparison::permutations) were asked for.
    pub p_value: Option<f64>,
    /// What the fits chose, the commonest first.
    pub chosen: Vec<Chosen>,
    /// The median of the dimensions that the fits kept.
    pub dim: usize,
    /// The best mean accuracy over dimensions. Papers report it, but it looks at the test rows.
    pub best_on_test: f64,
    /// The first dimension that gives it.
    pub best_dim: usize,
    /// The mean accuracy in 1, 2, … dimensions. A fit that has fewer counts with all that it has.
    /// Thresholds are fitted for a fit's own dimension only; the others use the plain rule.
    pub by_dim: Vec<f64>,
    /// The accuracy on each split.
    pub by_trial: Vec<f64>,
    /// The rows of each split, and what was predicted for them.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub splits: Vec<SplitPredictions>,
    #[cfg_attr(feature = "serde", serde(skip))]
    classes: Vec<usize>,
}

/// One outcome of a method's own choices, and how often it came.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Chosen {
    /// The [description](sigmode_core::Projection::description) of the fitted model.
    pub description: String,
    /// The number of splits that gave it.
    pub splits: usize,
}

/// How much better one method's balanced accuracy is than another's on the same splits.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Difference {
    /// The mean difference.
    pub difference: f64,
    /// The lower end of its 95% confidence interval.
    pub lower: f64,
    /// The upper end of that interval.
    pub upper: f64,
    /// The two-sided p-value for no difference.
    pub p_value: f64,
}

impl MethodScore {
    pub(super) fn new(name: &str, splits: Vec<SplitPredictions>) -> Result<Self> {
        let pooled = |part: fn(&SplitPredictions) -> &Vec<usize>| {
            Vec::from_iter(splits.iter().flat_map(part).copied())
        };
        let confusion =
            Confusion::new(&pooled(|split| &split.predicted), &pooled(|split| &split.truth))?;
        let by_trial: Vec<f64> =
            splits.iter().map(|split| split.accuracy_by_dim[split.dim - 1]).collect();
        let curves = || splits.iter().map(|split| &split.accuracy_by_dim);
        let mean_at = |dim: usize| {
            moments::mean(&Vec::from_iter(curves().map(|curve| curve[dim.min(curve.len()) - 1])))
        };
        let by_dim: Vec<f64> =
            (1..=curves().map(Vec::len).max().unwrap_or(1)).map(mean_at).collect();
        let best_on_test = moments::extent(&by_dim).1;
        let mut dims: Vec<usize> = splits.iter().map(|split| split.dim).collect();
        dims.sort_unstable();
        Ok(Self {
            name: name.to_owned(),
            accuracy: moments::mean(&by_trial),
            std: (splits.len() > 1).then(|| moments::variance(&by_trial).sqrt()),
            balanced_accuracy: confusion.balanced_accuracy(),
            recall: confusion.recall().into_iter().flatten().collect(),
            auc: mean_auc(&splits, &confusion.classes)?,
            confusion: confusion.counts,
            p_value: None,
            chosen: tally(splits.iter().filter_map(|split| split.description.as_deref()).collect()),
            dim: dims[dims.len() / 2],
            best_on_test,
            best_dim: by_dim.iter().position(|&mean| mean == best_on_test).unwrap_or(0) + 1,
            by_dim,
            by_trial,
            splits,
            classes: confusion.classes,
        })
    }

    /// The ROC curve of one class against the rest, averaged over the splits as the AUC is.
    ///
    /// # Errors
    /// [`Error::TooMany`] if there is no such class.
    pub fn roc_curve(&self, class: usize) -> Result<RocCurve> {
        if class >= self.classes.len() {
            return Err(Error::TooMany {
                name: "class",
                asked: class,
                limit: self.classes.len() - 1,
            });
        }
        let curves = roc_curves(&self.splits, &self.classes, class)?;
        if let [pooled] = &curves[..] {
            return Ok(pooled.clone());
        }
        let mean_at = |rate: f64| {
            moments::mean(&Vec::from_iter(curves.iter().map(|curve| curve.sensitivity_at(rate))))
        };
        let points = (0..=ROC_STEPS)
            .map(|step| step as f64 / ROC_STEPS as f64)
            .map(|rate| (rate, mean_at(rate)));
        let (false_positive_rates, true_positive_rates) =
            [(0.0, 0.0)].into_iter().chain(points).unzip();
        Ok(RocCurve { false_positive_rates, true_positive_rates })
    }

    /// This method's balanced accuracy less that of another in the same comparison, by the corrected
    /// resampled t-test (Nadeau and Bengio 2003). Splits share training rows, so their results are
    /// not independent, and the interval does not shrink to nothing as trials are added.
    ///
    /// There is none for a single split, or if the two were not scored on the same splits.
    pub fn difference_from(&self, other: &Self) -> Option<Difference> {
        let pairs = || self.splits.iter().zip(&other.splits);
        let same = |(a, b): (&SplitPredictions, &SplitPredictions)| {
            a.partition == b.partition && a.truth == b.truth
        };
        let count = Some(self.splits.len())
            .filter(|&count| count == other.splits.len() && pairs().all(same))?
            as f64;
        let distribution = StudentsT::new(0.0, 1.0, count - 1.0).ok()?;
        // Weighting each row so makes the splits average to the pooled figure, even if some lack a class.
        let weight = |class: &usize| {
            let tested: usize =
                self.confusion[self.classes.partition_point(|other| other < class)].iter().sum();
            count / (self.classes.len() * tested) as f64
        };
        let gain = |(ours, theirs): (&SplitPredictions, &SplitPredictions)| {
            let rows = ours.truth.iter().zip(ours.predicted.iter().zip(&theirs.predicted));
            rows.map(|(truth, (a, b))| {
                weight(truth) * (f64::from(a == truth) - f64::from(b == truth))
            })
            .sum()
        };
        let gains: Vec<f64> = pairs().map(gain).collect();
        let total = |side: fn(&SplitPredictions) -> usize| {
            self.splits.iter().map(side).sum::<usize>() as f64
        };
        let overlap =
            total(|split| split.truth.len()) / total(|split| split.partition.training.len());
        let (difference, error) =
            (moments::mean(&gains), (moments::variance(&gains) * (1.0 / count + overlap)).sqrt());
        let half_width = distribution.inverse_cdf(0.975) * error;
        let p_value = if error > 0.0 {
            2.0 * distribution.sf(difference.abs() / error)
        } else {
            f64::from(difference == 0.0)
        };
        Some(Difference {
            difference,
            lower: difference - half_width,
            upper: difference + half_width,
            p_value,
        })
    }
}

fn tally(mut descriptions: Vec<&str>) -> Vec<Chosen> {
    descriptions.sort_unstable();
    let runs = descriptions.chunk_by(|a, b| a == b);
    let mut chosen: Vec<Chosen> =
        runs.map(|run| Chosen { description: run[0].into(), splits: run.len() }).collect();
    chosen.sort_by_key(|chosen| std::cmp::Reverse(chosen.splits));
    chosen
}
