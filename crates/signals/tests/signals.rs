//! Each signal against what is known of it.

use approx::{assert_abs_diff_eq, assert_relative_eq};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sigmode_core::{Error, Stream};
use sigmode_numerics::moments::{extent, mean, variance};
use sigmode_signals::*;

fn stream(item: u64) -> Stream {
    Stream::new(0, "test", item)
}

#[test]
fn long_runs_have_the_known_moments() {
    // The AR(4)'s variance lies 8.29 dB above its noise; the logistic map's density is the arcsine.
    let known = [
        (Benchmark::White, 0.0, 1.0),
        (Benchmark::Ar4, 0.0, 10_f64.powf(0.829)),
        (Benchmark::Henon, 0.257, 0.52),
        (Benchmark::Logistic, 0.5, 0.125),
        (Benchmark::Lorenz, 0.0, 62.8),
        (Benchmark::MackeyGlass, 0.93, 0.0512),
    ];
    for (signal, known_mean, known_variance) in known {
        let x = signal.generate(100_000, 0);
        assert_abs_diff_eq!(mean(&x), known_mean, epsilon = 0.05 * known_variance.sqrt());
        assert_relative_eq!(variance(&x), known_variance, max_relative = 0.03);
    }
}

#[test]
fn a_slow_process_is_stationary_from_its_first_sample() {
    let process = Autoregressive::new([0.999]);
    let first: Vec<f64> =
        (0..500).map(|k| process.generate(1, &mut stream(k)).unwrap()[0]).collect();
    assert_relative_eq!(variance(&first), 1.0 / (1.0 - 0.999 * 0.999), max_relative = 0.2);
}

#[test]
fn ikeda_follows_its_map() {
    let z = Ikeda::new().generate(50, &mut stream(0)).unwrap();
    let (x, y) = z.samples().split_at(50);
    for k in 1..50 {
        let (radius, angle) = (x[k - 1].hypot(y[k - 1]), y[k - 1].atan2(x[k - 1]));
        let turned = angle + 0.4 - 6.0 / (1.0 + radius * radius);
        assert_abs_diff_eq!(x[k], 1.0 + 0.9 * radius * turned.cos(), epsilon = 1e-12);
        assert_abs_diff_eq!(y[k], 0.9 * radius * turned.sin(), epsilon = 1e-12);
    }
}

#[test]
fn henon_maps_synchronise_only_when_strongly_coupled() {
    let gap = |coupling| {
        let pair = CoupledHenon::new().coupling(coupling).generate(200, &mut stream(0)).unwrap();
        let (x, y) = pair.samples().split_at(200);
        x.iter().zip(y).map(|(x, y)| (x - y).abs()).fold(0.0, f64::max)
    };
    assert!(gap(0.3) > 1.0 && gap(0.95) < 1e-6);
}

#[test]
fn impossible_settings_are_refused() {
    let stream = &mut stream(0);
    for coefficients in [vec![1.0], vec![2.5, -1.0], vec![f64::NAN]] {
        let outcome = Autoregressive::new(coefficients).generate(10, stream);
        assert!(matches!(outcome, Err(Error::Parameter { .. })));
    }
    assert!(matches!(
        Henon::new().folding(2.0).generate(10, stream),
        Err(Error::Unsuitable { .. })
    ));
    assert!(Logistic::new().growth(4.1).generate(10, stream).is_err());
    assert!(Lorenz::new().interval(0.0).generate(10, stream).is_err());
    assert!(MackeyGlass::new().delay(0).generate(10, stream).is_err());
    assert!(matches!(Windows::new(5).over(4), Err(Error::TooShort { needed: 5, .. })));
    assert!("sine".parse::<Benchmark>().unwrap_err().to_string().contains("mackey-glass"));
}

#[test]
fn value_stability() {
    assert_eq!(Benchmark::White.generate(2, 7), [-0.378450920974802, 1.133936321141288]);
    assert_eq!(Benchmark::Ar4.generate(2, 7), [-1.896118698891418, -1.6078545825354356]);
    assert_eq!(Benchmark::Henon.generate(2, 7), [0.9373366818212143, -0.387379848948472]);
    assert_eq!(Benchmark::Logistic.generate(2, 7), [0.8048250445837445, 0.6283267687780727]);
    assert_eq!(Benchmark::Lorenz.generate(2, 7), [-3.5836089424265065, -7.433925555305041]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn every_benchmark_is_finite_and_differs_between_trials(length in 10..200_usize, seed: u64) {
        for signal in Benchmark::ALL {
            let x = signal.trial(length, seed, 0);
            let (low, high) = extent(&x);
            prop_assert!(x.len() == length && x.iter().all(|x| x.is_finite()) && low < high);
            prop_assert_ne!(x, signal.trial(length, seed, 1));
            prop_assert!(signal.generate(0, seed).is_empty());
            prop_assert_eq!(signal.name().parse(), Ok(*signal));
        }
    }
}
