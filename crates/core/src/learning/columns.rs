//! The mean and the range of each column of a matrix.

use crate::Samples;

/// What centring and scaling need to know about each column, from one pass over the data.
///
/// ```
/// use sigmode_core::{Samples, TrainingSet};
///
/// let training = TrainingSet::new(Samples::from_rows(&[[1.0, 0.1], [5.0, 0.1]]))?;
/// assert_eq!(training.summary().means, [3.0, 0.1]);
/// assert_eq!(training.summary().reaches, [4.0, 0.0]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ColumnSummary {
    /// The means. That of a constant column is exactly its value.
    pub means: Vec<f64>,
    /// The greatest distance of any value from the first: 0 exactly for a constant column.
    pub reaches: Vec<f64>,
}

/// Measured from the first value, a large offset costs no digits.
#[inline]
fn gather(sum: &mut f64, reach: &mut f64, value: f64, first: f64) {
    let step = value - first;
    *sum += step;
    *reach = if step.abs() > *reach { step.abs() } else { *reach };
}

fn sum_and_reach(column: &[f64]) -> (f64, f64) {
    let (blocks, rest) = column.as_chunks::<8>();
    let (mut sums, mut reaches) = ([0.0; 8], [0.0; 8]);
    let mut add = |block: &[f64]| {
        for ((sum, reach), &value) in sums.iter_mut().zip(&mut reaches).zip(block) {
            gather(sum, reach, value, column[0]);
        }
    };
    blocks.iter().for_each(|block| add(block));
    add(rest);
    (sums.iter().sum(), reaches.into_iter().fold(0.0, f64::max))
}

impl ColumnSummary {
    /// The summary of at least one sample. An entry that is not finite shows in its column's mean.
    pub(super) fn of(samples: Samples) -> Self {
        let firsts: Vec<f64> = samples.row(0).collect();
        let (mut sums, mut reaches) = (vec![0.0; firsts.len()], vec![0.0; firsts.len()]);
        if samples.column_slice(0).is_none() {
            samples.for_each_row(|_, row| {
                let totals = sums.iter_mut().zip(&mut reaches);
                for ((sum, reach), (&value, &first)) in totals.zip(row.iter().zip(&firsts)) {
                    gather(sum, reach, value, first);
                }
            });
        } else {
            let columns = (0..firsts.len()).map(|column| samples.stored_column(column));
            (sums, reaches) = columns.map(sum_and_reach).unzip();
        }
        let count = samples.rows() as f64;
        let means = firsts.iter().zip(sums).map(|(first, sum)| first + sum / count).collect();
        Self { means, reaches }
    }
}
