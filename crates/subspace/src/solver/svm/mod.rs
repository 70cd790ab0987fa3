//! The linear soft-margin SVM with a bias.
//!
//! It minimises ½‖w‖² + C Σ max(0, 1 − yᵢ(w·zᵢ + b)). The duality gap bounds half the squared error
//! of w, so both solvers know when they are right.

mod interior;
mod pairwise;

use crate::algebra::dense::View;

/// The duality gap, as a fraction of ‖w‖², at which a solver stops.
const GAP: f64 = 1e-9;

pub struct Plane {
    pub normal: Vec<f64>,
    /// Whether the duality gap proves the normal right to about a thousandth of its length.
    pub converged: bool,
}

/// The SVM of `points` with `signs` of ±1 and cost C.
pub fn solve(points: View, signs: &[f64], cost: f64) -> Plane {
    let few_samples = points.nrows() < 4 * points.ncols();
    match few_samples.then(|| pairwise::solve(points, signs, cost)).flatten() {
        Some(normal) => Plane { normal, converged: true },
        None => interior::solve(points, signs, cost),
    }
}

#[cfg(test)]
mod tests {
    use sigmode_core::Stream;
    use sigmode_numerics::rows::{dot, squared_distance};

    use super::*;
    use crate::algebra::dense::Matrix;

    #[test]
    fn both_solvers_find_the_same_plane() {
        for (rows, columns, cost) in [(7, 20, 1.0), (40, 90, 0.1), (61, 90, 1.0), (50, 200, 30.0)] {
            let mut stream = Stream::new(1, "svm", 0);
            let signs: Vec<f64> =
                (0..rows).map(|row| if row % 3 == 0 { 1.0 } else { -1.0 }).collect();
            let points = Matrix::from_fn(rows, columns, |row, _| {
                (stream.normal() + signs[row] / 4.0) / (columns as f64).sqrt()
            });
            let quick = pairwise::solve(points.as_ref(), &signs, cost).unwrap();
            let Plane { normal, converged } = interior::solve(points.as_ref(), &signs, cost);
            assert!(converged);
            assert!(squared_distance(&quick, &normal, 1.0) <= 8.0 * GAP * dot(&normal, &normal));
        }
    }
}
