//! The fast paths against their definitions.

use sigmode_core::{Convergence, Stream};
use sigmode_numerics::moments::mean;
use sigmode_signals::Benchmark;

use super::*;

/// iAAFT by the plain DFT and a plain sort, from the permutation that surrogate 0 starts at. It gives
/// the series, its rounds and its spectral error. Without momentum it runs until nothing changes.
fn literal_iaaft(x: &[f64], seed: u64, has_momentum: bool) -> (Vec<f64>, usize, f64) {
    let (n, centre, values) = (x.len(), mean(x), sorted(x));
    let spectrum = |x: &[f64]| dft(&x.iter().map(|x| x - centre).collect::<Vec<_>>());
    let amplitudes: Vec<f64> = spectrum(x).iter().map(|bin| bin.norm()).collect();
    let mut current = x.to_vec();
    Stream::new(seed, "surrogate", 0).shuffle(&mut current);
    let (mut earlier, mut errors) = (spectrum(&current), Vec::new());
    for k in 0.. {
        let bins = spectrum(&current);
        let norm = |term: &dyn Fn(usize) -> f64| (1..=n / 2).map(term).fold(0.0, f64::hypot);
        errors.push(norm(&|f| bins[f].norm() - amplitudes[f]) / norm(&|f| amplitudes[f]));
        let remaining = if has_momentum { 0.98 } else { 1.0 - 1e-12 };
        if k >= 4 && errors[k] > remaining * errors[k - 2] {
            return (current, k, errors[k]);
        }
        let beta =
            if has_momentum && k >= 2 { (k as f64 / (k as f64 + 4.0)).min(0.9) } else { 0.0 };
        let phases: Vec<f64> =
            (0..n).map(|f| (bins[f] + (bins[f] - earlier[f]) * beta).arg()).collect();
        let wave = |k: usize, f: usize| {
            amplitudes[f] * (TAU * (f * k) as f64 / n as f64 + phases[f]).cos()
        };
        let shaped: Vec<f64> = (0..n).map(|k| (1..n).map(|f| wave(k, f)).sum()).collect();
        let rank = |k: usize| shaped.iter().filter(|&&other| other < shaped[k]).count();
        (current, earlier) = ((0..n).map(|k| values[rank(k)]).collect(), bins);
    }
    unreachable!()
}

const SHORT_SIGNALS: [(Benchmark, usize); 3] =
    [(Benchmark::Ar4, 128), (Benchmark::Narendra3, 101), (Benchmark::Henon, 90)];

#[test]
fn iaaft_takes_the_same_rounds_to_the_same_series() {
    for (signal, length) in SHORT_SIGNALS {
        let x = signal.generate(length, 0);
        let (expected, rounds, error) = literal_iaaft(&x, 3, true);
        let made = surrogate(&Iaaft::new(), &x, 3);
        assert_eq!(
            (made.samples, made.convergence),
            (expected, Convergence::stopped(rounds, error))
        );
    }
}

#[test]
fn momentum_ends_as_near_to_the_spectrum_as_the_papers_algorithm() {
    for (signal, length) in SHORT_SIGNALS {
        let x = signal.generate(length, 0);
        let papers: f64 = (0..6).map(|seed| literal_iaaft(&x, seed, false).2).sum();
        let ours: f64 = (0..6).map(|seed| surrogate(&Iaaft::new(), &x, seed).spectral_error).sum();
        assert!(ours < 1.1 * papers, "{signal:?}: {ours} against {papers}");
    }
}

#[test]
fn the_spectral_error_is_that_of_the_plain_transform() {
    let x = Benchmark::Ar4.generate(75, 0);
    let made = surrogate(&Aaft, &x, 0);
    let pairs = dft(&x).into_iter().zip(dft(&made.samples)).take(38).skip(1);
    let (difference, total) = pairs.fold((0.0, 0.0), |(difference, total), (a, b)| {
        (difference + (a.norm() - b.norm()).powi(2), total + a.norm_sqr())
    });
    assert!((made.spectral_error - f64::sqrt(difference / total)).abs() < 1e-12);
}

#[test]
fn the_spectral_error_of_a_complex_signal_is_that_of_its_one_spectrum() {
    for length in [60, 75] {
        let amplitudes = |samples: &[f64]| -> Vec<f64> {
            let (real, imaginary) = samples.split_at(length);
            let bins = dft(real).into_iter().zip(dft(imaginary)).skip(1);
            bins.map(|(a, b)| (a.re - b.im).hypot(a.im + b.re)).collect()
        };
        let parts = [Benchmark::Ar4, Benchmark::Henon].map(|part| part.generate(length, 0));
        let z = Signal::complex(&parts[0], &parts[1]).unwrap();
        let made = &Surrogates::new(&ComplexIaaft).run(&z).unwrap()[0];
        let pairs = amplitudes(z.samples()).into_iter().zip(amplitudes(&made.samples));
        let (difference, total) = pairs.fold((0.0, 0.0), |(difference, total), (a, b)| {
            (difference + (a - b).powi(2), total + a * a)
        });
        assert!((made.spectral_error - f64::sqrt(difference / total)).abs() < 1e-12);
    }
}

#[test]
fn matched_ends_are_nearly_the_best_and_fast_to_transform() {
    for seed in 0..20 {
        let x = Benchmark::Lorenz.generate(1000, seed);
        let cost = |a: usize, b: usize| {
            (x[a] - x[b]).powi(2) + (x[a + 1] - x[a] - x[b + 1] + x[b]).powi(2)
        };
        let best =
            (0..50).flat_map(|a| (949..999).map(move |b| cost(a, b))).fold(f64::MAX, f64::min);
        let roughness =
            x.windows(3).map(|x| (x[0] - 2.0 * x[1] + x[2]).powi(2)).sum::<f64>() / 1000.0;
        let cut = match_ends(&x).unwrap();
        assert!(cut.start < 50 && cut.end >= 949);
        assert!(cost(cut.start, cut.end) <= best + 0.1001 * roughness);
    }
    let mut rest = match_ends(Benchmark::White.generate(4097, 0)).unwrap().len();
    for factor in [2, 3, 5, 7] {
        while rest.is_multiple_of(factor) {
            rest /= factor;
        }
    }
    assert_eq!(rest, 1);
}

#[test]
fn only_a_gap_that_stands_out_is_levelled() {
    let rough = [0.0, 3.0, -2.0, 2.0, -3.0, 1.0];
    assert_eq!(level_ends(&rough).unwrap().samples(), rough);
    assert_eq!(
        level_ends(&[0.0, 1.0, 3.0, 4.0, 4.0]).unwrap().samples(),
        [0.0, 0.0, 1.0, 1.0, 0.0]
    );
}

#[test]
fn normal_scores_are_scipys_with_ties_broken_at_random() {
    let scores = |seed| normal_scores(&[3.0, 0.0, -0.0, 9.0], seed).unwrap().samples().to_vec();
    let (outer, inner) = (1.1503493803760079, 0.31863936396437514);
    assert!(gap(&sorted(&scores(0)), &[-outer, -inner, inner, outer]) < 1e-9);
    assert!((0..20).all(|seed| gap(&[scores(seed)[0], scores(seed)[3]], &[inner, outer]) < 1e-9));
    let first_is_lower = (0..200).filter(|&seed| scores(seed)[1] < scores(seed)[2]).count();
    assert!((70..130).contains(&first_is_lower));
}

#[test]
fn the_classical_statistics_are_their_formulas() {
    let x = Benchmark::Henon.generate(103, 0);
    let z = sigmode_numerics::moments::standardised(&x);
    let found = |statistic: &dyn sigmode_core::Signature| {
        statistic.of(&Signal::from(&x)).unwrap().values[0].unwrap()
    };
    let asymmetry = (2..103).map(|k| (z[k] - z[k - 2]).powi(3)).sum::<f64>() / 101.0;
    let third_order = (4..103).map(|k| z[k] * z[k - 2] * z[k - 4]).sum::<f64>() / 99.0;
    assert!((found(&TimeReversal::new().delay(2)) - asymmetry).abs() < 1e-12);
    assert!((found(&ThirdOrderAutocovariance::new().delay(2)) - third_order).abs() < 1e-12);
}

#[test]
fn value_stability() {
    let x = [3.0, -1.0, 4.0, -1.0, -5.0, 9.0, -2.0, -6.0, 5.0, -3.0, -5.0, 2.0];
    assert_eq!(
        surrogate(&Iaaft::new(), &x, 7).samples,
        [-3.0, 4.0, -2.0, -5.0, -1.0, -1.0, -5.0, 5.0, 9.0, -6.0, 2.0, 3.0]
    );
    // Of each method's surrogate, the sum of the samples times their places.
    let pinned = [
        14464.0,
        16487.0,
        16599.0,
        16186.3765626,
        16230.0,
        15572.0,
        16099.41988968,
        15952.0,
        16598.6048092,
        16882.0,
        15679.0,
        16601.52241478,
        16507.0,
    ];
    let x: Vec<f64> = (0..60).map(|k| f64::from((7 * k * k + k) % 23)).collect();
    let sum = |method: Box<dyn SurrogateMethod>| {
        surrogate(&method, &x, 7).samples.iter().zip(1..).map(|(x, k)| x * f64::from(k)).sum()
    };
    let found: Vec<f64> = every_method().into_iter().map(sum).collect();
    assert!(gap(&found, &pinned) < 1e-7, "{found:?}");
}
