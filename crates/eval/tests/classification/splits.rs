//! Random splits and stratified folds.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn folds_hold_out_each_row_once_and_each_class_evenly(labels in prop::collection::vec(0..5_u8, 1..40), seed: u64) {
        let folds = Partition::folds(&labels, 5, seed).unwrap();
        for (row, label) in labels.iter().enumerate() {
            let size = labels.iter().filter(|other| *other == label).count();
            prop_assert_eq!(folds.iter().filter(|fold| fold.held_out.contains(&row)).count(), usize::from(size > 1));
            for fold in &folds {
                prop_assert_ne!(fold.held_out.contains(&row), fold.training.contains(&row));
                let held = fold.held_out.iter().filter(|&&other| labels[other] == *label).count();
                prop_assert!(held < size && held <= size.div_ceil(folds.len()) && !fold.held_out.is_empty());
            }
        }
    }
}

#[test]
fn a_split_takes_as_many_of_each_class_whatever_its_name() {
    let labels = in_turn(31, 3);
    let partition = Partition::per_class(&labels, 4, 7, 2).unwrap();
    assert!(
        (0..3).all(
            |class| partition.training.iter().filter(|&&row| labels[row] == class).count() == 4
        )
    );
    assert_eq!(partition.held_out.len(), 19);
    let names: Vec<&str> = labels.iter().map(|&class| ["z", "a", "m"][class]).collect();
    assert_eq!(Partition::per_class(&names, 4, 7, 2).unwrap(), partition);
    assert_ne!(Partition::per_class(&labels, 4, 7, 3).unwrap(), partition);
}

#[test]
fn a_split_must_fit_and_leave_something() {
    let too_many = |asked, limit| Err(Error::TooMany { name: "train_per_class", asked, limit });
    assert_eq!(Partition::per_class(&in_turn(7, 2), 3, 0, 0), too_many(3, 2));
    assert_eq!(Partition::per_class(&in_turn(6, 2), 3, 0, 0), too_many(3, 2));
    assert_eq!(Partition::per_class(&in_turn(0, 2), 1, 0, 0), too_many(1, 0));
}

#[test]
fn value_stability() {
    assert_eq!(Partition::per_class(&in_turn(12, 2), 2, 7, 0).unwrap().training, [2, 5, 6, 9]);
    assert_eq!(Partition::folds(&in_turn(12, 2), 3, 7).unwrap()[0].held_out, [0, 1, 3, 8]);
}
