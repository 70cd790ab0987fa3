//! The classes of a training set, and their means.

use sigmode_core::{Error, Labels, Points, Result, Samples, TrainingSet};

use crate::algebra::dense::{Matrix, add_row};

/// At least two classes, numbered from 0 without gaps.
pub struct Classes {
    pub of_row: Vec<usize>,
    pub sizes: Vec<usize>,
}

impl Classes {
    pub fn of(training: &TrainingSet) -> Result<Self> {
        let labels = Labels::new(training.classes()?)?;
        if labels.names.len() < 2 {
            return Err(Error::OneClass);
        }
        Ok(Self { sizes: labels.members().iter().map(Vec::len).collect(), of_row: labels.classes })
    }

    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The mean of each class, as a row.
    pub fn means(&self, points: &Points) -> Points {
        self.means_from(points.samples(), &vec![0.0; points.columns()])
    }

    /// The mean of each class, measured from `origin`.
    pub fn means_from(&self, samples: Samples, origin: &[f64]) -> Points {
        let mut means = Points::zeros(self.count(), samples.columns());
        samples.for_each_row(|index, row| {
            let class = self.of_row[index];
            let share = 1.0 / self.sizes[class] as f64;
            for (mean, (value, origin)) in
                means.row_mut(class).iter_mut().zip(row.iter().zip(origin))
            {
                *mean += share * (value - origin);
            }
        });
        means
    }

    /// Each point less the mean of its class.
    pub fn residuals(&self, mut points: Points) -> Points {
        let means = self.means(&points);
        for (row, &class) in self.of_row.iter().enumerate() {
            add_row(points.row_mut(row), -1.0, means.row(class));
        }
        points
    }

    /// The matrix M, with a column for each class, for which the between-class scatter is MMᵀ.
    pub fn between_factor(&self, centred: &Points) -> Matrix {
        let means = self.means(centred);
        Matrix::from_fn(centred.columns(), self.count(), |axis, class| {
            means.row(class)[axis] * (self.sizes[class] as f64).sqrt()
        })
    }
}
