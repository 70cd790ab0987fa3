//! How well the default predictor predicts, and how it recovers.

use sigmode_prnn::{Auto, MODELS, Predictor};
use sigmode_signals::Benchmark;

use crate::{gain, gain_from, noisy, random_walk};

#[test]
fn it_predicts_chaos_well() {
    let henon = gain_from("auto", &noisy(Benchmark::Henon, 5000, 0), 200);
    let mackey_glass = gain_from("auto", &Benchmark::MackeyGlass.generate(5000, 0), 200);
    assert!(henon > 19.5 && mackey_glass > 45.0, "{henon}, {mackey_glass}");
}

#[test]
fn it_is_never_far_behind_the_best_single_model() {
    for series in [Benchmark::Ar4.generate(2000, 0), random_walk(2000, 0)] {
        let gains: Vec<f64> =
            MODELS.iter().map(|kind| gain_from(kind.name, &series, 200)).collect();
        assert!(gains.iter().all(|single| gains[0] > single - 0.2), "{gains:?}");
    }
}

#[test]
fn it_recovers_from_a_burst_or_a_shift_within_2000_samples() {
    let clean = noisy(Benchmark::Henon, 4500, 3);
    let disturbed = |samples: std::ops::Range<usize>, size: f64| {
        let mut series = clean.clone();
        series[samples].iter_mut().for_each(|sample| *sample += size);
        series
    };
    let cases = [(1500..1505, 1e3), (1500..1540, -30.0), (1500..4500, 1.0), (1500..4500, 1e3)];
    for name in ["auto", "prnn-ekf"] {
        let undisturbed = gain_from(name, &clean, 3500);
        for (samples, size) in cases.clone() {
            let found = gain_from(name, &disturbed(samples.clone(), size), 3500);
            assert!(
                found > undisturbed - 1.5,
                "{name}, {size} on {samples:?}: {found}, {undisturbed}"
            );
        }
    }
}

#[test]
fn an_artefact_in_the_first_sample_does_not_set_the_scale() {
    let mut series = noisy(Benchmark::Henon, 800, 0);
    for name in ["esn", "kernel-rls", "robust-rls"] {
        let [clean, spoilt] = [0.0, 300.0].map(|first| {
            series[0] = first;
            gain_from(name, &series, 300)
        });
        assert!(spoilt > clean - 0.5, "{name}: {spoilt} against {clean}");
    }
}

#[test]
fn it_uses_the_past_of_a_further_channel_and_not_its_present() {
    let drive = Benchmark::White.generate(1200, 0);
    let gain_at = |lag: usize| {
        let mut predictor = Auto::new().channels(1).start(0).unwrap();
        let (mut targets, mut values) = (Vec::new(), Vec::new());
        for k in 2..drive.len() {
            targets.push(drive[k - lag].abs());
            values.push(predictor.predict().unwrap_or(0.0));
            predictor.observe_with(drive[k - lag].abs(), &[1e4 * drive[k]]).unwrap();
        }
        assert!(predictor.observe(0.0).is_err());
        gain(&targets[600..], &values[600..])
    };
    assert!(gain_at(1) > 10.0 && gain_at(0) < 0.2, "{}, {}", gain_at(1), gain_at(0));
}
