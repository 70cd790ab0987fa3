//! Dimensions and exponents whose values are known, and noise, which has neither.

use sigmode_signals::{Autoregressive, Lorenz};

use super::*;

fn dimension_and_exponent(x: &[f64]) -> [Estimate; 2] {
    [
        CorrelationDimension::new().run(x).unwrap().dimension,
        Lyapunov::new().run(x).unwrap().exponent,
    ]
}

#[test]
fn chaotic_systems_have_their_known_values() {
    for seed in 0..3 {
        let lorenz = |interval| {
            Lorenz::new().interval(interval).generate(20_000, &mut Stream::new(seed, "test", 0))
        };
        let start = 0.1 + 0.2 * seed as f64;
        let logistic = std::iter::successors(Some(start + 0.01), |x| Some(4.0 * x * (1.0 - x)));
        for (x, known) in [
            (logistic.take(3000).collect(), [1.0, 2_f64.ln()]),
            (Benchmark::Henon.generate(5000, seed), [1.22, 0.42]),
            (lorenz(0.02).unwrap(), [2.05, 0.9 * 0.02]),
            (lorenz(0.1).unwrap(), [2.05, 0.9 * 0.1]),
        ] {
            for (found, known) in dimension_and_exponent(&x).into_iter().zip(known) {
                assert_close(found, known, 0.1 * known);
            }
        }
    }
}

#[test]
fn a_cycle_has_dimension_one_and_exponent_zero() {
    let sine: Vec<f64> = (0..3000).map(|k| (0.1713 * f64::from(k)).sin()).collect();
    let [dimension, exponent] = dimension_and_exponent(&sine);
    assert_close(dimension, 1.0, 0.1);
    assert_close(exponent, 0.0, 1e-3);
}

#[test]
fn noise_has_no_dimension_and_no_exponent() {
    let models: [&[f64]; 4] = [&[0.0], &[0.95], &[1.9, -0.98], &[1.94, -0.9425]];
    for (seed, length) in (0..).zip([300, 1000, 1000, 4000]) {
        let run =
            |model| Autoregressive::new(model).generate(length, &mut Stream::new(seed, "test", 0));
        for x in
            models.map(|model| run(model).unwrap()).into_iter().chain([rr_intervals(length, seed)])
        {
            let reasons = dimension_and_exponent(&x).map(Estimate::reason);
            assert_eq!(reasons, [Some(Undefined::NoPlateau), Some(Undefined::NoStraightPart)]);
        }
    }
}
