//! Every method names what is wrong with its input.

use sigmode_core::{Error, Observer};
use sigmode_dvv::{
    AutocorrelationDelay, Cao, EmbeddingSurvey, FalseNeighbours, MutualInformationDelay,
};

use crate::noise;

/// What each method says, in dimension 3.
fn errors(x: &[f64]) -> [Option<Error>; 5] {
    [
        Cao::new().max_dimension(3).run(x).err(),
        FalseNeighbours::new().max_dimension(3).run(x).err(),
        AutocorrelationDelay::new().run(x).err(),
        MutualInformationDelay::new().run(x).err(),
        EmbeddingSurvey::new().max_dimension(3).run(x).err(),
    ]
}

#[test]
fn a_sample_that_is_not_finite_is_placed() {
    for bad in [f64::NAN, f64::INFINITY] {
        for error in errors(&[1.0, 4.0, bad, 8.0, 5.0, 7.0]) {
            assert!(matches!(error, Some(Error::NotFinite { index: 2, .. })));
        }
    }
}

#[test]
fn a_constant_series_has_no_variance() {
    assert!(errors(&[0.1; 50]).iter().all(|error| *error == Some(Error::Constant)));
}

#[test]
fn vectors_that_are_all_equal_have_no_neighbours() {
    let mut x = [0.0; 50];
    x[49] = 1.0;
    assert!(matches!(Cao::new().run(&x), Err(Error::Unsuitable { .. })));
}

#[test]
fn every_short_length_works_or_names_the_length_needed() {
    for length in 0..=40 {
        for (error, shortest) in errors(&noise(length)).into_iter().zip([6, 5, 3, 3, 6]) {
            match error {
                None => assert!(length >= shortest),
                Some(Error::TooShort { needed, .. }) => {
                    assert!(length < needed && needed == shortest)
                }
                Some(other) => panic!("{other} at length {length}"),
            }
        }
    }
}

#[test]
fn absurd_settings_are_refused_before_any_work() {
    let (x, huge) = (noise(100), usize::MAX);
    let (survey, counter) = (EmbeddingSurvey::new(), FalseNeighbours::new());
    for survey in [survey.delay(huge), survey.theiler(huge), survey.max_lag(huge)] {
        assert!(matches!(survey.run(&x), Err(Error::TooShort { .. })));
    }
    let surveys =
        [survey.delay(0), survey.max_lag(0), survey.max_dimension(0), survey.max_dimension(huge)];
    let counters =
        [counter.max_growth(f64::NAN), counter.max_distance(0.0), counter.accepted_share(2.0)];
    let errors = (surveys.map(|survey| survey.run(&x).err()).into_iter())
        .chain(counters.map(|counter| counter.run(&x).err()))
        .chain([0, 1, huge].map(|bins| MutualInformationDelay::new().bins(bins).run(&x).err()))
        .chain([AutocorrelationDelay::new().level(f64::NAN).run(&x).err()]);
    for error in errors {
        assert!(matches!(error, Some(Error::Parameter { .. })), "{error:?}");
    }
}

#[test]
fn an_observer_can_cancel() {
    struct Stop;
    impl Observer for Stop {
        fn cancelled(&self) -> bool {
            true
        }
    }
    assert_eq!(Cao::new().run_observed(&noise(100), &Stop), Err(Error::Cancelled));
}
