//! How a candidate did on the folds.

use sigmode_core::{Embedding, Metric, Result, Rule};
use sigmode_numerics::rows::RowSearch;
use sigmode_numerics::simd;

use super::by_dim::Hits;
use super::nearest::on_sphere;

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
    pub fn best_dim(&self, least: usize) -> Option<usize> {
        let count = |dim| self.folds.iter().map(|hits| hits.count(dim)).sum::<usize>();
        let counts: Vec<(usize, usize)> =
            (least..=self.dims()).map(|dim| (dim, count(dim))).collect();
        let most = counts.iter().map(|&(_, count)| count).max()?;
        let best: Vec<usize> =
            counts.iter().filter(|pair| pair.1 == most).map(|pair| pair.0).collect();
        Some(best[best.len() / 2]).filter(|&dim| dim < self.dims())
    }
}

pub fn share(right: &[bool]) -> f64 {
    right.iter().filter(|&&right| right).count() as f64 / right.len() as f64
}

/// The sign test: whether the rows won outnumber those lost by more than so many standard errors.
pub fn beats(right: &[bool], baseline: &[bool], standard_errors: f64) -> bool {
    let count = |pair| right.iter().zip(baseline).filter(|&(&a, &b)| (a, b) == pair).count() as f64;
    let (wins, losses) = (count((true, false)), count((false, true)));
    wins - losses > standard_errors * (wins + losses).sqrt()
}
