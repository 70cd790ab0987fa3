use sigmode_core::Signal;
use sigmode_dynamics::{DynamicsTest, test};
use sigmode_signals::Benchmark;

use crate::{ar4, changed, stream};

#[test]
fn the_quick_verdict_is_that_of_the_whole_run() {
    let mut rejections = 0;
    for draw in 0..30 {
        let x = ar4(300, draw);
        let series = changed(x.clone(), |k, now| now + 0.1 * x[k.saturating_sub(2)].powi(2));
        let rejected = test(&series).unwrap().p_value <= 0.05;
        assert_eq!(DynamicsTest::new().rejects(&series, 0.05), Ok(rejected));
        rejections += usize::from(rejected);
    }
    assert!((1..30).contains(&rejections), "both verdicts occur");
}

#[test]
fn scattered_missing_samples_change_neither_verdict() {
    let mut holes = stream(0);
    let mut holed =
        |series| changed(series, |_, x| if holes.uniform() < 0.05 { f64::NAN } else { x });
    let outcome = test(holed(Benchmark::Henon.generate(1000, 0))).unwrap();
    assert!(outcome.p_value < 0.001 && (50..400).contains(&outcome.left_out));
    let alarms =
        (0..40).filter(|&draw| DynamicsTest::new().rejects(holed(ar4(1000, draw)), 0.05).unwrap());
    assert!(alarms.count() <= 5);
}

#[test]
fn the_effect_is_near_the_gain_of_the_true_predictor() {
    // x = e + 0.5·(e₋₁² − 1) has no linear structure, and its variance is 1.5 against 1 for e.
    let noise = Benchmark::White.generate(10_001, 0);
    let driver = &noise[..10_000];
    let own = Benchmark::White.generate(10_000, 1);
    let driven = changed(own, |k, e| e + 0.5 * (driver[k.saturating_sub(1)].powi(2) - 1.0));
    let outcome = test(Signal::multichannel(&[driver, &driven]).unwrap()).unwrap();
    // The driver gains nothing, so the mean over both channels is half of 10·log₁₀ 1.5.
    assert!((outcome.effect_db - 0.88).abs() < 0.25, "{}", outcome.effect_db);
}

#[test]
fn a_long_linear_recording_has_no_effect_and_is_not_rejected() {
    let outcome =
        test(changed(ar4(50_000, 0), |k, x| (x + (k as f64 / 900.0).sin()).exp())).unwrap();
    assert!(outcome.p_value > 0.05 && outcome.effect_db.abs() < 0.05, "{outcome:?}");
}

#[test]
fn a_pure_tone_is_only_a_tone() {
    for step in [0.3, 1.0, std::f64::consts::TAU / 20.0] {
        let outcome =
            test((0..1000).map(|k| (step * f64::from(k)).sin()).collect::<Vec<_>>()).unwrap();
        assert!(outcome.p_value > 0.05, "{step}: {outcome:?}");
        assert!(outcome.findings.iter().any(|found| found.finding.kind() == "tone"));
    }
}
