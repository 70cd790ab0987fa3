//! Logarithms of skewed features.
//!
//! Each feature is measured from the end of its range that faces away from its tail. Unlike zero,
//! that origin moves with the data, so no offset, unit or sign changes the result.

use std::io;

use sigmode_core::{Points, Result, Samples, TrainingSet};
use sigmode_storage::{Reader, Writer};

/// The skewness above which a feature counts as skewed.
const LEAST_SKEWNESS: f64 = 0.5;
/// How far beyond a feature's end its zero is taken to lie, as a fraction of the way from that end
/// to the mean; and the limits on that fraction where it is estimated.
const ZERO_BEYOND: f64 = 0.25;
const ESTIMATED_ZERO: [f64; 2] = [0.1, 2.0];

/// A feature that becomes ln(1 + u), for u = (x − origin) · factor.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Column {
    index: usize,
    origin: f64,
    factor: f64,
}

/// The logarithms of some of the features.
#[derive(Debug, Clone, PartialEq)]
pub struct Logarithms {
    features: usize,
    columns: Vec<Column>,
}

/// Where one feature's values lie.
struct Shape {
    skewness: f64,
    mean: f64,
    /// The end of the range that faces away from the tail, and the end of the tail.
    ends: [f64; 2],
}

fn shapes(training: &TrainingSet) -> Vec<Shape> {
    let (summary, rows) = (training.summary(), training.rows() as f64);
    let units: Vec<f64> = summary.reaches.iter().map(|reach| 1.0 / reach.max(1e-300)).collect();
    let (mut sums, mut ends) =
        (vec![[0.0; 2]; units.len()], vec![[f64::MAX, f64::MIN]; units.len()]);
    training.samples().for_each_row(|_, row| {
        for (index, &value) in row.iter().enumerate() {
            let offset = (value - summary.means[index]) * units[index];
            sums[index] = [sums[index][0] + offset.powi(2), sums[index][1] + offset.powi(3)];
            ends[index] = [ends[index][0].min(value), ends[index][1].max(value)];
        }
    });
    let shape = |(([squares, cubes], [least, most]), &mean): (([f64; 2], [f64; 2]), &f64)| Shape {
        skewness: if squares > 0.0 { cubes / squares * (rows / squares).sqrt() } else { 0.0 },
        mean,
        ends: if cubes < 0.0 { [most, least] } else { [least, most] },
    };
    sums.into_iter().zip(ends).zip(&summary.means).map(shape).collect()
}

impl Logarithms {
    /// Those of the skewed features.
    pub(crate) fn of_skewed(training: &TrainingSet) -> Self {
        let column = |(index, Shape { skewness, mean, ends: [origin, _] })| {
            let factor = 1.0 / (ZERO_BEYOND * (mean - origin));
            (f64::abs(skewness) > LEAST_SKEWNESS && factor.is_finite()).then_some(Column {
                index,
                origin,
                factor,
            })
        };
        let columns = shapes(training).into_iter().enumerate().filter_map(column).collect();
        Self { features: training.samples().columns(), columns }
    }

    /// Those of all features, each from the zero of a log-normal distribution that has its ends and
    /// its median. They then vary as the true logarithms do, and need no standardising. A feature
    /// without any skew has no side for a zero, and becomes constant.
    pub(crate) fn of_log_normal(training: &TrainingSet) -> Self {
        let (samples, mut values) = (training.samples(), vec![0.0; training.rows()]);
        let column = |(index, Shape { skewness, mean, ends: [origin, tail] })| {
            samples.copy_block(0..values.len(), index..index + 1, &mut values);
            let middle = [(values.len() - 1) / 2, values.len() / 2];
            let middle =
                middle.map(|place| *values.select_nth_unstable_by(place, f64::total_cmp).1);
            let [median, tail] =
                [middle[0].midpoint(middle[1]), tail].map(|at| (at - origin) / (mean - origin));
            let beyond = median * median / f64::max(tail - 2.0 * median, 1e-9);
            let factor =
                1.0 / (beyond.clamp(ESTIMATED_ZERO[0], ESTIMATED_ZERO[1]) * (mean - origin));
            let usable = f64::abs(skewness) > 1e-6 && factor.is_finite();
            Column { index, origin, factor: if usable { factor } else { 0.0 } }
        };
        Self {
            features: samples.columns(),
            columns: shapes(training).into_iter().enumerate().map(column).collect(),
        }
    }

    pub(crate) fn features(&self) -> usize {
        self.features
    }

    pub(crate) fn count(&self) -> usize {
        self.columns.len()
    }

    /// Replaces each by ln(1 + u), mirrored for a new sample that lies beyond the origin.
    pub(crate) fn apply(&self, samples: Samples) -> Points {
        let mut points = samples.to_points();
        for row in points.values_mut().chunks_exact_mut(self.features) {
            for &Column { index, origin, factor } in &self.columns {
                let measured = (row[index] - origin) * factor;
                row[index] = (1.0 + measured.abs()).ln().copysign(measured);
            }
        }
        points
    }

    /// The chain rule: from slopes along the logarithms to slopes along the features.
    pub(crate) fn pull_back(&self, samples: Samples, mut slopes: Points) -> Points {
        samples.for_each_row(|row, values| {
            for &Column { index, origin, factor } in &self.columns {
                slopes.row_mut(row)[index] *=
                    factor / (1.0 + ((values[index] - origin) * factor).abs());
            }
        });
        slopes
    }

    pub(crate) fn write(&self, writer: &mut Writer) -> io::Result<()> {
        writer.count(self.features)?;
        writer.count(self.count())?;
        self.columns.iter().try_for_each(|column| {
            writer.count(column.index)?;
            writer.number(column.origin)?;
            writer.number(column.factor)
        })
    }

    pub(crate) fn read(reader: &mut Reader) -> Result<Self> {
        let features = reader.count()?;
        let columns: Vec<Column> = reader.list(|reader| {
            Ok(Column {
                index: reader.count()?,
                origin: reader.number()?,
                factor: reader.number()?,
            })
        })?;
        if features == 0 || columns.iter().any(|column| column.index >= features) {
            return Err(reader.damaged("a step names a feature that does not exist"));
        }
        Ok(Self { features, columns })
    }
}
