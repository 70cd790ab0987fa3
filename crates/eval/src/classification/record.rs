//! How a candidate did on the folds.

use sigmode_core::{Embedding, Metric, Result, Rule};
use sigmode_numerics::rows::{RowSearch, dot};
use sigmode_numerics::simd;

use super::by_dim::Hits;
use super::nearest::on_sphere;
use super::partition::Partition;

/// How a candidate did on one fold.
pub struct Judgement {
    by_rule: Vec<Hits>,
    /// The sum of the held-out rows' margins by the first rule's metric, or 0 if not asked for.
    margin: f64,
}

impl Judgement {
    pub fn new(
        mut embedding: Embedding,
        classes: &[usize],
        truth: &[usize],
        rules: &[Rule],
        with_margin: bool,
    ) -> Result<Self> {
        embedding.training = embedding.training.leading(embedding.dim);
        embedding.held_out = embedding.held_out.leading(embedding.dim);
        let by_rule = rules
            .iter()
            .map(|&rule| Hits::new(&embedding, classes, truth, rule))
            .collect::<Result<_>>()?;
        let margin =
            if with_margin { margin(embedding, classes, truth, rules[0].metric) } else { 0.0 };
        Ok(Self { by_rule, margin })
    }
}

fn margin(embedding: Embedding, classes: &[usize], truth: &[usize], metric: Metric) -> f64 {
    let [training, held_out] = [embedding.training, embedding.held_out]
        .map(|points| if metric == Metric::Cosine { on_sphere(&points) } else { points });
    let search = RowSearch::new(&training, simd::best());
    let [same, other] = [true, false].map(|same| {
        search.nearest(&held_out, 1, &|query, row| (truth[query] == classes[row]) == same)
    });
    let margins = same.iter().zip(&other).filter_map(|(same, other)| {
        let [same, other] =
            [same.first()?, other.first()?].map(|near| near.squared_distance.sqrt());
        Some((other - same) / (other + same)).filter(|margin| margin.is_finite())
    });
    margins.sum()
}

/// How a candidate did by one rule, on every fold.
pub struct Record<'a> {
    folds: Vec<&'a Hits>,
    pub margin: f64,
    pub rule: Rule,
}

impl<'a> Record<'a> {
    /// The record, unless there is no fold or the candidate failed on one.
    pub fn new(folds: impl Iterator<Item = &'a Option<Judgement>>, rule: usize) -> Option<Self> {
        let folds: Vec<&Judgement> = folds.map(Option::as_ref).collect::<Option<_>>()?;
        (!folds.is_empty()).then(|| Self {
            margin: folds.iter().map(|fold| fold.margin).sum(),
            rule: folds[0].by_rule[rule].rule,
            folds: folds.iter().map(|fold| &fold.by_rule[rule]).collect(),
        })
    }

    pub fn dims(&self) -> usize {
        self.folds.iter().map(|hits| hits.dims).max().unwrap_or(0)
    }

    /// Whether each held-out row was right, in `dim` coordinates or all.
    pub fn right(&self, dim: Option<usize>) -> Vec<bool> {
        self.folds.iter().flat_map(|hits| hits.at(dim.unwrap_or(usize::MAX))).collect()
    }

    /// The middle one of the best dimensions, which is furthest from both ends of a plateau, unless
    /// that is all of them.
    pub fn best_dim(&self, least: usize, weighing: &Weighing) -> Option<usize> {
        let accuracies: Vec<(usize, f64)> = (least..=self.dims())
            .map(|dim| (dim, weighing.accuracy(&self.right(Some(dim)))))
            .collect();
        let most = accuracies.iter().map(|&(_, accuracy)| accuracy).reduce(f64::max)?;
        let best: Vec<usize> =
            accuracies.iter().filter(|pair| pair.1 == most).map(|pair| pair.0).collect();
        Some(best[best.len() / 2]).filter(|&dim| dim < self.dims())
    }
}

/// The weight of each held-out row, fold after fold, that makes the classes count equally. The
/// weights are whole numbers, so that equal scores tie exactly in whatever order they are added.
pub struct Weighing(Vec<f64>);

impl Weighing {
    pub fn new(classes: &[usize], folds: &[Partition]) -> Self {
        let held_out = || folds.iter().flat_map(|fold| &fold.held_out).map(|&row| classes[row]);
        let mut sizes = vec![0.0; classes.iter().max().map_or(0, |last| last + 1)];
        held_out().for_each(|class| sizes[class] += 1.0);
        Self(held_out().map(|class| f64::round(1e12 / sizes[class])).collect())
    }

    pub fn accuracy(&self, right: &[bool]) -> f64 {
        let weights = self.0.iter().zip(right).map(|(weight, &right)| weight * f64::from(right));
        weights.sum::<f64>() / self.0.iter().sum::<f64>()
    }

    /// The sign test: whether the rows won outweigh those lost by more than so many standard errors.
    pub fn beats(&self, right: &[bool], baseline: &[bool], standard_errors: f64) -> bool {
        let pairs = self.0.iter().zip(right.iter().zip(baseline));
        let gains: Vec<f64> =
            pairs.map(|(weight, (&a, &b))| weight * (f64::from(a) - f64::from(b))).collect();
        gains.iter().sum::<f64>() > standard_errors * dot(&gains, &gains).sqrt() * (1.0 + 1e-12)
    }
}
