//! Fourier-based methods on the inputs that break other tools.

use sigmode_core::Convergence;
use sigmode_signals::Benchmark;

use super::*;

#[test]
fn ft_keeps_the_magnitudes_at_even_and_odd_lengths() {
    let even = (&[1.0, 4.0, 2.0, 8.0, 5.0, 7.0][..], [27.0, 7.2111, 0.0, 11.0]);
    let odd = (&[1.0, 4.0, 2.0, 8.0, 5.0, 7.0, 3.0][..], [30.0, 8.8050, 0.9762, 7.7149]);
    for (x, expected) in [even, odd] {
        let made = surrogate(&Fourier, x, 0).samples;
        let spectrum = dft(&made);
        assert!(gap(&made, x) > 0.1 && (spectrum[0].re - expected[0]).abs() < 1e-12);
        assert!(
            gap(&spectrum[..4].iter().map(|bin| bin.norm()).collect::<Vec<_>>(), &expected) < 1e-4
        );
    }
}

#[test]
fn an_empty_bin_does_not_sort_the_series() {
    let x = [3.0, -1.0, 4.0, -1.0, -5.0, 9.0, -2.0, -6.0, 5.0, -3.0, -5.0, 2.0];
    let alternating = [1.0, -1.0].repeat(8);
    for (x, seed) in
        [&x[..], &alternating].into_iter().flat_map(|x| (0..20).map(move |seed| (x, seed)))
    {
        let made = surrogate(&Iaaft::new(), x, seed).samples;
        assert!(sorted(&made) == sorted(x) && !made.is_sorted());
    }
}

#[test]
fn iaafts_spectral_error_is_small_in_any_units() {
    let x = Benchmark::Ar4.generate(1000, 0);
    let expected = surrogate(&Iaaft::new(), &x, 0).spectral_error;
    assert!(expected < 0.01);
    for (scale, offset) in [(1e-6, 0.0), (1.0, 100.0), (1.0, -100.0), (1e300, 0.0), (1e-300, 0.0)] {
        let moved: Vec<f64> = x.iter().map(|x| x * scale + offset).collect();
        assert!((surrogate(&Iaaft::new(), &moved, 0).spectral_error - expected).abs() < 1e-9);
    }
}

#[test]
fn every_method_moves_with_the_units() {
    let x: Vec<f64> =
        Benchmark::Henon.generate(300, 0).iter().map(|x| (x * 64.0).round()).collect();
    for (number, method) in every_method().iter().enumerate() {
        let expected = surrogate(method, &x, 1).samples;
        for (scale, offset) in [(1.0, 1e9), (1e-6, 0.0), (1e160, 0.0)] {
            let moved: Vec<f64> = x.iter().map(|x| x * scale + offset).collect();
            let back: Vec<f64> =
                surrogate(method, &moved, 1).samples.iter().map(|x| (x - offset) / scale).collect();
            assert!(gap(&back, &expected) < 1e-5, "method {number}, times {scale} plus {offset}");
        }
    }
}

#[test]
fn iaaft_keeps_awkward_series() {
    let prime = Benchmark::Ar4.generate(997, 0);
    let beats = (0..3000).map(|k| (200.0 * (-f64::from(k % 290 - 20).powi(2) / 8.0).exp()).round());
    let heartbeat: Vec<f64> = beats
        .zip(Benchmark::White.generate(3000, 0))
        .map(|(beat, noise)| beat + noise.round())
        .collect();
    let mut spike = Benchmark::Ar4.generate(2000, 0);
    spike[700] = 1e6;
    for x in [prime, heartbeat, spike] {
        let made = surrogate(&Iaaft::new(), &x, 0);
        assert!(sorted(&made.samples) == sorted(&x) && made.samples != x);
        assert!(made.convergence.rounds().unwrap() < 200);
        assert_eq!(made.convergence.is_converged(), made.spectral_error <= 0.05);
    }
}

#[test]
fn a_surrogate_far_from_the_spectrum_is_not_converged() {
    let signs: Vec<f64> = Benchmark::Ar4.generate(1000, 0).iter().map(|x| x.signum()).collect();
    let made = surrogate(&Iaaft::new(), signs, 0);
    assert!(made.spectral_error > 0.05 && matches!(made.convergence, Convergence::Stalled { .. }));
}

#[test]
fn the_round_limit_is_reported() {
    let made = surrogate(&Iaaft::new().max_rounds(2), Benchmark::Ar4.generate(500, 0), 0);
    assert_eq!(made.convergence, Convergence::RoundLimit { rounds: 2 });
}

#[test]
fn a_channel_that_is_twice_another_stays_so() {
    let x = Benchmark::Ar4.generate(200, 0);
    let both = Signal::multichannel(&[x.clone(), x.iter().map(|x| 2.0 * x).collect()]).unwrap();
    let methods: [&dyn SurrogateMethod; 5] =
        [&Fourier, &Aaft, &Iaaft::new(), &TruncatedFourier::new(), &TruncatedIaaft::new()];
    for method in methods {
        let made = surrogate(method, &both, 0).samples;
        let doubled: Vec<f64> = made[..200].iter().map(|x| 2.0 * x).collect();
        assert!(gap(&made[200..], &doubled) < 1e-12 && gap(&made[..200], &x) > 1.0);
    }
}
