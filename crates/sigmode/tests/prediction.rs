//! The assessment, and the findings of the PRNN paper.
#![cfg(feature = "prediction")]

use sigmode::eval::{Cell, Sweep};
use sigmode::nonlinearity::NonlinearityTest;
use sigmode::prediction::study::{FIGURE_4, MODULES, RATES, Study, TABLE_I};
use sigmode::prediction::{
    Assessment, AssessmentOutcome, DimensionSource, Reason, Verdict, assess, predict,
};
use sigmode::prnn::{Model, ModelOptions, Prnn, Scaling};
use sigmode::signals::Benchmark;
use sigmode::surrogates::{Iaaft, Surrogates};
use sigmode::{Error, Silent};

#[test]
fn table_i_is_within_half_a_decibel_of_the_paper() {
    for (signal, setting, paper) in TABLE_I {
        assert!(MODULES.contains(&setting.modules) && RATES.contains(&setting.rate));
        let experiment = Study::new().sweep(signal, vec![setting], false, &Silent).unwrap();
        let gain = experiment.outcome.cells[0].stable_gain().unwrap();
        assert!((gain - paper).abs() < 0.5, "{signal}, {setting:?}: {gain} for {paper}");
    }
}

#[test]
fn table_ii_and_figure_4_have_the_papers_shape() {
    let experiment = Study::new().sweep(Benchmark::Narendra3, FIGURE_4.to_vec(), true, &Silent);
    let cells = experiment.unwrap().outcome.cells;
    let best_module = |cell: &Cell| {
        let gain = |module: &usize| cell.module_gain_db[module - 1].unwrap().mean;
        (1..=5).max_by(|a, b| gain(a).total_cmp(&gain(b)))
    };
    assert_eq!((best_module(&cells[0]), best_module(&cells[1])), (Some(3), Some(4)));
    let epsilon = |index: usize| cells[index].epsilon.unwrap().mean;
    assert!(epsilon(1) < epsilon(0) && epsilon(3) < epsilon(2), "ε falls with λ");
    assert!(epsilon(2) < epsilon(0) && epsilon(3) < epsilon(1), "ε falls with M");
}

#[test]
fn a_surrogate_loses_the_nature_of_a_nonlinear_signal() {
    let original = Benchmark::Henon.generate(400, 0);
    let surrogate = Surrogates::new(&Iaaft::new()).run(&original).unwrap().remove(0).samples;
    let outcome = assess(&original, &surrogate).unwrap();
    assert_eq!(outcome.judgement.unwrap().reason, Reason::Lost);
    let tests = outcome.tests.unwrap();
    assert!(tests.original.nonlinear && !tests.processed.nonlinear);
    assert!((outcome.epsilon / outcome.yardstick.unwrap().mean - 1.0).abs() < 0.2);
}

#[test]
fn the_dimension_is_given_or_caos_or_three() {
    let quick = Assessment::new().test(None).surrogates(0);
    let dimension = |assessment: &Assessment, signal: Benchmark| {
        let series = signal.generate(1000, 0);
        let dimension = assessment.run(&series[1..], &series[..999]).unwrap().dimension;
        (dimension.value, dimension.source)
    };
    assert_eq!(dimension(&quick, Benchmark::Henon), (2, DimensionSource::Cao));
    assert_eq!(dimension(&quick, Benchmark::White), (3, DimensionSource::Fallback));
    assert_eq!(dimension(&quick.dimension(5), Benchmark::Henon), (5, DimensionSource::Given));
}

#[test]
fn the_diagrams_show_the_curves_that_epsilon_compares() {
    let series = Benchmark::Lorenz.generate(1300, 0);
    let squared: Vec<f64> = series.iter().map(|x| x * x).collect();
    let assessment = Assessment::new().test(None).diagrams(true).seed(3);
    let outcome = assessment.run(&series, &squared).unwrap();
    let pair = outcome.diagrams.unwrap();
    assert_eq!(pair.original.original.distance(&pair.processed.original), Ok(outcome.epsilon));
}

#[test]
fn different_lengths_are_an_error_giving_both() {
    let series = Benchmark::Ar4.generate(300, 0);
    let error = assess(&series, &series[..200]).unwrap_err();
    assert!(matches!(error, Error::LengthMismatch { first_length: 300, second_length: 200, .. }));
}

fn quickly(original: &[f64], processed: &[f64]) -> AssessmentOutcome {
    let assessment = Assessment::new().test(NonlinearityTest::new().surrogates(19));
    assessment.surrogates(2).run(original, processed).unwrap()
}

fn with_noise(series: &[f64], size: f64) -> Vec<f64> {
    let noise = Benchmark::White.generate(series.len(), 99);
    series.iter().zip(noise).map(|(sample, noise)| sample + size * noise).collect()
}

/// A noisy baseline with a sharp wave about every 290 samples, like an ECG at 360 Hz.
fn spiky(length: usize) -> Vec<f64> {
    let sample = |k: f64| {
        let phase = (k + 9.0 * (k / 700.0).sin()) % 290.3 - 100.0;
        (-(phase / 4.0).powi(2)).exp() + 0.1 * (phase / 46.0).sin()
    };
    with_noise(&(0..length).map(|k| sample(k as f64)).collect::<Vec<_>>(), 0.01)
}

#[test]
fn a_shifted_spiky_signal_has_an_epsilon_near_zero_for_every_seed() {
    let signal = spiky(6010);
    for seed in 0..4 {
        let assessment = Assessment::new().dimension(3).test(None).surrogates(0).seed(seed);
        let outcome = assessment.run(&signal[10..], &signal[..6000]).unwrap();
        assert!(outcome.epsilon < 0.006, "{} with seed {seed}", outcome.epsilon);
        assert_eq!(outcome.alignment.unwrap().lag, 10);
    }
}

#[test]
fn a_causal_filter_is_not_called_damage_and_its_lag_is_shown() {
    let signal = spiky(1506);
    let filtered: Vec<f64> =
        signal.windows(7).map(|it| (it[1] + 2.0 * it[2] + it[3]) / 4.0).collect();
    let outcome = quickly(&signal[6..], &filtered);
    let alignment = outcome.alignment.unwrap();
    assert!(
        outcome.gain_db < 3.0 && alignment.lag == 4 && alignment.gain_db > 19.0,
        "{alignment:?}"
    );
    assert_ne!(outcome.judgement.unwrap().verdict, Verdict::Changed);
}

#[test]
fn a_predictor_is_never_aligned() {
    let (series, mut last) = (Benchmark::Ar4.generate(300, 0), sigmode::prnn::Persistence::new());
    let outcome = Assessment::new().test(None).run_predictor(&mut last, &series).unwrap();
    assert!(outcome.alignment.is_none() && outcome.gain_db < 4.0);
}

#[test]
fn removing_noise_is_not_damage() {
    for (signal, size) in [(Benchmark::Henon, 0.7), (Benchmark::Ar4, 2.0)] {
        let clean = signal.generate(1000, 0);
        let outcome = quickly(&with_noise(&clean, size), &clean);
        assert!(outcome.epsilon > outcome.yardstick.unwrap().mean, "ε alone would condemn it");
        assert!(outcome.epsilon > 3.0 * outcome.epsilon_standard_error.unwrap());
        assert_eq!(outcome.judgement.unwrap().verdict, Verdict::Kept, "{signal}");
    }
}

#[test]
fn a_nonlinear_filter_adds_structure_to_a_linear_signal() {
    let linear = Benchmark::White.generate(1001, 0);
    let bent: Vec<f64> = linear.windows(2).map(|pair| pair[1] + pair[0] * pair[0]).collect();
    assert_eq!(quickly(&linear[1..], &bent).judgement.unwrap().reason, Reason::Added);
}

#[test]
fn surrogates_that_miss_the_spectrum_are_counted() {
    let assessment = Assessment::new().dimension(2).test(None);
    let unconverged = |series: &[f64]| assessment.run(series, series).unwrap().unconverged;
    assert!(unconverged(&spiky(700)) > 0);
    assert_eq!(unconverged(&Benchmark::Ar4.generate(700, 0)), 0);
}

#[test]
fn the_gain_on_a_random_walk_is_shown_to_be_only_persistence() {
    let mut walk = Benchmark::White.generate(2000, 0);
    (1..walk.len()).for_each(|k| walk[k] += walk[k - 1]);
    let outcome = predict(&walk).unwrap();
    let [own, persistence, linear] =
        [outcome.gain_db, outcome.persistence_gain_db, outcome.linear_gain_db].map(Option::unwrap);
    assert!(own > 15.0 && (own - persistence).abs() < 0.2 && (linear - persistence).abs() < 0.5);
}

#[test]
fn a_sweep_scales_a_logistic_network_alike_however_it_was_built() {
    let cells: [Box<dyn sigmode::PredictorFamily>; 4] = [
        Box::new(Model::new("prnn", &ModelOptions::default()).unwrap()),
        Box::new(Prnn::new()),
        Box::new(Prnn::new().scaling(Scaling::None)),
        Box::new(Prnn::new().scaling(Scaling::FromPast)),
    ];
    let signal = |trial| Benchmark::Ar4.trial(200, 0, trial);
    let cells = Sweep::new().trials(3).run(&cells, signal).unwrap().cells;
    assert!(cells[0] == cells[1] && cells[1] == cells[2] && cells[2] != cells[3]);
}
