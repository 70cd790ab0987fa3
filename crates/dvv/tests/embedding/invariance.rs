//! Units do not matter.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sigmode_dvv::{EmbeddingEstimates, EmbeddingSurvey};

use crate::{assert_close, rr_intervals};

#[track_caller]
fn assert_same(a: &EmbeddingEstimates, b: &EmbeddingEstimates) {
    let numbers = |all: &EmbeddingEstimates| -> Vec<f64> {
        let optional =
            [&all.cao.e2, &all.autocorrelation.curve.values, &all.mutual_information.curve.values];
        let optional = optional.into_iter().flatten().flatten();
        optional.chain(&all.cao.e1).chain(&all.false_neighbours.shares).copied().collect()
    };
    let choices = |all: &EmbeddingEstimates| {
        let (cao, false_neighbours) = (all.cao.dimension, all.false_neighbours.dimension);
        [cao, false_neighbours, all.autocorrelation.delay, all.mutual_information.delay]
    };
    assert_close(&numbers(a), &numbers(b));
    assert_eq!(choices(a), choices(b));
}

fn survey(x: &[f64], scale: f64, offset: f64) -> EmbeddingEstimates {
    let x: Vec<f64> = x.iter().map(|value| value * scale + offset).collect();
    EmbeddingSurvey::new().max_dimension(5).run(&x).unwrap()
}

#[test]
fn rr_intervals_give_the_same_in_any_units() {
    let x = rr_intervals(3000);
    let in_milliseconds = survey(&x, 1.0, 0.0);
    assert!(in_milliseconds.cao.e2.iter().all(Option::is_some));
    for (scale, offset) in [(1e-3, 0.0), (1.0, 1e9), (-1e-6, 0.0), (1e305, 0.0), (1e-305, 0.0)] {
        assert_same(&survey(&x, scale, offset), &in_milliseconds);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_quantised_series_gives_the_same_in_any_units(
        steps in prop::collection::vec(0..30_u8, 20..300),
        scale in 0.01..100.0,
        offset in -5.0..5.0,
    ) {
        let x: Vec<f64> = steps.into_iter().map(f64::from).collect();
        assert_same(&survey(&x, scale, offset), &survey(&x, 1.0, 0.0));
    }
}
