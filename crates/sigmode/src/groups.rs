//! Comparing groups of recordings, such as patients and controls.
//!
//! The windows and channels of one recording are not independent, so a test over windows would
//! find differences between any two people. Here each recording is first reduced to one number, and
//! the groups are compared on those.
//!
//! ```
//! use sigmode::groups::{GroupComparison, Summary};
//!
//! let mut comparison = GroupComparison::new(Summary::Median);
//! for person in 0..4 {
//!     for window in 0..100 {
//!         let value = f64::from(person) + 0.001 * f64::from(window);
//!         comparison.add("healthy", format!("h{person}"), value);
//!         comparison.add("ill", format!("i{person}"), value + 10.0);
//!     }
//! }
//! let outcome = comparison.outcome(0);
//! assert_eq!(outcome.groups[0].recordings.len(), 4);
//! assert_eq!(outcome.p_value, Some(2.0 / 70.0)); // the least that four against four allow
//! ```

use std::collections::HashMap;

use sigmode_core::Stream;
use sigmode_numerics::moments::{mean, variance};

/// Up to this many arrangements of the labels are all tried. Beyond that, this many are drawn.
const ARRANGEMENTS: usize = 100_000;

/// How the values of one recording become one number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Summary {
    /// Their median, which a few bad windows do not move.
    Median,
    /// Their mean. Of zeros and ones, this is the fraction of ones.
    Mean,
}

/// Collects values by group and recording, in the order in which those first appear.
#[derive(Debug, Clone)]
pub struct GroupComparison {
    summary: Summary,
    recordings: Vec<(String, String, Vec<f64>)>,
    places: HashMap<(String, String), usize>,
}

/// The groups, and whether they differ.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct GroupOutcome {
    /// Each group that has a value.
    pub groups: Vec<Group>,
    /// The p-value of the Kruskal–Wallis test over the recordings, by permutation. For two groups
    /// this is the two-sided Mann–Whitney test. There is none unless there are at least two groups,
    /// and every group has at least two recordings.
    pub p_value: Option<f64>,
}

impl GroupOutcome {
    /// Whether no other arrangement of 100,000 was as extreme, so that the p-value is only an upper bound.
    pub fn p_value_is_bound(&self) -> bool {
        self.p_value == Some(1.0 / ARRANGEMENTS as f64)
    }
}

/// One group's recordings.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Group {
    /// The name of the group.
    pub label: String,
    /// The name of each recording, and the summary of its values.
    pub recordings: Vec<(String, f64)>,
    /// The median of those summaries.
    pub median: f64,
    /// Their lower and upper quartile.
    pub quartiles: [f64; 2],
    /// Their mean.
    pub mean: f64,
    /// Their standard deviation, if there are at least two.
    pub sd: Option<f64>,
}

impl GroupComparison {
    /// A comparison with no values yet.
    pub fn new(summary: Summary) -> Self {
        Self { summary, recordings: Vec::new(), places: HashMap::new() }
    }

    /// Adds the value of one window or channel of a recording. A value that is not finite is ignored.
    pub fn add(&mut self, label: impl Into<String>, recording: impl Into<String>, value: f64) {
        if !value.is_finite() {
            return;
        }
        let place = self.places.entry((label.into(), recording.into())).or_insert_with_key(|key| {
            self.recordings.push((key.0.clone(), key.1.clone(), Vec::new()));
            self.recordings.len() - 1
        });
        self.recordings[*place].2.push(value);
    }

    /// Summarises each recording and each group, and tests whether the groups differ. The `seed`
    /// matters only where the recordings can be arranged in more than 100,000 ways.
    pub fn outcome(&self, seed: u64) -> GroupOutcome {
        let mut members = Vec::<(&String, Vec<(String, f64)>)>::new();
        for (label, name, values) in &self.recordings {
            let value =
                if self.summary == Summary::Mean { mean(values) } else { quartiles(values)[1] };
            match members.iter_mut().find(|group| group.0 == label) {
                Some(group) => group.1.push((name.clone(), value)),
                None => members.push((label, vec![(name.clone(), value)])),
            }
        }
        let group = |(label, recordings): (&String, Vec<(String, f64)>)| {
            let values: Vec<f64> = recordings.iter().map(|recording| recording.1).collect();
            let ([lower, median, upper], sd) =
                (quartiles(&values), (values.len() > 1).then(|| variance(&values).sqrt()));
            Group {
                label: label.clone(),
                recordings,
                median,
                quartiles: [lower, upper],
                mean: mean(&values),
                sd,
            }
        };
        let groups: Vec<Group> = members.into_iter().map(group).collect();
        let is_testable = groups.len() > 1 && groups.iter().all(|group| group.recordings.len() > 1);
        GroupOutcome { p_value: is_testable.then(|| kruskal_wallis(&groups, seed)), groups }
    }
}

/// The three quartiles, interpolated linearly between the sorted values.
fn quartiles(values: &[f64]) -> [f64; 3] {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    [0.25, 0.5, 0.75].map(|fraction| {
        let place = fraction * (sorted.len() - 1) as f64;
        let (below, above) = (sorted[place as usize], sorted[place.ceil() as usize]);
        below + (above - below) * place.fract()
    })
}

fn kruskal_wallis(groups: &[Group], seed: u64) -> f64 {
    let labelled = groups
        .iter()
        .enumerate()
        .flat_map(|(k, group)| group.recordings.iter().map(move |one| (k, one.1)));
    let (mut labels, values): (Vec<usize>, Vec<f64>) = labelled.unzip();
    let mut sorted = values.clone();
    sorted.sort_by(f64::total_cmp);
    let mid_rank = |value: &f64| {
        (sorted.partition_point(|x| x < value) + sorted.partition_point(|x| x <= value)) as f64
            / 2.0
    };
    let ranks: Vec<f64> = values.iter().map(mid_rank).collect();
    // The other terms of the statistic H are the same for every arrangement.
    let statistic = |labels: &[usize]| {
        let mut sums = vec![0.0; groups.len()];
        labels.iter().zip(&ranks).for_each(|(&label, rank)| sums[label] += rank);
        sums.iter()
            .zip(groups)
            .map(|(sum, group)| sum * sum / group.recordings.len() as f64)
            .sum::<f64>()
    };
    let observed = statistic(&labels) * (1.0 - 1e-12);
    let sizes = groups.iter().flat_map(|group| 1..=group.recordings.len());
    let arrangements: f64 =
        sizes.zip(1..).map(|(within, overall)| f64::from(overall) / within as f64).product();

    let (mut stream, mut tried, mut as_large) = (Stream::new(seed, "groups", 0), 1, 1);
    while tried < ARRANGEMENTS {
        if arrangements > ARRANGEMENTS as f64 {
            stream.shuffle(&mut labels);
        } else if !next_arrangement(&mut labels) {
            break;
        }
        tried += 1;
        as_large += usize::from(statistic(&labels) >= observed);
    }
    as_large as f64 / tried as f64
}

/// Steps to the next arrangement in lexicographic order, unless this is the last.
fn next_arrangement(labels: &mut [usize]) -> bool {
    let Some(pivot) = labels.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = labels.iter().rposition(|&label| label > labels[pivot]).unwrap_or(pivot);
    labels.swap(pivot, larger);
    labels[pivot + 1..].reverse();
    true
}
