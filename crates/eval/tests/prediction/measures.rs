use approx::assert_relative_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sigmode_core::Error;
use sigmode_dvv::Dvv;
use sigmode_eval::{Assessor, Estimate, epsilon, prediction_gain};
use sigmode_signals::Benchmark;
use sigmode_surrogates::Iaaft;

#[test]
fn the_gain_is_the_ratio_of_variances_in_any_units() {
    // The variances are 7.5 and 0.8.
    let (original, processed) = ([1.0, 4.0, 2.0, 8.0, 5.0], [2.0, 3.0, 2.0, 7.0, 4.0]);
    for (factor, offset) in [(1.0, 0.0), (1e-170, 0.0), (1e160, 0.0), (2e307, 0.0), (1.0, 1e9)] {
        let [a, b] = [original, processed].map(|series| series.map(|x| x * factor + offset));
        assert_relative_eq!(prediction_gain(&a, &b).unwrap(), 9.719712763997565, epsilon = 1e-9);
    }
    assert_eq!(prediction_gain(&original, &original), Ok(f64::INFINITY));
    assert_relative_eq!(prediction_gain(&original, &[3.0; 5]).unwrap(), 0.0, epsilon = 1e-12);
}

#[test]
fn a_bad_pair_is_an_error_that_says_which_and_why() {
    let message = |a: &[f64], b: &[f64]| epsilon(&Dvv::new(2), a, b).unwrap_err().to_string();
    let series = Benchmark::Henon.generate(200, 0);
    let mut spoilt = series.clone();
    spoilt[2] = f64::NAN;
    let lengths = "the original has length 200 but the processed signal has length 150";
    assert_eq!(message(&series, &series[..150]), lengths);
    assert!(message(&series, &spoilt).starts_with("the processed signal: the sample at index 2"));
    assert!(message(&spoilt, &series).starts_with("the original: the sample at index 2"));
    assert!(
        message(&series, &[1.0; 200]).starts_with("the processed signal: the series is constant")
    );
    assert!(message(&[1.0; 200], &series).starts_with("the original: the series is constant"));
}

#[test]
fn every_short_length_gives_a_result_or_an_error() {
    let (series, dvv, iaaft) = (Benchmark::White.generate(41, 0), Dvv::new(3), Iaaft::new());
    for length in 0..=40 {
        match Assessor::new(&dvv, &iaaft).run(&series[..length], &series[1..=length]) {
            Ok(fidelity) => assert!(fidelity.epsilon.is_finite()),
            Err(error) => {
                assert!(matches!(error.root(), Error::TooShort { .. }), "{length}: {error}")
            }
        }
    }
}

#[test]
fn the_yardstick_is_what_a_surrogate_loses() {
    let (dvv, iaaft) = (Dvv::new(2), Iaaft::new());
    let assessor = Assessor::new(&dvv, &iaaft);
    let yardstick = |signal: Benchmark| {
        let series = signal.generate(600, 0);
        let fidelity = assessor.run(&series, &series).unwrap();
        assert_eq!((fidelity.epsilon, fidelity.yardstick.unwrap().count), (0.0, 10));
        assert_eq!(assessor.surrogates(0).run(&series, &series).unwrap().yardstick, None);
        fidelity.yardstick.unwrap().mean
    };
    assert!(yardstick(Benchmark::Ar4) < 0.03);
    assert!(yardstick(Benchmark::Henon) > 0.1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn pooled_estimates_are_the_textbook_ones(
        a in prop::collection::vec(-50.0..50.0f64, 1..20),
        b in prop::collection::vec(-50.0..50.0f64, 1..20),
    ) {
        let all = [&a[..], &b[..]].concat();
        let (count, sum) = (all.len() as f64, all.iter().sum::<f64>());
        let variance = all.iter().map(|x| (x - sum / count).powi(2)).sum::<f64>() / (count - 1.0);
        let pooled = Estimate::of(a).unwrap().pooled(Estimate::of(b).unwrap());
        prop_assert_eq!(pooled.count, all.len() as u64);
        prop_assert!((pooled.mean - sum / count).abs() < 1e-12);
        prop_assert!((pooled.standard_error.unwrap() - (variance / count).sqrt()).abs() < 1e-12);
    }
}
