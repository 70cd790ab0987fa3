//! The nonlinear functions of the past that are tried as predictors, in small families.
//!
//! Each family is tested on its own, so that an effect in one is not diluted by the rest. Every
//! function is bounded, so that no single sample can decide.

use faer::MatRef;
use sigmode_numerics::moments::standardised;

use crate::algebra::{add_multiple, principal_axes};

/// The lengths of the windows whose principal components are combined. The long ones find
/// oversampled flows without a choice of delay.
const WINDOWS: [usize; 6] = [2, 3, 4, 8, 16, 32];
/// The greatest lag that is tried alone.
const FURTHEST_LAG: usize = 20;
/// The greatest lag of another channel that is tried.
const FURTHEST_OTHER_LAG: usize = 4;

/// Functions of the past, each with a value for every row of a piece.
pub struct Family {
    /// Its weight among the families. A simple family of the recent past is the likelier to matter.
    pub weight: f64,
    /// Empty where the piece's linear model lacks the lags that the family reads.
    pub functions: Vec<Vec<f64>>,
}

/// The weights that give the leading principal components of each of the [`WINDOWS`].
pub struct Components(Vec<Vec<Vec<f64>>>);

impl Components {
    /// From the covariance matrix of consecutive samples.
    pub fn new(covariance: MatRef<f64>) -> Self {
        let windows = WINDOWS.iter().take_while(|&&window| window <= covariance.nrows());
        let axes = |&window: &usize| principal_axes(covariance.submatrix(0, 0, window, window), 4);
        Self(windows.map(axes).collect())
    }
}

/// What the families of one piece are made from. All series are standardised.
pub struct Past<'a> {
    pub rows: &'a [usize],
    /// The channel that is predicted, and how many of its lags the linear model has.
    pub own: &'a [f64],
    pub lags: usize,
    pub components: &'a Components,
    /// The errors of the linear model.
    pub errors: &'a [f64],
    /// The sum of the tones that were taken out of the channel, in any units.
    pub tones: Option<&'a [f64]>,
    pub others: Vec<&'a [f64]>,
    pub other_lags: usize,
}

impl Past<'_> {
    /// The families. Every piece of a channel has the same list, but for empty families.
    pub fn families(&self) -> Vec<Family> {
        let mut families = Vec::new();
        let mut add =
            |weight: f64, functions: Vec<Vec<f64>>| families.push(Family { weight, functions });
        let bounded = mapped(self.own, soft);
        let [x1, x2] = [1, 2].map(|lag| self.lagged(&bounded, lag));
        let [e1, e2] = [1, 2].map(|lag| mapped(&self.lagged(self.errors, lag), soft));

        let last = self.lagged(self.own, 1);
        add(
            2.0,
            [-1.2, -0.4, 0.4, 1.2].map(|centre| mapped(&last, |x| bump((x - centre) / 0.8))).into(),
        );
        add(2.0, vec![product(&[&x1, &x1])]);
        add(
            2.0,
            vec![
                product(&[&e1, &e1]),
                product(&[&e1, &e2]),
                product(&[&e1, &x1]),
                product(&[&e1, &x2]),
            ],
        );
        add(1.0, vec![product(&[&x1, &x2])]);
        let [even, odd] = even_and_odd(self.own);
        for lag in 1..=FURTHEST_LAG {
            let functions = [&even, &odd].into_iter().filter(|_| lag <= self.lags);
            add(
                if lag <= 10 { 0.7 } else { 0.2 },
                functions.map(|series| self.lagged(series, lag)).collect(),
            );
        }

        let mut state = Vec::new();
        for (&window, axes) in WINDOWS.iter().zip(&self.components.0) {
            let component = |axis: &Vec<f64>| {
                mapped(&self.lagged(&filtered(self.own, axis.iter().copied()), 0), soft)
            };
            let u: Vec<_> = axes.iter().filter(|_| window <= self.lags).map(component).collect();
            let leading = |count: usize| &u[..count.min(u.len())];
            if window == 4 {
                state = leading(2).to_vec();
            }
            if window != 3 {
                add(1.0, monomials(&u, &[2]));
            }
            if window >= 8 {
                add(1.0, monomials(leading(2), &[2, 3]));
            }
            if window == 3 || window >= 8 {
                add(1.0, monomials(leading(3), &[2, 3]));
            }
        }

        if let Some(tones) = self.tones {
            // The response of a forced nonlinear oscillator depends on the phase of its forcing.
            let (now, before) = (self.lagged(tones, 0), self.lagged(tones, 2));
            let slope: Vec<f64> =
                now.iter().zip(before).map(|(now, before)| now - before).collect();
            let phase = [self.lagged(tones, 1), slope].map(|wave| {
                if wave.iter().any(|x| *x != wave[0]) {
                    mapped(&standardised(&wave), soft)
                } else {
                    wave
                }
            });
            let times_state = |waves: &[Vec<f64>]| {
                waves
                    .iter()
                    .flat_map(|wave| state.iter().map(move |u| product(&[wave, u])))
                    .collect()
            };
            add(2.0, times_state(&phase));
            add(2.0, times_state(&monomials(&phase, &[2])));
        }
        let weight = 3.0 / self.others.len() as f64;
        for other in &self.others {
            let y = |lag: usize| mapped(&self.lagged(other, lag.min(self.other_lags)), soft);
            add(weight, monomials(&[x1.clone(), y(1)], &[2, 3]));
            add(weight, monomials(&[x1.clone(), x2.clone(), y(1), y(2)], &[2]));
            let [even, odd] = even_and_odd(other);
            for lag in 1..=FURTHEST_OTHER_LAG {
                let functions = [&even, &odd].into_iter().filter(|_| lag <= self.other_lags);
                add(0.3 * weight, functions.map(|series| self.lagged(series, lag)).collect());
            }
        }
        families
    }

    /// The value `lag` samples before each row.
    fn lagged(&self, series: &[f64], lag: usize) -> Vec<f64> {
        self.rows.iter().map(|row| series[row - lag]).collect()
    }
}

/// The weighted sum of the samples before each one, starting with the last.
fn filtered(series: &[f64], weights: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sum = vec![0.0; series.len()];
    weights.zip(1..).for_each(|(weight, lag)| add_multiple(&mut sum[lag..], weight, series));
    sum
}

fn mapped(values: &[f64], function: impl Fn(f64) -> f64) -> Vec<f64> {
    values.iter().map(|&value| function(value)).collect()
}

/// Nearly the identity for ordinary values, and never beyond ±3.
fn soft(x: f64) -> f64 {
    x / (1.0 + x * x / 9.0).sqrt()
}

/// A bell curve that is close to exp(−x²), and quicker to compute.
fn bump(x: f64) -> f64 {
    (1.0 + x * x / 4.0).powi(-4)
}

/// A function that looks like |x|, and one that looks like x near 0 and then turns back.
fn even_and_odd(series: &[f64]) -> [Vec<f64>; 2] {
    [mapped(series, |x| (soft(x).powi(2) + 0.3).sqrt()), mapped(series, |x| x * bump(x / 1.4))]
}

fn product(factors: &[&Vec<f64>]) -> Vec<f64> {
    let mut product = factors[0].clone();
    for factor in &factors[1..] {
        product.iter_mut().zip(*factor).for_each(|(product, factor)| *product *= factor);
    }
    product
}

/// Every product of two, or of two and of three, of the `variables`.
fn monomials(variables: &[Vec<f64>], degrees: &[usize]) -> Vec<Vec<f64>> {
    let mut functions = Vec::new();
    for (i, a) in variables.iter().enumerate() {
        for (j, b) in variables.iter().enumerate().skip(i) {
            functions.push(product(&[a, b]));
            if degrees.contains(&3) {
                functions.extend(variables[j..].iter().map(|c| product(&[a, b, c])));
            }
        }
    }
    functions
}
