//! The DVV curve: its settings, and the steps that compute it.

mod binning;
mod cloud;
mod kernel;
mod references;
mod spread;
#[cfg(test)]
mod tests;
mod tile;

use sigmode_core::{Curve, Error, Result, Signal, Signature, check};
use sigmode_numerics::parallel;
use sigmode_numerics::simd::{self, Level};

use crate::Cao;
use binning::{Binning, Radii};
use cloud::Cloud;
use kernel::Pairs;
use references::Reference;
use tile::TILE;

/// The fewest vectors in a set whose target variance counts.
const SMALLEST_SET: usize = 30;

/// The fewest vectors among which the mean distance is measured. An error in it moves every point.
const FEWEST_FOR_RADII: usize = 200;

/// The delay vector variance of Gautama, Mandic and Van Hulle (Physica D 190, 2004).
///
/// Delay vectors are \[x(k−mτ), …, x(k−τ)\], each with the target x(k). Let μ and σ be the mean and
/// standard deviation of the Euclidean distances between the reference vectors. At a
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum References {
    /// Every vector: exact, and quadratic in the length.
    All,
    /// Every vector up to this many. Beyond that, a stratified sample of this size: similar vectors
    /// are grouped, and one reference stands for each group with the group's size as its weight.
    /// Rare vectors far from the centre, such as those on spikes, get small groups, so the curve
    /// hardly depends on the seed.
    AtMost(usize),
    /// Such a sample of a quarter of the vectors, but of at least 300 and at most 500. A short
    /// series' curve is itself so uncertain that more references would add little.
    Scaled,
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

    /// The references, and the vectors among which the mean distance is measured.
    fn samples(&self, cloud: &Cloud) -> [Vec<Reference>; 2] {
        let count = match self.references {
            References::All => cloud.len(),
            References::AtMost(count) => count,
            References::Scaled => (cloud.len() / 4).clamp(300, 500),
        };
        let references = references::draw(cloud, count, self.seed);
        if count >= FEWEST_FOR_RADII.min(cloud.len()) {
            return [references.clone(), references];
        }
        [references, references::draw(cloud, FEWEST_FOR_RADII, self.seed)]
    }

    fn curve_at(&self, level: Level, signal: &Signal) -> Result<Curve> {
        self.check(signal)?;
        let cloud = Cloud::new(signal, self.dimension, self.delay);
        let [references, for_radii] = self.samples(&cloud);
        let (mean, std) = spread::of_distances(level, &cloud, &for_radii, self.theiler);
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
        // The split depends on the input alone, so that sums add up alike on any number of threads.
        let share = TILE * (references.len() / (TILE * 256)).max(4);
        let shares: Vec<&[Reference]> = references.chunks(share).collect();
        let pairs = Pairs { level, cloud: &cloud, theiler: self.theiler };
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
