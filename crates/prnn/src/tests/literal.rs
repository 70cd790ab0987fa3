//! The network and its trainers, written straight from their formulas.

use crate::design::NetworkDesign;
use crate::{Activation, Trainer};

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// For each sample from the first predicted one, every module's estimate. `w` is by row.
pub fn outputs(design: &NetworkDesign, mut w: Vec<f64>, s: &[f64]) -> Vec<Vec<f64>> {
    let NetworkDesign { modules, neurons, inputs: p, slope: beta, learning_rate: eta, .. } =
        *design;
    let (width, size) = (p + 1 + neurons, w.len());
    let mut y = vec![vec![0.0; neurons]; modules];
    let mut pi = vec![vec![vec![0.0; size]; neurons]; modules];
    let mut kalman = Kalman::new(design);
    let mut c = vec![0.0; design.readout_size()];
    let mut all = Vec::new();
    for k in modules + p - 1..s.len() {
        for i in (0..modules).rev() {
            let (mut fed, mut carried) = (y[i].clone(), pi[i].clone());
            if !design.feedback {
                (fed, carried) = (vec![0.0; neurons], vec![vec![0.0; size]; neurons]);
            }
            if i + 1 < modules {
                fed[0] = y[i + 1][0];
                if design.coupled {
                    carried[0] = pi[i + 1][0].clone();
                }
            }
            let u: Vec<f64> = (1..=p).map(|l| s[k - i - l]).chain([1.0]).chain(fed).collect();
            for (j, row) in w.chunks(width).enumerate() {
                let v = beta * dot(row, &u);
                let (output, derivative) = match design.activation {
                    Activation::Logistic => {
                        (1.0 / (1.0 + (-v).exp()), 0.25 / (v / 2.0).cosh().powi(2))
                    }
                    Activation::Tanh => (v.tanh(), 1.0 / v.cosh().powi(2)),
                    Activation::Linear => (v, 1.0),
                };
                y[i][j] = output;
                for (q, entry) in pi[i][j].iter_mut().enumerate() {
                    let through: f64 = (0..neurons).map(|m| row[p + 1 + m] * carried[m][q]).sum();
                    let direct = if q / width == j { u[q % width] } else { 0.0 };
                    *entry = beta * derivative * (through + direct);
                }
            }
        }
        let estimates: Vec<f64> = y.iter().map(|y| y[0] + dot(&c, &y[1..])).collect();
        let jacobian = |(pi, y): (&Vec<Vec<f64>>, &Vec<f64>)| {
            let by_weight =
                |q| pi[0][q] + c.iter().zip(&pi[1..]).map(|(c, pi)| c * pi[q]).sum::<f64>();
            (0..size).map(by_weight).chain(y[1..=c.len()].iter().copied()).collect()
        };
        let jacobians: Vec<Vec<f64>> = pi.iter().zip(&y).map(jacobian).collect();

        let term = |i: usize| {
            (design.forgetting.powi(i as i32), s[k - i] - estimates[i], &jacobians[i][..])
        };
        let terms: Vec<_> = (0..modules).map(term).collect();
        let power: f64 = terms.iter().map(|(lambda, _, pi)| lambda * dot(pi, pi)).sum();
        let gradient =
            |q: usize| terms.iter().map(|(lambda, e, pi)| lambda * e * pi[q]).sum::<f64>();
        let change: Vec<f64> = match design.trainer {
            Trainer::Rtrl => (0..size + c.len()).map(|q| 2.0 * eta * gradient(q)).collect(),
            Trainer::NormalisedRtrl => {
                (0..size + c.len()).map(|q| eta * gradient(q) / (0.001 + power)).collect()
            }
            Trainer::Kalman => kalman.change(design, &terms),
        };
        w.iter_mut().chain(&mut c).zip(change).for_each(|(weight, change)| *weight += change);
        all.push(estimates);
    }
    all
}

struct Kalman {
    covariance: Vec<Vec<f64>>,
    noise: f64,
}

impl Kalman {
    fn new(design: &NetworkDesign) -> Self {
        let size = design.parameter_count();
        let row = |q| (0..size).map(|r| if q == r { design.learning_rate } else { 0.0 }).collect();
        Self { covariance: (0..size).map(row).collect(), noise: 0.1 }
    }

    fn change(&mut self, design: &NetworkDesign, terms: &[(f64, f64, &[f64])]) -> Vec<f64> {
        self.noise = 0.95 * self.noise + 0.05 * (terms[0].1.powi(2) + 1e-5);
        let mut change = vec![0.0; self.covariance.len()];
        for &(lambda, error, jacobian) in terms {
            let gain: Vec<f64> = self.covariance.iter().map(|row| dot(row, jacobian)).collect();
            let spread = self.noise / lambda + 1.5 * dot(jacobian, &gain);
            let innovation = error - dot(jacobian, &change);
            for (q, row) in self.covariance.iter_mut().enumerate() {
                change[q] += gain[q] * innovation / spread;
                row.iter_mut()
                    .zip(&gain)
                    .for_each(|(entry, other)| *entry -= gain[q] * other / spread);
            }
        }
        for (q, row) in self.covariance.iter_mut().enumerate() {
            row[q] += design.process_noise * (1.0 - row[q] / design.learning_rate);
        }
        change
    }
}
