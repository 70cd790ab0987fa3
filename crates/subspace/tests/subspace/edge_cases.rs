//! Small inputs that break other tools.

use approx::assert_relative_eq;
use sigmode_eval::NearestNeighbours;

use super::*;

#[test]
fn huge_and_tiny_units_give_the_same_directions() {
    for (rows, columns) in [(18, 30), (40, 5)] {
        let (samples, labels) = clouds(rows, columns, 3, 1.0, 0);
        for factor in [1e160, 1e-170] {
            let scaled = Points::from_fn(rows, columns, |i, j| samples.row(i)[j] * factor);
            for (name, learner) in general_learners() {
                let [plain, scaled] =
                    [&samples, &scaled].map(|samples| fit(&learner, samples, &labels).unwrap());
                assert!(
                    angle(plain.directions(), scaled.directions()) < 1e-8,
                    "{name} times {factor}"
                );
            }
        }
    }
}

#[test]
fn a_constant_column_changes_no_projection() {
    for (rows, columns) in [(18, 30), (40, 5), (18, 17)] {
        let (samples, labels) = clouds(rows, columns, 3, 1.0, 1);
        let widened = |constant: f64| {
            DMatrix::from_row_slice(rows, columns, samples.values()).insert_column(2, constant)
        };
        for constant in [0.0, 7.0, 0.1, 1e30] {
            for (name, learner) in general_learners() {
                let plain = fit(&learner, &samples, &labels).unwrap().transform(&samples).unwrap();
                let model = fit(&learner, &widened(constant), &labels).unwrap();
                // Nor does it count in new samples, where it has another value.
                let change = (model.transform(&widened(constant + 5.0)).unwrap() - &plain).norm();
                assert!(change < 1e-7 * plain.norm(), "{name} with {constant}: {change:e}");
            }
        }
    }
}

#[test]
fn bad_input_gets_an_error_that_says_which() {
    let (samples, labels) = clouds(12, 5, 3, 1.0, 0);
    let mut with_nan = samples.clone();
    with_nan.row_mut(2)[3] = f64::NAN;
    with_nan.row_mut(4)[0] = f64::INFINITY;
    let mut learners = general_learners();
    learners.push(("nlda", Box::new(NullSpaceLda::new())));
    learners.push(("smooth-lda", Box::new(SmoothLda::new(1, 5))));
    learners.push(("rsvm", Box::new(RecursiveSvm::new())));
    for (name, learner) in learners {
        assert_eq!(fit(&learner, &[[0.1; 5]; 12], &labels), Err(Error::AllRowsEqual), "{name}");
        let error = fit(&learner, &with_nan, &labels).unwrap_err();
        assert!(matches!(error, Error::NotFiniteEntry { row: 2, column: 3, .. }), "{name}");
        assert!(matches!(fit(&learner, &samples, &labels[1..]), Err(Error::LengthMismatch { .. })));
        assert!(fit(&learner, &Points::zeros(0, 5), &[]).is_err());
        if !["pca", "lpp", "npe"].iter().any(|unsupervised| name.contains(unsupervised)) {
            assert_eq!(fit(&learner, &samples, &[4; 12]), Err(Error::OneClass), "{name}");
        }
    }
}

#[test]
fn impossible_settings_are_refused() {
    let (samples, labels) = clouds(12, 6, 2, 1.0, 0);
    let learners: [Boxed; 9] = [
        Box::new(Pca::new().dim(0)),
        Box::new(Lda::new().shrinkage(f64::NAN)),
        Box::new(Lpp::new().neighbours(0)),
        Box::new(Npe::new().components(0)),
        Box::new(Anmm::new().other_class_neighbours(0)),
        Box::new(Gbmlwm::new().weights(Weights::default().global(-1.0))),
        Box::new(RecursiveSvm::new().cost(f64::INFINITY)),
        Box::new(SmoothLda::new(usize::MAX, 2)),
        Box::new(SmoothLda::new(2, 3).smoothing(0.0)),
    ];
    for learner in &learners {
        assert!(matches!(fit(learner, &samples, &labels), Err(Error::Parameter { .. })));
    }
}

#[test]
fn more_dimensions_than_exist_is_an_error_with_the_limit() {
    let (samples, labels) = clouds(9, 12, 3, 1.0, 0);
    let asked = usize::MAX;
    let learners: [(Boxed, usize); 11] = [
        (Box::new(Pca::new().dim(asked)), 8),
        (Box::new(Lda::new().dim(asked)), 2),
        (Box::new(Fisherfaces::new().dim(asked)), 2),
        (Box::new(NullSpaceLda::new().dim(asked)), 2),
        (Box::new(OrthogonalLda::new().dim(asked)), 2),
        (Box::new(SmoothLda::new(3, 4).dim(asked)), 2),
        (Box::new(Mmc::new().dim(asked)), 8),
        (Box::new(Lpp::new().dim(asked)), 6),
        (Box::new(Npe::new().dim(asked)), 6),
        (Box::new(Anmm::new().dim(asked)), 8),
        (Box::new(Gbmlwm::new().dim(asked)), 8),
    ];
    for (learner, limit) in learners {
        assert_eq!(
            fit(&learner, &samples, &labels),
            Err(Error::TooMany { name: "dim", asked, limit })
        );
    }
    assert!(matches!(
        RecursiveLda::new().dim(asked).fit(&samples, &labels),
        Err(Error::TooMany { limit: ..=8, .. })
    ));
}

#[test]
fn no_spread_within_a_class_is_the_best_case_for_lda() {
    let samples = [[0.0, 0.0], [0.0, 1.0], [3.0, 0.0], [3.0, 1.0]];
    let model = Lda::new().fit(&samples, &[0, 0, 1, 1]).unwrap();
    assert!(angle(model.directions(), &direction(&[1.0, 0.0])) < 1e-12);
    let error = Fisherfaces::new().fit(&samples, &[0, 0, 1, 1]).unwrap_err();
    assert!(error.to_string().ends_with("use lda"), "{error}");
}

#[test]
fn lda_separates_classes_of_one_sample() {
    let samples = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0]];
    let projected = Lda::new().fit(&samples, &[0, 0, 1, 2]).unwrap().transform(&samples).unwrap();
    let apart = |i, j| (projected.row(i) - projected.row(j)).norm();
    assert_eq!(projected.ncols(), 2);
    assert!(
        [(0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
            .iter()
            .all(|&(i, j)| apart(i, j) > 5.0 * apart(0, 1))
    );
}

#[test]
fn a_class_of_one_sample_is_allowed_everywhere() {
    let (samples, mut labels) = clouds(13, 20, 3, 1.0, 2);
    labels[12] = 9;
    for (name, learner) in general_learners() {
        assert!(fit(&learner, &samples, &labels).is_ok(), "{name}");
    }
}

#[test]
fn lda_of_twelve_samples_in_two_hundred_features_classifies_new_ones() {
    let (samples, labels) = clouds(112, 200, 3, 1.0, 3);
    let (known, new) = samples.values().split_at(12 * 200);
    let [known, new] =
        [known, new].map(|part| Samples::row_major(part, part.len() / 200, 200).unwrap());
    let model = Lda::new().fit(&known, &labels[..12]).unwrap();
    let gallery = NearestNeighbours::new()
        .fit(model.project(known).unwrap().samples(), &labels[..12])
        .unwrap();
    assert_eq!(gallery.predict(model.project(new).unwrap().samples()).unwrap(), labels[12..]);
}

#[test]
fn lda_does_not_depend_on_the_unit_of_any_feature() {
    let (samples, labels) = clouds(30, 6, 3, 1.0, 4);
    let mixed =
        Points::from_fn(30, 6, |i, j| samples.row(i)[j] * [1e-90, 1.0, 1e12, 3.0, 1e-7, 1e100][j]);
    let [plain, mixed] = [samples, mixed]
        .map(|samples| Lda::new().fit(&samples, &labels).unwrap().transform(&samples).unwrap());
    assert_relative_eq!(plain.abs(), mixed.abs(), epsilon = 1e-10);
}

#[test]
fn mmc_ranks_algebraically() {
    let model = Mmc::new()
        .fit(&[[-1.0, 3.0], [-1.0, -3.0], [1.0, 3.0], [1.0, -3.0]], &[0, 0, 1, 1])
        .unwrap();
    assert_relative_eq!(model.eigenvalues(), &[4.0, -36.0][..], epsilon = 1e-12);
    assert_relative_eq!(model.directions(), &DMatrix::identity(2, 2), epsilon = 1e-12);
}

#[test]
fn fisherfaces_counts_duplicates_out_of_the_rank() {
    let (mut samples, labels) = clouds(12, 30, 3, 1.0, 5);
    let first = samples.row(0).to_vec();
    samples.row_mut(3).copy_from_slice(&first);
    let model = Fisherfaces::new().fit(&samples, &labels).unwrap();
    assert_eq!(model.parameters(), [("components".to_owned(), 8.0)]);
}

#[test]
fn rsvm_with_a_huge_cost_ends_and_says_whether_each_level_converged() {
    let (samples, labels) = clouds(20, 50, 2, 0.3, 6);
    let hard = RecursiveSvm::new().cost(1e3).dim(1).fit(&samples, &labels).unwrap();
    for cost in [1e6, 1e12, 1e300] {
        let model = RecursiveSvm::new().cost(cost).dim(3).fit(&samples, &labels).unwrap();
        let levels = model.levels().unwrap();
        assert!(levels.len() == 3 && levels[0].converged, "{levels:?}");
        assert!(cost < 1e10 || !levels[1].converged, "no gap can prove a level at such a cost");
        assert_relative_eq!(
            model.directions().tr_mul(model.directions()),
            DMatrix::identity(3, 3),
            epsilon = 1e-10
        );
        assert!(angle(model.truncated(1).unwrap().directions(), hard.directions()) < 1e-4);
    }
}

#[test]
fn rsvm_ends_where_the_class_means_coincide() {
    // At a small cost every sample is inside the margin, and the normal is the means' difference.
    let (samples, labels) = clouds(40, 6, 2, 1.0, 7);
    assert_eq!(RecursiveSvm::new().cost(0.01).fit(&samples, &labels).unwrap().dim(), 1);
}

#[test]
fn a_subset_of_a_nalgebra_matrix_fits_as_its_rows_do() {
    let (samples, labels) = clouds(30, 19, 3, 1.0, 8);
    let matrix = DMatrix::from_row_slice(30, 19, samples.values());
    let [by_rows, by_columns] = [samples.samples(), matrix.as_samples()].map(|samples| {
        let whole = TrainingSet::labelled(samples, &labels).unwrap();
        Gbmlwm::new().learn(&whole.subset(&Vec::from_iter((5..29).rev())).unwrap()).unwrap()
    });
    assert_eq!(by_rows, by_columns);
}

#[test]
fn methods_refuse_data_that_they_cannot_use() {
    let (samples, labels) = clouds(30, 4, 3, 1.0, 0);
    let learners: [Boxed; 3] = [
        Box::new(RecursiveSvm::new()),
        Box::new(NullSpaceLda::new()),
        Box::new(SmoothLda::new(2, 3)),
    ];
    for learner in &learners {
        assert!(matches!(fit(learner, &samples, &labels), Err(Error::Unsuitable { .. })));
    }
}

#[test]
fn transform_of_the_wrong_width_gives_both_numbers() {
    let model = Pca::new().dim(1).fit(&[[1.0, 2.0], [3.0, 5.0]]).unwrap();
    assert_eq!(model.transform(&[[1.0; 3]]), Err(Error::WrongWidth { expected: 2, found: 3 }));
    assert_eq!(
        model.inverse_transform(&[[1.0; 2]]),
        Err(Error::WrongWidth { expected: 1, found: 2 })
    );
    assert_eq!(model.transform(&Points::zeros(0, 2)).unwrap().shape(), (0, 1));
    assert!(model.transform(&[[f64::MAX; 2]]).is_err());
}
