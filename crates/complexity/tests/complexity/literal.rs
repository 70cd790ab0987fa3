//! The fast paths against their definitions.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn series(length: usize, is_tied: bool, seed: u64) -> Vec<f64> {
    let x = Benchmark::Ar4.generate(length, seed);
    x.into_iter().map(|x| if is_tied { x.round() } else { x }).collect()
}

fn shannon<K: Ord>(items: impl Iterator<Item = K>) -> f64 {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0.0) += 1.0);
    let total: f64 = counts.values().sum();
    counts.values().map(|count| -count / total * (count / total).ln()).sum()
}

fn sample_entropy(x: &[f64], m: usize, r: f64) -> f64 {
    let matches = |length: usize| {
        let pairs = (0..x.len() - m).flat_map(|i| (0..i).map(move |j| (i, j)));
        pairs.filter(|&(i, j)| (0..length).all(|k| (x[i + k] - x[j + k]).abs() <= r)).count() as f64
    };
    -(matches(m + 1) / matches(m)).ln()
}

/// The slope and the intercept.
fn line(points: &[(f64, f64)]) -> (f64, f64) {
    let mean = |f: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y)| f(x, y)).sum::<f64>() / points.len() as f64
    };
    let (x0, y0) = (mean(&|x, _| x), mean(&|_, y| y));
    let slope = mean(&|x, y| (x - x0) * (y - y0)) / mean(&|x, _| (x - x0).powi(2));
    (slope, y0 - slope * x0)
}

/// The lengths of the runs of at least two.
fn runs(cells: impl Iterator<Item = bool>) -> Vec<usize> {
    let cells: Vec<bool> = cells.collect();
    cells.split(|cell| !cell).map(<[bool]>::len).filter(|&length| length >= 2).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn sample_and_multiscale_entropy(length in 30..400_usize, m in 1..5_usize, r in 1..4, is_tied: bool, seed: u64) {
        let (x, r) = (series(length, is_tied, seed), f64::from(r));
        let entropy = SampleEntropy::new().dimension(m).absolute_tolerance(r);
        assert_close(entropy.run(&x)?, sample_entropy(&x, m, r), 1e-12);
        let means: Vec<f64> = x.chunks_exact(4).map(|block| block.iter().sum::<f64>() / 4.0).collect();
        assert_close(MultiscaleEntropy::new().entropy(entropy).run(&x)?[3], sample_entropy(&means, m, r), 1e-12);
    }

    #[test]
    fn permutation_entropy(length in 30..1500_usize, order in 2..8_usize, delay in 1..4_usize, is_tied: bool, seed: u64) {
        let x = series(length, is_tied, seed);
        let pattern = |start: usize| {
            let mut places: Vec<usize> = (0..order).collect();
            places.sort_by(|a, b| x[start + a * delay].partial_cmp(&x[start + b * delay]).unwrap());
            places
        };
        let most = ((1..=order).product::<usize>() as f64).ln();
        let expected = shannon((0..length - (order - 1) * delay).map(pattern)) / most;
        assert_close(PermutationEntropy::new().order(order).delay(delay).run(&x)?, expected, 1e-12);
    }

    #[test]
    fn dfa(length in 70..500_usize, smallest in 3..20_usize, more in 1..50_usize, seed: u64) {
        let x = series(length, false, seed);
        let profile: Vec<f64> = (1..=length).map(|end| x[..end].iter().sum()).collect();
        let log_fluctuation = |window: usize| {
            let squares = |part: &[f64]| {
                let points: Vec<(f64, f64)> = (0..).map(f64::from).zip(part.iter().copied()).collect();
                let (slope, intercept) = line(&points);
                points.iter().map(|(t, y)| (y - slope * t - intercept).powi(2)).sum::<f64>()
            };
            let total: f64 = profile.chunks_exact(window).map(squares).sum();
            ((window as f64).ln(), (total / (length - length % window) as f64).sqrt().ln())
        };
        let points: Vec<_> = (smallest..=smallest + more).map(log_fluctuation).collect();
        let found = Dfa::new().windows(smallest, smallest + more).growth(1.0).run(&x)?;
        assert_close(found.exponent, line(&points).0, 1e-9);
        prop_assert!((found.fluctuations.values[0].unwrap().ln() - points[0].1).abs() < 1e-9);
    }

    #[test]
    fn recurrence(
        n in prop_oneof![20..300_usize, 1100..1200_usize], dimension in 1..4_usize, delay in prop_oneof![1..3_usize, 60..70_usize],
        theiler in 0..4_usize, rate in 0.02..0.9, is_tied: bool, seed: u64,
    ) {
        let x = series(n + (dimension - 1) * delay, is_tied, seed);
        let found = Recurrence::new().dimension(dimension).delay(delay).theiler(theiler).rate(rate).run(&x)?;
        let recur = |i: usize, j: usize| {
            i.abs_diff(j) > theiler && (0..dimension).all(|k| (x[i + k * delay] - x[j + k * delay]).abs() <= found.radius)
        };
        let points = (0..n * n).filter(|cell| recur(cell / n, cell % n)).count() as f64;
        let diagonals: Vec<usize> = (1..n).flat_map(|d| runs((0..n - d).map(|i| recur(i, i + d)))).collect();
        let on_verticals: usize = (0..n).flat_map(|j| runs((0..n).map(|i| recur(i, j)))).sum();
        let on_diagonals = diagonals.iter().sum::<usize>() as f64;
        assert_close(found.determinism, 2.0 * on_diagonals / points, 1e-12);
        assert_close(found.laminarity, on_verticals as f64 / points, 1e-12);
        assert_close(found.mean_diagonal, on_diagonals / diagonals.len() as f64, 1e-12);
        assert_close(found.diagonal_entropy, if diagonals.is_empty() { f64::NAN } else { shannon(diagonals.iter()) }, 1e-12);
        prop_assert!((found.rate - points / ((n - theiler) * (n - theiler - 1)) as f64).abs() < 1e-12);
        prop_assert!(found.rate > rate - 0.01 && (is_tied || found.rate < rate + 0.01));
    }

    #[test]
    fn the_divergence_of_neighbours(length in 150..300_usize, delay in 1..5_usize, seed: u64) {
        let x = sigmode_numerics::moments::standardised(&series(length, false, seed));
        let curve = Lyapunov::new().dimension(2).delay(delay).theiler(3).run(&x)?.divergence;
        let vectors = length - delay - *curve.axis.last().unwrap() as usize;
        let distance = |i: usize, j: usize| (x[i] - x[j]).abs().max((x[i + delay] - x[j + delay]).abs());
        let others = |i: usize| (0..vectors).filter(move |j| j.abs_diff(i) > 3);
        let nearest = |i| others(i).min_by(|&a, &b| distance(i, a).total_cmp(&distance(i, b))).unwrap();
        let pairs: Vec<_> = (0..vectors).map(|i| (i + delay, nearest(i) + delay)).collect();
        for (time, found) in curve.valid_points() {
            let logs = pairs.iter().map(|(i, j)| (x[i + time as usize] - x[j + time as usize]).abs().ln());
            prop_assert!((found - logs.sum::<f64>() / vectors as f64).abs() < 1e-9);
        }
    }
}

#[test]
fn sample_entropy_adds_up_over_several_tasks() {
    let x = series(4500, true, 0);
    let found = SampleEntropy::new().absolute_tolerance(1.0).run(&x).unwrap();
    assert_close(found, sample_entropy(&x, 2, 1.0), 1e-12);
}
