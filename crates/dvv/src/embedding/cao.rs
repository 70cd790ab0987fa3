//! The embedding dimension by Cao's method.

use sigmode_core::{Observer, Result, Silent};

use super::nearest::{Dimensions, Pair, dimension_setters};

/// Cao's method: the dimension past which neighbours stop moving apart.
///
/// In dimension d, each vector i has a nearest neighbour n at distance rᵢ in the maximum norm, and
/// the samples that follow the two differ by gᵢ = |x(i + dτ) − x(n + dτ)|. Then
///
/// ```text
/// E(d)  = mean of max(rᵢ, gᵢ) / rᵢ     E1(d) = E(d + 1) / E(d)
/// E*(d) = mean of gᵢ                   E2(d) = E*(d + 1) / E*(d)
/// ```
///
/// E1 levels off near 1 once the dimension is enough. It does so for noise too, but there E2 is
/// near 1 in every dimension.
///
/// Vectors at distance 0 are passed over, and of equally near ones the earliest is taken. Distances
/// within 10⁻⁹ of the series' range are equal, so quantised data give the same result in any units.
///
/// L. Cao, "Practical method for determining the minimum embedding dimension of a scalar time
/// series", Physica D 110 (1997).
///
/// ```
/// use sigmode_dvv::Cao;
///
/// // The Hénon map: each sample follows from the two before it.
/// let mut x = vec![0.1, 0.1];
/// for k in 2..1000 {
///     x.push(1.0 - 1.4 * x[k - 1] * x[k - 1] + 0.3 * x[k - 2]);
/// }
/// let cao = Cao::new().max_dimension(6).run(&x)?;
/// assert_eq!(cao.dimension, Some(2));
/// assert!(cao.e1[0] < 0.1 && cao.e1[1] > 0.85);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cao {
    dimensions: Dimensions,
}

/// What [`Cao`] finds.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CaoEstimate {
    /// E1 in each dimension from 1 to the largest.
    pub e1: Vec<f64>,
    /// E2 likewise, or `None` where E* is 0 because all neighbours are followed by equal samples.
    pub e2: Vec<Option<f64>>,
    /// The first dimension at which E1 and the next E1 both reach [`Cao::PLATEAU`]. `None` if there
    /// is none, or if the series [looks like noise](Self::looks_like_noise).
    pub dimension: Option<usize>,
}

impl Cao {
    /// The value of E1 that counts as having levelled off.
    pub const PLATEAU: f64 = 0.85;

    /// Dimensions up to 10, delay 1 and no Theiler window.
    pub fn new() -> Self {
        Self::default()
    }

    dimension_setters!();

    /// E1, E2 and the dimension of a series.
    ///
    /// # Errors
    /// [`Error::Parameter`](sigmode_core::Error::Parameter) for an impossible setting. Other errors
    /// if the series is not finite, is shorter than (`max_dimension` + 1)·`delay` + 2·`theiler` + 2,
    /// or is constant, as a whole or over the stretch that its vectors cover.
    pub fn run(&self, series: &[f64]) -> Result<CaoEstimate> {
        self.run_observed(series, &Silent)
    }

    /// [`run`](Self::run), with one step of progress for each dimension.
    ///
    /// # Errors
    /// Those of [`run`](Self::run), and [`Error::Cancelled`](sigmode_core::Error::Cancelled).
    pub fn run_observed(&self, series: &[f64], observer: &dyn Observer) -> Result<CaoEstimate> {
        let prepared = self.dimensions.prepare(series, 1, "Cao's method")?;
        Ok(CaoEstimate::from_means(&prepared.summarise(observer, Means::of)?))
    }
}

/// E and E* in one dimension.
pub(super) struct Means {
    growth: f64,
    next_gap: f64,
}

impl Means {
    pub fn of(pairs: &[Pair]) -> Self {
        let mean =
            |term: fn(&Pair) -> f64| pairs.iter().map(term).sum::<f64>() / pairs.len() as f64;
        Self {
            growth: mean(|pair| pair.distance.max(pair.next_gap) / pair.distance),
            next_gap: mean(|pair| pair.next_gap),
        }
    }
}

impl CaoEstimate {
    pub(super) fn from_means(means: &[Means]) -> Self {
        let steps = || means.iter().zip(&means[1..]);
        let e1: Vec<f64> = steps().map(|(low, high)| high.growth / low.growth).collect();
        let e2 = steps().map(|(low, high)| Some(high.next_gap / low.next_gap));
        let e2 = e2.map(|ratio| ratio.filter(|ratio| ratio.is_finite())).collect();
        let plateau = e1.windows(2).position(|two| two.iter().all(|&e1| e1 >= Cao::PLATEAU));
        let mut estimate = Self { e1, e2, dimension: None };
        if !estimate.looks_like_noise() {
            estimate.dimension = plateau.map(|below| below + 1);
        }
        estimate
    }

    /// Whether every E2 is within 0.15 of 1: a longer past tells no more about the next sample.
    pub fn looks_like_noise(&self) -> bool {
        self.e2.iter().all(|e2| e2.is_some_and(|e2| (e2 - 1.0).abs() < 0.15))
    }
}
