//! Each method keeps what its docs say.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sigmode_numerics::moments::{mean, standardised, variance};
use sigmode_signals::Benchmark;

use super::*;

/// An AR(4) and its noisy echo.
fn linked_channels(length: usize, seed: u64) -> Signal<'static> {
    let (x, noise) =
        (Benchmark::Ar4.generate(length + 2, seed), Benchmark::White.trial(length, seed, 1));
    let echo: Vec<f64> = x.iter().zip(noise).map(|(x, noise)| x + noise).collect();
    Signal::multichannel(&[&x[2..], &echo[..]]).unwrap()
}

fn cross_spectrum(samples: &[f64]) -> Vec<Complex64> {
    let (a, b) = samples.split_at(samples.len() / 2);
    dft(a).iter().zip(dft(b)).map(|(a, b)| a * b.conj()).collect()
}

fn relative_error(found: &[Complex64], expected: &[Complex64]) -> f64 {
    let difference: f64 = found.iter().zip(expected).map(|(a, b)| (a - b).norm_sqr()).sum();
    (difference / expected.iter().map(Complex64::norm_sqr).sum::<f64>()).sqrt()
}

/// The steps of `made` that are not steps of `x`, as the two places in `x` that they join.
fn jumps(x: &[f64], made: &[f64]) -> Vec<(usize, usize)> {
    let times: Vec<usize> =
        made.iter().map(|value| x.iter().position(|x| x == value).unwrap()).collect();
    times
        .windows(2)
        .map(|pair| (pair[0], pair[1]))
        .filter(|(from, to)| (from + 1) % x.len() != *to)
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn permuting_methods_keep_each_channels_values(length in 20..300_usize, seed: u64) {
        let signal = linked_channels(length, seed);
        let methods: [&dyn SurrogateMethod; 7] =
            [&WaveletIaaft::new(), &Shuffle, &BlockShuffle::new(), &CircularShift, &Aaft, &Iaaft::new(), &TruncatedIaaft::new()];
        for method in methods {
            let made = surrogate(method, &signal, seed).samples;
            for (made, channel) in made.chunks(length).zip(signal.channels()) {
                prop_assert_eq!(sorted(made), sorted(channel));
            }
        }
    }

    #[test]
    fn blocks_and_shifts_keep_the_order_between_their_cuts(length in 40..300_usize, block in 1..20_usize, seed: u64) {
        let x = Benchmark::White.generate(length, seed);
        let shuffled = surrogate(&BlockShuffle::new().block(block), &x, seed).samples;
        prop_assert!(jumps(&x, &shuffled).len() < length.div_ceil(block));
        prop_assert!(jumps(&x, &surrogate(&CircularShift, &x, seed).samples).is_empty());
    }

    #[test]
    fn ft_and_iaaft_keep_the_cross_spectrum(length in 200..300_usize, seed: u64) {
        let signal = linked_channels(length, seed);
        let error = |method| relative_error(&cross_spectrum(&surrogate(method, &signal, seed).samples), &cross_spectrum(signal.samples()));
        let iaaft = Iaaft::new();
        prop_assert!(error(&Fourier) < 1e-12);
        prop_assert!(error(&iaaft) < 0.05);
    }

    #[test]
    fn truncated_methods_keep_the_lowest_phases_only(length in 200..300_usize, seed: u64) {
        let mut x = Benchmark::Ar4.generate(length, seed);
        x.iter_mut().enumerate().for_each(|(k, x)| *x += 5.0 * (7.0 * k as f64 / length as f64).sin());
        let (original, kept) = (dft(&x), length / 20);
        let methods: [(&dyn SurrogateMethod, f64); 2] =
            [(&TruncatedFourier::new().cutoff(0.1), 1e-12), (&TruncatedIaaft::new().cutoff(0.1), 0.05)];
        for (method, tolerance) in methods {
            let made = surrogate(method, &x, seed);
            let spectrum = dft(&made.samples);
            prop_assert!(made.spectral_error < tolerance);
            prop_assert!(relative_error(&spectrum[..=kept], &original[..=kept]) < tolerance);
            prop_assert!(relative_error(&spectrum[kept + 2..length / 2], &original[kept + 2..length / 2]) > 0.5);
        }
    }

    #[test]
    fn complex_iaaft_keeps_the_moduli_and_the_complex_spectrum(length in 200..300_usize, seed: u64) {
        let channels = linked_channels(length, seed);
        let (real, imaginary) = channels.samples().split_at(length);
        let made = surrogate(&ComplexIaaft, Signal::complex(real, imaginary)?, seed).samples;
        let moduli = |z: &[f64]| {
            let about_mean = |k: usize| (z[k] - mean(real)).hypot(z[length + k] - mean(imaginary));
            sorted(&(0..length).map(about_mean).collect::<Vec<_>>())
        };
        let amplitudes = |z: &[f64]| -> Vec<Complex64> {
            let parts = dft(&z[..length]).into_iter().zip(dft(&z[length..]));
            parts.map(|(re, im)| (re + Complex64::I * im).norm().into()).collect()
        };
        prop_assert!(gap(&moduli(&made), &moduli(channels.samples())) < 1e-12);
        prop_assert!(relative_error(&amplitudes(&made), &amplitudes(channels.samples())) < 0.15);
    }

    #[test]
    fn autoregressive_runs_follow_the_fitted_model(seed: u64) {
        let x: Vec<f64> = Benchmark::Ar4.generate(5000, seed).iter().map(|x| x + 50.0).collect();
        for method in [Autoregressive::new(), Autoregressive::new().order(4)] {
            let made = surrogate(&method, &x, seed).samples;
            let noise = made.windows(5).map(|x| x[4] - 1.79 * x[3] + 1.85 * x[2] - 1.27 * x[1] + 0.41 * x[0]);
            prop_assert!((variance(&noise.collect::<Vec<_>>()) - 1.0).abs() < 0.15);
            prop_assert!((mean(&made) - mean(&x)).abs() < 0.3);
        }
    }

    #[test]
    fn a_residual_bootstrap_keeps_the_skewness_of_the_noise(seed: u64) {
        let mut x: Vec<f64> = Benchmark::White.generate(2000, seed).iter().map(|e| e * e).collect();
        (1..x.len()).for_each(|k| x[k] += 0.8 * x[k - 1]);
        let skewness = |x: &[f64]| {
            let noise: Vec<f64> = x.windows(2).map(|x| x[1] - 0.8 * x[0]).collect();
            mean(&standardised(&noise).iter().map(|e| e.powi(3)).collect::<Vec<_>>())
        };
        let made = surrogate(&ResidualBootstrap::new(), &x, seed).samples;
        prop_assert!((skewness(&made) / skewness(&x) - 1.0).abs() < 0.15 && gap(&made, &x) > 5.0);
    }

    #[test]
    fn wavelet_iaaft_keeps_a_drifting_variance_but_not_the_waveform(length in 900..1100_usize, seed: u64) {
        let mut x = Benchmark::Ar4.generate(length, seed);
        x.iter_mut().enumerate().for_each(|(k, x)| *x *= (k as f64 / 130.0).sin().exp());
        let made = surrogate(&WaveletIaaft::new(), &x, seed);
        prop_assert!(made.convergence.is_converged());
        for (ours, theirs) in made.samples.chunks_exact(200).zip(x.chunks(200)) {
            prop_assert!((variance(ours) / variance(theirs)).ln().abs() < 0.4);
        }
        let differences: Vec<f64> = made.samples.iter().zip(&x).map(|(a, b)| a - b).collect();
        prop_assert!(variance(&differences) > variance(&x));
    }

    #[test]
    fn pseudo_periodic_walks_keep_to_the_cycle_and_jump_half_the_time(period in 15.0..40.0_f64, seed: u64) {
        let noise = Benchmark::White.generate(1000, seed);
        let phase = |k: usize| TAU * k as f64 / period;
        let x: Vec<f64> = noise.iter().enumerate().map(|(k, noise)| phase(k).sin() + 0.02 * noise).collect();
        let jumps = jumps(&x, &surrogate(&PseudoPeriodic::new(), &x, seed).samples);
        prop_assert!((400..600).contains(&jumps.len()));
        prop_assert!(jumps.iter().all(|&(from, to)| (phase(from + 1) - phase(to)).cos() > 0.85));
    }

    #[test]
    fn twins_jump_only_between_close_states(seed: u64) {
        let x = Benchmark::Logistic.generate(1000, seed);
        let standard = standardised(&x);
        let jumps = jumps(&x, &surrogate(&Twin::new(), &x, seed).samples);
        let far = jumps.iter().filter(|&&(from, to)| to == 0 || (standard[from] - standard[to - 1]).abs() > 0.05);
        // The far jumps are the fresh starts at the end of the signal.
        prop_assert!(jumps.len() > 100 && far.count() < 10);
    }
}

#[test]
fn only_methods_that_keep_the_linear_structure_test_linearity() {
    let others: [&dyn SurrogateMethod; 6] = [
        &Shuffle,
        &BlockShuffle::new(),
        &CircularShift,
        &PseudoPeriodic::new(),
        &Twin::new(),
        &ComplexIaaft,
    ];
    assert_eq!(others.map(|method| method.null_hypothesis().is_linearity), [false; 6]);
    assert_eq!(others.map(|method| method.null_hypothesis().fewest_channels), [1, 1, 2, 1, 1, 1]);
    let linear = every_method().into_iter().filter(|method| method.null_hypothesis().is_linearity);
    assert_eq!(linear.count(), 8);
}
