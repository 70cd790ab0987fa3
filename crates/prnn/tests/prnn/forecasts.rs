//! Forecasts far ahead, and their intervals.

use sigmode_prnn::{Error, Forecaster, Predictor, Prnn};
use sigmode_signals::Benchmark;

use crate::{gain, named, noisy, random_walk};

#[test]
fn far_ahead_a_forecast_is_never_much_worse_than_the_mean() {
    let mut bursts: Vec<f64> = Benchmark::Lorenz.generate(900, 0).iter().map(|x| x * x).collect();
    bursts[0] = 1e5;
    for series in [bursts, noisy(Benchmark::Henon, 900, 0), random_walk(900, 0)] {
        for name in ["auto", "prnn-ekf"] {
            let (mut forecaster, mut values) = (Forecaster::new(named(name)), Vec::new());
            forecaster.track(50..=50).unwrap();
            for &sample in &series {
                values.extend(forecaster.due(50).map(|due| due.forecast));
                forecaster.observe(sample, &[]).unwrap();
            }
            let found = gain(&series[16 + 49..], &values);
            assert!(values.len() == 900 - 65 && found > -1.0, "{name}: {found}");
        }
        let alone = Prnn::kalman().start(0).unwrap().run_ahead(&series[1..], 50).unwrap();
        let size = series[1..].iter().fold(0.0, |size: f64, x| size.max(x.abs()));
        assert!(alone.values.iter().all(|value| value.abs() <= 2.0 * size));
    }
}

#[test]
fn intervals_of_90_per_cent_cover_86_to_94() {
    for series in [Benchmark::Ar4.generate(4000, 0), noisy(Benchmark::Henon, 4000, 0)] {
        let (mut forecaster, mut covered) = (Forecaster::new(named("auto")), [0; 5]);
        forecaster.track(1..=5).unwrap();
        for (index, window) in series.windows(5).enumerate() {
            if index >= 995 && index % 3 == 0 {
                let forecast = forecaster.forecast(5, 0.9).unwrap();
                for (step, count) in covered.iter_mut().enumerate() {
                    let interval = forecast.lower[step]..=forecast.upper[step];
                    *count += usize::from(interval.contains(&window[step]));
                }
            }
            forecaster.observe(window[0], &[]).unwrap();
        }
        assert!(covered.iter().all(|count| (860..=940).contains(count)), "{covered:?} of 1,000");
    }
}

#[test]
fn one_step_ahead_it_gives_the_models_own_prediction() {
    let (mut forecaster, mut alone) =
        (Forecaster::new(named("prnn-ekf")), Prnn::kalman().start(0).unwrap());
    forecaster.track(1..=4).unwrap();
    for sample in Benchmark::Henon.generate(100, 0) {
        assert_eq!(forecaster.due(1).map(|due| due.forecast), alone.predict());
        forecaster.observe(sample, &[]).unwrap();
        alone.observe(sample).unwrap();
    }
}

#[test]
fn too_few_errors_for_an_interval_give_the_length_that_is_needed() {
    let mut forecaster = Forecaster::new(named("rls"));
    forecaster.track(1..=10).unwrap();
    assert!(forecaster.forecast(11, 0.9).unwrap_err().is_in_settings());
    for (index, sample) in Benchmark::Ar4.generate(50, 0).into_iter().enumerate() {
        match forecaster.forecast(10, 0.9) {
            Err(Error::TooShort { needed, .. }) => {
                assert!(index < 44 && needed == 44, "{needed} at {index}")
            }
            other => assert!(index >= 44 && other.is_ok()),
        }
        forecaster.observe(sample, &[]).unwrap();
    }
}
