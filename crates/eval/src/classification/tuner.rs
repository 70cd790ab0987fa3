//! Choosing among learners by cross-validation.

use sigmode_core::{
    Embedding, Learner, Metric, Points, Projection, Result, Rule, Samples, Split, TrainingSet,
    check,
};
use sigmode_numerics::parallel;

use super::order::tuning_rows;
use super::partition::Partition;
use super::record::{Judgement, Record, Weighing};

/// A list of candidate learners as one learner, which picks a candidate by stratified
/// cross-validation on its training rows and then fits it on all of them.
///
/// It can pick the dimension and the [`Rule`] too. The first candidate, with all its coordinates
/// and the first rule, is the default: it wins ties, and is taken where there are no labels or no
/// class has two rows. A candidate that fails on a fold is passed over. Every class counts equally,
/// and the rows of a [group](TrainingSet::with_groups) stay in one fold. The folds do not depend on
/// the order of the rows, the order or sign of the columns, or the names of the classes.
///
/// ```
/// use sigmode_core::{Learner, Samples, TrainingSet};
/// use sigmode_eval::Tuner;
/// use sigmode_subspace::Pca;
///
/// // The classes differ only along the second principal component.
/// let rows: Vec<[f64; 2]> = (0..20).map(|i| [f64::from(i), f64::from(i % 2) * 5.0]).collect();
/// let labels: Vec<i32> = (0..20).map(|i| i % 2).collect();
/// let training = TrainingSet::labelled(Samples::from_rows(&rows), &labels)?;
/// let tuned = Tuner::new([Pca::new().dim(1), Pca::new().dim(2)]).learn(&training)?;
/// assert_eq!(tuned.choice.candidate, 1);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tuner<L> {
    candidates: Vec<L>,
    rules: Option<Vec<Rule>>,
    choose_dim: bool,
    defaults: usize,
    evidence: f64,
    folds: usize,
    most_rows: usize,
    seed: u64,
    fixed: Option<Choice>,
}

/// What a [`Tuner`] picked.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Choice {
    /// The candidate's place in the list.
    pub candidate: usize,
    /// The leading coordinates to keep, if not all.
    pub dim: Option<usize>,
    /// How to classify.
    pub rule: Rule,
    /// Its balanced accuracy on the folds, if there was a choice to make. Being the best of several, it is
    /// a little optimistic.
    pub accuracy: Option<f64>,
}

/// The model that a [`Tuner`] fits. As a [`Projection`] it gives the chosen coordinates only.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Tuned<M> {
    /// The chosen candidate's model, with all its coordinates.
    pub model: M,
    /// What was chosen.
    pub choice: Choice,
}

impl<L: Learner> Tuner<L> {
    /// A tuner over these candidates. To mix types, make each [`boxed`](Learner::boxed).
    pub fn new(candidates: impl IntoIterator<Item = L>) -> Self {
        Self {
            candidates: candidates.into_iter().collect(),
            rules: None,
            choose_dim: false,
            defaults: 1,
            evidence: 0.0,
            folds: 5,
            most_rows: 2000,
            seed: 0,
            fixed: None,
        }
    }

    /// The rules to choose among. By default each candidate keeps its model's own rule, which is
    /// plain 1-NN unless it says otherwise.
    #[must_use]
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        self.rules = Some(rules.into_iter().collect());
        self
    }

    /// Whether to choose how many leading coordinates to keep. By default all are kept.
    #[must_use]
    pub fn choose_dim(mut self, choose_dim: bool) -> Self {
        self.choose_dim = choose_dim;
        self
    }

    /// How many of the first candidates have an equal claim to be the default. By default only one has.
    ///
    /// The default is then the one with the widest mean margin (o − s)/(o + s) on held-out rows, where s
    /// and o are the distances to the nearest training row of the same and of another class. Between
    /// variants of one method that is far less noisy than a count of errors.
    #[must_use]
    pub fn defaults(mut self, defaults: usize) -> Self {
        self.defaults = defaults;
        self
    }

    /// How clearly a choice must beat the default, in standard errors: the rows that it wins less
    /// those that it loses must exceed this times the root of their sum. The default is 0.
    #[must_use]
    pub fn evidence(mut self, standard_errors: f64) -> Self {
        self.evidence = standard_errors;
        self
    }

    /// The number of folds. The default is 5; there are fewer where the classes are smaller.
    #[must_use]
    pub fn folds(mut self, folds: usize) -> Self {
        self.folds = folds;
        self
    }

    /// The size of the [sample](tuning_rows) on which to choose, where there are more rows. The default
    /// is 2,000. The final fit always takes every row.
    #[must_use]
    pub fn most_rows(mut self, most_rows: usize) -> Self {
        self.most_rows = most_rows;
        self
    }

    /// The seed of the folds. The default is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The tuner that always makes one of this tuner's earlier choices, without cross-validation.
    #[must_use]
    pub fn fixed(self, choice: &Choice) -> Self {
        Self { fixed: Some(*choice), rules: Some(vec![choice.rule]), ..self }
    }

    /// Makes the choice, without the final fit.
    ///
    /// # Errors
    /// [`Error::Parameter`](sigmode_core::Error::Parameter) for no candidates, no rules or an
    /// impossible setting.
    pub fn choose(&self, training: &TrainingSet) -> Result<Choice> {
        check::at_least("the number of candidates", self.candidates.len(), 1)?;
        let rules = self.rules.as_deref().unwrap_or(&[Rule::NEAREST]);
        check::at_least("the number of rules", rules.len(), 1)?;
        check::in_range("defaults", self.defaults, 1..=self.candidates.len())?;
        check::in_range("evidence", self.evidence, 0.0..=f64::INFINITY)?;
        check::at_least("most_rows", self.most_rows, 4)?;
        check::at_least("folds", self.folds, 2)?;
        if let Some(choice) = self.fixed {
            check::in_range(
                "the fixed candidate",
                choice.candidate,
                0..=self.candidates.len() - 1,
            )?;
            return Ok(choice);
        }
        let default = Choice { candidate: 0, dim: None, rule: rules[0], accuracy: None };
        if training.classes().is_err()
            || (self.candidates.len() * rules.len() == 1 && !self.choose_dim)
        {
            return Ok(default);
        }
        let sample = training.subset(&tuning_rows(training, self.most_rows, self.seed)?)?;
        let folds = Partition::folds_of(&sample, self.folds, self.seed, 0)?;
        let weighing = Weighing::new(sample.classes()?, &folds);
        let judged = parallel::map(folds.len(), |fold| {
            let (split, truth) = folds[fold].split(&sample)?;
            Ok(parallel::map(self.candidates.len(), |candidate| {
                self.judge(candidate, &split, &truth).ok()
            }))
        });
        let judged = judged.into_iter().collect::<Result<Vec<_>>>()?;

        let record = |candidate: usize, rule: usize| {
            Record::new(judged.iter().map(|fold| &fold[candidate]), rule)
        };
        let margin =
            |candidate: &usize| record(*candidate, 0).map_or(f64::MIN, |record| record.margin);
        let widest =
            (0..self.defaults).rev().max_by(|a, b| margin(a).total_cmp(&margin(b))).unwrap_or(0);
        let baseline = record(widest, 0).map(|record| record.right(None));
        let mut best = Choice {
            candidate: widest,
            accuracy: baseline.as_deref().map(|right| weighing.accuracy(right)),
            ..default
        };
        for candidate in 0..self.candidates.len() {
            for place in 0..rules.len() {
                let Some(record) = record(candidate, place) else { continue };
                let rule = record.rule;
                // On a line there are only two angles.
                let least_dim = if rule.metric == Metric::Cosine { 2 } else { 1 };
                let dim =
                    if self.choose_dim { record.best_dim(least_dim, &weighing) } else { None };
                let right = record.right(dim);
                let accuracy = Some(weighing.accuracy(&right));
                let clear = baseline
                    .as_ref()
                    .is_none_or(|baseline| weighing.beats(&right, baseline, self.evidence));
                if record.dims() >= least_dim && clear && accuracy > best.accuracy {
                    best = Choice { candidate, dim, rule, accuracy };
                }
            }
        }
        Ok(best)
    }

    fn judge(&self, candidate: usize, split: &Split, truth: &[usize]) -> Result<Judgement> {
        let embedding = self.candidates[candidate].embed(split)?;
        let with_margin = self.defaults > 1 && candidate < self.defaults;
        let own = [embedding.rule];
        let rules = self.rules.as_deref().unwrap_or(&own);
        Judgement::new(embedding, split.training().classes()?, truth, rules, with_margin)
    }
}

impl<L: Learner> Learner for Tuner<L> {
    type Model = Tuned<L::Model>;

    fn learn(&self, training: &TrainingSet) -> Result<Self::Model> {
        Ok(self.learn_cross_validated(training)?.0)
    }

    fn learn_cross_validated(
        &self,
        training: &TrainingSet,
    ) -> Result<(Self::Model, Option<Points>)> {
        let mut choice = self.choose(training)?;
        let (model, coordinates) =
            self.candidates[choice.candidate].learn_cross_validated(training)?;
        if self.rules.is_none() {
            choice.rule = model.rule();
        }
        let coordinates = coordinates.map(|all| all.leading(choice.dim.unwrap_or(usize::MAX)));
        Ok((Tuned { model, choice }, coordinates))
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        let choice = self.choose(split.training())?;
        let mut embedding = self.candidates[choice.candidate].embed(split)?;
        embedding.dim = embedding.dim.min(choice.dim.unwrap_or(usize::MAX));
        if self.rules.is_some() {
            embedding.rule = choice.rule;
        }
        Ok(embedding)
    }
}

impl<M: Projection> Projection for Tuned<M> {
    fn project(&self, samples: Samples) -> Result<Points> {
        Ok(self.model.project(samples)?.leading(self.choice.dim.unwrap_or(usize::MAX)))
    }

    fn rule(&self) -> Rule {
        self.choice.rule
    }

    fn description(&self) -> Option<String> {
        self.model.description()
    }

    fn gradient(&self, samples: Samples, along: &[f64]) -> Result<Option<Points>> {
        self.model.gradient(samples, along)
    }

    fn feature_names(&self) -> Option<&[String]> {
        self.model.feature_names()
    }
}
