//! Which features matter to a model, and how stable that is across splits.

use sigmode_core::{Labels, Learner, Observer, Projection, Result, TrainingSet};
use sigmode_numerics::rows::{largest, normalise};
use sigmode_numerics::{moments, parallel};

use super::nearest::class_means;
use super::order::tuning_rows;
use super::partition::Partition;

/// The samples at which a model's gradient is taken.
const SAMPLED_ROWS: usize = 100;

/// How much each feature moves a sample between the classes, scaled so that the largest is 1.
///
/// A weight is the change, for one standard deviation of the feature, along the line between the
/// class means among the model's coordinates. For a linear model that is its standardised
/// coefficient; for a nonlinear one it is the root mean square over the samples. With two classes
/// it is positive if higher values point to the second. With more it has no sign, and without
/// labels it is along the first coordinate. There are none if the model has no
/// [gradient](Projection::gradient).
///
/// ```
/// use sigmode_core::{Learner, Samples, TrainingSet};
/// use sigmode_subspace::Lda;
///
/// let rows = [[5.0, 3.0], [1.0, 3.1], [2.0, 0.0], [6.0, 0.1]];
/// let training = TrainingSet::labelled(Samples::from_rows(&rows), &[0, 0, 1, 1])?;
/// let weights = sigmode_eval::feature_weights(&Lda::new().learn(&training)?, &training)?.unwrap();
/// assert!(weights[0].abs() < 0.1 && weights[1] == -1.0);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
///
/// # Errors
/// Those of [`Projection::project`].
pub fn feature_weights(model: &dyn Projection, training: &TrainingSet) -> Result<Option<Vec<f64>>> {
    let (mut contrasts, mut rows) =
        (vec![vec![1.0]], Vec::from_iter(0..training.rows().min(SAMPLED_ROWS)));
    if let Some(labels) = training
        .classes()
        .ok()
        .map(Labels::new)
        .transpose()?
        .filter(|labels| labels.names.len() > 1)
    {
        let means = class_means(&model.project(training.samples())?, &labels);
        let centre = |axis| {
            moments::mean(&Vec::from_iter((0..means.rows()).map(|class| means.row(class)[axis])))
        };
        let centre: Vec<f64> = (0..means.columns()).map(centre).collect();
        let contrast = |class| {
            let mut contrast: Vec<f64> =
                means.row(class).iter().zip(&centre).map(|(mean, centre)| mean - centre).collect();
            normalise(&mut contrast);
            contrast
        };
        contrasts = (usize::from(means.rows() == 2)..means.rows()).map(contrast).collect();
        rows = tuning_rows(training, SAMPLED_ROWS, 0)?;
    }

    let (sample, deviations) = (training.subset(&rows)?, deviations(training));
    let (mut sums, mut squares, mut unit) =
        (vec![0.0; deviations.len()], vec![0.0; deviations.len()], None);
    for contrast in &contrasts {
        let Some(gradient) = model.gradient(sample.samples(), contrast)? else { return Ok(None) };
        let steepest = || {
            largest(&Vec::from_iter(gradient.row(0).iter().zip(&deviations).map(|(a, b)| a * b)))
        };
        let unit = *unit.get_or_insert_with(|| {
            1.0 / Some(steepest()).filter(|slope| slope.is_normal()).unwrap_or(1.0)
        });
        for row in gradient.values().chunks_exact(deviations.len()) {
            for ((sum, square), (slope, deviation)) in
                sums.iter_mut().zip(&mut squares).zip(row.iter().zip(&deviations))
            {
                *sum += slope * deviation * unit;
                *square += (slope * deviation * unit).powi(2);
            }
        }
    }
    let most = largest(&squares).max(f64::MIN_POSITIVE);
    let sign = |sum: f64| if contrasts.len() == 1 && sum < 0.0 { -1.0 } else { 1.0 };
    Ok(Some(
        squares.iter().zip(sums).map(|(square, sum)| sign(sum) * (square / most).sqrt()).collect(),
    ))
}

/// Each feature's standard deviation, up to a common factor.
fn deviations(training: &TrainingSet) -> Vec<f64> {
    let summary = training.summary();
    let mut squares = vec![0.0; summary.means.len()];
    training.samples().for_each_row(|_, row| {
        for ((sum, value), (mean, reach)) in
            squares.iter_mut().zip(row).zip(summary.means.iter().zip(&summary.reaches))
        {
            *sum += ((value - mean) / reach.max(f64::MIN_POSITIVE)).powi(2);
        }
    });
    squares
        .iter()
        .zip(&summary.reaches)
        .map(|(sum, reach)| (sum / training.rows() as f64).sqrt() * reach)
        .collect()
}

/// The features with the `count` largest weights, the largest first. A weight of 0 never counts.
///
/// ```
/// assert_eq!(sigmode_eval::top_features(&[0.2, -1.0, 0.0], 5), [1, 0]);
/// ```
pub fn top_features(weights: &[f64], count: usize) -> Vec<usize> {
    let mut features: Vec<usize> =
        (0..weights.len()).filter(|&feature| weights[feature] != 0.0).collect();
    features.sort_by(|&a, &b| weights[b].abs().total_cmp(&weights[a].abs()));
    features.truncate(count);
    features
}

/// One feature's [weight](feature_weights) over the fits on many training sets.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct StableFeature {
    /// The feature's column, from 0.
    pub feature: usize,
    /// Its mean weight.
    pub weight: f64,
    /// The standard deviation of its weight, if there were several fits.
    pub std: Option<f64>,
    /// The fraction of the fits in which it was among the top features.
    pub top_fraction: f64,
}

/// Fits a learner on the training rows of each partition, and gives the `count` features with the
/// largest mean weights. There are none if its model has no gradient.
///
/// ```
/// use sigmode_core::{Samples, Silent, TrainingSet};
/// use sigmode_eval::{MethodComparison, stable_features};
///
/// let rows: Vec<[f64; 2]> = (0..20).map(|i| [f64::from(i).sin(), f64::from(i % 2)]).collect();
/// let data = TrainingSet::labelled(Samples::from_rows(&rows), &[0, 1].repeat(10))?;
/// let folds = MethodComparison::new().folds(5).partitions(&data)?;
/// let best = stable_features(&sigmode_subspace::Lda::new(), &data, &folds, 1, &Silent)?[0];
/// assert_eq!((best.feature, best.top_fraction), (1, 1.0));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
///
/// # Errors
/// The learner's own, those of [`TrainingSet::subset`], and a cancellation.
pub fn stable_features(
    learner: &impl Learner,
    data: &TrainingSet,
    partitions: &[Partition],
    count: usize,
    observer: &dyn Observer,
) -> Result<Vec<StableFeature>> {
    let fits = parallel::try_map(partitions.len(), observer, |place| {
        let training = data.subset(&partitions[place].training)?;
        feature_weights(&learner.learn(&training)?, &training)
    })?;
    let Some(fits) = fits.into_iter().collect::<Option<Vec<_>>>().filter(|fits| !fits.is_empty())
    else {
        return Ok(Vec::new());
    };
    let of_feature = |feature: usize| Vec::from_iter(fits.iter().map(|weights| weights[feature]));
    let means: Vec<f64> =
        (0..fits[0].len()).map(|feature| moments::mean(&of_feature(feature))).collect();
    let mut times_top = vec![0.0; means.len()];
    fits.iter()
        .flat_map(|weights| top_features(weights, count))
        .for_each(|feature| times_top[feature] += 1.0);
    let summary = |feature: usize| StableFeature {
        feature,
        weight: means[feature],
        std: (fits.len() > 1).then(|| moments::variance(&of_feature(feature)).sqrt()),
        top_fraction: times_top[feature] / fits.len() as f64,
    };
    Ok(top_features(&means, count).into_iter().map(summary).collect())
}
