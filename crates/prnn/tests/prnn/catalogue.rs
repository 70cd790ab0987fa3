//! What every model of the catalogue must do.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sigmode_prnn::{Error, Model, ModelOptions, Predictor, resume};
use sigmode_signals::Benchmark;

use crate::{catalogue, named, noisy};

#[test]
fn each_resumes_to_the_same_bits_also_across_a_jump() {
    let mut series = noisy(Benchmark::Henon, 420, 0);
    series[270..].iter_mut().for_each(|sample| *sample += 20.0);
    for (name, mut whole) in catalogue() {
        let (mut pieces, mut values) = (resume(&whole.to_bytes().unwrap()).unwrap(), Vec::new());
        for piece in [0..7, 7..16, 16..17, 17..275, 275..420] {
            values.extend(pieces.run(&series[piece]).unwrap().values);
            pieces = resume(&pieces.to_bytes().unwrap()).unwrap();
        }
        assert_eq!(values, whole.run(&series).unwrap().values, "{name}");
    }
}

#[test]
fn an_extrapolation_starts_at_the_prediction_and_changes_nothing() {
    for (name, mut predictor) in catalogue() {
        predictor.run(&noisy(Benchmark::Henon, 100, 0)).unwrap();
        let (before, mut path) = (predictor.to_bytes(), [0.0; 30]);
        predictor.extrapolate(&mut path).unwrap();
        assert!((path[0] - predictor.predict().unwrap()).abs() < 1e-12, "{name}");
        assert!(predictor.to_bytes() == before && path.iter().all(|x| x.abs() < 5.0), "{name}");
    }
}

#[test]
fn units_do_not_matter() {
    let series: Vec<f64> =
        noisy(Benchmark::Henon, 150, 0).iter().map(|x| (x * 1024.0).round()).collect();
    for (name, mut predictor) in catalogue() {
        let expected = predictor.run(&series).unwrap().values;
        for (scale, offset) in [(1.0, 1e9), (1e-6, 0.0), (1e290, 0.0), (1e-290, 0.0)] {
            let moved: Vec<f64> = series.iter().map(|x| x * scale + offset).collect();
            let found = named(name).run(&moved).unwrap().values;
            let gap = |(a, b): (&f64, &f64)| ((a - offset) / scale - b).abs();
            let worst = found.iter().zip(&expected).map(gap).fold(0.0, f64::max);
            assert!(worst < 0.01, "{name} is off by {worst} at {scale}, {offset}");
        }
    }
}

#[test]
fn an_option_that_a_model_would_ignore_is_refused() {
    let mut options = ModelOptions::default();
    assert_eq!(Model::default_for(&options).unwrap().name(), "auto");
    options.modules = Some(2);
    assert_eq!(Model::default_for(&options).unwrap().settings().unwrap().modules, Some(2));
    assert!(matches!(Model::new("esn", &options), Err(Error::Parameter { name: "modules", .. })));
    assert!(matches!(Model::new("lstm", &options), Err(Error::Parameter { name: "model", .. })));
    let mut huge = ModelOptions::default();
    huge.channels = Some(usize::MAX);
    for name in ["auto", "esn", "kernel-rls", "robust-rls"] {
        assert!(Model::new(name, &huge).unwrap().start(0).unwrap_err().is_in_settings());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default()
    })]

    /// Flat stretches, steps and spikes of any size, in any order.
    #[test]
    fn the_robust_models_always_predict_something_finite(
        pieces in prop::collection::vec((1..120_usize, -200..200_i32, any::<bool>()), 1..6),
    ) {
        let piece = |&(length, power, flat): &(usize, i32, bool)| {
            let noise = Benchmark::White.generate(length, 0).into_iter();
            noise.map(move |x| 10_f64.powi(power) * if flat { 1.0 } else { x })
        };
        let series: Vec<f64> = pieces.iter().flat_map(piece).collect();
        for name in ["auto", "esn", "kernel-rls", "robust-rls"] {
            let run = named(name).run(&series)?;
            prop_assert_eq!(run.values.len(), series.len().saturating_sub(16));
        }
    }
}
