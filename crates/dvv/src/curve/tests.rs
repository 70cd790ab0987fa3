use std::iter::repeat_n;

use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sigmode_numerics::moments::{mean, standardised, variance};
use sigmode_signals::Benchmark;

use super::*;
use crate::DvvFeatures;

/// The definition, word for word, on the signal's channels as they are given here. A reference
/// is repeated as often as its weight says.
fn literal(dvv: &Dvv, signal: &Signal, channels: &[Vec<f64>]) -> Vec<Option<f64>> {
    let reach = dvv.dimension * dvv.delay;
    let vectors = channels[0].len() - reach;
    let distance = |i: usize, j: usize| {
        let lags = (0..dvv.dimension).map(|lag| lag * dvv.delay);
        let gaps = lags.flat_map(|lag| channels.iter().map(move |x| x[i + lag] - x[j + lag]));
        gaps.map(|gap| gap * gap).sum::<f64>().sqrt()
    };
    let [references, for_radii] = dvv.samples(&Cloud::new(signal, dvv.dimension, dvv.delay));
    let mut distances = Vec::new();
    for a in &for_radii {
        for b in for_radii.iter().filter(|b| a.index.abs_diff(b.index) > dvv.theiler) {
            distances.extend(repeat_n(distance(a.index, b.index), (a.weight * b.weight) as usize));
        }
    }
    let (centre, std) = (mean(&distances), variance(&distances).sqrt());
    let partners = |&Reference { index: i, weight }: &Reference| {
        let admitted = (0..vectors).filter(|j| i.abs_diff(*j) > dvv.theiler);
        repeat_n(admitted.map(|j| (j, distance(i, j))).collect::<Vec<_>>(), weight as usize)
    };
    let rows: Vec<_> = references.iter().flat_map(partners).collect();
    let point = |k: usize| {
        let radius = centre + std * dvv.span * (2.0 * k as f64 / (dvv.points - 1) as f64 - 1.0);
        let set_variance = |row: &Vec<(usize, f64)>| {
            let set: Vec<_> = row.iter().filter(|pair| pair.1 <= radius).collect();
            let targets =
                |x: &Vec<f64>| set.iter().map(|pair| x[pair.0 + reach]).collect::<Vec<_>>();
            (set.len() >= 30).then(|| channels.iter().map(|x| variance(&targets(x))).sum())
        };
        let variances: Vec<f64> = rows.iter().filter_map(set_variance).collect();
        let total: f64 = channels.iter().map(|x| variance(x)).sum();
        (radius > 0.0 && !variances.is_empty()).then(|| mean(&variances) / total)
    };
    (0..dvv.points).map(point).collect()
}

#[track_caller]
fn assert_close(found: &[Option<f64>], expected: &[Option<f64>], tolerance: f64) {
    let validity = |values: &[Option<f64>]| values.iter().map(Option::is_some).collect::<Vec<_>>();
    assert_eq!(validity(found), validity(expected));
    for (found, expected) in found.iter().flatten().zip(expected.iter().flatten()) {
        assert_abs_diff_eq!(found, expected, epsilon = tolerance);
    }
}

#[track_caller]
fn assert_literal_at_every_level(dvv: &Dvv, signal: &Signal, channels: &[Vec<f64>]) {
    let expected = literal(dvv, signal, channels);
    for level in simd::levels() {
        match dvv.curve_at(level, signal) {
            Ok(curve) => assert_close(&curve.values, &expected, 1e-11),
            Err(error) => {
                assert_eq!((error, expected.iter().flatten().count()), (Error::NoValidPoint, 0))
            }
        }
    }
}

#[test]
fn the_literal_definition_gives_numpys_numbers() {
    let (mut state, mut last) = (1_u64, 0.0);
    let mut next = |_| {
        state = state * 48271 % 2_147_483_647;
        last = 0.6 * last + state as f64 / 2_147_483_647.0 - 0.5;
        last
    };
    let x = [(0..300).map(&mut next).collect::<Vec<f64>>()];
    let plain = [
        0.7342965242770481,
        0.8327415932969751,
        0.9058858573590232,
        0.9478665720929684,
        0.972228104166349,
        0.9834232521142683,
    ];
    let delayed = [
        0.9046961668407927,
        0.9439824817951407,
        0.9547076575629478,
        0.9660841358151954,
        0.9767962857456226,
        0.9836587235963321,
    ];
    let cases = [
        (Dvv::new(3).points(9), 3, plain),
        (Dvv::new(2).delay(3).span(2.0).points(7).theiler(5), 1, delayed),
    ];
    for (dvv, invalid, valid) in cases {
        let expected = [vec![None; invalid], valid.map(Some).to_vec()].concat();
        assert_close(&literal(&dvv, &Signal::from(&x[0]), &x), &expected, 1e-13);
        assert_literal_at_every_level(&dvv, &Signal::from(&x[0]), &x);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn every_level_follows_the_definition(
        (length, dimension, delay, theiler) in (90..260_usize, 1..7_usize, 1..4_usize, 0..25_usize),
        (channels, references, points) in (1..6_usize, 1..300_usize, 2..20_usize),
        (seed, quantised) in any::<(u64, bool)>(),
    ) {
        let channel = |k| {
            let x = Benchmark::Ar4.trial(length, seed, k as u64);
            x.iter().map(|&x| (k + 1) as f64 * if quantised { x.round() } else { x }).collect()
        };
        let channels: Vec<Vec<f64>> = (0..channels).map(channel).collect();
        let dvv = Dvv::new(dimension).delay(delay).theiler(theiler).points(points);
        let dvv = dvv.references(References::AtMost(references)).seed(seed);
        let alike: Vec<_> = channels.iter().map(|x| standardised(x)).collect();
        assert_literal_at_every_level(&dvv, &Signal::multichannel(&channels)?, &alike);
        if let [real, imaginary] = &channels[..] {
            assert_literal_at_every_level(&dvv, &Signal::complex(real, imaginary)?, &channels);
        }
    }
}

#[test]
fn single_precision_never_decides_a_bin() {
    // Many narrow bins put many distances near an edge, and a step leaves few digits for the rest.
    let noise = Benchmark::White.generate(300, 0);
    let step: Vec<f64> = (0..300).map(|k| noise[k] + if k < 150 { 0.0 } else { 1e4 }).collect();
    let last_spike = [&noise[..299], &[1e45]].concat();
    for (x, span) in [(noise, 1e-3), (step, 3.0), (last_spike, 3.0)] {
        assert_literal_at_every_level(
            &Dvv::new(3).span(span).points(200),
            &Signal::from(&x),
            std::slice::from_ref(&x),
        );
    }
}

#[test]
fn units_do_not_matter() {
    let x: Vec<f64> =
        Benchmark::Henon.generate(2000, 1).iter().map(|x| (x * 1024.0).round()).collect();
    let expected = Dvv::new(3).curve(&x).unwrap().values;
    for (scale, offset) in [(1.0, 1e9), (1e-6, 0.0), (-1e300, 0.0), (1e-300, 0.0)] {
        let moved: Vec<f64> = x.iter().map(|x| x * scale + offset).collect();
        assert_close(&Dvv::new(3).curve(&moved).unwrap().values, &expected, 1e-9);
    }
}

#[test]
fn an_exactly_periodic_series_has_no_variance_at_small_radii() {
    let x: Vec<f64> = (0..2000).map(|k| [0.1, 0.7, 0.3, 1.9, -0.6][k % 5]).collect();
    let curve = Dvv::new(3).curve(&x).unwrap();
    assert_eq!(curve.valid_points().next().unwrap().1, 0.0);
    assert!(curve.valid_points().all(|(_, value)| value >= 0.0));
}

/// A noisy baseline with a sharp wave about every 290 samples, like an ECG.
fn spiky(length: usize) -> Vec<f64> {
    let noise = Benchmark::White.generate(length, 0);
    let sample = |(k, noise): (usize, &f64)| {
        let phase = (k as f64 + 9.0 * (k as f64 / 700.0).sin()) % 290.3 - 100.0;
        0.01 * noise + (-(phase / 4.0).powi(2)).exp() + 0.1 * (phase / 46.0).sin()
    };
    noise.iter().enumerate().map(sample).collect()
}

#[test]
fn sampling_the_references_does_not_decide_the_curve_of_a_spiky_signal() {
    let x = spiky(8010);
    for dvv in [Dvv::new(3), Dvv::new(8)] {
        let exact = dvv.references(References::All).curve(&x[10..]).unwrap();
        for seed in 0..5 {
            for shifted in [&x[10..], &x[..8000]] {
                let gap = dvv.seed(seed).curve(shifted).unwrap().distance(&exact).unwrap();
                assert!(gap < 0.005, "{gap} for {dvv:?} with seed {seed}");
            }
        }
    }
}

#[test]
fn the_references_are_distinct_and_stand_for_every_vector() {
    let x = spiky(3000);
    let cloud = Cloud::new(&Signal::from(&x), 3, 1);
    for count in [1, 2, 7, 1000, 2996, 2997] {
        let references = references::draw(&cloud, count, 0);
        assert!(references.len() == count && references.is_sorted_by(|a, b| a.index < b.index));
        assert_eq!(references.iter().map(|reference| reference.weight).sum::<f64>(), 2997.0);
    }
}

#[test]
fn every_short_length_gives_the_length_needed_or_a_curve() {
    for length in 0..=40 {
        match Dvv::new(3).curve(Benchmark::White.generate(length, 0)) {
            Err(error) => assert!(matches!(error, Error::TooShort { needed: 34, .. }), "{error}"),
            Ok(curve) => assert!(length >= 34 && curve.valid_points().count() > 0),
        }
    }
}

#[test]
fn bad_input_is_named() {
    let curve = |x: &[f64]| Dvv::new(2).curve(x).unwrap_err();
    assert!(matches!(curve(&[1.0, 4.0, f64::NAN, 8.0]), Error::NotFinite { index: 2, .. }));
    assert_eq!(curve(&[7.0; 100]), Error::Constant);
    assert_eq!(curve(&[vec![0.0; 99], vec![1.0]].concat()), Error::NoValidPoint);

    let (x, dvv) = (Benchmark::White.generate(100, 0), Dvv::new(2));
    for bad in [
        dvv.dimension(0),
        dvv.delay(0),
        dvv.span(f64::NAN),
        dvv.points(1),
        dvv.references(References::AtMost(0)),
    ] {
        assert!(matches!(bad.curve(&x), Err(Error::Parameter { .. })), "{bad:?}");
    }
    for huge in [dvv.dimension(usize::MAX), dvv.delay(usize::MAX), dvv.theiler(usize::MAX)] {
        assert!(matches!(huge.curve(&x), Err(Error::TooShort { .. })), "{huge:?}");
    }
}

#[test]
fn features_hold_the_first_valid_point() {
    let x = Benchmark::Lorenz.generate(300, 0);
    let features = DvvFeatures::new().dimensions([2, 5]).run(&x).unwrap();
    let values = Dvv::new(5).curve(&x).unwrap().values;
    let first = values.iter().position(Option::is_some).unwrap();
    assert!(first > 0 && features.len() == 100);
    for (point, feature) in features[50..].iter().enumerate() {
        assert_eq!(Some(*feature), values[point.max(first)]);
    }
}
