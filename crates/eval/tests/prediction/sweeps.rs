use approx::assert_relative_eq;
use sigmode_core::{Error, Observer, Predictor, PredictorFamily, Result, Stream};
use sigmode_dvv::Dvv;
use sigmode_eval::{Cell, Estimate, Sweep, epsilon, prediction_gain, unit_range};
use sigmode_prnn::{LinearFilter, Prnn, Scaling};
use sigmode_signals::Benchmark;

fn signal(trial: u64) -> Vec<f64> {
    Benchmark::Narendra3.trial(200, 0, trial)
}

fn network(modules: usize) -> Prnn {
    Prnn::new().modules(modules).learning_rate(1.0).scaling(Scaling::None)
}

#[track_caller]
fn assert_same(a: Option<Estimate>, b: Option<Estimate>) {
    let (a, b) = (a.unwrap(), b.unwrap());
    assert_eq!(a.count, b.count);
    assert_relative_eq!(a.mean, b.mean, epsilon = 1e-9);
    assert_relative_eq!(a.standard_error.unwrap(), b.standard_error.unwrap(), epsilon = 1e-9);
}

#[test]
fn a_cell_is_the_mean_of_its_trials_run_by_hand() {
    let (dvv, network) = (Dvv::new(2), network(3));
    let sweep = Sweep::new().trials(21).seed(5).epsilon(&dvv);
    let cell = sweep.run(std::slice::from_ref(&network), signal).unwrap().cells.remove(0);
    // The gain, ε, and the third module's gain.
    let by_hand = |trial| {
        let series = unit_range(&signal(trial)).unwrap();
        let mut predictor = network.start(Stream::new(5, "predictor", trial).next_u64()).unwrap();
        let (mut first, mut third) = (Vec::new(), Vec::new());
        for &sample in &series {
            first.extend(predictor.predict());
            third.extend(predictor.module_outputs().nth(2));
            predictor.observe(sample).unwrap();
        }
        [
            prediction_gain(&series[4..], &first).unwrap(),
            epsilon(&dvv, &series[4..], &first).unwrap(),
            prediction_gain(&series[2..198], &third).unwrap(),
        ]
    };
    let trials: Vec<_> = (0..21).map(by_hand).collect();
    for (index, ours) in
        [cell.gain_db, cell.epsilon, cell.module_gain_db[2]].into_iter().enumerate()
    {
        assert_same(ours, Estimate::of(trials.iter().map(|scores| scores[index])));
    }
    assert_same(cell.module_gain_db[0], cell.gain_db);
}

#[test]
fn a_cell_that_diverges_is_counted_and_the_others_are_untouched() {
    let lms = |rate| LinearFilter::lms().learning_rate(rate);
    let sweep = Sweep::new().trials(20);
    let mixed = sweep.run(&[lms(0.1), lms(1e4), lms(0.2)], signal).unwrap();
    let clean = sweep.run(&[lms(0.1), lms(0.2)], signal).unwrap();
    assert_eq!((mixed.cells[1].diverged, mixed.cells[1].gain_db), (20, None));
    assert_eq!([&mixed.cells[0], &mixed.cells[2]], [&clean.cells[0], &clean.cells[1]]);
    assert_ne!(mixed.best(), Some(1));
}

#[test]
fn shares_merge_to_the_whole_and_never_count_a_trial_twice() {
    let cells = [network(2), network(5)];
    let share =
        |first, trials| Sweep::new().first_trial(first).trials(trials).run(&cells, signal).unwrap();
    let merged = share(30, 7).merge(&share(0, 9)).unwrap();
    assert_eq!(merged.trials, [0..9, 30..37]);
    let (merged, whole) = (merged.merge(&share(9, 21)).unwrap(), share(0, 37));
    assert_eq!(merged.trials, whole.trials);
    assert_same(merged.cells[1].gain_db, whole.cells[1].gain_db);
    assert_same(merged.cells[1].module_gain_db[4], whole.cells[1].module_gain_db[4]);

    let twice = whole.clone().merge(&share(36, 2)).unwrap_err();
    assert!(twice.to_string().contains("trial 36 would be counted twice"));
    let reseeded = Sweep::new().first_trial(50).trials(1).seed(1).run(&cells, signal).unwrap();
    assert!(whole.merge(&reseeded).unwrap_err().to_string().contains("seeds"));
}

struct Constant;

impl Predictor for Constant {
    fn predict(&self) -> Option<f64> {
        Some(0.5)
    }

    fn observe(&mut self, _: f64) -> Result<()> {
        Ok(())
    }
}

#[test]
fn any_predictor_is_a_cell_even_one_with_no_curve() {
    let cells: [Box<dyn PredictorFamily>; 2] = [Box::new(|_| Constant), Box::new(network(10))];
    let outcome = Sweep::new().trials(3).epsilon(&Dvv::new(2)).run(&cells, signal).unwrap();
    assert_relative_eq!(outcome.cells[0].gain_db.unwrap().mean, 0.0, epsilon = 1e-9);
    assert_eq!((outcome.cells[0].epsilon, outcome.cells[0].module_gain_db.len()), (None, 0));
    assert_eq!(outcome.pareto_front(), [1]);
}

#[test]
fn the_pareto_front_keeps_what_nothing_beats() {
    let cell = |(gain, epsilon, diverged)| {
        let mut cell = Cell::default();
        (cell.gain_db, cell.epsilon, cell.diverged) =
            (Estimate::of([gain]), Estimate::of([epsilon]), diverged);
        cell
    };
    let mut outcome = Sweep::new().trials(1).run(&[network(2)], signal).unwrap();
    let points = [
        (1.0, 0.1, 0),
        (3.0, 0.5, 0),
        (2.0, 0.6, 0),
        (9.0, 0.0, 1),
        (3.0, 0.4, 0),
        (0.5, 0.1, 0),
        (2.0, 0.2, 0),
    ];
    outcome.cells = points.map(cell).to_vec();
    assert_eq!((outcome.pareto_front(), outcome.best()), (vec![4, 6, 0], Some(1)));
}

#[test]
fn bad_signals_bad_settings_and_a_cancellation_stop_a_sweep() {
    struct Cancel;
    impl Observer for Cancel {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let (sweep, cells) = (Sweep::new().trials(2), [network(14)]);
    assert_eq!(sweep.run_observed(&cells, signal, &Cancel), Err(Error::Cancelled));
    assert_eq!(sweep.run(&cells, |_| vec![2.0; 50]), Err(Error::Constant));
    assert!(matches!(sweep.run(&[network(0)], signal), Err(Error::Parameter { .. })));
    assert!(matches!(sweep.trials(0).run(&cells, signal), Err(Error::Parameter { .. })));
    for length in 2..=40 {
        match sweep.run(&cells, |trial| signal(trial)[..length].to_vec()) {
            Err(Error::TooShort { needed, .. }) => {
                assert!(length < 17 && needed == 17, "{length}: {needed}")
            }
            other => assert!(other.is_ok() && length >= 17),
        }
    }
}
