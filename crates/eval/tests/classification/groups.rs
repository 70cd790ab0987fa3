//! Splits that respect recordings.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const SPLITTINGS: [Splitting; 4] =
    [Splitting::PerClass(1), Splitting::PerClass(4), Splitting::Folds(3), Splitting::LeaveOneOut];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    /// Each row is a window that overlaps the next two of its recording.
    #[test]
    fn only_a_class_s_lone_recording_is_cut_and_never_with_overlap(
        recordings in prop::collection::vec((0..3_usize, 1..25_usize, any::<bool>()), 1..9),
        seed: u64,
    ) {
        let windows = recordings.iter().enumerate().flat_map(|(group, &(class, count, changes))| {
            (0..count).map(move |at| ((class + usize::from(changes && at > 12)) % 3, (group, at..at + 3)))
        });
        let (classes, (groups, spans)): (Vec<_>, (Vec<_>, Vec<_>)) = windows.unzip();
        let samples = noise(classes.len(), 1, 0);
        let timed = Groups::new(&groups).unwrap().with_spans(spans.clone()).unwrap();
        let data = TrainingSet::labelled(samples.samples(), &classes).unwrap().with_groups(timed).unwrap();
        let is_lone = |group: usize| classes.iter().any(|class| classes.iter().zip(&groups).all(|pair| pair.0 != class || *pair.1 == group));
        for splitting in SPLITTINGS {
            for partition in splitting.partitions(&data, seed, 0).unwrap_or_default() {
                for (&a, &b) in partition.training.iter().flat_map(|a| partition.held_out.iter().map(move |b| (a, b))) {
                    let apart = spans[a].end <= spans[b].start || spans[b].end <= spans[a].start;
                    prop_assert!(groups[a] != groups[b] || (is_lone(groups[a]) && apart), "{splitting:?}");
                }
                if let Splitting::PerClass(count) = splitting {
                    prop_assert_eq!(partition.training.len(), count * Labels::new(&classes).unwrap().names.len());
                }
            }
        }
    }
}

#[test]
fn grouped_folds_test_every_row_once_and_each_class_in_each_fold() {
    let (samples, groups) = (noise(120, 1, 0), in_turn(120, 12));
    let data = TrainingSet::labelled(samples.samples(), &in_turn(120, 2)).unwrap();
    let data = data.with_groups(Groups::new(&groups).unwrap()).unwrap();
    let folds = Splitting::Folds(5).partitions(&data, 3, 0).unwrap();
    let mut tested: Vec<usize> = folds.iter().flat_map(|fold| fold.held_out.clone()).collect();
    tested.sort_unstable();
    assert_eq!((folds.len(), tested), (5, Vec::from_iter(0..120)));
    assert!(
        folds
            .iter()
            .all(|fold| (0..2).all(|class| fold.held_out.iter().any(|row| row % 2 == class)))
    );
    let too_many = Error::TooMany { name: "train_per_class", asked: 51, limit: 50 };
    assert_eq!(Splitting::PerClass(51).partitions(&data, 0, 0), Err(too_many));
}

#[test]
fn a_class_that_cannot_be_tested_is_refused() {
    let data = TrainingSet::labelled(Samples::from_rows(&[[0.0]; 5]), &[0, 0, 1, 1, 2]).unwrap();
    for splitting in SPLITTINGS {
        assert!(splitting.partitions(&data, 0, 0).is_err(), "{splitting:?}");
    }
}

/// Fails on a split that has rows of one group, the first feature, on both sides.
struct Watchful;

impl Learner for Watchful {
    type Model = <sigmode_subspace::Lda as Learner>::Model;

    fn learn(&self, training: &TrainingSet) -> Result<Self::Model> {
        sigmode_subspace::Lda::new().learn(training)
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        let groups = |part: &TrainingSet| part.samples().to_points().leading(1).into_values();
        assert!(
            groups(split.held_out()).iter().all(|group| !groups(split.training()).contains(group))
        );
        sigmode_subspace::Lda::new().embed(split)
    }
}

#[test]
fn tuning_calibration_and_permutation_keep_groups_apart_too() {
    let (mut samples, groups) = (noise(70, 4, 0), in_turn(70, 14));
    (0..70).for_each(|row| samples.row_mut(row)[0] = groups[row] as f64);
    let labels: Vec<bool> = groups.iter().map(|&group| group < 6).collect();
    let data = TrainingSet::labelled(samples.samples(), &labels).unwrap();
    let data = data.with_groups(Groups::new(&groups).unwrap()).unwrap();
    let comparison = MethodComparison::new().folds(4).permutations(3);
    assert!(
        comparison.run(&data, &[("tuned", Tuner::new([Watchful, Watchful]))]).unwrap()[0]
            .p_value
            .is_some()
    );
}
