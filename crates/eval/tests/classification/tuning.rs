//! The tuner, the comparison and the checks, on learners of a user's own.

use super::*;

/// Keeps some columns as they are.
#[derive(Debug, Clone, PartialEq)]
struct Keep(Vec<usize>);

impl Learner for Keep {
    type Model = Self;

    fn learn(&self, training: &TrainingSet) -> Result<Self> {
        match self.0.iter().all(|&column| column < training.samples().columns()) {
            true => Ok(self.clone()),
            false => Err(Error::Other("no such column".into())),
        }
    }
}

impl Projection for Keep {
    fn project(&self, samples: Samples) -> Result<Points> {
        let points = samples.to_points();
        Ok(Points::from_fn(points.rows(), self.0.len(), |row, place| {
            points.row(row)[self.0[place]]
        }))
    }
}

/// Two classes that columns 1 and 2 tell apart, the second more widely, among loud noise.
fn signal_in_noise(rows: usize) -> (Points, Vec<usize>) {
    let (noise, labels) = (noise(rows, 5, 0), in_turn(rows, 2));
    let entry = |row: usize, column| match column {
        1 | 2 => labels[row] as f64 * 10.0 * column as f64 + noise.row(row)[column],
        _ => 1e3 * noise.row(row)[column],
    };
    (Points::from_fn(rows, 5, entry), labels)
}

fn choose(tuner: Tuner<Keep>, rows: usize) -> Choice {
    let (samples, labels) = signal_in_noise(rows);
    tuner.choose(&TrainingSet::labelled(samples.samples(), &labels).unwrap()).unwrap()
}

fn keeping<const N: usize>(columns: [usize; N]) -> Tuner<Keep> {
    Tuner::new(columns.map(|column| Keep(vec![column])))
}

#[test]
fn the_first_of_the_best_is_chosen_and_a_failure_is_passed_over() {
    for tuner in [keeping([0, 9, 1, 2]), keeping([9, 0, 1, 2]), keeping([0, 9, 1, 2]).most_rows(20)]
    {
        let choice = choose(tuner, 60);
        assert_eq!((choice.candidate, choice.accuracy), (2, Some(1.0)));
    }
}

#[test]
fn the_dimension_stops_before_the_noise() {
    let (samples, labels) = signal_in_noise(60);
    let tuner = Tuner::new([Keep(vec![1, 0, 3])]).choose_dim(true);
    let tuned = tuner.learn(&TrainingSet::labelled(samples.samples(), &labels).unwrap()).unwrap();
    assert_eq!(tuned.choice.dim, Some(1));
    assert_eq!(tuned.project(samples.samples()).unwrap().columns(), 1);
}

#[test]
fn the_default_is_left_only_on_enough_evidence() {
    // Eight rows can give at most √8 standard errors.
    assert_eq!(choose(keeping([0, 1]).evidence(3.0), 8).candidate, 0);
    assert_eq!(choose(keeping([0, 1]).evidence(3.0), 80).candidate, 1);
}

#[test]
fn among_equal_defaults_the_widest_margin_wins() {
    assert_eq!(choose(keeping([1, 2]), 40).candidate, 0);
    assert_eq!(choose(keeping([1, 2]).defaults(2), 40).candidate, 1);
}

#[test]
fn choosing_on_pure_noise_gains_nothing_on_the_test_rows() {
    let (samples, labels) = (noise(400, 30, 3), in_turn(400, 2));
    let data = TrainingSet::labelled(samples.samples(), &labels).unwrap();
    let tuner = keeping::<30>(std::array::from_fn(|column| column));
    assert!(
        tuner.choose(&data.subset(&Vec::from_iter(0..20)).unwrap()).unwrap().accuracy > Some(0.65)
    );
    let scores =
        MethodComparison::new().train_per_class(10).run(&data, &[("tuned", tuner)]).unwrap();
    assert!((scores[0].accuracy - 0.5).abs() < 0.03, "{}", scores[0].accuracy);
}

#[test]
fn only_best_on_test_picks_its_dimension_by_the_test_rows() {
    let (samples, labels) = signal_in_noise(60);
    let data = TrainingSet::labelled(samples.samples(), &labels).unwrap();
    let comparison = MethodComparison::new().trials(5);
    let score = &comparison.run(&data, &[("all", Keep(vec![2, 0]))]).unwrap()[0];
    assert_eq!((score.dim, score.best_dim, score.best_on_test), (2, 1, 1.0));
    assert!(score.accuracy < 0.7 && score.accuracy == score.by_dim[1] && score.by_trial.len() == 5);
    let error = comparison.run(&data, &[("broken", Keep(vec![9]))]).unwrap_err();
    assert_eq!(error.to_string(), "broken: no such column");
}

#[test]
fn the_checks_name_what_a_learner_gets_wrong() {
    let outcomes = LearnerChecks::new().run(&Keep(vec![0, 35]), |_| Ok(Keep(vec![0, 1]))).unwrap();
    let failed: Vec<_> = outcomes
        .iter()
        .filter(|outcome| outcome.failure.is_some())
        .map(|outcome| outcome.name)
        .collect();
    assert_eq!(failed, ["column order", "NaN", "wrong width", "save and load"]);
}
