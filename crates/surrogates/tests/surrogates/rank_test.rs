//! The p-value, and what it depends on.

use sigmode_core::{
    Convergence, Curve, Error, Observer, Signature, Silent, Stream, SurrogateGenerator,
};
use sigmode_signals::Benchmark;

use super::*;

fn roughness(x: &Signal) -> f64 {
    x.samples().windows(2).map(|x| (x[1] - x[0]).abs()).sum()
}

#[test]
fn beyond_all_surrogates_is_one_in_twenty_and_all_tied_is_one() {
    let x = Benchmark::MackeyGlass.generate(200, 0);
    let test = |statistic: &dyn Signature| {
        RankTest::new(&Shuffle, &[statistic]).surrogates(19).run(&x).unwrap()
    };
    let beyond = test(&roughness);
    assert!(beyond.p_value == 0.05 && beyond.rejected);
    // The sum differs between permutations only by rounding.
    for tied in [test(&|_: &Signal| 0.0), test(&|x: &Signal| x.samples().iter().sum::<f64>())] {
        assert!(tied.p_value == 1.0 && !tied.rejected);
    }
}

#[test]
fn too_few_surrogates_give_the_number_needed() {
    for (alpha, needed) in [(0.05, 19), (0.01, 99), (0.03, 33), (0.001, 999), (0.05 / 7.0, 139)] {
        let test = RankTest::new(&Shuffle, &[&roughness]).alpha(alpha);
        let x = Benchmark::MackeyGlass.generate(50, 0);
        let refusal = test.clone().surrogates(needed - 1).run(&x);
        assert_eq!(refusal, Err(Error::TooFewSurrogates { given: needed - 1, needed, alpha }));
        assert!(test.surrogates(needed).run(&x).unwrap().rejected);
    }
}

/// The first and last two samples as curves, the first with a point that is seldom valid.
struct Ends(bool);

impl Signature for Ends {
    fn of(&self, signal: &Signal) -> Result<Curve, Error> {
        let x = signal.samples();
        let values = if self.0 {
            vec![Some(x[0]), Some(x[1]), (x[2] > 0.0).then_some(1e9 * x[2])]
        } else {
            vec![Some(100.0 * x[28]), Some(100.0 * x[29])]
        };
        Ok(Curve { axis: (0..values.len()).map(|k| k as f64).collect(), values })
    }
}

#[test]
fn several_curves_are_ranked_by_their_largest_scaled_distance() {
    for seed in 0..10 {
        let x = Benchmark::White.generate(30, seed);
        let made = Surrogates::new(&Shuffle).count(39).seed(seed).run(&x).unwrap();
        let all: Vec<&Vec<f64>> =
            std::iter::once(&x).chain(made.iter().map(|made| &made.samples)).collect();
        let deviations = |k: usize| {
            let centre = |k: usize| all.iter().map(|x| x[k]).sum::<f64>() / 40.0;
            let distances: Vec<f64> =
                all.iter().map(|x| (x[k] - centre(k)).hypot(x[k + 1] - centre(k + 1))).collect();
            let typical = (distances.iter().map(|d| d * d).sum::<f64>() / 40.0).sqrt();
            distances.into_iter().map(move |distance| distance / typical)
        };
        let largest: Vec<f64> = deviations(0).zip(deviations(28)).map(|(a, b)| a.max(b)).collect();
        let expected = largest.iter().filter(|&&far| far >= largest[0]).count() as f64 / 40.0;

        let outcome = RankTest::new(&Shuffle, &[&Ends(true), &Ends(false)])
            .surrogates(39)
            .seed(seed)
            .run(&x)
            .unwrap();
        assert_eq!(outcome.p_value, expected);
        let mean = &outcome.comparisons[0].surrogate_mean.values;
        assert!(
            (mean[0].unwrap() - all[1..].iter().map(|x| x[0]).sum::<f64>() / 39.0).abs() < 1e-12
        );
        assert_eq!(mean[2], None);
    }
}

#[test]
fn surrogate_k_is_the_same_in_a_larger_set() {
    let x = Benchmark::Henon.generate(200, 0);
    for method in every_method() {
        let made = |count| Surrogates::new(&method).count(count).seed(7).run(&x).unwrap();
        assert_eq!(made(19), made(99)[..19]);
    }
}

#[test]
fn a_resumed_test_equals_a_fresh_one() {
    let (x, statistic) = (Signal::from(Benchmark::Ar4.generate(100, 0)), TimeReversal::new());
    let (test, mut ranking) = (RankTest::new(&Aaft, &[&statistic]), Ranking::default());
    test.clone().surrogates(19).resume(&mut ranking, &x, &Silent).unwrap();
    assert_eq!(test.resume(&mut ranking, &x, &Silent), test.run(&x));
}

#[test]
fn a_test_can_be_cancelled() {
    struct Cancels;
    impl Observer for Cancels {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let outcome = RankTest::new(&Shuffle, &[&roughness]).run_observed(&[1.0, 2.0, 4.0], &Cancels);
    assert_eq!(outcome, Err(Error::Cancelled));
}

#[test]
fn a_method_that_gives_nan_is_caught() {
    struct Broken;
    impl SurrogateMethod for Broken {
        fn prepare<'a>(&self, _: &'a Signal) -> Result<Box<dyn SurrogateGenerator + 'a>, Error> {
            Ok(Box::new(|_: &mut Stream, surrogate: &mut [f64]| {
                surrogate[1] = f64::NAN;
                Convergence::Direct
            }))
        }
    }
    let error = RankTest::new(&Broken, &[&roughness]).run(&[1.0, 2.0, 4.0]).unwrap_err();
    assert!(error.to_string().starts_with("surrogate 0: the sample at index 1 is NaN"));
}
