//! Mixtures of users' own predictors.

use sigmode_prnn::{
    AnyPredictor, Error, LinearFilter, Mixture, Persistence, Predictor, Result, resume,
};
use sigmode_signals::Benchmark;

/// Always predicts one value, until it has seen `life` samples.
struct Constant {
    value: f64,
    life: u8,
}

impl Predictor for Constant {
    fn predict(&self) -> Option<f64> {
        Some(if self.life > 0 { self.value } else { f64::NAN })
    }

    fn observe(&mut self, _: f64) -> Result<()> {
        self.life -= 1;
        Ok(())
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(vec![self.value as u8, self.life])
    }
}

fn constants() -> Mixture {
    let (one, two) = (Constant { value: 1.0, life: 255 }, Constant { value: 2.0, life: 255 });
    Mixture::new().expert("one", one).expert("two", two)
}

/// Adds the errors of two forecasts to their losses, and gives the second one's weight.
fn weight(losses: &mut Option<[f64; 2]>, errors: [f64; 2], rate: f64, power: i32) -> f64 {
    let squares = errors.map(|error| error * error);
    let losses = losses.get_or_insert([squares[0].min(squares[1]); 2]);
    (0..2).for_each(|k| losses[k] += rate * (squares[k] - losses[k]));
    1.0 / (1.0 + (losses[1] / losses[0]).powi(power))
}

#[test]
fn the_weights_follow_their_formula() {
    let (mut mixture, mut averages) = (constants(), [0.5; 2]);
    let [mut recent, mut lasting, mut choice] = [None; 3];
    for above_one in Benchmark::White.generate(200, 0) {
        mixture.observe(1.0 + above_one).unwrap();
        let chosen = weight(&mut choice, averages.map(|average| above_one - average), 0.005, 20);
        let errors = [above_one, above_one - 1.0];
        averages = [weight(&mut recent, errors, 0.015, 4), weight(&mut lasting, errors, 0.002, 20)];
        let second = averages[0] + chosen * (averages[1] - averages[0]);
        assert!((mixture.weights().last().unwrap().1 - second).abs() < 1e-9);
        assert!((mixture.predict().unwrap() - (1.0 + second)).abs() < 1e-9);
    }
}

#[test]
fn a_mixture_outlives_experts_that_fail_until_none_is_left() {
    let series = Benchmark::Ar4.generate(300, 0);
    let failing = || {
        let wild = LinearFilter::lms().learning_rate(20.0).start().unwrap();
        Mixture::new().expert("wild", wild).expert("brief", Constant { value: 0.0, life: 50 })
    };
    let mut mixture = failing().expert("last", Persistence::new());
    assert_eq!(mixture.run(&series).unwrap().values[250..], series[249..299]);
    assert_eq!(mixture.dropped().collect::<Vec<_>>(), ["wild", "brief"]);
    assert_eq!(resume(&mixture.to_bytes().unwrap()).unwrap().predict(), mixture.predict());
    assert!(matches!(failing().run(&series), Err(Error::Diverged { .. })));
    assert!(matches!(Mixture::new().run(&series), Err(Error::Empty { .. })));
}

#[test]
fn a_users_expert_is_saved_and_resumed_with_ours() {
    let mut mixture = constants().expert("rls", LinearFilter::rls().start().unwrap());
    let series = Benchmark::Ar4.generate(60, 0);
    mixture.run(&series).unwrap();
    let own = |bytes: &[u8]| match *bytes {
        [value, life] => Ok(Box::new(Constant { value: value.into(), life }) as AnyPredictor),
        _ => resume(bytes),
    };
    let mut resumed = Mixture::from_bytes(&mixture.to_bytes().unwrap(), own).unwrap();
    assert_eq!(resumed.run(&series), mixture.run(&series));
}
