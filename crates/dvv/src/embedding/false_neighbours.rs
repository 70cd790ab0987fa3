//! The embedding dimension by false nearest neighbours.

use sigmode_core::{Observer, Result, Silent, check};
use sigmode_numerics::moments;

use super::nearest::{Dimensions, Pair, Prepared, dimension_setters};

/// False nearest neighbours: the dimension in which neighbours stay near when one more is added.
///
/// In dimension d, each vector has a nearest neighbour at distance r, and the samples that follow
/// the two differ by g. With σ the series' standard deviation, the neighbour is false if
///
/// ```text
/// g > R·r   or   max(r, g) > A·σ
/// ```
///
/// The second test keeps noise, whose nearest neighbours are not near, from passing as
/// low-dimensional. The tests are those of M. Kennel, R. Brown and H. Abarbanel, "Determining
/// embedding dimension for phase-space reconstruction using a geometrical construction", Physical
/// Review A 45 (1992). They use the Euclidean norm; here the neighbours are those of
/// [`Cao`](crate::Cao), in the maximum norm, so that one search serves both methods.
///
/// ```
/// use sigmode_dvv::FalseNeighbours;
///
/// // A sine traces a loop, which needs a plane.
/// let x: Vec<f64> = (0..1000).map(|k| (0.31 * f64::from(k)).sin()).collect();
/// let found = FalseNeighbours::new().delay(5).run(&x)?;
/// assert_eq!(found.dimension, Some(2));
/// assert!(found.shares[0] > 0.2);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FalseNeighbours {
    dimensions: Dimensions,
    max_growth: f64,
    max_distance: f64,
    accepted_share: f64,
}

/// What [`FalseNeighbours`] finds.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FalseNeighboursEstimate {
    /// The fraction of neighbours that are false, in each dimension from 1 to the largest.
    pub shares: Vec<f64>,
    /// The first dimension whose fraction is accepted, if there is one.
    pub dimension: Option<usize>,
}

impl Default for FalseNeighbours {
    fn default() -> Self {
        let dimensions = Dimensions::default();
        Self { dimensions, max_growth: 10.0, max_distance: 2.0, accepted_share: 0.01 }
    }
}

impl FalseNeighbours {
    /// Dimensions up to 10, delay 1, no Theiler window, R = 10 and A = 2.
    pub fn new() -> Self {
        Self::default()
    }

    dimension_setters!();

    /// How many times their distance true neighbours may then differ by (R). Default 10.
    #[must_use]
    pub fn max_growth(self, max_growth: f64) -> Self {
        Self { max_growth, ..self }
    }

    /// How many standard deviations apart true neighbours may end up (A). Default 2.
    #[must_use]
    pub fn max_distance(self, max_distance: f64) -> Self {
        Self { max_distance, ..self }
    }

    /// The largest fraction of false neighbours at which a dimension is enough. Default 0.01.
    #[must_use]
    pub fn accepted_share(self, accepted_share: f64) -> Self {
        Self { accepted_share, ..self }
    }

    /// The fractions of false neighbours and the dimension of a series.
    ///
    /// # Errors
    /// [`Error::Parameter`](sigmode_core::Error::Parameter) for an impossible setting. Other errors
    /// if the series is not finite, is shorter than `max_dimension`·`delay` + 2·`theiler` + 2, or is
    /// constant, as a whole or over the stretch that its vectors cover.
    pub fn run(&self, series: &[f64]) -> Result<FalseNeighboursEstimate> {
        self.run_observed(series, &Silent)
    }

    /// [`run`](Self::run), with one step of progress for each dimension.
    ///
    /// # Errors
    /// Those of [`run`](Self::run), and [`Error::Cancelled`](sigmode_core::Error::Cancelled).
    pub fn run_observed(
        &self,
        series: &[f64],
        observer: &dyn Observer,
    ) -> Result<FalseNeighboursEstimate> {
        check::positive("max_growth", self.max_growth)?;
        check::positive("max_distance", self.max_distance)?;
        check::in_range("accepted_share", self.accepted_share, 0.0..=1.0)?;
        let prepared = self.dimensions.prepare(series, 0, "counting false neighbours")?;
        Ok(self.estimate(prepared.summarise(observer, self.false_share(&prepared))?))
    }

    /// The function from this series' pairs in one dimension to the fraction that is false.
    pub(super) fn false_share(self, prepared: &Prepared) -> impl Fn(&[Pair]) -> f64 + Sync + Send {
        let (std, tie) = (moments::variance(&prepared.series).sqrt(), prepared.tie);
        move |pairs| {
            // Quantised data often grow by exactly R, which rounding must not decide.
            let is_false = |pair: &&Pair| {
                pair.next_gap > self.max_growth * pair.distance + tie
                    || pair.distance.max(pair.next_gap) > self.max_distance * std + tie
            };
            pairs.iter().filter(is_false).count() as f64 / pairs.len() as f64
        }
    }

    pub(super) fn estimate(self, shares: Vec<f64>) -> FalseNeighboursEstimate {
        let enough = shares.iter().position(|&share| share <= self.accepted_share);
        FalseNeighboursEstimate { shares, dimension: enough.map(|below| below + 1) }
    }
}
