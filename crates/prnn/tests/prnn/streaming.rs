//! Causality, units, forecasts and seeds.

use sigmode_prnn::{LinearFilter, Predictor, Prnn};
use sigmode_signals::Benchmark;

use crate::{gain, models};

#[test]
fn changing_later_samples_changes_no_earlier_prediction() {
    let series = Benchmark::Narendra3.generate(150, 0);
    for (name, predictor) in models() {
        for (steps, cut) in [(1, 16), (1, 17), (1, 90), (4, 16), (4, 90)] {
            let mut changed = series.clone();
            changed[cut..].iter_mut().for_each(|sample| *sample = 1e3 - 7.0 * *sample);
            let [a, b] =
                [&series, &changed].map(|x| predictor.clone().run_ahead(x, steps).unwrap());
            // Sample `cut` is first used for the prediction of sample `cut + steps`.
            let untouched = cut + steps - a.first;
            assert_eq!(a.values[..untouched], b.values[..untouched], "{name}");
            assert_ne!(a.values[untouched], b.values[untouched], "{name}");
        }
    }
}

#[test]
fn samples_one_at_a_time_or_in_pieces_give_the_same_bits() {
    let series = Benchmark::Ar4.generate(120, 1);
    for (name, predictor) in models() {
        let whole = predictor.clone().run(&series).unwrap().values;
        let (mut single, mut pieces) = (predictor.clone(), predictor);
        let step = |&sample: &f64| {
            let prediction = single.predict();
            single.observe(sample).unwrap();
            prediction
        };
        assert_eq!(series.iter().filter_map(step).collect::<Vec<_>>(), whole, "{name}");
        let joined = series.chunks(7).flat_map(|piece| pieces.run(piece).unwrap().values);
        assert_eq!(joined.collect::<Vec<_>>(), whole, "{name}");
    }
}

#[test]
fn units_do_not_matter() {
    let series = Benchmark::Ar4.generate(300, 2);
    for (name, predictor) in models() {
        let plain = predictor.clone().run(&series).unwrap();
        for (factor, offset, tolerance) in
            [(1e-6, 0.0, 1e-8), (1e160, 0.0, 1e-8), (1e-170, 0.0, 1e-8), (1.0, 1e9, 1e-3)]
        {
            let moved: Vec<f64> = series.iter().map(|x| x * factor + offset).collect();
            let run = predictor.clone().run(&moved).unwrap();
            let values = run.values.iter().map(|x| (x - offset) / factor).zip(&plain.values);
            let errors = run
                .diagnostic("module_error_std")
                .iter()
                .map(|x| x / factor)
                .zip(plain.diagnostic("module_error_std"));
            for (back, plain) in values.chain(errors) {
                assert!((back - plain).abs() < tolerance, "{name}, × {factor} + {offset}");
            }
        }
    }
}

#[test]
fn forecasts_follow_a_cycle_and_leave_the_predictor_as_it_was() {
    let series: Vec<f64> = (0..1500).map(|k| 50.0 + (0.37 * f64::from(k)).sin()).collect();
    for mut predictor in [Prnn::kalman().start(0).unwrap(), LinearFilter::rls().start().unwrap()] {
        let mut twin = predictor.clone();
        let ahead = predictor.run_ahead(&series, 10).unwrap();
        assert_eq!(ahead.first, predictor.warm_up() + 9);
        assert!(gain(&series[1000..], &ahead.values[1000 - ahead.first..]) > 30.0);
        twin.run(&series).unwrap();
        assert_eq!(predictor.to_bytes(), twin.to_bytes());
        assert_eq!(predictor.forecast(1).unwrap(), [twin.predict().unwrap()]);
    }
}

#[test]
fn value_stability() {
    let series = Benchmark::Henon.generate(100, 0);
    let next = models().into_iter().map(|(_, mut predictor)| {
        predictor.run(&series).unwrap();
        predictor.predict().unwrap()
    });
    let next: Vec<f64> = next.collect();
    let pinned = [
        0.06192637699973158,
        0.08383518495747877,
        0.036244374743613,
        -0.187082201841636,
        0.32161154723923646,
        0.25427603588247544,
        -0.14935264758784056,
        0.015900408650599163,
        0.012768714314728091,
    ];
    assert!(next.iter().zip(pinned).all(|(a, b)| (a - b).abs() < 1e-9), "{next:?}");
}
