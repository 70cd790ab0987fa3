//! The kernel recursive least squares tracker.

use sigmode_core::{Predictor, Result};

use crate::engine::activation::exponential;
use crate::engine::{Aligned, Lanes, multiply};
use crate::kind::ModelKind;
use crate::options::apply;
use crate::tracker::{Regressor, Shape, Tracker, tracked_model};

/// The variance of the function before anything is seen, which is that of the signal.
const PRIOR: f64 = 1.0;

/// Added to the diagonal of the kernel matrix, so that near-equal centres leave it invertible.
const JITTER: f64 = 1e-5;

/// The kernel's width in standard deviations of the signal, and the factor by which each older lag
/// counts for less in it.
const WIDTH: f64 = 1.9;
const FADING: f64 = 0.88;

/// The fraction of the errors' variance that is taken for noise. The rest is the model's own
/// uncertainty, which the posterior already holds.
const NOISE_FRACTION: f64 = 0.3;

/// The fraction of the posterior that is forgotten in a step, for noise of variance 1.
const DRIFT: f64 = 1e-3;

/// The kernel RLS tracker (KRLS-T) of Van Vaerenbergh, Lázaro-Gredilla and Santamaría (2012): a
/// Gaussian process on the last samples that keeps a fixed number of centres and slowly forgets. It
/// excels on clean deterministic signals, and is [robust](crate#robust-models).
///
/// The kernel is Gaussian, and older lags count for less in it. The noise's variance follows the
/// errors.
///
/// ```
/// use sigmode_prnn::{KernelRls, Predictor};
///
/// let series: Vec<f64> =
///     std::iter::successors(Some(0.3), |x| Some(4.0 * x * (1.0 - x))).take(1000).collect();
/// let prediction = KernelRls::new().inputs(2).start(0)?.run(&series)?;
/// assert!((prediction.values.last().unwrap() - series[999]).abs() < 0.01);
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct KernelRls(Shape);

tracked_model!(KernelRls, Dictionary, 10);

impl KernelRls {
    /// The default settings.
    pub fn new() -> Self {
        Self(Shape { channels: 0, lags: 10, size: 95 })
    }

    /// The most centres that it keeps. The default is 95. The time for a sample grows as their
    /// square.
    #[must_use]
    pub fn centres(self, size: usize) -> Self {
        Self(Shape { size, ..self.0 })
    }

    /// A predictor that has observed nothing. Nothing in it is random, so the seed is not used.
    ///
    /// # Errors
    /// [`Error::Parameter`](crate::Error::Parameter) for more than 2,048 centres, or more than 512
    /// inputs of a channel or 2,048 in all.
    pub fn start(&self, _seed: u64) -> Result<impl Predictor + Clone + Send + use<>> {
        Ok(Tracker::new(self.0, Dictionary::new(self.0)?))
    }
}

/// The centres and the posterior of the function at them. There is one slot more than centres: each
/// new input enters a free slot, and then the least useful centre leaves.
#[derive(Debug, Clone)]
pub struct Dictionary {
    /// The scaled lags, and then the kernel between them and each slot.
    signals: Aligned<f64>,
    scales: Vec<f64>,
    /// By coordinate and then by slot.
    centres: Aligned<f64>,
    /// 1 for a slot that holds a centre, and otherwise 0.
    used: Aligned<f64>,
    /// The kernel matrix K.
    kernel: Aligned<f64>,
    /// Q = K⁻¹, with zeros for the free slots.
    inverse: Aligned<f64>,
    /// The posterior mean μ and covariance Σ.
    mean: Aligned<f64>,
    covariance: Aligned<f64>,
    /// α = Qμ.
    weights: Aligned<f64>,
    scratch: [Aligned<f64>; 2],
}

impl Dictionary {
    fn lists(&mut self) -> [&mut [f64]; 7] {
        let Self { centres, used, kernel, inverse, mean, covariance, weights, .. } = self;
        [centres, used, kernel, inverse, mean, covariance, weights]
    }

    /// Puts the last input into slot `free`, and conditions on its target. Gives γ², the variance
    /// that the other centres leave unexplained there, and leaves q = (Qk, −1) in the scratch.
    #[inline(always)]
    fn admit<L: Lanes<Number = f64>>(
        &mut self,
        lanes: L,
        free: usize,
        error: f64,
        noise: f64,
    ) -> f64 {
        let (slots, [q, h]) = (self.used.len(), self.scratch.each_mut().map(|list| &mut list[..]));
        let (input, k) = self.signals.split_at_mut(self.scales.len());
        multiply(lanes, &self.inverse, k, q);
        multiply(lanes, &self.covariance, q, h);
        let novelty = (PRIOR + JITTER - lanes.dot(k, q)).max(JITTER);
        h[free] = novelty + lanes.dot(q, h).max(0.0);
        self.mean[free] = lanes.dot(k, &self.weights);
        (q[free], k[free], self.used[free]) = (-1.0, PRIOR + JITTER, 1.0);
        set_cross(&mut self.kernel, free, k);
        set_cross(&mut self.covariance, free, h);
        for (coordinates, &value) in self.centres.chunks_exact_mut(slots).zip(&*input) {
            coordinates[free] = value;
        }

        // Forgetting moves the posterior a little way back to the prior.
        let (spread, fade) = (noise + h[free], DRIFT * noise.min(1.0));
        lanes.add_scaled(&mut self.mean, error / spread, h);
        self.mean.iter_mut().for_each(|mean| *mean *= 1.0 - fade / 2.0);
        h.iter_mut().for_each(|entry| *entry /= spread.sqrt());
        let rows = self.covariance.chunks_exact_mut(slots).zip(self.kernel.chunks_exact(slots));
        for ((row, priors), &factor) in rows.zip(h.iter()) {
            for ((entry, &prior), &other) in row.iter_mut().zip(priors).zip(h.iter()) {
                let conditioned = lanes.fma(-factor, other, *entry);
                *entry = lanes.fma(fade, prior - conditioned, conditioned);
            }
        }
        novelty
    }

    /// Brings α and Q up to date, and if no slot is free, drops the centre that changes the
    /// function least. Usually that is the new one, and Q stays as it is.
    #[inline(always)]
    fn prune<L: Lanes<Number = f64>>(&mut self, lanes: L, new: usize, novelty: f64) {
        let slots = self.used.len();
        let [q, column] = self.scratch.each_mut().map(|list| &mut list[..]);
        // With the new centre, the inverse is Q + qqᵀ for q in this scale.
        q.iter_mut().for_each(|entry| *entry /= novelty.sqrt());
        multiply(lanes, &self.inverse, &self.mean, &mut self.weights);
        let along = lanes.dot(q, &self.mean);
        let mut dropped = None;
        if !self.used.contains(&0.0) {
            for (slot, harm) in column.iter_mut().enumerate() {
                let diagonal = self.inverse[slot * (slots + 1)] + q[slot] * q[slot];
                *harm = ((self.weights[slot] + along * q[slot]) / diagonal).abs();
            }
            dropped = (0..slots).reduce(|a, b| if column[b] < column[a] { b } else { a });
        }
        if dropped == Some(new) {
            self.used[new] = 0.0;
            return;
        }
        lanes.add_scaled(&mut self.weights, along, q);
        column.fill(0.0);
        if let Some(slot) = dropped {
            column.copy_from_slice(&self.inverse[slot * slots..][..slots]);
            lanes.add_scaled(column, q[slot], q);
            let (root, weight) = (column[slot].sqrt(), self.weights[slot]);
            column.iter_mut().for_each(|entry| *entry /= root);
            lanes.add_scaled(&mut self.weights, -weight / root, column);
        }
        for (index, row) in self.inverse.chunks_exact_mut(slots).enumerate() {
            let (added, removed) = (q[index], column[index]);
            for ((entry, &q), &column) in row.iter_mut().zip(q.iter()).zip(column.iter()) {
                *entry = lanes.fma(-removed, column, lanes.fma(added, q, *entry));
            }
        }
        if let Some(slot) = dropped {
            column.fill(0.0);
            set_cross(&mut self.inverse, slot, column);
            (self.used[slot], self.weights[slot]) = (0.0, 0.0);
        }
    }
}

/// Sets one row of a symmetric matrix, and the same column.
fn set_cross(matrix: &mut [f64], index: usize, values: &[f64]) {
    matrix[index * values.len()..][..values.len()].copy_from_slice(values);
    matrix.chunks_exact_mut(values.len()).zip(values).for_each(|(row, &value)| row[index] = value);
}

impl Regressor for Dictionary {
    const KIND: &'static str = "kernel-rls";

    fn new(shape: Shape) -> Result<Self> {
        shape.check("centres", 1)?;
        let (slots, zeros) = (shape.size + 1, |count| Aligned::filled(0.0, count));
        let width = WIDTH * (2.0 * (1 + shape.channels) as f64).sqrt();
        let scale = |index: usize| FADING.powi((index % shape.lags) as i32) / width;
        Ok(Self {
            signals: zeros(shape.width() + slots),
            scales: (0..shape.width()).map(scale).collect(),
            centres: zeros(shape.width() * slots),
            used: zeros(slots),
            kernel: zeros(slots * slots),
            inverse: zeros(slots * slots),
            mean: zeros(slots),
            covariance: zeros(slots * slots),
            weights: zeros(slots),
            scratch: [zeros(slots), zeros(slots)],
        })
    }

    #[inline(always)]
    fn advance<L: Lanes<Number = f64>>(&mut self, lanes: L, lags: &[f64]) -> f64 {
        let (input, k) = self.signals.split_at_mut(lags.len());
        k.fill(0.0);
        for (index, coordinates) in self.centres.chunks_exact(k.len()).enumerate() {
            let value = lags[index] * self.scales[index];
            input[index] = value;
            for (sum, &coordinate) in k.iter_mut().zip(coordinates) {
                *sum = lanes.fma(value - coordinate, value - coordinate, *sum);
            }
        }
        for (entry, &used) in k.iter_mut().zip(self.used.iter()) {
            *entry = used * exponential(lanes, -*entry);
        }
        lanes.dot(k, &self.weights)
    }

    #[inline(always)]
    fn learn<L: Lanes<Number = f64>>(&mut self, lanes: L, error: f64, noise: f64) {
        let free = self.used.iter().position(|&used| used == 0.0).unwrap_or(0);
        let novelty = self.admit(lanes, free, error, noise * NOISE_FRACTION);
        self.prune(lanes, free, novelty);
    }

    fn reset(&mut self) {
        self.lists().into_iter().for_each(|list| list.fill(0.0));
    }

    fn signals(&mut self) -> &mut [f64] {
        &mut self.signals
    }

    fn state(&mut self) -> Vec<&mut [f64]> {
        self.lists().into()
    }
}

pub const KIND: ModelKind = ModelKind {
    name: Dictionary::KIND,
    summary: "The kernel RLS tracker, a Gaussian process with a fixed number of centres",
    options: &["inputs", "channels", "centres"],
    build: |options| {
        Box::new(apply(KernelRls::new().with(options), options.centres, KernelRls::centres))
    },
    read: Some(|reader| Ok(Box::new(Tracker::<Dictionary>::read(reader)?))),
};
