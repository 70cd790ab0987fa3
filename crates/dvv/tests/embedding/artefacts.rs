//! Sparse artefacts change no answer, and steep peaks are not artefacts.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sigmode_dvv::{Cao, EmbeddingEstimates, EmbeddingSurvey};

use super::*;

fn survey(x: &[f64]) -> EmbeddingEstimates {
    EmbeddingSurvey::new().max_dimension(6).run(x).unwrap()
}

fn answers(found: &EmbeddingEstimates) -> [Option<usize>; 3] {
    [found.cao.dimension, found.false_neighbours.dimension, found.autocorrelation.delay]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn spikes_are_found_and_change_no_answer(first in 1..90_usize, count in 1..10_usize, width in 1..3_usize, power in 1.0..9.0) {
        for (clean, is_clear) in [(noise(1000), true), (henon(1000), true), (ar2(1000), false)] {
            let places: Vec<usize> = (0..count).flat_map(|k| (0..width).map(move |j| first + 101 * k + j)).collect();
            let (mut x, std) = (clean.clone(), sigmode_numerics::moments::variance(&clean).sqrt());
            places.iter().for_each(|&k| x[k] += std * 10_f64.powf(power));
            let (found, expected) = (survey(&x), survey(&clean));
            // The AR(2) has an E2 at the very limit for noise, so only its curves can be compared.
            prop_assert!(!is_clear || answers(&found) == answers(&expected));
            prop_assert_eq!(found.autocorrelation.delay, expected.autocorrelation.delay);
            let e2 = [&found, &expected].map(|each| valid(&each.cao.e2));
            prop_assert!(e2[0].iter().zip(&e2[1]).all(|(a, b)| (a - b).abs() < 0.1));
            prop_assert_eq!(found.artefacts, places);
        }
    }
}

#[test]
fn one_spike_gives_white_noise_no_dimension_unless_it_is_kept() {
    let mut x = noise(1000);
    x[500] = 300.0;
    assert_eq!(Cao::new().run(&x).unwrap().dimension, None);
    assert!(Cao::new().keep_artefacts(true).run(&x).unwrap().dimension.is_some());
}

#[test]
fn spikes_within_the_range_of_a_smooth_signal_and_long_wild_bursts_are_found() {
    let mut x = sine(2000, 81.3);
    [1, 700, 1998].into_iter().for_each(|k| x[k] += 0.5);
    x[1200..1210].fill(500.0);
    let found = survey(&x);
    let expected: Vec<usize> = [1, 700].into_iter().chain(1200..1210).chain([1998]).collect();
    assert_eq!(found.artefacts, expected);
    assert_eq!(found.autocorrelation.delay, survey(&sine(2000, 81.3)).autocorrelation.delay);
}

#[test]
fn clean_signals_are_left_as_they_are_however_spiky() {
    let heartbeat = |period: f64| {
        let wave = |phase: f64, at: f64, width: f64| (-((phase - at) / width).powi(2) / 2.0).exp();
        let beat =
            |p: f64| wave(p, 0.3, 0.012) - 0.2 * wave(p, 0.335, 0.012) + 0.2 * wave(p, 0.6, 0.05);
        (0..)
            .zip(noise(3000))
            .map(|(k, e)| beat((f64::from(k) / period).fract()) + 0.02 * e)
            .collect()
    };
    let pulses = (0..2000).map(|k| f64::from(k % 150 == 0)).collect();
    for x in [
        heartbeat(290.7),
        heartbeat(203.1),
        heartbeat(101.3),
        pulses,
        henon(2000),
        rr_intervals(2000),
    ] {
        let kept = EmbeddingSurvey::new().max_dimension(6).keep_artefacts(true).run(&x).unwrap();
        assert_eq!(survey(&x).artefacts, []);
        assert_eq!(survey(&x), kept);
    }
}
