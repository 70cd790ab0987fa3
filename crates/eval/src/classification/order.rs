//! An order of the rows that does not depend on how the table was laid out.

use sigmode_core::{Labels, Result, Stream, TrainingSet};

/// The key of the order in a training set's cache.
#[derive(Clone, PartialEq)]
struct Order;

/// The rows by their distance from the mean, with each feature in units of its largest deviation.
fn canonical_order(training: &TrainingSet) -> Vec<usize> {
    let (samples, means) = (training.samples(), &training.summary().means);
    let mut deviations = vec![1e-300_f64; means.len()];
    samples.for_each_row(|_, row| {
        for (largest, (value, mean)) in deviations.iter_mut().zip(row.iter().zip(means)) {
            *largest =
                if (value - mean).abs() > *largest { (value - mean).abs() } else { *largest };
        }
    });
    // Sums of integers are exact, so the order of the columns cannot decide between equal rows.
    let units: Vec<f64> = deviations.iter().map(|deviation| 32_768.0 / deviation).collect();
    let mut keys = Vec::with_capacity(samples.rows());
    samples.for_each_row(|_, row| {
        let term = |(value, (mean, unit)): (&f64, (&f64, &f64))| {
            (((value - mean) * unit).powi(2) + 0.5) as i64
        };
        keys.push(row.iter().zip(means.iter().zip(&units)).map(term).sum::<i64>());
    });
    let mut rows: Vec<usize> = (0..keys.len()).collect();
    rows.sort_by_key(|&row| keys[row]);
    rows
}

/// The rows on which to cross-validate inside a fit, in an order that does not depend on the order
/// of the rows or on the order, sign or unit of the columns. Folds drawn from that order therefore
/// give the same model however the table was laid out.
///
/// If there are more than about `most`, the largest classes are cut to one size at random.
///
/// ```
/// use sigmode_core::{Samples, TrainingSet};
///
/// let data = TrainingSet::labelled(Samples::from_rows(&[[9.0], [0.0], [4.0]]), &[0, 1, 1])?;
/// assert_eq!(sigmode_eval::tuning_rows(&data, 100, 0)?, [2, 1, 0]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::NoLabels`](sigmode_core::Error::NoLabels).
pub fn tuning_rows(training: &TrainingSet, most: usize, seed: u64) -> Result<Vec<usize>> {
    let labels = Labels::new(training.classes()?)?;
    let mut rows = training.cached(&Order, || Ok(canonical_order(training)))?.to_vec();
    if rows.len() > most {
        let sizes: Vec<usize> = labels.members().iter().map(Vec::len).collect();
        let fits = |cap: &usize| sizes.iter().map(|size| size.min(cap)).sum::<usize>() <= most;
        let mut places = vec![(3..=most).take_while(fits).last().unwrap_or(2); sizes.len()];
        Stream::new(seed, "tuning sample", 0).shuffle(&mut rows);
        rows.retain(|&row| {
            let left = &mut places[labels.classes[row]];
            left.checked_sub(1).map(|fewer| *left = fewer).is_some()
        });
    }
    Ok(rows)
}
