//! The one-call test, surveys and calibration.
#![cfg(feature = "nonlinearity")]

use sigmode::Error;
use sigmode::dvv::Dvv;
use sigmode::nonlinearity::calibration::{Calibration, Case};
use sigmode::nonlinearity::{NonlinearityTest, Protocol, Survey};
use sigmode::signals::Benchmark;
use sigmode::surrogates::{
    Fourier, Iaaft, RankTest, TimeReversal, benjamini_hochberg, level_ends, match_ends,
    normal_scores,
};

fn quick() -> NonlinearityTest {
    NonlinearityTest::new().protocol(Protocol::Calibrated).surrogates(19)
}

/// A test that costs next to nothing.
fn by_asymmetry() -> NonlinearityTest {
    quick().method(Fourier).statistic(TimeReversal::new())
}

#[test]
fn the_calibrated_protocol_is_its_steps() {
    let x = Benchmark::Lorenz.generate(300, 0);
    let cut = match_ends(&x).unwrap();
    let levelled = level_ends(normal_scores(&x[cut.start..=cut.end], 4).unwrap()).unwrap();
    let prepared = &levelled.samples()[..cut.len()];
    let [two, three, five] = [2, 3, 5].map(Dvv::new);
    let expected = RankTest::new(&Iaaft::new(), &[&two, &three, &five])
        .surrogates(19)
        .seed(4)
        .run(prepared)
        .unwrap();
    let found = quick().seed(4).run(&x).unwrap();
    assert_eq!((found.p_value, found.comparisons), (expected.p_value, expected.comparisons));
}

#[test]
fn the_papers_protocol_takes_the_raw_series_in_caos_dimension() {
    let paper = quick().protocol(Protocol::Paper);
    let x = Benchmark::Henon.generate(500, 0);
    let outcome = paper.run(&x).unwrap();
    assert_eq!((outcome.dimensions, outcome.stretch), (vec![2], 0..500));
    assert_eq!(outcome.comparisons[0].original, Dvv::new(2).curve(&x).unwrap());
    assert_eq!(paper.run(Benchmark::White.generate(1000, 0)).unwrap().dimensions, [3]);
}

#[test]
fn units_change_nothing() {
    let x: Vec<f64> = Benchmark::Ar4.generate(200, 0).iter().map(|x| (8.0 * x).round()).collect();
    for (scale, offset) in [(1.0, 1e9), (1e-6, 0.0), (1e200, 0.0)] {
        let moved: Vec<f64> = x.iter().map(|x| x * scale + offset).collect();
        assert_eq!(quick().run(&moved), quick().run(&x));
    }
}

#[test]
fn every_short_length_gives_the_length_needed_or_a_result() {
    for length in 0..=60 {
        match quick().dimensions([3]).run(Benchmark::White.generate(length, 0)) {
            Err(error) => assert!(
                matches!(error, Error::TooShort { length: 0..38, needed: 38, .. }),
                "{error}"
            ),
            Ok(outcome) => assert!(length >= 38 && outcome.p_value >= 0.05),
        }
    }
}

#[test]
fn the_calibrated_protocol_keeps_its_type_i_error_where_the_papers_does_not() {
    let rounded = Case::named("ar2-rounded").unwrap();
    let share = |test| Calibration::new(test).length(400).draws(60).run(rounded).unwrap();
    assert!(share(quick()) < 0.15);
    assert!(share(quick().protocol(Protocol::Paper).dimensions([3])) > 0.15);
}

#[test]
fn clipped_and_short_slow_signals_are_not_called_nonlinear() {
    for (name, length, draws) in [("ar2-clipped", 400, 60), ("ar1-slow", 150, 300)] {
        let case = Case::named(name).unwrap();
        assert!(
            Calibration::new(quick()).length(length).draws(draws).run(case).unwrap() < 0.12,
            "{name}"
        );
    }
}

fn mixture(chaotic: u64, noisy: u64) -> Vec<Vec<f64>> {
    let draws = |signal: Benchmark, count| (0..count).map(move |k| signal.trial(1000, 0, k));
    draws(Benchmark::Logistic, chaotic).chain(draws(Benchmark::White, noisy)).collect()
}

#[test]
fn a_survey_gives_each_series_its_own_outcome_or_error() {
    let mut series = mixture(1, 2);
    series[1][5] = f64::NAN;
    let outcomes = Survey::new(by_asymmetry()).run(&series).unwrap();
    assert!(matches!(outcomes[1], Err(Error::NotFinite { index: 5, .. })));
    assert_eq!(outcomes[2], by_asymmetry().run(&series[2]));
    assert!(matches!(
        Survey::new(quick().alpha(0.01)).run(&series),
        Err(Error::TooFewSurrogates { .. })
    ));
}

#[test]
fn a_single_finding_among_many_can_pass_and_the_rest_stop_early() {
    let outcomes =
        Survey::new(by_asymmetry()).false_discovery_rate(0.05).run(mixture(1, 29)).unwrap();
    let outcomes: Vec<_> = outcomes.into_iter().map(Result::unwrap).collect();
    assert_eq!((outcomes[0].surrogates, outcomes[0].nonlinear), (599, true));
    assert!(outcomes[1..].iter().map(|outcome| outcome.surrogates).sum::<usize>() < 29 * 100);
    let p_values: Vec<f64> = outcomes.iter().map(|outcome| outcome.p_value).collect();
    assert!(
        outcomes.iter().map(|outcome| outcome.nonlinear).eq(benjamini_hochberg(&p_values, 0.05))
    );
}

#[test]
fn many_findings_need_few_surrogates() {
    let outcomes =
        Survey::new(by_asymmetry()).false_discovery_rate(0.05).run(mixture(30, 10)).unwrap();
    assert!(
        outcomes[..30]
            .iter()
            .flatten()
            .filter(|outcome| outcome.nonlinear && outcome.surrogates == 159)
            .count()
            == 30
    );
}

#[test]
fn surveys_of_noise_seldom_find_anything() {
    let finds = |seed: &u64| {
        let series = (0..10).map(|k| Benchmark::White.trial(64, *seed, k));
        let outcomes =
            Survey::new(by_asymmetry().seed(*seed)).false_discovery_rate(0.1).run(series).unwrap();
        outcomes.iter().flatten().any(|outcome| outcome.nonlinear)
    };
    // At most 30 are expected, with a standard deviation of 5.
    assert!((0..300).filter(finds).count() < 45);
}
