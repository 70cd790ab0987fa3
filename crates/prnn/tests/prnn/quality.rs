//! How well the defaults predict, also through flat stretches and spikes.

use sigmode_prnn::{LinearFilter, Predictor, PredictorFamily, Prnn, Scaling, Trial};
use sigmode_signals::Benchmark;

use crate::{gain, last_gain, models};

fn mean_gain(family: &dyn PredictorFamily, signal: Benchmark, trials: u64) -> f64 {
    let series: Vec<_> = (0..trials).map(|trial| signal.trial(1000, 0, trial)).collect();
    let trials: Vec<_> =
        (0..).zip(&series).map(|(seed, series)| Trial::new(series, seed)).collect();
    let runs = family.run_many(&trials).into_iter().map(Result::unwrap).zip(&series);
    runs.map(|(run, series)| gain(&series[run.first..], &run.values)).sum::<f64>()
        / series.len() as f64
}

#[test]
fn the_kalman_network_nears_the_limit_on_linear_signals_and_beats_rls_on_others() {
    let (network, rls) = (Prnn::kalman(), LinearFilter::rls());
    assert!(mean_gain(&network, Benchmark::Ar4, 100) > 7.5);
    assert!(mean_gain(&network, Benchmark::Narendra3, 100) > 2.0);
    for signal in [Benchmark::Henon, Benchmark::Logistic] {
        assert!(mean_gain(&network, signal, 8) > mean_gain(&rls, signal, 8) + 5.0, "{signal}");
    }
}

#[test]
fn every_model_recovers_from_a_long_flat_stretch() {
    let (before, after) = (Benchmark::Ar4.generate(300, 0), Benchmark::Ar4.generate(300, 1));
    let mut models = models();
    // At this λ, an unguarded covariance overflows within 7,000 samples.
    let forgetful = LinearFilter::rls().inputs(4).forgetting(0.9);
    models.push(("forgetful", forgetful.start().unwrap()));
    models.push(("unscaled", forgetful.scaling(Scaling::None).start().unwrap()));
    for (name, predictor) in models {
        let unbroken = last_gain(&predictor, &after, 200);
        for (before, level) in [(&before[..], 0.0), (&before[..], 5.0), (&[], 0.0)] {
            let series = [before, &[level; 8000], &after].concat();
            let recovered = last_gain(&predictor, &series, 200);
            let covariance = ["kalman", "rls", "forgetful", "unscaled"].contains(&name);
            let least = if covariance { unbroken - 1.5 } else { 0.0 };
            assert!(recovered > least, "{name} at {level}: {recovered} for {unbroken}");
        }
    }
}

#[test]
fn a_constant_stream_is_predicted_to_stay() {
    for (name, mut predictor) in models() {
        assert!(predictor.run(&[0.1; 500]).unwrap().values.iter().all(|&x| x == 0.1), "{name}");
    }
}

#[test]
fn a_lone_spike_does_not_spoil_the_scale() {
    let series = Benchmark::Ar4.generate(1500, 3);
    for (name, predictor) in models() {
        for place in [0, 9, 400] {
            let mut spiked = series.clone();
            spiked[place] = 1e6;
            assert!(last_gain(&predictor, &spiked, 500) > 0.0, "{name} at {place}");
            if ["kalman", "rls", "section"].contains(&name) || place < 16 {
                let lost =
                    last_gain(&predictor, &series, 500) - last_gain(&predictor, &spiked, 500);
                assert!(lost < 3.0, "{name} at {place} lost {lost}");
            }
        }
    }
}
