//! The kernel methods, PLS, selection and the ridge average.

use approx::assert_relative_eq;
use sigmode_eval::LearnerChecks;

use super::*;

/// Twelve rows to fit on with their labels, and two new rows.
fn fixed_table() -> (Points, [usize; 12], Points) {
    let labels = [0, 1, 2, 0, 1, 0, 0, 1, 2, 0, 1, 0, 2, 1];
    let entry = |row: usize, column: usize| {
        let (i, j) = (row as f64, column as f64);
        (1.0 + i * i * 0.7 + j * (i + 2.0) * 1.3).sin() * (j + 1.0)
            + f64::from(labels[row] == column)
    };
    (
        Points::from_fn(12, 5, entry),
        std::array::from_fn(|row| labels[row]),
        Points::from_fn(2, 5, |i, j| entry(12 + i, j)),
    )
}

/// Checks the coordinates of the two new rows, up to the sign of each direction.
#[track_caller]
fn assert_projects(model: &Subspace, expected: &[f64]) {
    let found = model.transform(&fixed_table().2).unwrap();
    let expected = DMatrix::from_row_slice(2, model.dim(), expected);
    for (found, expected) in found.column_iter().zip(expected.column_iter()) {
        assert_relative_eq!(
            found * found.dot(&expected).signum(),
            expected.into_owned(),
            epsilon = 1e-9
        );
    }
}

#[test]
fn kernel_pca_agrees_with_scikit_learn() {
    let model = KernelPca::new().gamma(0.02).dim(3).fit(&fixed_table().0).unwrap();
    assert_projects(
        &model,
        &[0.1452290265, -0.3073706368, 0.3817984115, -0.3601827706, 0.6607758094, 0.0659040817],
    );
    assert_relative_eq!(
        model.eigenvalues(),
        &[0.2411808096, 0.1233951313, 0.1089320854][..],
        epsilon = 1e-9
    );
}

#[test]
fn pls_agrees_with_scikit_learn() {
    let (samples, labels, _) = fixed_table();
    let model = Pls::new().dim(3).fit(&samples, &labels).unwrap();
    assert_projects(
        &model,
        &[-0.3127429441, -0.1822990261, -0.0874369374, -1.0853720181, 0.0780464485, 0.9392633318],
    );
}

#[test]
fn selection_ranks_as_the_f_statistic_of_scikit_learn() {
    let (samples, labels, _) = fixed_table();
    let training = TrainingSet::labelled(samples.samples(), &labels).unwrap();
    let model = Select::new(4, Lda::new()).learn(&training).unwrap();
    assert_eq!(model.selected().unwrap(), [2, 0, 3, 1]);
    let too_many = Error::TooMany { name: "select", asked: 6, limit: 5 };
    assert_eq!(Select::new(6, Lda::new()).learn(&training), Err(too_many));
}

/// The numbers are SciPy's generalised eigenvectors of the scatters in an explicit feature space.
#[test]
fn kernel_lda_agrees_with_its_literal_definition() {
    let (samples, labels, _) = fixed_table();
    let model = KernelLda::new().gamma(0.1).fit(&samples, &labels).unwrap();
    assert_projects(&model, &[2.0481329510, 0.3761665050, 0.5416405428, -0.6801072457]);
    assert_relative_eq!(model.eigenvalues(), &[3.1271336103, 0.7853293220][..], epsilon = 1e-9);
}

#[test]
fn a_few_kernel_components_of_many_rows_are_the_first_of_all() {
    let (samples, _) = clouds(600, 3, 4, 2.0, 5);
    let [few, all] =
        [KernelPca::new().dim(3), KernelPca::new()].map(|method| method.fit(&samples).unwrap());
    assert!(angle(few.directions(), all.truncated(3).unwrap().directions()) < 1e-8);
}

/// The ridge average on three folds in the order of the rows.
struct Average;

impl Learner for Average {
    type Model = Subspace;

    fn learn(&self, training: &TrainingSet) -> Result<Subspace> {
        let fold = |fold| (0..training.rows()).partition(|row| 3 * row / training.rows() != fold);
        Ok(RidgeAverage::suited_to(training)?.fit(training, &[0, 1, 2].map(fold))?.0)
    }
}

/// Skewed features of three classes, so that the average has every kind of step.
fn skewed() -> (Points, Vec<usize>) {
    let (mut samples, labels) = clouds(18, 40, 3, 0.3, 7);
    samples.values_mut().iter_mut().for_each(|value| *value = value.exp());
    (samples, labels)
}

#[test]
fn the_new_methods_pass_the_public_checks() {
    let learners: [Boxed; 4] = [
        Box::new(KernelPca::new()),
        Box::new(KernelLda::new()),
        Box::new(Pls::new().dim(4)),
        Box::new(Select::new(5, Lda::new())),
    ];
    for (learner, shape) in
        learners.iter().flat_map(|learner| [(learner, (8, 36)), (learner, (30, 9))])
    {
        let checks = LearnerChecks::new().shape(3, shape.0, shape.1);
        for outcome in checks.run(learner, |model| Subspace::from_bytes(&model.to_bytes())).unwrap()
        {
            assert_eq!(outcome.failure, None, "{}", outcome.name);
        }
    }
}

#[test]
fn gradients_agree_with_finite_differences() {
    let (samples, labels) = skewed();
    let learners: [Boxed; 4] = [
        Box::new(Average),
        Box::new(Pls::new()),
        Box::new(UnitLength(Select::new(6, KernelLda::new()))),
        Box::new(Select::new(6, UnitLength(Lda::new()))),
    ];
    let probe = Points::from_fn(1, 40, |_, column| 1.0 + (column as f64).sin() / 2.0);
    for learner in &learners {
        let model = fit(learner, &samples, &labels).unwrap();
        let gradient = model.gradient(probe.samples(), &[0.6, -0.8]).unwrap().unwrap();
        for column in 0..40 {
            let value = |step: f64| {
                let mut moved = probe.clone();
                moved.row_mut(0)[column] += step;
                let coordinates = model.transform(&moved).unwrap();
                0.6 * coordinates[0] - 0.8 * coordinates[1]
            };
            assert_relative_eq!(
                gradient.row(0)[column],
                (value(1e-5) - value(-1e-5)) / 2e-5,
                epsilon = 1e-7
            );
        }
    }
}

#[test]
fn a_nested_model_reloads_and_no_altered_field_makes_it_panic() {
    let (samples, labels) = skewed();
    let model = fit(&(Box::new(Average) as Boxed), &samples, &labels).unwrap();
    assert!(
        model.parameters().iter().all(|(_, fraction)| *fraction > 0.0),
        "{:?}",
        model.parameters()
    );
    let bytes = model.to_bytes();
    assert_eq!(Subspace::from_bytes(&bytes).unwrap(), model);
    assert!(matches!(model.inverse_transform(&[[0.0, 0.0]]), Err(Error::Unsuitable { .. })));

    // Only counts have seven zero bytes in a row after their first.
    let end = bytes.len() - 4;
    for place in (12..end - 8).filter(|&at| bytes[at] != 0 && bytes[at + 1..at + 8] == [0; 7]) {
        let mut altered = bytes[..end].to_vec();
        altered[place] ^= 1;
        altered.extend(crc32fast::hash(&altered).to_le_bytes());
        if let Ok(Ok(coordinates)) =
            Subspace::from_bytes(&altered).map(|model| model.transform(&samples))
        {
            assert_eq!(coordinates.shape(), (18, 2));
        }
    }
}

#[test]
fn a_view_of_a_matrix_fits_as_its_copy_does() {
    let (samples, labels) = clouds(20, 6, 2, 1.0, 3);
    let matrix = DMatrix::from_row_slice(20, 6, samples.values());
    let view = matrix.view((2, 1), (12, 4));
    let [of_view, of_copy] =
        [Lda::new().fit(&view, &labels[2..14]), Lda::new().fit(&view.into_owned(), &labels[2..14])]
            .map(Result::unwrap);
    assert_relative_eq!(
        of_view.transform(&view).unwrap(),
        of_copy.transform(&view.into_owned()).unwrap(),
        epsilon = 1e-10
    );
}

#[test]
fn an_outside_learner_cannot_replace_what_ours_cache() {
    let (samples, labels) = clouds(12, 20, 2, 1.0, 3);
    let data = TrainingSet::labelled(samples.samples(), &labels).unwrap();
    let [clean, shared] =
        [0, 1].map(|_| sigmode_core::Split::new(&data, &[0, 1, 2, 3, 4, 5], &[6, 7]).unwrap());
    shared.held_out().cached("coordinates", || Ok(Points::zeros(2, 5))).unwrap();
    assert_eq!(Pca::new().embed(&shared), Pca::new().embed(&clean));
}
