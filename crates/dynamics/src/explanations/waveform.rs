//! A sharp waveform that recurs, which must not be taken for a run of artefacts.

use sigmode_numerics::moments::extent;
use std::ops::Range;

use crate::Finding;
use crate::robust::{centre_and_deviation, median, quantile};

/// The fewest occurrences that can show a rhythm.
const FEWEST: usize = 5;
/// The greatest standard deviation of the intervals, as a fraction of their median.
const IRREGULARITY: f64 = 0.15;
/// Narrower events are spikes, even if a stimulator or an ectopic rhythm makes them regular.
const NARROWEST: f64 = 4.0;

/// A [`Finding::Waveform`], if the `events` are wide and come at regular intervals throughout.
pub fn recurring(values: &[f64], events: &[Range<usize>]) -> Option<Finding> {
    let size = |event: &Range<usize>| {
        let (low, high) = extent(&values[event.start.saturating_sub(1)..event.end]);
        high - low
    };
    // The smaller parts of a waveform, such as T waves, are events at some times and not at others.
    let large = 0.5 * quantile(events.iter().map(size), 0.8);
    let main: Vec<&Range<usize>> = events.iter().filter(|event| size(event) >= large).collect();
    let middle = |event: &Range<usize>| (event.start + event.end) as f64 / 2.0;
    let intervals: Vec<f64> =
        main.windows(2).map(|pair| middle(pair[1]) - middle(pair[0])).collect();
    let (interval, deviation) = centre_and_deviation(&intervals);
    let is_waveform = main.len() >= FEWEST
        && deviation <= IRREGULARITY * interval
        && (0.7..1.3).contains(&(interval * main.len() as f64 / values.len() as f64))
        && median(main.iter().map(|event| event.len() as f64)) >= NARROWEST;
    is_waveform.then_some(Finding::Waveform { count: main.len(), interval })
}
