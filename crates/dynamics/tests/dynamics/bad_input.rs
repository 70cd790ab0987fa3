use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sigmode_core::{Error, Signal};
use sigmode_dynamics::test;

use crate::{ar4, changed, stream};

#[test]
fn each_refusal_names_its_cause() {
    let with = |change: fn(usize, f64) -> f64| test(changed(ar4(500, 0), change)).unwrap_err();
    assert!(matches!(
        with(|k, x| if k == 7 { f64::INFINITY } else { x }),
        Error::NotFinite { index: 7, .. }
    ));
    assert_eq!(with(|_, _| 3.0), Error::Constant);
    assert_eq!(
        with(|k, x| if k < 300 { f64::NAN } else { x }),
        Error::TooLittleLeft { usable: 200, length: 500, needed: 250 }
    );
    assert!(matches!(
        with(|k, x| if k < 400 { 0.0 } else { x }),
        Error::TooLittleLeft { usable: 100, .. }
    ));
    assert!(matches!(with(|_, _| f64::NAN), Error::TooLittleLeft { usable: 0, .. }));
    let second_is_flat = Signal::multichannel(&[ar4(500, 0), vec![1.0; 500]]).unwrap();
    assert_eq!(test(second_is_flat), Err(Error::Constant.within("channel 2 of 2")));
}

#[test]
fn every_short_length_gives_the_length_needed_or_a_result() {
    for length in 0..100 {
        match test(sigmode_signals::Benchmark::Ar4.generate(length, 0)) {
            Ok(outcome) => assert!(
                length >= 64 && outcome.p_value.is_finite() && outcome.effect_db.is_finite()
            ),
            Err(error) => assert!(
                length < 64 && matches!(error, Error::TooShort { needed: 64, .. }),
                "{length}: {error}"
            ),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn awkward_signals_give_a_finite_result_or_a_typed_error(length in 64..700_usize, shapes in prop::collection::vec(0..12, 1..4), seed: u64) {
        let mut random = stream(seed);
        let mut channel = |shape: &i32| {
            let place = random.below(length);
            changed(ar4(length, seed), |k, x| match shape {
                0 => f64::from(k == place),
                1 => f64::from(k >= place),
                2 => (k % 2) as f64,
                3 => k as f64,
                4 => (k * k) as f64,
                5 => if k == place { 1e300 } else { x },
                6 => if random.uniform() < 0.4 { f64::NAN } else { x },
                7 => f64::from(random.uniform() < 0.03),
                8 => (20.0 * x).exp(),
                9 => x * if k < place { 1e-12 } else { 1.0 },
                10 => (k / 6 % 3) as f64,
                _ => x,
            })
        };
        match test(Signal::multichannel(&shapes.iter().map(&mut channel).collect::<Vec<_>>()).unwrap()) {
            Ok(outcome) => prop_assert!(outcome.p_value > 0.0 && outcome.p_value <= 1.0 && outcome.effect_db.is_finite(), "{outcome:?}"),
            Err(error) => prop_assert!(matches!(error.root(), Error::Constant | Error::TooLittleLeft { .. }), "{error}"),
        }
    }

    #[test]
    fn units_change_nothing_beyond_rounding(draw in 0..1000_u64, scale in prop::sample::select(vec![1e-170, 1e-6, 1e160])) {
        let series = changed(ar4(128, draw), |_, x| (64.0 * x).round());
        let (plain, moved) = (test(&series).unwrap(), test(changed(series, |_, x| (x + 1000.0) * scale)).unwrap());
        prop_assert!((plain.p_value - moved.p_value).abs() < 1e-6 && (plain.effect_db - moved.effect_db).abs() < 1e-6);
        prop_assert_eq!(plain.left_out, moved.left_out);
    }
}
