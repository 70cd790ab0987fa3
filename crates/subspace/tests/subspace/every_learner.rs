//! The public checks, and what else must hold for every method.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sigmode_core::{Embedding, Split};
use sigmode_eval::LearnerChecks;

use super::*;

fn passes(name: &str, checks: LearnerChecks, learner: &impl Learner<Model = Subspace>) {
    let reload = |model: &Subspace| Subspace::from_bytes(&model.to_bytes());
    for outcome in checks.run(learner, reload).unwrap() {
        assert_eq!(outcome.failure, None, "{name}, {}, {checks:?}", outcome.name);
    }
}

#[test]
fn every_learner_passes_the_public_checks() {
    for (rows, side) in [(8, 6), (30, 3)] {
        let checks = LearnerChecks::new().shape(3, rows, side * side);
        for (name, learner) in general_learners() {
            passes(name, checks, &learner);
        }
        passes("smooth-lda", checks.without_column_changes(), &SmoothLda::new(side, side));
        passes(
            "whitened smooth-lda",
            checks.without_column_changes(),
            &SmoothLda::new(side, side).whiten(true),
        );
        passes("unit length", checks.without_offset(), &UnitLength(Mmc::new().dim(2)));
        passes("rsvm", checks.shape(2, rows, side * side), &RecursiveSvm::new().cost(10.0).dim(2));
    }
    passes("nlda", LearnerChecks::new(), &NullSpaceLda::new().dim(1));
}

#[test]
fn a_wild_held_out_row_does_not_reach_the_fit() {
    for wild in [1e3, 1e12, 1e200] {
        let (mut samples, labels) = clouds(25, 40, 3, 1.0, 1);
        samples.row_mut(24).iter_mut().for_each(|value| *value *= wild);
        let data = TrainingSet::labelled(samples.samples(), &labels).unwrap();
        let split = Split::new(&data, &Vec::from_iter(0..20), &[20, 21, 22, 23]).unwrap();
        let alone = Samples::row_major(&samples.values()[..800], 20, 40).unwrap();
        for (name, learner) in general_learners() {
            let expected =
                Embedding::by(&fit(&learner, &alone, &labels[..20]).unwrap(), &split).unwrap();
            let found = learner.embed(&split).unwrap();
            let matrix =
                |points: Points| DMatrix::from_row_slice(4, points.columns(), points.values());
            assert!(
                angle(&matrix(found.held_out), &matrix(expected.held_out)) < 1e-8,
                "{name}, {wild}"
            );
        }
    }
}

#[cfg(feature = "parallel")]
#[test]
fn the_number_of_threads_changes_no_bit() {
    for (rows, columns) in [(70, 2100), (3100, 60)] {
        let (samples, labels) = clouds(rows, columns, 3, 1.0, 2);
        let learners: [Boxed; 3] =
            [Box::new(Pca::new()), Box::new(Lda::new()), Box::new(Gbmlwm::new())];
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                learners.each_ref().map(|learner| fit(learner, &samples, &labels).unwrap())
            })
        });
        assert!(one == three);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    /// Tiny tables of few values are full of ties, duplicates, constant columns and lone samples.
    #[test]
    fn any_small_table_gives_an_error_or_finite_directions(
        (rows, columns) in (1..9_usize, 1..6_usize),
        values in prop::collection::vec(0..3_u8, 40),
        labels in prop::collection::vec(0..3_usize, 8),
    ) {
        let samples = Points::from_fn(rows, columns, |i, j| values[i * columns + j].into());
        let learners: [Boxed; 15] = [
            Box::new(Pca::new().whiten(true)), Box::new(Lda::new()), Box::new(Fisherfaces::new()),
            Box::new(NullSpaceLda::new()), Box::new(OrthogonalLda::new()), Box::new(RecursiveLda::new()),
            Box::new(SmoothLda::new(1, columns)), Box::new(Lpp::new()), Box::new(Npe::new()),
            Box::new(Anmm::new()), Box::new(UnitLength(Gbmlwm::new())), Box::new(RecursiveSvm::new()),
            Box::new(KernelPca::new()), Box::new(KernelLda::new()), Box::new(Pls::new()),
        ];
        for learner in &learners {
            match fit(learner, &samples, &labels[..rows]) {
                Ok(model) => {
                    prop_assert!(model.dim() > 0 && model.transform(&samples).is_ok());
                    prop_assert!(model.eigenvalues().iter().all(|value| value.is_finite()), "{model:?}");
                }
                Err(Error::Unsuitable { method, reason }) => {
                    let may_refuse = ["fisherfaces", "nlda", "recursive-lda", "rsvm", "kernel-lda", "pls"].contains(&method);
                    prop_assert!(may_refuse && !reason.contains("rescale"), "{method}: {reason}");
                }
                Err(error) => prop_assert!(matches!(error, Error::OneClass | Error::AllRowsEqual), "{error}"),
            }
        }
    }
}
