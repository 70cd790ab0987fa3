//! The delay by autocorrelation and by mutual information.

use sigmode_dvv::{AutocorrelationDelay, MutualInformationDelay};

use crate::{ar2, assert_close, noise, sine, valid};

/// The expected numbers are `numpy.corrcoef(x[:-lag], x[lag:])`.
#[test]
fn the_autocorrelation_agrees_with_numpy() {
    let found = AutocorrelationDelay::new().max_lag(5).run(&ar2(700)).unwrap();
    let expected =
        [1.0, 0.93673870594, 0.793151431224, 0.604651715199, 0.397752807053, 0.195041865658];
    assert_close(&valid(&found.curve.values), &expected);
    assert_eq!(found.curve.axis, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0]);
    assert_eq!(found.delay, Some(5));
}

/// The expected numbers are SciPy's entropies of the product of two matrices of bin weights.
#[test]
fn mutual_information_agrees_with_scipy() {
    let found = MutualInformationDelay::new().run(&ar2(700)).unwrap();
    let expected = [2.24661028583, 1.32690059935, 0.705940782143, 0.374834531687, 0.196910491973];
    assert_close(&valid(&found.curve.values[..5]), &expected);
    assert_eq!(found.delay, Some(6));
}

#[test]
fn a_fair_coin_holds_one_bit_and_none_about_the_next() {
    let tosses: Vec<f64> = noise(50_000).iter().map(|x| x.signum()).collect();
    let bits = valid(&MutualInformationDelay::new().max_lag(1).run(&tosses).unwrap().curve.values);
    assert!((bits[0] - 1.0).abs() < 1e-3 && bits[1] < 1e-3, "{bits:?}");
}

#[test]
fn a_ramp_has_no_delay() {
    for length in [22, 30, 100, 10_000] {
        let ramp: Vec<f64> = (0..length).map(f64::from).collect();
        assert_eq!(
            AutocorrelationDelay::new().max_lag(20).run(&ramp).unwrap().delay,
            None,
            "{length}"
        );
    }
    let ramp: Vec<f64> = (0..1000).map(f64::from).collect();
    assert_eq!(MutualInformationDelay::new().max_lag(20).run(&ramp).unwrap().delay, None);
}

#[test]
fn the_delay_of_a_sine_is_a_quarter_of_its_period() {
    for (period, quarter) in [(20.3, 5), (40.7, 10), (100.0, 25), (207.3, 52)] {
        let x = sine(5000, period);
        assert_eq!(MutualInformationDelay::new().run(&x).unwrap().delay, Some(quarter));
        let crossing = AutocorrelationDelay::new().level(0.0).run(&x).unwrap().delay.unwrap();
        assert!((quarter..=quarter + 1).contains(&crossing), "{crossing} at period {period}");
    }
}

#[test]
fn a_spike_does_not_move_the_minimum_of_mutual_information() {
    let mut x = sine(5000, 40.7);
    x[1234] = 1e6;
    assert_eq!(MutualInformationDelay::new().run(&x).unwrap().delay, Some(10));
}

#[test]
fn the_autocorrelation_with_a_constant_stretch_is_invalid() {
    let mut x = vec![0.1; 40];
    x[1] = 0.7;
    let found = AutocorrelationDelay::new().max_lag(3).run(&x).unwrap();
    assert_close(&valid(&found.curve.values[..2]), &[1.0, -1.0 / 38.0]);
    assert_eq!(found.curve.values[2..], [None, None]);
}
