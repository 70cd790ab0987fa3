//! Which states recur with which, and the sets of states that are alike in that.

use std::borrow::Cow;

use sigmode_core::Stream;
use sigmode_numerics::neighbours::TIE_SHARE;

/// The pairs of states from which the threshold is estimated.
const SAMPLED_PAIRS: usize = 20_000;

/// Two states recur if they lie within a threshold in the maximum norm.
pub struct Recurrence<'a> {
    /// Each coordinate of every state.
    columns: &'a [&'a [f64]],
    threshold: f64,
}

fn distance(columns: &[&[f64]], a: usize, b: usize) -> f64 {
    let gaps = columns.iter().map(|x| (x[a] - x[b]).abs());
    gaps.fold(0.0, |largest, gap| if gap > largest { gap } else { largest })
}

impl<'a> Recurrence<'a> {
    /// With the threshold at which about `rate` of all pairs recur.
    pub fn at_rate(columns: &'a [&'a [f64]], rate: f64) -> Self {
        // A fixed stream, since the threshold belongs to the signal and not to any one surrogate.
        let (mut stream, count) = (Stream::new(0, "recurrence threshold", 0), columns[0].len());
        let pair = |_| distance(columns, stream.below(count), stream.below(count));
        let mut distances: Vec<f64> = (0..SAMPLED_PAIRS).map(pair).collect();
        let rank = (rate * SAMPLED_PAIRS as f64) as usize;
        let threshold = *distances.select_nth_unstable_by(rank, f64::total_cmp).1 + TIE_SHARE;
        Self { columns, threshold }
    }

    /// The sets of two or more states that recur with the same states, each in increasing order.
    ///
    /// As in quicksort, a group is split by whether its members recur with a random witness. Only a
    /// witness near the edge of the group's reach can split it further, so few pairs are measured.
    pub fn twin_sets(&self) -> Vec<Vec<usize>> {
        let mut states: Vec<usize> = (0..self.columns[0].len()).collect();
        let coordinates = |state: usize| self.columns.iter().map(move |x| x[state].to_bits());
        let mut witnesses = states.clone();
        witnesses.sort_unstable_by(|&a, &b| coordinates(a).cmp(coordinates(b)));
        witnesses.dedup_by(|a, b| coordinates(*a).eq(coordinates(*b)));
        Stream::new(0, "witnesses", 0).shuffle(&mut witnesses);
        let mut sets = Vec::new();
        self.split(&mut states, &witnesses, &mut sets);
        sets
    }

    /// Adds the sets within a group that only `witnesses` can still tell apart.
    fn split(&self, mut group: &mut [usize], witnesses: &[usize], sets: &mut Vec<Vec<usize>>) {
        let (mut witnesses, mut heard) = (Cow::from(witnesses), 0);
        while group.len() > 1 {
            let bounds = self.bounds(group);
            let useful = |witness: &usize| self.may_split(&bounds, *witness);
            // A small group falls apart sooner than a long list could be sifted.
            if group.len().saturating_pow(2) >= witnesses.len() - heard {
                (witnesses, heard) =
                    (witnesses[heard..].iter().copied().filter(useful).collect(), 0);
            }
            let cut = witnesses[heard..].iter().find_map(|witness| {
                heard += 1;
                let near = useful(witness).then(|| self.move_near_to_front(group, *witness))?;
                (0 < near && near < group.len()).then_some(near)
            });
            let Some(cut) = cut else {
                group.sort_unstable();
                return sets.push(group.to_vec());
            };
            // Recursion into the smaller part alone keeps the depth logarithmic.
            let (near, far) = group.split_at_mut(cut);
            let smaller;
            (smaller, group) = if near.len() < far.len() { (near, far) } else { (far, near) };
            self.split(smaller, &witnesses[heard..], sets);
        }
    }

    /// The least and the greatest of each coordinate.
    fn bounds(&self, group: &[usize]) -> Vec<[f64; 2]> {
        let widen = |[low, high]: [f64; 2], value: f64| {
            [if value < low { value } else { low }, if value > high { value } else { high }]
        };
        let bounds = |x: &&[f64]| group.iter().map(|&k| x[k]).fold([x[group[0]]; 2], widen);
        self.columns.iter().map(bounds).collect()
    }

    /// Whether some points of a box recur with the witness, and some do not.
    fn may_split(&self, bounds: &[[f64; 2]], witness: usize) -> bool {
        let (mut some_do, mut all_do) = (true, true);
        for (x, [low, high]) in self.columns.iter().zip(bounds) {
            let (value, reach) = (x[witness], self.threshold);
            some_do &= (low - value <= reach) & (value - high <= reach);
            all_do &= (high - value <= reach) & (value - low <= reach);
        }
        some_do & !all_do
    }

    /// Puts the states that recur with the witness first, and counts them.
    fn move_near_to_front(&self, group: &mut [usize], witness: usize) -> usize {
        let mut count = 0;
        for place in 0..group.len() {
            let near = distance(self.columns, group[place], witness) <= self.threshold;
            group.swap(count, place);
            count += usize::from(near);
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use sigmode_signals::Benchmark;

    use super::*;

    /// The recurrence matrix, and the sets of its equal columns.
    fn literal(recurrence: &Recurrence) -> (Vec<Vec<bool>>, BTreeSet<Vec<usize>>) {
        let (Recurrence { columns, threshold }, count) = (recurrence, recurrence.columns[0].len());
        let near = |a: usize, b: usize| columns.iter().all(|x| (x[a] - x[b]).abs() <= *threshold);
        let matrix: Vec<Vec<bool>> =
            (0..count).map(|a| (0..count).map(|b| near(a, b)).collect()).collect();
        let mut sets = BTreeMap::<_, Vec<usize>>::new();
        matrix
            .iter()
            .zip(0..)
            .for_each(|(column, k)| sets.entry(column.clone()).or_default().push(k));
        (matrix, sets.into_values().filter(|set| set.len() > 1).collect())
    }

    #[test]
    fn the_threshold_gives_the_rate_and_a_map_has_twins() {
        let x = Benchmark::Henon.generate(301, 0);
        let columns = [&x[..300], &x[1..]];
        let (matrix, sets) = literal(&Recurrence::at_rate(&columns, 0.1));
        let rate = matrix.iter().flatten().filter(|near| **near).count() as f64 / 90_000.0;
        assert!((rate - 0.1).abs() < 0.01 && sets.len() > 10);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(0), ..Default::default() })]

        #[test]
        fn twins_are_the_equal_columns_of_the_recurrence_matrix(
            (signal, seed) in (proptest::sample::select(Benchmark::ALL), any::<u64>()),
            (count, dimension) in (4..400_usize, 1..5_usize),
            rate in prop_oneof![Just(0.001), Just(0.1), 0.01..0.9],
            rounded: bool,
        ) {
            let x = signal.generate(count + dimension, seed);
            let x: Vec<f64> = x.iter().map(|&x| if rounded { (3.0 * x).round() * 0.1 } else { x }).collect();
            let columns: Vec<&[f64]> = (0..dimension).map(|lag| &x[lag..][..count]).collect();
            let recurrence = Recurrence::at_rate(&columns, rate);
            prop_assert_eq!(literal(&recurrence).1, recurrence.twin_sets().into_iter().collect());
        }
    }
}
