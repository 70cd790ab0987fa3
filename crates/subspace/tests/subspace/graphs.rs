//! Neighbours, the heat kernel, and the special cases of GBMLWM.

use approx::assert_relative_eq;

use super::*;

#[test]
fn a_duplicate_is_a_neighbour_but_a_sample_is_not_its_own() {
    for columns in [2, 9] {
        let rows = [[0.0, 0.0], [0.0, 0.0], [1.0, 0.0], [0.0, 2.0]];
        let samples = Points::from_fn(4, columns, |i, j| rows[i].get(j).copied().unwrap_or(0.0));
        let domains = Gbmlwm::new().neighbours(2).domains(&samples, &[0, 0, 1, 0]).unwrap();
        let expected =
            [None, Some(Domain::NearSame), Some(Domain::NearOther), Some(Domain::FarSame), None];
        assert_eq!([0, 1, 2, 3, 4].map(|other| domains.of(0, other)), expected);
        assert_eq!(domains.members(2, Domain::FarOther), [3]);
    }
}

#[test]
fn an_outlier_does_not_blur_the_other_distances() {
    let (mut samples, labels) = clouds(20, 30, 2, 1.0, 0);
    samples.row_mut(19)[0] = 1e3;
    let mild = Gbmlwm::new().neighbours(3).domains(&samples, &labels).unwrap();
    samples.row_mut(19)[0] = 1e12;
    let wild = Gbmlwm::new().neighbours(3).domains(&samples, &labels).unwrap();
    for (sample, other) in (0..19).flat_map(|sample| (0..20).map(move |other| (sample, other))) {
        assert_eq!(mild.of(sample, other), wild.of(sample, other));
    }
    assert!(Lpp::new().fit(&samples).is_ok());
}

#[test]
fn mostly_identical_rows_and_disconnected_graphs_are_allowed() {
    let mut identical = vec![[0.0, 0.0]; 20];
    identical.extend([[1.0, 0.0], [0.0, 2.0], [1.0, 2.5]]);
    let islands: Vec<[f64; 2]> = (0..23)
        .map(|i| [f64::from(i % 2) * 1e3 + f64::from(i).sin(), f64::from(i).cos()])
        .collect();
    let labels: Vec<usize> = (0..23).map(|row| row % 2).collect();
    let learners: [Boxed; 4] = [
        Box::new(Lpp::new()),
        Box::new(Npe::new()),
        Box::new(Anmm::new()),
        Box::new(Gbmlwm::new()),
    ];
    for samples in [identical, islands] {
        for learner in &learners {
            let model = fit(learner, &samples, &labels).unwrap();
            assert!(model.dim() == 2 && model.eigenvalues().iter().all(|value| value.is_finite()));
        }
    }
}

#[test]
fn as_many_neighbours_as_samples_is_an_error_with_the_limit() {
    let (samples, labels) = clouds(10, 4, 2, 1.0, 0);
    let learners: [Boxed; 4] = [
        Box::new(Lpp::new().neighbours(10)),
        Box::new(Npe::new().neighbours(10)),
        Box::new(Anmm::new().neighbours(10)),
        Box::new(Gbmlwm::new().neighbours(10)),
    ];
    for learner in &learners {
        assert_eq!(
            fit(learner, &samples, &labels),
            Err(Error::TooMany { name: "neighbours", asked: 10, limit: 9 })
        );
    }
}

#[test]
fn gbmlwm_of_the_total_scatter_alone_is_pca() {
    let (samples, labels) = clouds(15, 30, 3, 1.0, 1);
    let alone = Weights::default().near_same(0.0).near_other(0.0).far_same(0.0);
    let special =
        Gbmlwm::new().global(GlobalScatter::Total).weights(alone).fit(&samples, &labels).unwrap();
    assert!(angle(special.directions(), Pca::new().fit(&samples).unwrap().directions()) < 1e-10);
}

#[test]
fn gbmlwm_without_neighbours_is_mmc() {
    let (samples, labels) = clouds(15, 30, 3, 1.0, 1);
    let weights = Weights::default().far_same(1.0 / 4.0);
    let special = Gbmlwm::new().neighbours(0).weights(weights).fit(&samples, &labels).unwrap();
    let mmc = Mmc::new().fit(&samples, &labels).unwrap();
    assert!(angle(special.directions(), mmc.directions()) < 1e-10);
    assert_relative_eq!(special.eigenvalues(), mmc.eigenvalues(), max_relative = 1e-10);
}

#[test]
fn a_sampled_median_gives_the_heat_kernel_of_the_exact_one() {
    // One more row takes the set past the size for which every pair is measured.
    let (samples, labels) = clouds(3001, 3, 2, 1.0, 2);
    let local = Gbmlwm::new().weights(Weights::default().global(0.0).far_same(0.0));
    let exact = local
        .fit(&Samples::row_major(&samples.values()[..9000], 3000, 3).unwrap(), &labels[..3000]);
    let sampled = local.fit(&samples, &labels).unwrap();
    assert_relative_eq!(sampled.eigenvalues(), exact.unwrap().eigenvalues(), max_relative = 0.01);
}
