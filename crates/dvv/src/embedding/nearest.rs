//! Each delay vector beside its nearest neighbour, from which both dimension methods start.

use sigmode_core::{Error, Observer, Result, check};
use sigmode_numerics::neighbours::{Search, TIE_SHARE, delay_columns};
use sigmode_numerics::{moments, parallel};

use super::artefacts::Cleaned;

/// Far above any dimension that a series can fill, and it bounds the memory at 800 bytes a sample.
const DIMENSION_LIMIT: usize = 100;

/// The dimensions to try, and how their vectors are made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dimensions {
    pub max_dimension: usize,
    pub delay: usize,
    pub theiler: usize,
    pub keep_artefacts: bool,
}

impl Default for Dimensions {
    fn default() -> Self {
        Self { max_dimension: 10, delay: 1, theiler: 0, keep_artefacts: false }
    }
}

/// The public setters of a builder's `dimensions` field.
macro_rules! dimension_setters {
    () => {
        /// The largest dimension to try, from 1 to 100. Default 10.
        #[must_use]
        pub fn max_dimension(mut self, max_dimension: usize) -> Self {
            self.dimensions.max_dimension = max_dimension;
            self
        }

        /// The samples between a vector's coordinates (τ). Default 1.
        #[must_use]
        pub fn delay(mut self, delay: usize) -> Self {
            self.dimensions.delay = delay;
            self
        }

        /// Vectors this close in time, or closer, are not neighbours. Default 0.
        #[must_use]
        pub fn theiler(mut self, window: usize) -> Self {
            self.dimensions.theiler = window;
            self
        }

        /// Whether isolated spikes count as part of the signal. By default they are left out, as
        /// [`EmbeddingEstimates::artefacts`](crate::EmbeddingEstimates::artefacts) describes.
        #[must_use]
        pub fn keep_artefacts(mut self, keep: bool) -> Self {
            self.dimensions.keep_artefacts = keep;
            self
        }
    };
}
pub(super) use dimension_setters;

/// A vector and its nearest neighbour.
#[derive(Clone, Copy)]
pub struct Pair {
    /// How far apart they are.
    pub distance: f64,
    /// How far apart the samples that follow them are.
    pub next_gap: f64,
}

/// A series that has been checked, in units where no sum or difference overflows.
pub struct Prepared {
    pub series: Vec<f64>,
    /// The samples that were artefacts, and are bridged in `series`.
    pub artefacts: Vec<usize>,
    /// Distances that differ by this or less are equal.
    pub tie: f64,
    dimensions: Dimensions,
    /// The last dimension that is searched.
    last: usize,
}

impl Dimensions {
    /// Readies a search of the dimensions from 1 to `beyond` past the largest.
    pub fn prepare(self, series: &[f64], beyond: usize, method: &str) -> Result<Prepared> {
        let Self { max_dimension, delay, theiler, keep_artefacts } = self;
        check::in_range("max_dimension", max_dimension, 1..=DIMENSION_LIMIT)?;
        check::at_least("delay", delay, 1)?;
        check::finite(series)?;
        let last = max_dimension + beyond;
        // Then even the middle vector has another outside its window.
        let vectors = theiler.saturating_add(1).saturating_mul(2);
        let purpose = format_args!(
            "{method} up to dimension {max_dimension} at delay {delay} and Theiler window {theiler}"
        );
        check::length(series.len(), last.saturating_mul(delay).saturating_add(vectors), purpose)?;
        check::varying(series)?;

        let Cleaned { series, artefacts } = Cleaned::new(series, keep_artefacts);
        // A power of two changes no digit, and so no tie.
        let (low, high) = moments::extent(&series);
        let unit = 2_f64.powi(-(high.max(-low).log2() as i32).clamp(-1000, 1000));
        let series = series.iter().map(|value| value * unit).collect();
        let tie = TIE_SHARE * (high * unit - low * unit);
        Ok(Prepared { series, artefacts, tie, dimensions: self, last })
    }
}

impl Prepared {
    /// `summary` of the pairs in each dimension, from 1. There is always a pair.
    pub fn summarise<T: Send>(
        &self,
        observer: &dyn Observer,
        summary: impl Fn(&[Pair]) -> T + Sync + Send,
    ) -> Result<Vec<T>> {
        parallel::try_map(self.last, observer, |below| Ok(summary(&self.pairs(below + 1)?)))
    }

    fn pairs(&self, dimension: usize) -> Result<Vec<Pair>> {
        let Dimensions { delay, theiler, .. } = self.dimensions;
        let columns: Vec<&[f64]> = delay_columns(&self.series, dimension, delay).collect();
        let (vectors, next) = (&columns[..dimension], columns[dimension]);
        let search = Search { count: 1, theiler, tie: self.tie, skip_coincident: true };
        // A bridged sample is only a guess, so pairs that include one are left out.
        let mut is_sound = vec![true; next.len()];
        let lags = || (0..=dimension).map(|coordinate| coordinate * delay);
        let touched =
            self.artefacts.iter().flat_map(|k| lags().filter_map(|lag| k.checked_sub(lag)));
        touched.filter(|&index| index < next.len()).for_each(|index| is_sound[index] = false);
        let pairs = search.table(vectors, 1, |index, found, row| {
            row[0] =
                found.first().filter(|near| is_sound[index] && is_sound[near.index]).map(|near| {
                    Pair {
                        distance: near.distance,
                        next_gap: (next[index] - next[near.index]).abs(),
                    }
                });
        });
        let pairs: Vec<Pair> = pairs.into_iter().flatten().collect();
        if pairs.is_empty() {
            let reason = format!(
                "the delay vectors of dimension {dimension} are all equal, or hold artefacts"
            );
            return Err(Error::Unsuitable { method: "a search for neighbours", reason });
        }
        Ok(pairs)
    }
}
