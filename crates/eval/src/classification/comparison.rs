//! Comparing learners over repeated random splits.

use sigmode_core::{Learner, Observer, Result, Silent, TrainingSet, check};
use sigmode_numerics::{moments, parallel};

use super::{Partition, accuracy_by_dim};

/// The usual protocol of face recognition: fit on a few random samples of each class, classify the
/// rest, and repeat. Every method sees the same splits, which depend only on the seed and on which
/// rows share a class.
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
    train_per_class: usize,
    trials: usize,
    seed: u64,
}

/// How one method did. Accuracies run from 0 to 1.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MethodScore {
    /// The method's name.
    pub name: String,
    /// The mean accuracy at the dimension that each fit chose, which used nothing of the test rows.
    pub accuracy: f64,
    /// Its standard deviation over the trials, if there were several.
    pub std: Option<f64>,
    /// The median of those dimensions.
    pub dim: usize,
    /// The best mean accuracy over dimensions. Papers report it, but it looks at the test rows.
    pub best_on_test: f64,
    /// The first dimension that reaches it.
    pub best_dim: usize,
    /// The mean accuracy in 1, 2, … dimensions. A fit that has fewer counts with all that it has.
    pub by_dim: Vec<f64>,
    /// The accuracy of each trial.
    pub by_trial: Vec<f64>,
}

/// One method's accuracy against dimension on one split, and the dimension that it chose.
struct Trial {
    curve: Vec<f64>,
    dim: usize,
}

impl Default for MethodComparison {
    fn default() -> Self {
        Self { train_per_class: 3, trials: 10, seed: 0 }
    }
}

impl MethodComparison {
    /// 10 trials with 3 training samples a class.
    pub fn new() -> Self {
        Self::default()
    }

    /// The samples of each class to fit on.
    #[must_use]
    pub fn train_per_class(mut self, train_per_class: usize) -> Self {
        self.train_per_class = train_per_class;
        self
    }

    /// The number of random splits, up to 100,000.
    #[must_use]
    pub fn trials(mut self, trials: usize) -> Self {
        self.trials = trials;
        self
    }

    /// The seed of the splits. The default is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Scores each named learner. To mix types, make each [`boxed`](Learner::boxed).
    ///
    /// # Errors
    /// Those of [`Partition::per_class`], and a learner's own within its name.
    pub fn run<L: Learner>(
        &self,
        data: &TrainingSet,
        methods: &[(&str, L)],
    ) -> Result<Vec<MethodScore>> {
        self.run_observed(data, methods, &Silent)
    }

    /// [`run`](Self::run), with a step for each trial.
    ///
    /// # Errors
    /// As there, and [`Error::Cancelled`](sigmode_core::Error::Cancelled).
    pub fn run_observed<L: Learner>(
        &self,
        data: &TrainingSet,
        methods: &[(&str, L)],
        observer: &dyn Observer,
    ) -> Result<Vec<MethodScore>> {
        check::in_range("trials", self.trials, 1..=100_000)?;
        let trials = parallel::try_map(self.trials, observer, |trial| {
            let partition = Partition::per_class(
                data.classes()?,
                self.train_per_class,
                self.seed,
                trial as u64,
            )?;
            let (split, truth) = partition.split(data)?;
            let judge = |learner: &L| -> Result<Trial> {
                let embedding = learner.embed(&split)?;
                let curve = accuracy_by_dim(&embedding, split.training().classes()?, &truth)?;
                Ok(Trial { dim: embedding.dim.clamp(1, curve.len()), curve })
            };
            let named =
                |(name, learner): &(&str, L)| judge(learner).map_err(|error| error.within(name));
            methods.iter().map(named).collect::<Result<Vec<_>>>()
        })?;
        let of_method = |place: usize| trials.iter().map(|trial| &trial[place]).collect::<Vec<_>>();
        Ok(methods
            .iter()
            .enumerate()
            .map(|(place, (name, _))| score(name, &of_method(place)))
            .collect())
    }
}

fn score(name: &str, trials: &[&Trial]) -> MethodScore {
    let by_trial: Vec<f64> = trials.iter().map(|trial| trial.curve[trial.dim - 1]).collect();
    let mean_at = |dim: usize| {
        let values: Vec<f64> =
            trials.iter().map(|Trial { curve, .. }| curve[dim.min(curve.len()) - 1]).collect();
        moments::mean(&values)
    };
    let most_dims = trials.iter().map(|trial| trial.curve.len()).max().unwrap_or(1);
    let by_dim: Vec<f64> = (1..=most_dims).map(mean_at).collect();
    let best_on_test = moments::extent(&by_dim).1;
    let mut dims: Vec<usize> = trials.iter().map(|trial| trial.dim).collect();
    dims.sort_unstable();
    MethodScore {
        name: name.to_owned(),
        accuracy: moments::mean(&by_trial),
        std: (trials.len() > 1).then(|| moments::variance(&by_trial).sqrt()),
        dim: dims[dims.len() / 2],
        best_on_test,
        best_dim: by_dim.iter().position(|&mean| mean == best_on_test).unwrap_or(0) + 1,
        by_dim,
        by_trial,
    }
}
