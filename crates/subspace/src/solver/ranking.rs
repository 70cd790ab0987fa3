//! The features in order of how well each alone separates the classes.

use std::sync::Arc;

use sigmode_core::{Result, TrainingSet};

use super::classes::{Classes, Spreads};

/// The key of the ranking in a training set's cache.
#[derive(Clone, PartialEq)]
struct Ranking;

/// Each feature with its separation, the best first: the standard deviation of its class means
/// over that within the classes. That is the order of the F statistic of a one-way analysis of
/// variance. Of two equal features the earlier comes first.
pub fn ranking(training: &TrainingSet) -> Result<Arc<Vec<(usize, f64)>>> {
    training.cached(&Ranking, || {
        let Spreads { between, within, .. } = Classes::of(training)?.spreads(training)?;
        let separation = |(between, within): (&f64, f64)| {
            if within > 0.0 { (between / within).sqrt() } else { 0.0 }
        };
        let mut ranked: Vec<_> = between.iter().zip(within).map(separation).enumerate().collect();
        ranked.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        Ok(ranked)
    })
}
