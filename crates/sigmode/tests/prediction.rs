//! The assessment, and the findings of the PRNN paper.
#![cfg(feature = "prediction")]

use sigmode::eval::Cell;
use sigmode::prediction::study::{FIGURE_4, MODULES, RATES, Study, TABLE_I};
use sigmode::prediction::{Assessment, DimensionSource, assess};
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
