//! Bad input gives a typed error from every method and statistic.

use sigmode_core::{Error, Signature};
use sigmode_signals::Benchmark;

use super::*;

#[test]
fn a_nan_or_infinity_is_placed_and_a_constant_is_named() {
    let refusals = |x: &[f64]| {
        let x = Signal::from(x);
        let mut errors: Vec<Error> =
            every_method().iter().map(|method| method.prepare(&x).err().unwrap()).collect();
        errors.extend(
            [TimeReversal::new().of(&x), ThirdOrderAutocovariance::new().of(&x)]
                .map(Result::unwrap_err),
        );
        errors.extend([
            match_ends(&x).unwrap_err(),
            normal_scores(&x, 0).unwrap_err(),
            level_ends(&x).unwrap_err(),
        ]);
        errors
    };
    for bad in [f64::NAN, f64::NEG_INFINITY] {
        for error in refusals(&[1.0, 4.0, bad, 8.0, 5.0, 7.0]) {
            assert!(matches!(error, Error::NotFinite { index: 2, .. }), "{error}");
        }
    }
    assert!(refusals(&[0.1; 50]).iter().all(|error| *error == Error::Constant));
}

#[test]
fn a_bad_channel_is_named() {
    let signal = Signal::multichannel(&[[1.0, 2.0, 4.0], [5.0, 5.0, 5.0]]).unwrap();
    let error = Surrogates::new(&Fourier).run(signal).unwrap_err();
    assert_eq!(error.to_string(), "channel 2 of 2: the series is constant, so it has no variance");
}

#[test]
fn every_short_length_gives_a_surrogate_or_says_why_not() {
    for (length, method) in
        (0..=40).flat_map(|length| every_method().into_iter().map(move |method| (length, method)))
    {
        let two_valued = (0..length).map(|k| (k % 2) as f64).collect();
        for x in [Benchmark::White.generate(length, 0), two_valued] {
            match Surrogates::new(&method).run(&x) {
                Ok(made) => {
                    assert!(made[0].samples.len() == length && made[0].spectral_error.is_finite())
                }
                Err(Error::TooShort { needed, .. }) => assert!(needed > length),
                Err(error) => assert!(error.to_string().contains("no state has a twin"), "{error}"),
            }
        }
    }
}

#[test]
fn impossible_settings_are_refused() {
    let x = Benchmark::Henon.generate(100, 0);
    let impossible: [&dyn SurrogateMethod; 8] = [
        &Iaaft::new().max_rounds(0),
        &BlockShuffle::new().block(0),
        &TruncatedFourier::new().cutoff(1.0),
        &TruncatedIaaft::new().cutoff(f64::NAN),
        &PseudoPeriodic::new().dimension(0),
        &PseudoPeriodic::new().dimension(101),
        &PseudoPeriodic::new().noise_radius(0.0),
        &Twin::new().recurrence_rate(2.0),
    ];
    for method in impossible {
        assert!(matches!(Surrogates::new(method).run(&x), Err(Error::Parameter { .. })));
    }
    let huge: [&dyn SurrogateMethod; 4] = [
        &BlockShuffle::new().block(usize::MAX),
        &Autoregressive::new().order(usize::MAX),
        &PseudoPeriodic::new().delay(usize::MAX),
        &Twin::new().delay(usize::MAX),
    ];
    for method in huge {
        assert!(matches!(Surrogates::new(method).run(&x), Err(Error::TooShort { .. })));
    }
    assert!(matches!(Surrogates::new(&ComplexIaaft).run(&x), Err(Error::Unsuitable { .. })));
    assert!(matches!(
        Surrogates::new(&Shuffle).count(usize::MAX).run(&x),
        Err(Error::Parameter { .. })
    ));
}
