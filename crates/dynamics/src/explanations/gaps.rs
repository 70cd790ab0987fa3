//! Gaps: samples that are missing, or that a device or a user has replaced by a line.

use std::ops::Range;

use sigmode_core::Result;
use sigmode_numerics::moments::extent;

use crate::robust::runs;
use crate::trace::Trace;

/// A straight run is a gap if it is this long. Where straight runs are common, as in a
/// coarsely rounded signal, it must be longer.
const LONG_RUN: f64 = 7.0;
/// A run at the least or greatest value is clipping, unless it is this long or starts with a jump.
const LONGEST_CLIPPING: usize = 50;
/// A jump is a step of this many times the root mean square step.
const JUMP: f64 = 5.0;

/// The stretches of a series that are NaN, flat or exactly straight.
///
/// A dropout to zero, a held value and a linear interpolation all count. The short flat runs of a
/// clipped or coarsely rounded signal do not.
///
/// ```
/// let mut series = sigmode_signals::Benchmark::Ar4.generate(500, 0);
/// series[100..130].fill(0.0);
/// series[300] = f64::NAN;
/// assert_eq!(sigmode_dynamics::find_gaps(&series)?, [100..130, 300..301]);
/// # Ok::<(), sigmode_dynamics::Error>(())
/// ```
///
/// # Errors
/// Those of [every explanation](crate#errors).
pub fn find_gaps(series: &[f64]) -> Result<Vec<Range<usize>>> {
    Ok(runs(&without_gaps(series)?.missing, true).collect())
}

/// The series with each NaN replaced by its expectation under a linear model of the rest.
///
/// ```
/// let mut series: Vec<f64> = (0..200).map(|k| (0.3 * k as f64).sin()).collect();
/// series[100..105].fill(f64::NAN);
/// assert!((sigmode_dynamics::fill_gaps(&series)?[102] - 30.6_f64.sin()).abs() < 0.01);
/// # Ok::<(), sigmode_dynamics::Error>(())
/// ```
///
/// # Errors
/// Those of [every explanation](crate#errors).
pub fn fill_gaps(series: &[f64]) -> Result<Vec<f64>> {
    let trace = Trace::new(series)?;
    let filled = |(x, value): (&f64, &f64)| {
        if x.is_nan() { trace.centre + trace.unit * value } else { *x }
    };
    Ok(series.iter().zip(&trace.values).map(filled).collect())
}

/// The series as a trace in which every gap is marked as missing.
pub fn without_gaps(series: &[f64]) -> Result<Trace> {
    let trace = Trace::new(series)?;
    let lines = straight_stretches(&trace, series);
    if lines.is_empty() {
        return Ok(trace);
    }
    let mut series = series.to_vec();
    lines.into_iter().for_each(|line| series[line].fill(f64::NAN));
    Trace::new(&series).map_err(|error| match error {
        sigmode_core::Error::Constant => trace.too_little_left(0),
        error => error,
    })
}

fn straight_stretches(trace: &Trace, series: &[f64]) -> Vec<Range<usize>> {
    let x = &trace.values;
    // The tolerance is the rounding of the user's numbers. A comparison with NaN is false.
    let is_straight = |three: &[f64]| {
        ((three[0] - three[1]) + (three[2] - three[1])).abs() <= 4.0 * f64::EPSILON * three[1].abs()
    };
    let straight: Vec<bool> = series.windows(3).map(is_straight).collect();
    let lines = || runs(&straight, true).map(|run| run.start..run.end + 2);
    // The longest run is left out of the average, or a long gap would hide itself.
    let longest = lines().map(|line| line.len()).max().unwrap_or(0);
    let bends = straight.iter().filter(|straight| !**straight).count();
    let shortest = LONG_RUN * ((x.len() - longest) as f64 / bends.max(1) as f64).max(1.0).powi(2);

    let (low, high) = extent(&trace.present().collect::<Vec<_>>());
    let steps = x.windows(2).map(|pair| (pair[1] - pair[0]).powi(2));
    let jump = JUMP * (steps.sum::<f64>() / x.len() as f64).sqrt();
    let is_clipping = |line: &Range<usize>| {
        let value = x[line.start];
        (value == low || value == high)
            && line.len() < LONGEST_CLIPPING
            && (value - x[line.start.saturating_sub(1)]).abs() < jump
    };
    lines().filter(|line| line.len() as f64 > shortest && !is_clipping(line)).collect()
}
