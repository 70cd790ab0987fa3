//! Errors that name their cause, and never a panic.

use sigmode_prnn::{
    Activation, Error, LinearFilter, Predictor, PredictorFamily, Prnn, Scaling, Trial,
};
use sigmode_signals::Benchmark;

use crate::models;

#[test]
fn a_sample_that_is_not_finite_is_named_and_changes_nothing() {
    for (name, mut predictor) in models() {
        let before = predictor.to_bytes();
        let error = predictor.run(&[1.0, 4.0, f64::NAN, 8.0]).unwrap_err();
        assert!(matches!(error, Error::NotFinite { index: 2, .. }), "{name}");
        assert!(matches!(predictor.observe(f64::INFINITY), Err(Error::NotFinite { index: 0, .. })));
        assert_eq!(predictor.to_bytes(), before, "{name}");
    }
}

#[test]
fn every_short_length_gives_a_result_or_the_length_needed() {
    let series = Benchmark::White.generate(40, 0);
    for (_, predictor) in models() {
        for (length, steps) in (0..=40).flat_map(|length| [(length, 1), (length, 3)]) {
            let run = predictor.clone().run_ahead(&series[..length], steps).unwrap();
            assert_eq!(run.first, predictor.warm_up() + steps - 1);
            match run.targets(&series[..length]) {
                Err(Error::TooShort { needed, .. }) => {
                    assert!(length < needed && needed == run.first + 2)
                }
                other => assert_eq!(other.unwrap().len(), run.values.len()),
            }
        }
        assert!(matches!(predictor.forecast(1), Err(Error::TooShort { needed: 16, .. })));
    }
}

#[test]
fn a_step_too_large_is_an_error_naming_the_sample() {
    let series = Benchmark::Ar4.generate(1000, 0);
    let linear_network = Prnn::new().activation(Activation::Linear).learning_rate(50.0);
    for predictor in [
        LinearFilter::lms().learning_rate(20.0).start(),
        LinearFilter::lms().scaling(Scaling::None).start(),
        LinearFilter::nlms().learning_rate(3.0).start(),
        linear_network.start(0),
        Prnn::new().learning_rate(1e300).start(0),
    ] {
        let (mut whole, mut single) = (predictor.clone().unwrap(), predictor.unwrap());
        let sample = series.iter().position(|&sample| single.observe(sample).is_err()).unwrap();
        let error = Error::Diverged { sample };
        assert_eq!(whole.run(&series), Err(error.clone()));
        assert_eq!((whole.predict(), whole.observed()), (None, sample + 1));
        assert_eq!(whole.observe(0.0), Err(error.clone()));
        assert_eq!(whole.to_bytes(), Err(error));
    }
}

#[test]
fn samples_at_the_end_of_the_number_range_never_give_a_silent_nan() {
    let series: Vec<f64> =
        Benchmark::Logistic.generate(99, 0).iter().map(|x| (x - 0.5) * 1.9 * f64::MAX).collect();
    for (name, mut predictor) in models() {
        match predictor.run(&series) {
            Ok(run) => assert!(run.values.iter().all(|x| x.is_finite()), "{name}"),
            Err(error) => assert!(matches!(error, Error::Diverged { .. }), "{name}"),
        }
    }
}

#[test]
fn a_lane_that_fails_leaves_the_others_alone() {
    let network = Prnn::new().activation(Activation::Linear).modules(3).scaling(Scaling::None);
    let mut series: Vec<Vec<f64>> =
        (0..11).map(|seed| Benchmark::Logistic.generate(300, seed)).collect();
    series[2][100..].iter_mut().for_each(|sample| *sample *= 100.0);
    series[5][7] = f64::NAN;
    let trials: Vec<_> =
        (0..).zip(&series).map(|(seed, series)| Trial::new(series, seed)).collect();
    for (index, (run, trial)) in network.run_many(&trials).into_iter().zip(&trials).enumerate() {
        match index {
            5 => assert!(matches!(run, Err(Error::NotFinite { index: 7, .. }))),
            _ => assert_eq!(run, network.start(trial.seed).unwrap().run(trial.series)),
        }
        assert_eq!(matches!(run, Err(Error::Diverged { sample: 100.. })), index == 2);
    }
}

#[test]
fn impossible_settings_are_refused_before_anything_is_allocated() {
    let (network, huge) = (Prnn::new, usize::MAX);
    let networks = [
        network().modules(0),
        network().modules(huge),
        network().neurons(0),
        network().neurons(huge),
        network().neurons(1000),
        network().inputs(0),
        network().inputs(huge),
        network().forgetting(-1.0),
        network().learning_rate(f64::NAN),
        network().slope(0.0),
        network().linear_section(huge, huge),
        network().linear_section(0, 4),
        network().initial_weights(&[0.0; 3]),
        Prnn::kalman().inputs(10_000),
        Prnn::kalman().process_noise(-1.0),
    ];
    let filters = [
        LinearFilter::lms().inputs(0),
        LinearFilter::rls().inputs(100_000),
        LinearFilter::rls().forgetting(1.5),
    ];
    let families = networks.iter().map(|network| network as &dyn PredictorFamily);
    for family in families.chain(filters.iter().map(|filter| filter as &dyn PredictorFamily)) {
        assert!(matches!(family.predictor(0), Err(Error::Parameter { .. })));
        let runs = family.run_many(&[Trial::new(&[0.0; 50], 0)]);
        assert!(matches!(runs[..], [Err(Error::Parameter { .. })]));
    }
    let mut predictor = network().start(0).unwrap();
    assert!(matches!(predictor.forecast(huge), Err(Error::Parameter { .. })));
    assert!(matches!(predictor.run_ahead(&[], 0), Err(Error::Parameter { .. })));
}

#[test]
fn a_tiny_rate_needs_no_other_setting() {
    let series = [1.0, 3.0, 2.0, 5.0].repeat(50);
    let run = |network: Prnn| network.learning_rate(1e-5).start(0).unwrap().run(&series).unwrap();
    assert_eq!(run(Prnn::kalman()), run(Prnn::kalman().process_noise(1e-5)));
}
