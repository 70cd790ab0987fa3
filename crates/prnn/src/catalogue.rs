//! Every model by name, and the reading of their saved states.

use std::fmt;

use sigmode_core::{Error, Prediction, Predictor, PredictorFamily, Result, Trial};

use crate::design::Settings;
use crate::kind::{AnyPredictor, Blueprint, ModelKind};
use crate::mixture::{self, Mixture};
use crate::models::{auto, echo_state, kernel_rls, linear, persistence, prnn_kinds, robust_rls};
use crate::online::OnlinePredictor;
use crate::options::ModelOptions;
use crate::saved;

/// Every kind of model, the default first.
pub static MODELS: &[ModelKind] = &[
    auto::KIND,
    prnn_kinds::KALMAN,
    prnn_kinds::RTRL,
    prnn_kinds::NORMALISED,
    echo_state::KIND,
    kernel_rls::KIND,
    robust_rls::KIND,
    linear::RLS,
    linear::NLMS,
    linear::LMS,
    persistence::KIND,
];

/// The deepest that saved mixtures may lie within each other.
const MOST_DEPTH: usize = 16;

/// One of [`MODELS`] with its settings, for programs that let their users choose a model by name.
///
/// ```
/// use sigmode_prnn::{Model, ModelOptions, Predictor};
///
/// let mut predictor = Model::new("esn", &ModelOptions::default())?.start(0)?;
/// predictor.run(&[1.0, 3.0, 2.0, 5.0].repeat(50))?;
/// assert!((predictor.predict().unwrap() - 1.0).abs() < 0.01);
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
pub struct Model {
    name: &'static str,
    blueprint: Box<dyn Blueprint>,
}

impl Model {
    /// The model of this name.
    ///
    /// # Errors
    /// [`Error::Parameter`] if there is no such model, or if an option is set that it does not read.
    pub fn new(name: &str, options: &ModelOptions) -> Result<Self> {
        let names = |wanted: &dyn Fn(&ModelKind) -> bool| {
            let kinds = MODELS.iter().filter(|kind| wanted(kind));
            kinds.map(|kind| kind.name).collect::<Vec<_>>().join(", ")
        };
        let Some(kind) = MODELS.iter().find(|kind| kind.name == name) else {
            return Err(Error::parameter("model", name, format!("one of {}", names(&|_| true))));
        };
        if let Some(option) = options.given().find(|option| !kind.options.contains(option)) {
            let takers = names(&|kind| kind.options.contains(&option));
            let accepted = format!("left out: {name} does not take it (these do: {takers})");
            return Err(Error::parameter(option, "set", accepted));
        }
        Ok(Self { name: kind.name, blueprint: (kind.build)(options) })
    }

    /// The model that is used when none is named: `auto`, or `prnn-ekf` if an option is set that
    /// `auto` does not read.
    ///
    /// # Errors
    /// Those of [`new`](Self::new).
    pub fn default_for(options: &ModelOptions) -> Result<Self> {
        let plain = options.given().all(|option| auto::KIND.options.contains(&option));
        Self::new(if plain { auto::KIND.name } else { prnn_kinds::KALMAN.name }, options)
    }

    /// The model's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The settings that a sweep can vary, with the defaults filled in. `auto` has none.
    pub fn settings(&self) -> Option<Settings> {
        self.blueprint.settings()
    }

    /// A predictor that has observed nothing. Every model but `auto` is a mixture of one expert,
    /// and predicts exactly what that expert does.
    ///
    /// # Errors
    /// [`Error::Parameter`] if a setting is impossible.
    pub fn start(&self, seed: u64) -> Result<Mixture> {
        Ok(Mixture::of(self.blueprint.experts(seed)?))
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Model").field(&self.name).field(&self.settings()).finish()
    }
}

impl PredictorFamily for Model {
    fn predictor(&self, seed: u64) -> Result<Box<dyn Predictor + '_>> {
        self.blueprint.predictor(seed)
    }

    fn run_many(&self, trials: &[Trial]) -> Vec<Result<Prediction>> {
        self.blueprint.run_many(trials)
    }
}

/// Resumes any predictor of this crate from its [`to_bytes`](Predictor::to_bytes), whichever
/// release saved it. On the same kind of processor it goes on to the same bits.
///
/// ```
/// use sigmode_prnn::{Auto, Predictor};
///
/// let mut predictor = Auto::new().start(0)?;
/// predictor.run(&[1.0, 3.0, 2.0, 5.0].repeat(20))?;
/// let resumed = sigmode_prnn::resume(&predictor.to_bytes()?)?;
/// assert_eq!(resumed.predict(), predictor.predict());
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
///
/// # Errors
/// [`Error::NewerFormat`] if a later release wrote the bytes, [`Error::Unsuitable`] for a kind of
/// predictor that is not known, or [`Error::Damaged`].
pub fn resume(bytes: &[u8]) -> Result<AnyPredictor> {
    resume_within(bytes, 0)
}

fn resume_within(bytes: &[u8], depth: usize) -> Result<AnyPredictor> {
    if saved::kind(bytes)? == saved::ENGINE {
        return Ok(Box::new(OnlinePredictor::from_bytes(bytes)?));
    }
    let (name, mut reader) = saved::open(bytes)?;
    if name == mixture::KIND && depth < MOST_DEPTH {
        return Ok(Box::new(Mixture::from_bytes(bytes, |part| resume_within(part, depth + 1))?));
    }
    let Some(read) = MODELS.iter().find(|kind| kind.name == name).and_then(|kind| kind.read) else {
        let reason =
            format!("the state is that of a {}, which it cannot read", name.escape_debug());
        return Err(Error::Unsuitable { method: "resuming", reason });
    };
    let predictor = read(&mut reader)?;
    reader.finish().map(|()| predictor)
}
