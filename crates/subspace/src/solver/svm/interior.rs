//! A primal–dual interior-point method.
//!
//! It minimises ½‖w‖² + C Σ ξᵢ subject to yᵢ(w·zᵢ + b) = 1 − ξᵢ + sᵢ with ξ, s ≥ 0. The multipliers
//! of s and ξ are α and ν = C − α. Mehrotra's predictor and corrector take a few dozen steps
//! whatever C is, where coordinate methods slow down without bound as C grows.

use sigmode_numerics::rows::dot;

use super::{GAP, Plane};
use crate::algebra::decompose::Cholesky;
use crate::algebra::dense::{
    Matrix, View, add_lower_product, add_row, scaled, symmetric_product, times,
};

const MOST_STEPS: usize = 100;
/// Beyond this, ½‖w‖² is lost in the rounding of the penalty. A solution in which no multiplier
/// nears it holds for every larger cost too.
const MOST_COST: f64 = 1e10;

/// A point on the way, or a step from one.
struct State {
    /// w, then b.
    plane: Vec<f64>,
    /// For each sample α, s, ν and ξ: two pairs whose products go to 0.
    pairs: Vec<[f64; 4]>,
}

impl State {
    /// The duality gap after `length` of a step.
    fn gap_after(&self, step: &Self, length: f64) -> f64 {
        let gap = |(at, by): (&[f64; 4], &[f64; 4])| {
            let moved = |part: usize| at[part] + length * by[part];
            moved(0) * moved(1) + moved(2) * moved(3)
        };
        self.pairs.iter().zip(&step.pairs).map(gap).sum()
    }

    /// The fraction of a step, up to 1, that leaves nothing negative.
    fn room_for(&self, step: &Self) -> f64 {
        let parts = self.pairs.as_flattened().iter().zip(step.pairs.as_flattened());
        1.0 / parts.map(|(at, by)| -by / at).fold(1.0, |most, x| if x > most { x } else { most })
    }
}

/// The rows yᵢ(zᵢ, 1), as a matrix A.
struct Constraints {
    rows: Matrix,
    /// The products of the yᵢzᵢ, where there are few enough samples for them to be the short way.
    kernel: Option<Matrix>,
}

/// Newton's equations at one point: (I, 0)Δ − AᵀΔα = −r and AΔ + Δα/d = g, for Δ = (Δw, Δb).
struct Newton<'a> {
    constraints: &'a Constraints,
    d: Vec<f64>,
    factor: Cholesky,
}

impl<'a> Newton<'a> {
    fn new(constraints: &'a Constraints, state: &State) -> Option<Self> {
        let d: Vec<f64> =
            state.pairs.iter().map(|[a, s, nu, xi]| 1.0 / (xi / nu + s / a)).collect();
        let (rows, size) = (constraints.rows.as_ref(), constraints.rows.ncols());
        let mut matrix = constraints.kernel.clone().unwrap_or_else(|| Matrix::zeros(size, size));
        if constraints.kernel.is_some() {
            d.iter().enumerate().for_each(|(i, d)| matrix[(i, i)] += 1.0 / d);
        } else {
            (0..size - 1).for_each(|i| matrix[(i, i)] = 1.0);
            for (block, d) in d.chunks(512).enumerate() {
                let rows = rows.subrows(block * 512, d.len());
                add_lower_product(
                    matrix.as_mut(),
                    rows.transpose(),
                    scaled(rows, |i, _| d[i]).as_ref(),
                );
            }
        }
        // Near the end the matrix is singular to rounding. A nudge bends the step, not its goal.
        (0..matrix.nrows()).for_each(|i| matrix[(i, i)] *= 1.0 + 1e-14);
        Some(Self { constraints, d, factor: Cholesky::new(matrix)? })
    }

    /// Δ and Δα.
    fn solve(&self, r: &[f64], g: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let (rows, d, bias) = (self.constraints.rows.as_ref(), &self.d, r.len() - 1);
        if self.constraints.kernel.is_none() {
            let pull =
                times(rows.transpose(), &g.iter().zip(d).map(|(g, d)| g * d).collect::<Vec<_>>());
            let plane = self.factor.solve(Matrix::from_fn(r.len(), 1, |i, _| pull[i] - r[i]));
            let moved = times(rows, plane.col_as_slice(0));
            let alphas = (0..g.len()).map(|i| d[i] * (g[i] - moved[i])).collect();
            return (plane.col_as_slice(0).to_vec(), alphas);
        }
        let (signs, push) =
            (self.constraints.rows.col_as_slice(bias), times(rows.subcols(0, bias), &r[..bias]));
        let sides = Matrix::from_fn(
            g.len(),
            2,
            |i, side| if side == 0 { g[i] + push[i] } else { signs[i] },
        );
        let solved = self.factor.solve(sides);
        let (free, per_bias) = (solved.col_as_slice(0), solved.col_as_slice(1));
        let shift = (dot(signs, free) - r[bias]) / dot(signs, per_bias);
        let alphas: Vec<f64> =
            free.iter().zip(per_bias).map(|(free, per)| free - shift * per).collect();
        let mut plane = times(rows.transpose(), &alphas);
        plane.iter_mut().zip(r).for_each(|(plane, r)| *plane -= r);
        plane[bias] = shift;
        (plane, alphas)
    }

    /// The step that clears both residuals and changes each sample's two products by `changes`.
    fn step(&self, state: &State, (r, slack): &Residuals, changes: &[[f64; 2]]) -> State {
        let samples = || state.pairs.iter().zip(changes);
        let g = samples()
            .zip(slack)
            .map(|(([a, _, nu, _], [one, two]), slack)| one / a - two / nu - slack);
        let (plane, alphas) = self.solve(r, &g.collect::<Vec<_>>());
        let pairs = samples().zip(alphas).map(|(([a, s, nu, xi], [one, two]), by)| {
            [by, (one - s * by) / a, -by, (two + xi * by) / nu]
        });
        State { plane, pairs: pairs.collect() }
    }
}

/// (w, 0) − Aᵀα, and A(w, b) + ξ − s − 1.
type Residuals = (Vec<f64>, Vec<f64>);

impl Constraints {
    fn residuals(&self, State { plane, pairs }: &State) -> Residuals {
        let alphas: Vec<f64> = pairs.iter().map(|pair| pair[0]).collect();
        let mut r: Vec<f64> = times(self.rows.transpose(), &alphas).iter().map(|x| -x).collect();
        r.iter_mut().zip(&plane[..plane.len() - 1]).for_each(|(r, w)| *r += w);
        let margins = times(self.rows.as_ref(), plane);
        (
            r,
            margins
                .iter()
                .zip(pairs)
                .map(|(margin, [_, s, _, xi])| margin + xi - s - 1.0)
                .collect(),
        )
    }

    /// The predictor and the corrector, as one step.
    fn step(&self, state: &State, residuals: &Residuals) -> Option<State> {
        let newton = Newton::new(self, state)?;
        let mut changes: Vec<_> =
            state.pairs.iter().map(|[a, s, nu, xi]| [-a * s, -nu * xi]).collect();
        let guess = newton.step(state, residuals, &changes);
        let gap = state.gap_after(state, 0.0);
        let left = state.gap_after(&guess, state.room_for(&guess)) / gap;
        let target = left.powi(3) * gap / (2 * changes.len()) as f64;
        for ([one, two], [a, s, nu, xi]) in changes.iter_mut().zip(&guess.pairs) {
            *one += target - a * s;
            *two += target - nu * xi;
        }
        let step = newton.step(state, residuals, &changes);
        step.plane.iter().all(|value| value.is_finite()).then_some(step)
    }
}

/// The SVM of `points` with `signs` of ±1 and cost C.
pub fn solve(points: View, signs: &[f64], asked_cost: f64) -> Plane {
    let ((count, width), cost) = (points.shape(), asked_cost.min(MOST_COST));
    let rows = Matrix::from_fn(count, width + 1, |i, j| {
        signs[i] * if j < width { points[(i, j)] } else { 1.0 }
    });
    let features = rows.subcols(0, width);
    let kernel = (count < 2 * width).then(|| symmetric_product(features, features.transpose()));
    let constraints = Constraints { rows, kernel };
    let pairs = vec![[cost / 2.0, 1.0, cost / 2.0, 1.0]; count];
    let mut state = State { plane: vec![0.0; width + 1], pairs };
    let (mut normal, mut least_error, mut setbacks) = (vec![0.0; width], f64::INFINITY, 0);
    for _ in 0..MOST_STEPS {
        let residuals = constraints.residuals(&state);
        // The duality gap, with what the residuals could hide.
        let (r, slack) = &residuals;
        let hidden: f64 =
            state.pairs.iter().zip(slack).map(|(pair, slack)| pair[0] * slack.abs()).sum();
        let unbalanced = r[width].abs() * (1.0 + state.plane[width].abs());
        let error = state.gap_after(&state, 0.0) + hidden + unbalanced + dot(r, r) / 2.0;
        if error < least_error {
            (least_error, setbacks) = (error, 0);
            normal.copy_from_slice(&state.plane[..width]);
        } else {
            setbacks += 1;
        }
        if setbacks > 4 || least_error <= GAP * dot(&normal, &normal) {
            break;
        }
        let Some(step) = constraints.step(&state, &residuals) else { break };
        let length = 0.995 * state.room_for(&step);
        add_row(&mut state.plane, length, &step.plane);
        add_row(state.pairs.as_flattened_mut(), length, step.pairs.as_flattened());
    }
    let holds = asked_cost == cost || state.pairs.iter().all(|pair| pair[0] < cost / 2.0);
    Plane { converged: holds && least_error <= 1e-6 * dot(&normal, &normal), normal }
}
