use std::f64::consts::TAU;

use sigmode_dynamics::{Drifting, Finding, find_artefacts, find_gaps, find_tones, test};
use sigmode_signals::coloured_noise;

use crate::{ar4, changed, stream};

const DRAWS: u64 = 20;

fn findings(series: &[f64]) -> Vec<Finding> {
    test(series).unwrap().findings.into_iter().map(|found| found.finding).collect()
}

/// Checks that a flaw planted in AR(4) is named in at least 90% of the draws.
#[track_caller]
fn is_named(flaw: impl Fn(usize, f64) -> f64, names: impl Fn(&Finding) -> bool) {
    let named = |&draw: &u64| findings(&changed(ar4(1000, draw), &flaw)).iter().any(&names);
    assert!((0..DRAWS).filter(named).count() >= 18);
}

#[test]
fn clean_and_narrow_band_noise_seldom_have_findings() {
    let band = |frequency: f64| 1.0 / (1.0 + ((frequency - 0.1) / 0.01).powi(8));
    let clean = (0..DRAWS).map(|draw| ar4(1000, draw));
    let narrow = (0..DRAWS).map(|draw| coloured_noise(1000, band, &mut stream(draw)));
    assert!(clean.chain(narrow).filter(|series| !findings(series).is_empty()).count() <= 4);
}

#[test]
fn a_tone_is_named_with_its_frequency_and_amplitude() {
    is_named(
        |k, x| x + 2.0 * (TAU * 0.1953 * k as f64).sin(),
        |found| matches!(found, Finding::Tone { frequency, amplitude } if (frequency - 0.1953).abs() < 1e-4 && (amplitude - 2.0).abs() < 0.2),
    );
}

#[test]
fn a_tone_in_a_long_recording_is_one_finding_although_it_wanders() {
    let hum = |k: usize, x: f64| x + (TAU * 0.2 * k as f64 + 3.0 * (k as f64 / 3000.0).sin()).sin();
    assert_eq!(find_tones(&changed(ar4(20_000, 0), hum)).unwrap().len(), 1);
}

#[test]
fn spikes_are_named_with_their_samples() {
    is_named(
        |k, x| if [200, 203, 640].contains(&k) { x - 6.0 } else { x },
        |found| matches!(found, Finding::Artefact { stretches } if stretches.len() == 2 && stretches[1] == (640..641)),
    );
}

#[test]
fn a_step_is_named_with_its_sample() {
    is_named(
        |k, x| if k >= 411 { x + 4.0 } else { x },
        |found| matches!(found, Finding::Change { sample } if sample.abs_diff(411) <= 10),
    );
}

#[test]
fn drifts_are_named() {
    is_named(|k, x| x + k as f64 / 250.0, |found| *found == Finding::Drift { of: Drifting::Level });
    is_named(
        |k, x| x * (1.0 + k as f64 / 700.0),
        |found| *found == Finding::Drift { of: Drifting::Gain },
    );
}

#[test]
fn clipping_rounding_and_distortion_are_named() {
    is_named(|_, x| x.clamp(-1.5, 1.5), |found| found.kind() == "clipping");
    is_named(|_, x| x.round(), |found| found.kind() == "rounding");
    is_named(|_, x| x.exp(), |found| *found == Finding::Distortion);
}

#[test]
fn dropouts_and_interpolated_stretches_are_gaps_but_clipping_is_not() {
    let mut series = changed(ar4(1000, 0), |_, x| x.clamp(-1.0, 1.0));
    assert_eq!(find_gaps(&series).unwrap(), []);
    series[100..120].fill(0.25);
    (500..530).for_each(|k| series[k] = (k - 500) as f64 / 64.0);
    assert_eq!(find_gaps(&series).unwrap(), [100..120, 500..530]);
}

#[test]
fn heartbeats_are_a_waveform_and_not_artefacts() {
    let mut series = changed(ar4(4000, 0), |_, x| 0.05 * x);
    let (mut beat, mut jitter) = (50, stream(0));
    while beat < 3950 {
        (0..12).for_each(|k| series[beat + k] += (k as f64 / 12.0 * TAU).sin() * 3.0);
        beat += 190 + jitter.below(20);
    }
    assert_eq!(find_artefacts(&series).unwrap(), []);
    let outcome = test(&series).unwrap();
    assert!(
        matches!(outcome.findings[0].finding, Finding::Waveform { interval, .. } if (interval - 200.0).abs() < 10.0)
    );
    assert!(outcome.p_value < 0.001 && outcome.left_out == 0);
}
