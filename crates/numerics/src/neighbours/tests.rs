use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sigmode_core::Stream;

use super::*;

/// The definition, pair by pair, in order of index.
fn literal(search: Search, columns: &[&[f64]], point: usize) -> Vec<Neighbour> {
    let gap =
        |other: usize| columns.iter().map(move |column| (column[point] - column[other]).abs());
    let mut admitted: Vec<Neighbour> = (0..columns[0].len())
        .map(|index| Neighbour { index, distance: gap(index).fold(0.0, f64::max) })
        .filter(|other| other.index.abs_diff(point) > search.theiler)
        .filter(|other| !search.skip_coincident || other.distance > search.tie)
        .collect();
    if admitted.len() <= search.count {
        return admitted;
    }
    let by_distance = |a: &Neighbour, b: &Neighbour| a.distance.total_cmp(&b.distance);
    let last = admitted.select_nth_unstable_by(search.count - 1, by_distance).1.distance;
    admitted.retain(|other| other.distance <= last + search.tie);
    admitted.sort_by_key(|other| (other.distance >= last - search.tie, other.index));
    admitted.truncate(search.count);
    admitted.sort_by_key(|other| other.index);
    admitted
}

const KINDS: usize = 8;

fn series(kind: usize, length: usize, seed: u64) -> Vec<f64> {
    let mut stream = Stream::new(seed, "neighbours", 0);
    let sample = |k: usize| match kind {
        0 => stream.normal(),
        1 => (k as f64 * 0.05).sin() + 0.01 * stream.normal(),
        2 => stream.below(2) as f64,
        // Steps that are equal only up to rounding.
        3 => (3.0 * stream.normal()).round() * 0.1 + 0.7,
        // Repeats that are equal only up to rounding.
        4 => (k as f64 * std::f64::consts::TAU / 7.0).sin(),
        5 => stream.normal() * f64::from(stream.below(40) == 0),
        // Chains of values, each within the tolerance of the next.
        6 => stream.below(3) as f64 + 4e-10 * stream.below(12) as f64,
        _ => 0.9_f64.powi(k as i32),
    };
    (0..length).map(sample).collect()
}

fn assert_literal(search: Search, series: &[f64], dimension: usize, delay: usize) {
    let columns: Vec<&[f64]> = delay_columns(series, dimension, delay).take(dimension).collect();
    let expected: Vec<_> = (0..columns[0].len()).map(|i| literal(search, &columns, i)).collect();
    for level in simd::levels() {
        let table = search.table_at(level, &columns, search.count, |_, found, row| {
            row.iter_mut().zip(found).for_each(|(cell, near)| *cell = Some(*near));
        });
        assert_eq!(table.len(), expected.len() * search.count);
        for (point, (row, expected)) in table.chunks(search.count).zip(&expected).enumerate() {
            let mut found: Vec<Neighbour> = row.iter().flatten().copied().collect();
            found.sort_by_key(|other| other.index);
            assert_eq!(&found, expected, "point {point}, {search:?}, {level:?}");
        }
    }
}

#[test]
fn deep_trees_give_the_literal_neighbours() {
    for kind in 0..KINDS {
        for (count, skip_coincident, dimension) in [(1, true, 2), (6, false, 3)] {
            let search = Search { count, theiler: 3, tie: 1e-9, skip_coincident };
            assert_literal(search, &series(kind, 1500, 1), dimension, 1);
        }
    }
}

#[test]
fn every_wave_reaches_the_table() {
    let count = LANES * LEAVES_IN_A_TASK * TASKS_IN_A_WAVE + 100;
    let squares: Vec<f64> = (0..count).map(|k| (k as f64).powi(2)).collect();
    let search = Search { count: 1, theiler: 0, tie: 0.0, skip_coincident: false };
    let nearest = search.table(&[&squares], 1, |_, found, row| row[0] = found[0].index);
    assert!(nearest.into_iter().eq([1].into_iter().chain(0..count - 1)));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_search_gives_the_literal_neighbours(
        (kind, points, seed) in (0..KINDS, 0..250_usize, any::<u64>()),
        (dimension, delay) in (1..8_usize, 1..4_usize),
        count in prop_oneof![Just(1), 2..6_usize, 30..40_usize],
        theiler in prop_oneof![Just(0), 1..60_usize],
        tie in prop_oneof![Just(1e-9), Just(0.0), Just(0.05)],
        skip_coincident: bool,
    ) {
        let series = series(kind, points + dimension * delay, seed);
        assert_literal(Search { count, theiler, tie, skip_coincident }, &series, dimension, delay);
    }
}
