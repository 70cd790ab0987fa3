//! Every method against independent numbers.

use approx::assert_relative_eq;

use super::*;

/// The matrices of one data set, by name.
fn fixture(set: &str) -> Vec<(&'static str, DMatrix<f64>)> {
    let lines = include_str!("fixtures/literal.txt")
        .lines()
        .map(|line| line.split(' ').collect::<Vec<_>>());
    let matrix = |words: Vec<&'static str>| {
        let values = words[4..].iter().map(|word| word.parse().unwrap());
        (
            words[1],
            DMatrix::from_row_iterator(
                words[2].parse().unwrap(),
                words[3].parse().unwrap(),
                values,
            ),
        )
    };
    lines.filter(|words| words[0] == set).map(matrix).collect()
}

fn learner(name: &str, dim: usize, (height, width): (usize, usize)) -> Boxed {
    match name {
        "pca" => Box::new(Pca::new().dim(dim)),
        "lda" => Box::new(Lda::new()),
        "fisherfaces" => Box::new(Fisherfaces::new()),
        "nlda" => Box::new(NullSpaceLda::new()),
        "olda" => Box::new(OrthogonalLda::new()),
        "recursive-lda" => Box::new(RecursiveLda::new().dim(dim)),
        "smooth-lda" => Box::new(SmoothLda::new(height, width)),
        "mmc" => Box::new(Mmc::new().dim(dim)),
        "lpp" => Box::new(Lpp::new().neighbours(4).dim(dim)),
        "npe" => Box::new(Npe::new().neighbours(4).dim(dim)),
        "anmm" => Box::new(Anmm::new().neighbours(2).other_class_neighbours(4).dim(dim)),
        "gbmlwm" => Box::new(Gbmlwm::new().neighbours(3).dim(dim)),
        "gbmlwm-total" => {
            Box::new(Gbmlwm::new().neighbours(3).global(GlobalScatter::Total).dim(dim))
        }
        "rsvm" => Box::new(RecursiveSvm::new().cost(10.0).dim(dim)),
        other => panic!("no method {other}"),
    }
}

#[test]
fn every_direction_agrees_with_the_literal_method() {
    let mut compared = 0;
    for (set, image) in
        [("wide", (4, 6)), ("tall", (2, 3)), ("tied-wide", (4, 6)), ("tied-tall", (2, 3))]
    {
        let matrices = fixture(set);
        let samples = &matrices[0].1;
        let labels: Vec<usize> = matrices[1].1.iter().map(|&label| label as usize).collect();
        for (name, expected) in &matrices[2..] {
            if *name == "pca-variances" {
                let model = Pca::new().dim(3).fit(samples).unwrap();
                assert_relative_eq!(model.eigenvalues(), expected.as_slice(), max_relative = 1e-9);
                continue;
            }
            let (classes, tolerance) = if *name == "rsvm" { (1, 1e-4) } else { (2, 1e-8) };
            let labels: Vec<usize> = labels.iter().map(|&label| label.min(classes)).collect();
            let model = fit(&learner(name, expected.nrows(), image), samples, &labels).unwrap();
            let angle = angle(model.directions(), &expected.transpose());
            assert!(angle < tolerance, "{name} on {set}: {angle:e}");
            for (found, expected) in model.directions().column_iter().zip(expected.row_iter()) {
                assert_relative_eq!(found.norm(), expected.norm(), max_relative = 1e-8);
                assert!(found[found.iamax()] > 0.0, "{name} on {set} has no fixed sign");
            }
            compared += 1;
        }
    }
    assert_eq!(compared, 34);
}

#[test]
fn orthogonal_lda_is_null_space_lda_on_independent_samples() {
    let (samples, labels) = clouds(20, 50, 4, 1.0, 0);
    let null_space = NullSpaceLda::new().fit(&samples, &labels).unwrap();
    let orthogonal = OrthogonalLda::new().fit(&samples, &labels).unwrap();
    assert!(angle(null_space.directions(), orthogonal.directions()) < 1e-10);
}

#[test]
fn whitened_smooth_lda_is_white_within_classes_and_spans_the_same_space() {
    let (samples, labels) = clouds(300, 6, 3, 1.0, 0);
    let smooth = SmoothLda::new(2, 3).smoothing(1e-9);
    let whitened = smooth.whiten(true).fit(&samples, &labels).unwrap();
    let mut residuals = whitened.transform(&samples).unwrap();
    for class in 0..3 {
        let mut members = residuals.rows_with_step_mut(class, 100, 2);
        let mean = members.row_mean();
        members.row_iter_mut().for_each(|mut row| row -= &mean);
    }
    assert_relative_eq!(
        residuals.tr_mul(&residuals) / 300.0,
        DMatrix::identity(2, 2),
        epsilon = 1e-7
    );
    let plain = smooth.fit(&samples, &labels).unwrap().directions().clone();
    assert!(angle(&(&plain * plain.tr_mul(whitened.directions())), whitened.directions()) < 1e-10);
}

#[test]
fn the_margins_of_separable_classes_are_in_the_samples_units() {
    let samples = [[-30.0, 5.0], [-10.0, 0.0], [10.0, 0.0], [40.0, 1.0], [50.0, 9.0]];
    let model = RecursiveSvm::new().cost(1e6).dim(1).fit(&samples, &[0, 0, 1, 1, 1]).unwrap();
    assert_relative_eq!(model.levels().unwrap()[0].margin, 10.0, max_relative = 1e-6);
    assert!(angle(model.directions(), &direction(&[1.0, 0.0])) < 1e-6);
}
