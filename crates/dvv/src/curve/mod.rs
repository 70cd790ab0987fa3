//! The DVV curve: its settings, and the two passes that compute it.

mod binning;
mod cloud;
mod kernel;
#[cfg(test)]
mod tests;
mod tile;

use sigmode_core::{Curve, Error, Result, Signal, Signature, Stream, check};
use sigmode_numerics::parallel;
use sigmode_numerics::simd::{self, Level};

use crate::Cao;
use binning::{Binning, Radii};
use cloud::Cloud;
use kernel::Pairs;
use tile::TILE;

/// The fewest vectors in a set whose target variance counts.
const SMALLEST_SET: usize = 30;

/// The delay vector variance of Gautama, Mandic and Van Hulle (Physica D 190, 2004).
///
/// Delay vectors are \[x(k−mτ), …, x(k−τ)\], each with the target x(k). Let μ and σ be the mean and
/// standard deviation of the Euclidean distances from the reference vectors to the others. At a
/// point s of the axis, a reference's set holds the vectors within μ + sσ of it, and counts if there
/// are at least 30. The curve is the mean variance of the counted sets' targets, over the variance of
/// the series. A point with a radius ≤ 0 or no counted set is invalid.
///
/// With several channels, a vector stacks every channel's lags and the variances are summed. Each
/// channel is standardised on its own so that its units do not matter, except that the two parts of
/// a complex signal share one scale.
///
/// Time grows as references × length, and memory as the length.
///
/// ```
/// use sigmode_dvv::{Dvv, References};
///
/// let x: Vec<f64> = (0..500).map(|k| (0.3 * k as f64).sin()).collect();
/// let curve = Dvv::new(3).delay(5).theiler(10).references(References::All).curve(&x)?;
/// assert_eq!(curve.axis.len(), 50);
/// assert_eq!(curve.values[0], None);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dvv {
    dimension: usize,
    delay: usize,
    span: f64,
    points: usize,
    theiler: usize,
    references: References,
    seed: u64,
}

/// Which delay vectors are the centres of sets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum References {
    /// Every vector: exact, and quadratic in the length.
    All,
    /// Every vector up to this many. Beyond that, one is drawn from each of this many equal
    /// stretches, since an even stride would alias with a periodic signal.
    AtMost(usize),
}

impl Dvv {
    /// DVV with vectors of `dimension` lags, m.
    pub fn new(dimension: usize) -> Self {
        let references = References::AtMost(1000);
        Self { dimension, delay: 1, span: 3.0, points: 50, theiler: 0, references, seed: 0 }
    }

    /// The same settings with another dimension, m.
    #[must_use]
    pub fn dimension(self, dimension: usize) -> Self {
        Self { dimension, ..self }
    }

    /// The samples between lags, τ. The default is 1.
    #[must_use]
    pub fn delay(self, delay: usize) -> Self {
        Self { delay, ..self }
    }

    /// The axis runs from −span to +span standard deviations, n_d. The default is 3.
    #[must_use]
    pub fn span(self, span: f64) -> Self {
        Self { span, ..self }
    }

    /// The points on the axis, from 2 to 10,000. The default is 50.
    #[must_use]
    pub fn points(self, points: usize) -> Self {
        Self { points, ..self }
    }

    /// Leaves out pairs at most this many samples apart. The default, 0, leaves out only a vector's
    /// pair with itself.
    #[must_use]
    pub fn theiler(self, theiler: usize) -> Self {
        Self { theiler, ..self }
    }

    /// The reference vectors. The default is at most 1,000.
    #[must_use]
    pub fn references(self, references: References) -> Self {
        Self { references, ..self }
    }

    /// The seed that draws the references. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The signal's curve: target variance against standardised distance.
    ///
    /// # Errors
    /// [`Error::Parameter`] for an impossible setting; [`Error::NotFinite`], [`Error::Constant`] or
    /// [`Error::TooShort`] for the signal; [`Error::NoValidPoint`] if no set is large enough.
    pub fn curve<'a>(&self, signal: impl Into<Signal<'a>>) -> Result<Curve> {
        self.curve_at(simd::best(), &signal.into())
    }

    /// The fewest samples that these settings accept.
    pub fn shortest_series(&self) -> usize {
        let reach = self.dimension.saturating_mul(self.delay).saturating_add(self.theiler);
        reach.saturating_add(SMALLEST_SET + 1)
    }

    /// [`Cao`]'s method with the same delay and Theiler window, to choose the dimension.
    pub fn cao(&self) -> Cao {
        Cao::new().delay(self.delay).theiler(self.theiler)
    }

    pub(crate) fn point_count(&self) -> usize {
        self.points
    }

    fn check(&self, signal: &Signal) -> Result<()> {
        check::at_least("the dimension", self.dimension, 1)?;
        check::at_least("delay", self.delay, 1)?;
        check::in_range("span", self.span, 1e-6..=1e6)?;
        check::in_range("points", self.points, 2..=10_000)?;
        if let References::AtMost(count) = self.references {
            check::at_least("references", count, 1)?;
        }
        signal.check(self.shortest_series(), format_args!("DVV in dimension {}", self.dimension))
    }

    fn choose_references(&self, vectors: usize) -> Vec<usize> {
        match self.references {
            References::AtMost(count) if count < vectors => {
                let mut stream = Stream::new(self.seed, "references", 0);
                let edge = |stretch| (stretch as u64 * vectors as u64 / count as u64) as usize;
                (0..count).map(|k| edge(k) + stream.below(edge(k + 1) - edge(k))).collect()
            }
            _ => (0..vectors).collect(),
        }
    }

    fn curve_at(&self, level: Level, signal: &Signal) -> Result<Curve> {
        self.check(signal)?;
        let cloud = Cloud::new(signal, self.dimension, self.delay);
        let references = self.choose_references(cloud.len());
        // The split depends on the input alone, so that sums add up alike on any number of threads.
        let share = TILE * (references.len() / (TILE * 256)).max(4);
        let shares: Vec<&[usize]> = references.chunks(share).collect();
        let pairs = Pairs { level, cloud: &cloud, theiler: self.theiler };

        let symmetric = references.len() == cloud.len();
        let sums = parallel::map(shares.len(), |k| pairs.distance_sums(shares[k], symmetric));
        let total = |field: usize| sums.iter().map(|sums| sums[field]).sum::<f64>();
        let (count, mean) = (total(0), total(1) / total(0));
        let std = ((total(2) - count * mean * mean) / (count - 1.0)).sqrt();
        // All vectors are the same, or too nearly so for their distances to be squared.
        if std.is_nan() || std < 1e-100 {
            return Err(Error::NoValidPoint);
        }

        let last = (self.points - 1) as f64;
        let axis = (0..self.points).map(|k| self.span * (2.0 * k as f64 - last) / last);
        let axis: Vec<f64> = axis.collect();
        let step = 2.0 * self.span * std / last;
        let radii = Radii { first: mean - self.span * std, step, count: self.points };
        let binning = Binning::new(&cloud, radii);
        let parts = parallel::map(shares.len(), |k| pairs.target_variances(shares[k], &binning));
        let value = |point: usize| {
            let total = |field: usize| parts.iter().map(|part| part[point][field]).sum::<f64>();
            (mean + std * axis[point] > 0.0 && total(0) > 0.0).then(|| total(1) / total(0))
        };
        let values: Vec<_> = (0..self.points).map(value).collect();
        if values.iter().all(Option::is_none) {
            return Err(Error::NoValidPoint);
        }
        Ok(Curve { axis, values })
    }
}

impl Signature for Dvv {
    fn of(&self, signal: &Signal) -> Result<Curve> {
        self.curve(signal)
    }
}
