//! The echo state network and kernel RLS at every vector level, against their formulas.

use fearless_simd::dispatch;
use sigmode_core::Stream;
use sigmode_numerics::simd::levels;
use sigmode_signals::Benchmark;

use crate::engine::Single;
use crate::models::echo_state::Reservoir;
use crate::models::kernel_rls::Dictionary;
use crate::tracker::{Regressor, Shape};

type Matrix = Vec<Vec<f64>>;

const NOISE: f64 = 0.05;

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn times(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

fn table(size: usize, entry: impl Fn(usize, usize) -> f64) -> Matrix {
    (0..size).map(|i| (0..size).map(|j| entry(i, j)).collect()).collect()
}

/// By Gauss–Jordan elimination, which needs no pivoting on a positive definite matrix.
fn inverse(matrix: &Matrix) -> Matrix {
    (0..matrix.len()).fold(matrix.clone(), |a, k| {
        table(a.len(), |i, j| match (i == k, j == k) {
            (true, true) => 1.0 / a[k][k],
            (true, false) => a[k][j] / a[k][k],
            (false, true) => -a[i][k] / a[k][k],
            (false, false) => a[i][j] - a[i][k] * a[k][j] / a[k][k],
        })
    })
}

/// Checks that `regressor` predicts each third sample from the two before it as `literal` does.
fn assert_follows<R: Regressor>(regressor: R, mut literal: impl FnMut(&[f64], f64) -> f64) {
    let series = Benchmark::Henon.generate(120, 0);
    let mut ours: Vec<_> = levels().into_iter().map(|level| (level, regressor.clone())).collect();
    for window in series.windows(3) {
        let (lags, target) = ([window[1], window[0]], window[2]);
        let expected = literal(&lags, target);
        for (level, regressor) in &mut ours {
            let found = dispatch!(*level, simd => regressor.advance(Single(simd), &lags));
            assert!((found - expected).abs() < 1e-7, "{found} against {expected}");
            dispatch!(*level, simd => regressor.learn(Single(simd), target - found, NOISE));
        }
    }
}

#[test]
fn the_echo_state_network_follows_its_formulas() {
    let shape = Shape { channels: 0, lags: 2, size: 45 };
    let mut reservoir = Reservoir::new(shape).unwrap();
    reservoir.draw(shape, &mut Stream::new(0, "test", 0));
    let [_, _, inputs, links] = &reservoir.state()[..] else { panic!() };
    let (inputs, links) = (inputs.to_vec(), links.to_vec());
    let (mut outputs, mut weights) = (vec![0.0; 45], vec![0.0; 48]);
    let mut p = table(48, |i, j| f64::from(i == j));
    assert_follows(reservoir, |lags, target| {
        let given = [lags, &[1.0]].concat();
        let net = |n: usize| {
            let echo = |(k, link): (usize, &usize)| links[45 * k + n] * outputs[(n + link) % 45];
            let echoes: f64 = [1, 5, 17, 41].iter().enumerate().map(echo).sum();
            echoes + (0..3).map(|k| inputs[45 * k + n] * given[k]).sum::<f64>()
        };
        outputs = (0..45).map(|n| net(n).tanh()).collect();
        let features = [&given[..], &outputs].concat();
        let (prediction, g) = (dot(&weights, &features), times(&p, &features));
        let s = NOISE + dot(&features, &g);
        (0..48).for_each(|i| weights[i] += g[i] * (target - prediction) / s);
        p = table(48, |i, j| p[i][j] - g[i] * g[j] / s);
        (0..48).for_each(|i| p[i][i] += 1e-6 * NOISE * (1.0 - p[i][i]));
        prediction
    });
}

#[test]
fn kernel_rls_follows_its_formulas() {
    let kernel = |a: &[f64], b: &[f64]| {
        let squared = (a[0] - b[0]).powi(2) + (0.88 * (a[1] - b[1])).powi(2);
        (-squared / (2.0 * 1.9 * 1.9)).exp()
    };
    let gram = |x: &Matrix| table(x.len(), |i, j| kernel(&x[i], &x[j]) + 1e-5 * f64::from(i == j));
    let (mut centres, mut mean, mut covariance) = (Matrix::new(), Vec::new(), Matrix::new());
    let dictionary = Dictionary::new(Shape { channels: 0, lags: 2, size: 7 }).unwrap();
    assert_follows(dictionary, |lags, target| {
        let k: Vec<f64> = centres.iter().map(|centre| kernel(centre, lags)).collect();
        let q = times(&inverse(&gram(&centres)), &k);
        let (prediction, mut h) = (dot(&q, &mean), times(&covariance, &q));
        h.push(1.0 + 1e-5 - dot(&k, &q) + dot(&q, &h));
        centres.push(lags.to_vec());
        mean.push(prediction);

        let (new, prior) = (k.len(), gram(&centres));
        let (spread, fade) = (0.3 * NOISE + h[new], 1e-3 * 0.3 * NOISE);
        for (mean, h) in mean.iter_mut().zip(&h) {
            *mean = (*mean + h * (target - prediction) / spread) * (1.0 - fade / 2.0);
        }
        covariance = table(new + 1, |i, j| {
            let joint = if i.max(j) == new { h[i.min(j)] } else { covariance[i][j] };
            (1.0 - fade) * (joint - h[i] * h[j] / spread) + fade * prior[i][j]
        });
        if centres.len() > 7 {
            let inverse = inverse(&prior);
            let harm = |i: &usize| (dot(&inverse[*i], &mean) / inverse[*i][*i]).abs();
            let least = (0..8).min_by(|a, b| harm(a).total_cmp(&harm(b))).unwrap();
            (_, _, _) = (centres.remove(least), mean.remove(least), covariance.remove(least));
            covariance.iter_mut().for_each(|row| _ = row.remove(least));
        }
        prediction
    });
}
