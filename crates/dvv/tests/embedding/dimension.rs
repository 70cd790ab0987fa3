//! Cao's method and false nearest neighbours.

use sigmode_dvv::{
    AutocorrelationDelay, Cao, EmbeddingSurvey, FalseNeighbours, MutualInformationDelay,
};
use sigmode_signals::Benchmark;

use crate::{ar2, assert_close, henon, noise, rr_intervals, sine, valid};

#[test]
fn cao_of_eight_samples_by_hand() {
    let cao = Cao::new().max_dimension(1).run(&[0.0, 1.0, 1.0, 3.0, 0.0, 2.0, 1.0, 4.0]).unwrap();
    assert_close(&cao.e1, &[1.05]);
    assert_close(&valid(&cao.e2), &[4.0 / 3.0]);
}

/// The expected numbers come from the full matrix of distances in NumPy.
#[test]
fn cao_agrees_with_numpy() {
    let check = |x: Vec<f64>, delay, theiler, e1: [f64; 4], e2: [f64; 4], dimension| {
        let cao = Cao::new().max_dimension(4).delay(delay).theiler(theiler).run(&x).unwrap();
        assert_close(&cao.e1, &e1);
        assert_close(&valid(&cao.e2), &e2);
        assert_eq!(cao.dimension, dimension);
    };
    let e1 = [0.00112434128853, 0.95590346568, 0.97577888139, 0.988005790763];
    let e2 = [0.0656338306602, 1.40718684242, 1.39604714718, 1.42621791517];
    check(henon(1000), 1, 0, e1, e2, Some(2));
    let e1 = [0.00963700436344, 0.264196877309, 0.548047034632, 0.755633180176];
    let e2 = [0.875466668361, 1.02502311509, 1.00992666137, 1.06615852647];
    check(ar2(700), 3, 10, e1, e2, None);
    let e1 = [1.04033123551, 0.915473812461, 0.987239029784, 1.01499742893];
    let e2 = [1.04873776207, 0.899130661603, 0.993654418012, 1.0261761427];
    check(rr_intervals(1500), 1, 0, e1, e2, None);
    let e1 = [0.0065803369842, 0.24634260923, 0.547315180034, 0.684131092698];
    let e2 = [1.03614102715, 1.01333762564, 1.00496153822, 0.948660408792];
    check(noise(600), 2, 1, e1, e2, None);
}

/// The expected numbers are NeuroKit2's with `metric="chebyshev"` and σ of divisor n − 1.
#[test]
fn false_neighbours_agree_with_neurokit() {
    let counter = FalseNeighbours::new().max_dimension(4);
    let map = counter.run(&henon(1000)).unwrap();
    assert_close(&map.shares, &[0.628628628629, 0.0, 0.0, 0.0]);
    assert_eq!(map.dimension, Some(2));

    let counter = counter.delay(3).theiler(10);
    let linear = counter.run(&ar2(700)).unwrap();
    assert_close(&linear.shares, &[0.974175035868, 0.556195965418, 0.173661360347, 0.0625]);
    assert_eq!(linear.dimension, None);
    assert_eq!(counter.accepted_share(0.1).run(&ar2(700)).unwrap().dimension, Some(4));
}

#[test]
fn each_test_of_falseness_has_its_own_setting() {
    let share =
        |counter: FalseNeighbours| counter.max_dimension(1).run(&noise(500)).unwrap().shares[0];
    let lenient = FalseNeighbours::new().max_growth(1e12).max_distance(1e12);
    assert_eq!(share(lenient), 0.0);
    assert!(share(lenient.max_growth(10.0)) > 0.9);
    // Two uniform draws differ by over 2σ with probability (1 − 2/√12)² = 0.18.
    assert!((0.12..0.24).contains(&share(lenient.max_distance(2.0))));
}

#[test]
fn white_noise_has_no_dimension() {
    for seed in 0..10 {
        let found = EmbeddingSurvey::new().run(&Benchmark::White.generate(1000, seed)).unwrap();
        assert!(found.cao.looks_like_noise());
        assert_eq!((found.cao.dimension, found.false_neighbours.dimension), (None, None));
    }
}

#[test]
fn a_cycle_is_the_same_whether_it_repeats_exactly_or_up_to_rounding() {
    let rounded = sine(30_000, 25.0);
    let exact: Vec<f64> = rounded[..25].iter().copied().cycle().take(rounded.len()).collect();
    let [a, b] = [rounded, exact].map(|x| Cao::new().max_dimension(3).run(&x).unwrap());
    assert_close(&a.e1, &b.e1);
    assert_close(&valid(&a.e2), &valid(&b.e2));
}

#[test]
fn e2_is_invalid_where_all_following_samples_are_equal() {
    let cao = Cao::new().max_dimension(2).run(&[0.0, 1.0, 5.0, 5.0, 5.0, 5.0, 5.0, 5.0]).unwrap();
    assert_eq!(cao.e2, [Some(0.0), None]);
    assert!(cao.e1.iter().all(|e1| e1.is_finite()));
}

#[test]
fn a_survey_gives_what_the_separate_calls_give() {
    let x = ar2(800);
    let all =
        EmbeddingSurvey::new().max_dimension(5).delay(2).theiler(4).max_lag(30).run(&x).unwrap();
    assert_eq!(Ok(all.cao), Cao::new().max_dimension(5).delay(2).theiler(4).run(&x));
    let counter = FalseNeighbours::new().max_dimension(5).delay(2).theiler(4);
    assert_eq!(Ok(all.false_neighbours), counter.run(&x));
    assert_eq!(Ok(all.autocorrelation), AutocorrelationDelay::new().max_lag(30).run(&x));
    assert_eq!(Ok(all.mutual_information), MutualInformationDelay::new().max_lag(30).run(&x));
}
