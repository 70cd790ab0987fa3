//! Comparing learners on the same splits.

use std::sync::Arc;

use sigmode_core::{Error, Labels, Learner, Observer, Result, Silent, Stream, TrainingSet, check};
use sigmode_numerics::parallel;

use super::method_score::MethodScore;
use super::partition::Partition;
use super::permutation::shuffled_classes;
use super::predictions::{Detail, SplitPredictions, mean_auc, tests_every_class};
use super::splitting::Splitting;

/// Fits each learner on some rows, classifies the others, and repeats.
///
/// Every method sees the same splits, which depend only on the seed and on which rows share a class
/// or a [group](TrainingSet::with_groups). Whatever a learner chooses, it chooses from the training
/// rows of each split. Where those hold more of one class than another, the thresholds come from a
/// [`Calibration`](crate::Calibration) on them, so that the classes count equally.
///
/// ```
/// use sigmode_core::{Samples, TrainingSet};
/// use sigmode_eval::MethodComparison;
/// use sigmode_subspace::Pca;
///
/// let rows: Vec<[f64; 2]> = (0..20).map(|i| [f64::from(i), f64::from(i % 2) * 50.0]).collect();
/// let labels: Vec<i32> = (0..20).map(|i| i % 2).collect();
/// let data = TrainingSet::labelled(Samples::from_rows(&rows), &labels)?;
/// let scores = MethodComparison::new().train_per_class(4).run(&data, &[("pca", Pca::new())])?;
/// assert_eq!(scores[0].accuracy, 1.0);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MethodComparison {
    splitting: Splitting,
    trials: Option<usize>,
    permutations: usize,
    seed: u64,
}

impl Default for MethodComparison {
    fn default() -> Self {
        Self { splitting: Splitting::PerClass(3), trials: None, permutations: 0, seed: 0 }
    }
}

impl MethodComparison {
    /// The usual protocol of face recognition: 10 trials with 3 training samples a class.
    pub fn new() -> Self {
        Self::default()
    }

    /// How to split the rows.
    #[must_use]
    pub fn splitting(mut self, splitting: Splitting) -> Self {
        self.splitting = splitting;
        self
    }

    /// Fits on so many samples of each class, and tests on the rest: [`Splitting::PerClass`].
    #[must_use]
    pub fn train_per_class(self, train_per_class: usize) -> Self {
        self.splitting(Splitting::PerClass(train_per_class))
    }

    /// Stratified K-fold cross-validation: [`Splitting::Folds`].
    #[must_use]
    pub fn folds(self, folds: usize) -> Self {
        self.splitting(Splitting::Folds(folds))
    }

    /// How often to draw the split or the folds anew, up to 100,000. The default is 10 for a split
    /// and 1 for folds. Leave-one-out has nothing to draw, and is always run once.
    #[must_use]
    pub fn trials(mut self, trials: usize) -> Self {
        self.trials = Some(trials);
        self
    }

    /// How often to repeat everything with shuffled labels, for each method's
    /// [p-value](MethodScore::p_value); up to 10 million. The default is never.
    ///
    /// The splits, the selection of features and every choice of a learner are redone each time.
    /// Groups exchange their labels whole. Labels that differ within a group are shuffled there, or
    /// rotated in time if its rows have spans. A shuffle that cannot be split or fitted is left out.
    #[must_use]
    pub fn permutations(mut self, permutations: usize) -> Self {
        self.permutations = permutations;
        self
    }

    /// The seed of the splits and the permutations. The default is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The number of trials that will be run.
    pub fn trial_count(&self) -> usize {
        match self.splitting {
            Splitting::PerClass(_) => self.trials.unwrap_or(10),
            Splitting::Folds(_) => self.trials.unwrap_or(1),
            Splitting::LeaveOneOut => 1,
        }
    }

    /// The splits of every trial, in the order in which they are scored.
    ///
    /// # Errors
    /// Those of [`Splitting::partitions`], and [`Error::Parameter`] for the number of trials.
    pub fn partitions(&self, data: &TrainingSet) -> Result<Vec<Partition>> {
        check::in_range("trials", self.trials.unwrap_or(1), 1..=100_000)?;
        let of_trial = |trial| self.splitting.partitions(data, self.seed, trial as u64);
        Ok((0..self.trial_count())
            .map(of_trial)
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect())
    }

    /// Scores each named learner. To mix types, make each [`boxed`](Learner::boxed).
    ///
    /// # Errors
    /// Those of [`partitions`](Self::partitions), [`Error::OneClass`], and a learner's own within
    /// its name.
    pub fn run<L: Learner>(
        &self,
        data: &TrainingSet,
        methods: &[(&str, L)],
    ) -> Result<Vec<MethodScore>> {
        self.run_observed(data, methods, &Silent)
    }

    /// [`run`](Self::run), with a step for each split and then one for each permutation.
    ///
    /// # Errors
    /// As there, and [`Error::Cancelled`].
    pub fn run_observed<L: Learner>(
        &self,
        data: &TrainingSet,
        methods: &[(&str, L)],
        observer: &dyn Observer,
    ) -> Result<Vec<MethodScore>> {
        check::in_range("permutations", self.permutations, 0..=10_000_000)?;
        let classes = Labels::new(data.classes()?)?.names;
        if classes.len() < 2 {
            return Err(Error::OneClass);
        }
        let predictions = self.predict(data, methods, Detail::Everything, observer)?;
        let score = |((name, _), splits): (&(&str, L), Result<_>)| {
            splits
                .and_then(|splits| MethodScore::new(name, splits))
                .map_err(|error| error.within(name))
        };
        let mut scores = methods.iter().zip(predictions).map(score).collect::<Result<Vec<_>>>()?;
        if self.permutations > 0 {
            let shuffles = parallel::try_map(self.permutations, observer, |item| {
                let shuffled = shuffled_classes(
                    data,
                    &mut Stream::new(self.seed, "permutation", item as u64),
                )?;
                let predictions =
                    self.predict(&data.relabelled(&shuffled)?, methods, Detail::Ranks, &Silent);
                let numbers = Vec::from_iter(0..classes.len());
                let auc = |splits: Result<Vec<_>>| mean_auc(&splits.ok()?, &numbers).ok();
                Ok(predictions.into_iter().flatten().map(auc).collect::<Vec<_>>())
            })?;
            for (place, score) in scores.iter_mut().enumerate() {
                let aucs: Vec<f64> = shuffles.iter().filter_map(|aucs| *aucs.get(place)?).collect();
                // The allowance keeps rounding from breaking a tie in the method's favour.
                let as_high = aucs.iter().filter(|&&auc| auc >= score.auc - 1e-9).count();
                score.p_value = Some((as_high + 1) as f64 / (aucs.len() + 1) as f64);
            }
        }
        Ok(scores)
    }

    /// For each method, its predictions on every split or its first error.
    fn predict<L: Learner>(
        &self,
        data: &TrainingSet,
        methods: &[(&str, L)],
        mut detail: Detail,
        observer: &dyn Observer,
    ) -> Result<Vec<Result<Vec<SplitPredictions>>>> {
        let partitions: Vec<Arc<Partition>> =
            self.partitions(data)?.into_iter().map(Arc::new).collect();
        // A threshold changes no AUC between two classes within one split, but it changes any other.
        let classes = data.classes()?;
        let has_both = |rows: &[usize]| {
            tests_every_class(&Vec::from_iter(rows.iter().map(|&row| classes[row])), 2)
        };
        if detail == Detail::Ranks
            && !(tests_every_class(classes, 2)
                && partitions.iter().all(|part| has_both(&part.held_out)))
        {
            detail = Detail::Scores;
        }
        let by_split = parallel::try_map(partitions.len(), observer, |place| {
            let (partition, split) = (&partitions[place], partitions[place].split(data)?);
            let predict = |(_, learner): &(&str, L)| {
                SplitPredictions::new(learner, partition, &split, self.seed, detail)
            };
            Ok(methods.iter().map(predict).collect::<Vec<_>>())
        })?;
        let mut by_split: Vec<_> = by_split.into_iter().map(Vec::into_iter).collect();
        let of_method = |_| {
            by_split.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>().into_iter().collect()
        };
        Ok((0..methods.len()).map(of_method).collect())
    }
}
