//! Each sample's nearest neighbours, and the heat kernel's weights.
//!
//! Wide samples read their distances off the Gram matrix. Tall ones are searched, so that nothing
//! of n × n is formed. Both give the neighbours of exact distances, the earlier row winning a tie.

use std::sync::Arc;

use sigmode_core::{Error, Labels, Points, Result, Stream, TrainingSet};
use sigmode_numerics::rows::{Allowed, Neighbour, RowSearch, squared_distance};
use sigmode_numerics::{parallel, simd};

use super::gram::Gram;
use super::scaling::Scaling;

/// The most samples for which the median distance is taken over every pair.
const MOST_FOR_EXACT_MEDIAN: usize = 3000;
const SAMPLED_PAIRS: usize = 1 << 18;
/// The most edges that a graph may have.
const MOST_EDGES: usize = 1 << 27;

/// Each sample's neighbours, in no particular order.
pub type Lists = Vec<Vec<Neighbour>>;

/// What this file keeps in a training set's cache.
#[derive(Clone, PartialEq)]
enum Key {
    Distances,
    HeatWidth,
}

/// The squared distances between uniformly scaled samples.
enum Distances {
    Table { squares: Points, gram: Arc<Gram> },
    Rows(Points),
}

pub struct Neighbourhood<'a> {
    training: &'a TrainingSet<'a>,
    scale: f64,
    distances: Arc<Distances>,
}

/// The number of neighbours to use: that asked for, or `default` as far as there are samples.
pub fn count(
    name: &'static str,
    asked: Option<usize>,
    default: usize,
    rows: usize,
) -> Result<usize> {
    let limit = (rows - 1).min(MOST_EDGES / rows);
    match asked {
        Some(asked) if asked > limit => Err(Error::TooMany { name, asked, limit }),
        _ => Ok(asked.unwrap_or(default).min(limit)),
    }
}

/// Every (sample, neighbour) pair.
pub fn edges(lists: &Lists) -> impl Iterator<Item = (usize, Neighbour)> {
    lists.iter().enumerate().flat_map(|(row, list)| list.iter().map(move |&near| (row, near)))
}

fn measure(training: &TrainingSet, scale: f64, i: usize, j: usize) -> f64 {
    let [a, b] = [i, j].map(|row| training.samples().row(row).collect::<Vec<f64>>());
    squared_distance(&a, &b, scale)
}

impl<'a> Neighbourhood<'a> {
    pub fn of(training: &'a TrainingSet<'a>, scaling: &Scaling) -> Result<Self> {
        let (scale, rows) = (scaling.scale, training.rows());
        let distances = training.cached(&Key::Distances, || {
            if !scaling.apply(training).is_wide() {
                return Ok(Distances::Rows(training.samples().to_points()));
            }
            let gram = Gram::shared(training)?;
            let lengths: Vec<f64> =
                gram.products.diagonal().column_vector().iter().copied().collect();
            let squares = Points::from_fn(rows, rows, |i, j| {
                let square = lengths[i] + lengths[j] - 2.0 * gram.products[(j, i)];
                let cancelled = i != j && square <= 1e-6 * (lengths[i] + lengths[j]);
                if cancelled { measure(training, scale, i, j) } else { square }
            });
            Ok(Distances::Table { squares, gram })
        })?;
        Ok(Self { training, scale, distances })
    }

    /// Each sample's `count` nearest among the other samples that `allowed` lets it have.
    pub fn nearest(&self, count: usize, allowed: Allowed) -> Lists {
        let allowed = |row, other| row != other && allowed(row, other);
        match &*self.distances {
            Distances::Table { squares, gram } => (0..squares.rows())
                .map(|row| {
                    let others = squares.row(row).iter().enumerate();
                    let others = others
                        .filter(|&(other, _)| allowed(row, other))
                        .map(|(row, &squared_distance)| Neighbour { row, squared_distance });
                    self.select(row, others.collect(), count, gram.products[(row, row)])
                })
                .collect(),
            Distances::Rows(points) => self.search(points, count, &allowed),
        }
    }

    /// Each sample's `count` nearest among the others of its class.
    pub fn nearest_classmates(&self, count: usize, classes: &[usize]) -> Result<Lists> {
        let Distances::Rows(points) = &*self.distances else {
            return Ok(self.nearest(count, &|row, other| classes[row] == classes[other]));
        };
        let mut lists = vec![Vec::new(); classes.len()];
        for members in Labels::new(classes)?.members() {
            let own =
                Points::from_fn(members.len(), points.columns(), |i, j| points.row(members[i])[j]);
            for (&row, mut list) in members.iter().zip(self.search(&own, count, &|i, j| i != j)) {
                list.iter_mut().for_each(|near| near.row = members[near.row]);
                lists[row] = list;
            }
        }
        Ok(lists)
    }

    fn search(&self, points: &Points, count: usize, allowed: Allowed) -> Lists {
        let search = RowSearch::new(points, simd::best());
        let mut lists = search.nearest(points, count, allowed);
        // Rows that coincide have no scale of their own, and distances of 0 in any.
        let factor = (self.scale / search.scale()).powi(2).min(f64::MAX);
        lists.iter_mut().flatten().for_each(|near| near.squared_distance *= factor);
        lists
    }

    /// The `count` nearest of `others`. Those that rounding could put on either side of the last
    /// place are measured on the samples themselves.
    fn select(
        &self,
        row: usize,
        mut others: Vec<Neighbour>,
        count: usize,
        length: f64,
    ) -> Vec<Neighbour> {
        let nearer = |a: &Neighbour, b: &Neighbour| {
            a.squared_distance.total_cmp(&b.squared_distance).then(a.row.cmp(&b.row))
        };
        if 0 < count && count < others.len() {
            let last = others.select_nth_unstable_by(count - 1, nearer).1.squared_distance;
            let doubt = 1e-10 * (length + last);
            others.retain(|near| near.squared_distance <= last + doubt);
            if others.len() > count {
                for near in others.iter_mut().filter(|near| near.squared_distance >= last - doubt) {
                    near.squared_distance = measure(self.training, self.scale, row, near.row);
                }
                others.sort_unstable_by(nearer);
            }
        }
        others.truncate(count);
        others.shrink_to_fit();
        others
    }

    /// The heat kernel exp(−d²/t), with t half the median squared distance.
    pub fn heat(&self) -> Result<impl Fn(Neighbour) -> f64 + use<>> {
        let width = *self.training.cached(&Key::HeatWidth, || Ok(self.median() / 2.0))?;
        Ok(move |near: Neighbour| (-near.squared_distance / width).exp())
    }

    /// The median squared distance or, where most samples coincide, that of the others.
    fn median(&self) -> f64 {
        let rows = self.training.rows();
        let square = |i: usize, j: usize| match &*self.distances {
            Distances::Table { squares, .. } => squares.row(i)[j],
            Distances::Rows(points) => squared_distance(points.row(i), points.row(j), self.scale),
        };
        let mut squares: Vec<f64> = if rows <= MOST_FOR_EXACT_MEDIAN {
            let band = |band: usize| {
                let pairs = (band * 256..rows).take(256).flat_map(|i| (0..i).map(move |j| (i, j)));
                pairs.map(|(i, j)| square(i, j)).collect::<Vec<f64>>()
            };
            parallel::map(rows.div_ceil(256), band).concat()
        } else {
            let mut stream = Stream::new(0, "median distance", 0);
            let mut pair = |_| {
                let first = stream.below(rows);
                square(first, (first + 1 + stream.below(rows - 1)) % rows)
            };
            (0..SAMPLED_PAIRS).map(&mut pair).collect()
        };
        if 2 * squares.iter().filter(|&&square| square == 0.0).count() > squares.len() {
            squares.retain(|&square| square > 0.0);
        }
        let (count, middle) = (squares.len(), squares.len() / 2);
        if count == 0 {
            return 1.0;
        }
        let (below, &mut upper, _) = squares.select_nth_unstable_by(middle, f64::total_cmp);
        if count % 2 == 1 {
            upper
        } else {
            (below.iter().copied().fold(0.0, f64::max) + upper) / 2.0
        }
    }
}
