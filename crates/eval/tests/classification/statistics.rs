//! The metrics, the permutation test and the paired differences.

use approx::assert_relative_eq;
use sigmode_subspace::{Lda, Pca, Select};

use super::*;

#[test]
fn the_metrics_agree_with_scikit_learn() {
    let truth: Vec<usize> = (0..40).map(|n| n * n / 3 % 3).collect();
    let predicted: Vec<usize> = (0..40)
        .map(|n| (truth[n] + usize::from(n % 4 == 0) + usize::from(n % 7 == 0)) % 3)
        .collect();
    let confusion = Confusion::new(&predicted, &truth).unwrap();
    assert_eq!(confusion.counts, [[15, 6, 2], [0, 6, 3], [3, 0, 5]]);
    assert_relative_eq!(confusion.balanced_accuracy(), 0.6479468599033816, epsilon = 1e-15);

    // Rounding makes ties.
    let score = |n: usize, class: usize| {
        (10.0 * ((n as f64 * 1.7 + class as f64).sin() + f64::from(truth[n] == class))).round()
    };
    let curves = RocCurve::of_classes(&Points::from_fn(40, 3, score), &[0, 1, 2], &truth).unwrap();
    let areas: Vec<f64> = curves.iter().map(|(_, curve)| curve.area()).collect();
    assert_relative_eq!(
        &areas[..],
        &[0.8069053708439897, 0.8620071684587813, 0.763671875][..],
        epsilon = 1e-14
    );
}

/// The Kolmogorov–Smirnov distance from the uniform distribution, times the root of the count.
/// Uniform values exceed 1.63 once in a hundred times.
fn unevenness(mut p_values: Vec<f64>, steps: usize) -> f64 {
    p_values.sort_by(f64::total_cmp);
    let gap = |step: usize| {
        let level = step as f64 / steps as f64;
        (p_values.partition_point(|&p| p <= level + 1e-9) as f64 / p_values.len() as f64 - level)
            .abs()
    };
    (1..steps).map(gap).fold(0.0, f64::max) * (p_values.len() as f64).sqrt()
}

#[test]
fn p_values_of_meaningless_labels_are_uniform_with_selection_and_with_groups() {
    for grouped in [false, true] {
        let p_value = |seed| {
            let (mut samples, levels) = (noise(48, 20, seed), noise(16, 20, 1000 + seed));
            let groups = if grouped { in_turn(48, 16) } else { in_turn(48, 48) };
            if grouped {
                (0..48).for_each(|row| {
                    samples
                        .row_mut(row)
                        .iter_mut()
                        .zip(levels.row(row % 16))
                        .for_each(|(x, level)| *x += 3.0 * level)
                });
            }
            let labels: Vec<bool> = groups.iter().map(|group| group % 16 < 6).collect();
            let data = TrainingSet::labelled(samples.samples(), &labels).unwrap();
            let data = if grouped {
                data.with_groups(Groups::new(&groups).unwrap()).unwrap()
            } else {
                data
            };
            let comparison = MethodComparison::new().folds(3).permutations(19).seed(seed);
            comparison.run(&data, &[("", Select::new(4, Lda::new()))]).unwrap()[0].p_value.unwrap()
        };
        assert!(unevenness((0..200).map(p_value).collect(), 20) < 1.63, "grouped: {grouped}");
    }
}

/// Two classes that the first feature tells apart, among loud noise.
fn quiet_signal(seed: u64) -> (Points, Vec<usize>) {
    let (noise, labels) = (noise(60, 4, seed), in_turn(60, 2));
    let entry = |row: usize, column| {
        noise.row(row)[column] * if column == 0 { 1.0 } else { 50.0 } + (4 * labels[row]) as f64
    };
    (Points::from_fn(60, 4, entry), labels)
}

#[test]
fn a_real_difference_has_the_least_p_value_and_the_corrected_interval() {
    let (samples, labels) = quiet_signal(0);
    let data = TrainingSet::labelled(samples.samples(), &labels).unwrap();
    let methods = [("lda", Lda::new().boxed()), ("pca", Pca::new().boxed())];
    let scores =
        MethodComparison::new().folds(5).trials(2).permutations(49).run(&data, &methods).unwrap();
    assert_eq!(scores[0].p_value, Some(0.02));
    assert_eq!(scores[0].confusion.concat().iter().sum::<usize>(), 120);
    assert_relative_eq!(scores[1].roc_curve(1).unwrap().area(), scores[1].auc, epsilon = 0.005);

    // With equal classes in every fold, balanced accuracy is accuracy. t(0.975, 9) is 2.262157.
    let gains: Vec<f64> =
        scores[0].by_trial.iter().zip(&scores[1].by_trial).map(|(a, b)| a - b).collect();
    let mean = gains.iter().sum::<f64>() / 10.0;
    let variance = gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / 9.0;
    let found = scores[0].difference_from(&scores[1]).unwrap();
    assert_relative_eq!(
        found.lower,
        mean - 2.262157 * (variance * (0.1 + 0.25)).sqrt(),
        epsilon = 1e-6
    );
    assert!(found.lower > 0.0 && found.p_value < 0.05);
}

#[test]
fn the_feature_that_matters_has_the_top_weight_in_every_fold() {
    let (samples, labels) = quiet_signal(1);
    let data = TrainingSet::labelled(samples.samples(), &labels).unwrap();
    let folds = MethodComparison::new().folds(5).partitions(&data).unwrap();
    for learner in [Lda::new().boxed(), sigmode_subspace::KernelLda::new().boxed()] {
        let best = stable_features(&learner, &data, &folds, 1, &Silent).unwrap()[0];
        assert_eq!((best.feature, best.weight, best.top_fraction), (0, 1.0, 1.0));
    }
}
