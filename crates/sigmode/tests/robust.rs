//! The default test: its error rates on flawed signals, and what its outcomes mean.
#![cfg(feature = "nonlinearity")]

use sigmode::nonlinearity::calibration::{Calibration, Case};
use sigmode::nonlinearity::{Conclusion, Naming, NonlinearityTest, Protocol, Survey, test};
use sigmode::signals::Benchmark;
use sigmode::surrogates::{CircularShift, Shuffle, TimeReversal};
use sigmode::{Error, Signal, Signature};

fn rate(case: &Case, draws: usize) -> f64 {
    Calibration::new(NonlinearityTest::new()).draws(draws).run(case).unwrap()
}

#[test]
fn flawed_linear_signals_are_seldom_called_nonlinear() {
    let linear = Case::ALL.iter().filter(|case| case.linear);
    let rates: Vec<_> = linear.map(|case| (case.name, rate(case, 20))).collect();
    // At a true rate of 5%, five in twenty would come up once in 400 tries.
    assert!(rates.iter().all(|(_, rate)| *rate < 0.25), "{rates:?}");
    assert!(rates.iter().map(|(_, rate)| rate).sum::<f64>() < 0.05 * rates.len() as f64);
}

#[test]
fn nonlinear_signals_are_found() {
    // The bursts of Narendra 3 look like artefacts, which is a documented limit.
    for case in Case::ALL.iter().filter(|case| !case.linear && case.name != "narendra3") {
        assert_eq!(rate(case, 4), 1.0, "{}", case.name);
    }
}

#[test]
fn the_three_outcomes() {
    let mut spiky = Benchmark::Ar4.generate(1000, 0);
    (1..10).for_each(|k| spiky[100 * k] += 30.0);
    let outcomes = [Benchmark::Henon.generate(1000, 0), spiky, Benchmark::Ar4.generate(1000, 0)]
        .map(|x| test(x).unwrap());
    assert_eq!(
        outcomes.each_ref().map(|outcome| outcome.conclusion()),
        [Conclusion::Nonlinear, Conclusion::Explained, Conclusion::NoEvidence]
    );
    assert!(outcomes[1].sentence(&Naming::default()).contains("9 artefacts, at samples 101, 201"));
    assert!(
        outcomes[0].p_value_is_bound
            && outcomes[0].statistics.iter().all(|statistic| statistic.z > Some(3.0))
    );
    // The surrogate test stops early where it is settled, unless a number is asked for.
    assert_eq!((outcomes[0].surrogates, outcomes[0].dvv_p_value), (39, Some(0.025)));
    let whole =
        NonlinearityTest::new().surrogates(99).run(Benchmark::Henon.generate(300, 0)).unwrap();
    assert_eq!((whole.surrogates, whole.dvv_p_value), (99, Some(0.01)));
}

#[test]
fn surrogates_are_drawn_from_the_longest_stretch_between_long_gaps() {
    let mut series = Benchmark::Henon.generate(1000, 0);
    series[200..260].fill(f64::NAN);
    series[700] = f64::NAN;
    let outcome = test(&series).unwrap();
    assert!(outcome.nonlinear && outcome.stretch.start >= 260 && outcome.stretch.len() > 600);
    assert_eq!((outcome.length, outcome.left_out), (1000, 61 + 2 * 12));
}

#[test]
fn rejecting_shuffles_is_not_called_nonlinear() {
    let outcome = NonlinearityTest::new()
        .method(Shuffle)
        .surrogates(19)
        .run(Benchmark::Ar4.generate(300, 0))
        .unwrap();
    assert_eq!(
        (outcome.protocol, outcome.conclusion(), outcome.nonlinear),
        (Protocol::Calibrated, Conclusion::Rejected, false)
    );
}

#[test]
fn one_channel_cannot_be_tested_against_its_own_shifts() {
    let outcome =
        NonlinearityTest::new().method(CircularShift).run(Benchmark::Ar4.generate(300, 0));
    assert!(matches!(outcome, Err(Error::Unsuitable { .. })));
}

#[test]
fn a_scalar_statistic_is_also_given_for_the_raw_data() {
    let series = Benchmark::Henon.generate(300, 0);
    let outcome = NonlinearityTest::new().statistic(TimeReversal::new()).run(&series).unwrap();
    let statistic = &outcome.statistics[0];
    assert_eq!(
        statistic.raw_value,
        TimeReversal::new().of(&Signal::from(&series)).unwrap().values[0]
    );
    assert_eq!(
        statistic.z,
        Some((statistic.value - statistic.surrogate_mean) / statistic.surrogate_sd)
    );
    assert_eq!((statistic.surrogate_values.len(), outcome.dvv_p_value), (99, None));
}

#[test]
fn a_survey_gives_q_values() {
    let series =
        [Benchmark::Henon, Benchmark::White, Benchmark::Ar4].map(|signal| signal.generate(300, 0));
    let outcomes =
        Survey::new(NonlinearityTest::new()).false_discovery_rate(0.05).run(&series).unwrap();
    let first = outcomes[0].as_ref().unwrap();
    assert_eq!((first.q_value, first.nonlinear), (Some(3.0 * first.p_value), true));
    assert!(outcomes.iter().flatten().all(|outcome| outcome.q_value >= Some(outcome.p_value)));
}
