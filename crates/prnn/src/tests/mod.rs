//! The kernels at every vector level, against the literal definition and independent numbers.

mod literal;
mod regressors;

use fearless_simd::{Level, dispatch};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sigmode_numerics::moments::variance;
use sigmode_numerics::simd::levels;

use crate::engine::Single;
use crate::{
    Activation, LinearFilter, OnlinePredictor, Predictor, Prnn, Scaling, Trainer, Trial, batch,
};

fn chirp(length: usize, phase: f64) -> Vec<f64> {
    let sample = |k: f64| 0.5 + 0.3 * (0.7 * k + phase).sin() + 0.15 * (0.013 * k * k).sin();
    (0..length).map(|k| sample(k as f64)).collect()
}

/// An unscaled network of (M, N, p), and its first weights.
fn network((modules, neurons, inputs): (usize, usize, usize)) -> (Prnn, Vec<f64>) {
    // With the larger weights, the outputs of many linear neurons would grow without bound.
    let size = if neurons > 8 { 0.15 } else { 0.3 };
    let weight = |q: usize| size * (1.0 + q as f64).sin();
    let weights: Vec<f64> = (0..neurons * (inputs + 1 + neurons)).map(weight).collect();
    let network = Prnn::new().modules(modules).neurons(neurons).inputs(inputs);
    (network.scaling(Scaling::None).initial_weights(&weights), weights)
}

fn start(network: &Prnn, level: Level, seed: u64) -> OnlinePredictor {
    OnlinePredictor::new(level, network.design().unwrap(), network.weights(seed))
}

#[track_caller]
fn assert_close(ours: f64, expected: f64) {
    assert!((ours - expected).abs() < 1e-9, "{ours} against {expected}");
}

/// The last prediction, the gain and the last module's error, from a NumPy version of the paper.
#[test]
fn rtrl_agrees_with_numpy() {
    let cases = [
        ((5, 2, 2), 0.5, 3.0, false, [0.555941824739682, 0.951581273102387, 0.235041898737454]),
        ((14, 2, 8), 0.99, 0.4, false, [0.720150071791299, 4.64577717491095, 0.111744453321605]),
        ((4, 3, 2), 1.2, 0.5, true, [0.4823092342289, -0.494250602725101, 0.12408599649929]),
        ((1, 1, 1), 0.5, 1.0, false, [0.561415505632418, 1.10225049816308, 0.210382141607191]),
        ((3, 6, 3), 0.5, 1.0, true, [0.424464313535287, 1.77740992073316, 0.105315000195769]),
    ];
    let series = chirp(300, 0.0);
    for (shape, forgetting, rate, coupled, [last, gain, error_std]) in cases {
        let network = network(shape).0.forgetting(forgetting).learning_rate(rate).coupled(coupled);
        for level in levels() {
            let run = start(&network, level, 0).run(&series).unwrap();
            let targets = run.targets(&series).unwrap();
            let errors: Vec<f64> = targets.iter().zip(&run.values).map(|(a, b)| a - b).collect();
            assert_close(*run.values.last().unwrap(), last);
            assert_close(10.0 * (variance(targets) / variance(&errors)).log10(), gain);
            assert_close(*run.diagnostic("module_error_std").last().unwrap(), error_std);
        }
    }
}

#[test]
fn the_linear_filters_agree_with_padasip() {
    let cases = [
        (LinearFilter::lms().learning_rate(0.1), [0.69322184655841, 0.558735316228954]),
        (LinearFilter::nlms().learning_rate(0.5), [0.980228771699478, 0.460869739794865]),
        (LinearFilter::rls().forgetting(0.99), [0.61575680248161, 0.492015943318874]),
    ];
    for (filter, [early, last]) in cases {
        let design = filter.inputs(4).scaling(Scaling::None).design().unwrap();
        for level in levels() {
            let run =
                OnlinePredictor::new(level, design, Vec::new()).run(&chirp(300, 0.0)).unwrap();
            assert_close(run.values[10], early);
            assert_close(*run.values.last().unwrap(), last);
        }
    }
}

#[test]
fn the_coupled_gradient_matches_finite_differences() {
    let step = 1e-6;
    for activation in [Activation::Logistic, Activation::Tanh, Activation::Linear] {
        let (network, weights) = network((4, 3, 2));
        // At this rate the weights stay as they are.
        let frozen = network.activation(activation).slope(0.8).learning_rate(1e-300);
        let after = |network: Prnn, length: usize| {
            let mut predictor = network.start(0).unwrap();
            predictor.run(&chirp(length, 0.0)).unwrap();
            predictor
        };
        let worst_miss = |coupled: bool, length: usize| {
            let predictor = after(frozen.clone().coupled(coupled), length);
            let (mut state, mut jacobian) =
                (predictor.engine.network().unwrap().clone(), [0.0; 18]);
            dispatch!(levels()[0], simd => {
                state.propagate(Single(simd), &[0.0; 4], &0.0);
                state.differentiate(Single(simd), 0, &mut jacobian);
            });
            let miss = |q: usize| {
                let [above, below] = [step, -step].map(|nudge| {
                    let mut nudged = weights.clone();
                    nudged[q] += nudge;
                    after(frozen.clone().initial_weights(&nudged), length).predict().unwrap()
                });
                let exact = jacobian[q % 6 * 3 + q / 6];
                (exact - (above - below) / (2.0 * step)).abs()
            };
            (0..weights.len()).map(miss).fold(0.0, f64::max)
        };
        assert!(worst_miss(true, 5).max(worst_miss(true, 40)) < 1e-8, "{activation:?}");
        // Under fixed weights each module becomes a delayed copy of the first, so the paper's
        // recursion differs only at the start.
        assert!(worst_miss(false, 5) > 1e-4, "{activation:?}");
    }
}

prop_compose! {
    fn any_network()(
        shape in (1..8usize, prop_oneof![Just(2usize), 1..9usize, 9..12usize], 1..9usize),
        activation in select(&[Activation::Logistic, Activation::Tanh, Activation::Linear][..]),
        trainer in select(&[Trainer::Rtrl, Trainer::NormalisedRtrl, Trainer::Kalman][..]),
        (feedback, coupled, readout) in any::<(bool, bool, bool)>(),
        (slope, forgetting) in (0.5..1.1, 0.2..1.1),
    ) -> (Prnn, Vec<f64>) {
        let (network, weights) = network(shape);
        let network = network.activation(activation).trainer(trainer);
        let network = network.learning_rate(0.004).readout(readout);
        (network.feedback(feedback).coupled(coupled).slope(slope).forgetting(forgetting), weights)
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn every_network_follows_its_formulas((network, weights) in any_network()) {
        let series = chirp(50, 0.0);
        let design = network.design().unwrap().network.unwrap();
        let expected = literal::outputs(&design, weights, &series);
        for level in levels() {
            let mut predictor = start(&network, level, 0);
            let mut ours = Vec::new();
            for &sample in &series {
                ours.extend(predictor.module_outputs());
                predictor.observe(sample).unwrap();
            }
            prop_assert_eq!(ours.len(), expected.concat().len());
            ours.into_iter().zip(expected.concat()).for_each(|(a, b)| assert_close(a, b));
        }
    }

    #[test]
    fn a_batch_gives_the_bits_of_single_streams(
        (network, _) in any_network(),
        scaling in select(&[Scaling::None, Scaling::FromPast][..]),
        section in select(&[(0, 0), (3, 0), (1, 4)][..]),
        count in 1..20u64,
    ) {
        let network = network.scaling(scaling).linear_section(section.0, section.1);
        let length = |seed| if seed % 18 == 17 { 5 } else { 40 };
        let series: Vec<_> = (0..count).map(|seed| chirp(length(seed), seed as f64)).collect();
        let trials: Vec<_> =
            (0..).zip(&series).map(|(seed, series)| Trial::new(series, seed)).collect();
        for level in levels() {
            let together =
                batch::run_many(level, network.design(), &|seed| network.weights(seed), &trials);
            let alone =
                trials.iter().map(|trial| start(&network, level, trial.seed).run(trial.series));
            prop_assert_eq!(together, alone.collect::<Vec<_>>());
        }
    }
}
