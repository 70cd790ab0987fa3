//! An online mixture of any predictors.

use std::fmt;

use sigmode_core::{Error, Predictor, Result};

use crate::blend::Blend;
use crate::kind::{AnyPredictor, check_samples};
use crate::saved;

pub(crate) const KIND: &str = "mixture";

/// Averages the predictions of several experts, with most weight on those that have been best
/// lately. [`Auto`](crate::Auto) starts one with our experts.
///
/// An expert's loss is a running mean of its squared errors. One average weighs the experts by
/// their losses over about 70 samples, to the power −4, and adapts fast. Another uses 500 samples
/// and the power −20, and singles out an expert that is steadily a little better. The prediction
/// weighs these two by their own losses over 200 samples, to the power −20.
///
/// An expert that fails or predicts something that is not finite is dropped, and the mixture goes
/// on while any is left. Observing a sample allocates nothing, unless an expert does.
///
/// ```
/// use sigmode_prnn::{LinearFilter, Mixture, Persistence, Predictor};
///
/// let mut mixture =
///     Mixture::new().expert("last", Persistence::new()).expert("rls", LinearFilter::rls().start()?);
/// mixture.run(&[1.0, 3.0, 2.0, 5.0].repeat(100))?;
/// assert!(mixture.weights().any(|(name, weight)| name == "rls" && weight > 0.99));
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
pub struct Mixture {
    names: Vec<String>,
    /// `None` for an expert that has been dropped.
    pub(crate) experts: Vec<Option<AnyPredictor>>,
    /// Each expert's prediction, or NaN.
    predictions: Vec<f64>,
    blend: Blend,
    channels: usize,
    observed: usize,
}

impl Default for Mixture {
    fn default() -> Self {
        Self::new()
    }
}

impl Mixture {
    /// A mixture with no experts yet.
    pub fn new() -> Self {
        let (names, experts, predictions) = Default::default();
        Self { names, experts, predictions, blend: Blend::new(), channels: 0, observed: 0 }
    }

    /// Adds an expert of any type, under the name by which its weight is shown.
    #[must_use]
    pub fn expert(self, name: &str, expert: impl Predictor + Send + 'static) -> Self {
        self.with(name, Some(Box::new(expert)))
    }

    pub(crate) fn of(experts: Vec<(&str, AnyPredictor)>) -> Self {
        experts.into_iter().fold(Self::new(), |all, (name, expert)| all.with(name, Some(expert)))
    }

    fn with(mut self, name: &str, expert: Option<AnyPredictor>) -> Self {
        let prediction = expert.as_ref().and_then(|expert| expert.predict());
        self.predictions.push(prediction.filter(|value| value.is_finite()).unwrap_or(f64::NAN));
        self.channels = self.channels.max(expert.as_ref().map_or(0, |it| it.input_channels()));
        self.names.push(name.into());
        self.experts.push(expert);
        self.blend.add_expert();
        self.blend.mix(&self.predictions);
        self
    }

    /// Each expert's name and its weight in the next prediction. The weights add up to 1, or are
    /// all 0 while there is no prediction.
    pub fn weights(&self) -> impl Iterator<Item = (&str, f64)> {
        self.names.iter().map(String::as_str).zip(self.blend.weights.iter().copied())
    }

    /// The names of the experts that failed and were dropped.
    pub fn dropped(&self) -> impl Iterator<Item = &str> {
        let experts = self.names.iter().zip(&self.experts);
        experts.filter(|(_, expert)| expert.is_none()).map(|(name, _)| name.as_str())
    }

    /// The mixture that [`to_bytes`](Predictor::to_bytes) saved. `resume` turns each expert's own
    /// bytes back into the expert: pass [`resume`](crate::resume), or a function that first tries
    /// your own types.
    ///
    /// # Errors
    /// Those of [`resume`](crate::resume) and of the function given.
    pub fn from_bytes(
        bytes: &[u8],
        resume: impl Fn(&[u8]) -> Result<AnyPredictor>,
    ) -> Result<Self> {
        let (kind, mut reader) = saved::open(bytes)?;
        if kind != KIND {
            return Err(reader.damaged("it is not a mixture"));
        }
        let mut mixture = Self::new();
        for _ in 0..reader.count()? {
            let (name, alive, bytes) = (reader.text()?, reader.count()? != 0, reader.blob()?);
            mixture = mixture.with(name, alive.then(|| resume(bytes)).transpose()?);
        }
        (mixture.channels, mixture.observed) = (reader.count()?, reader.count()?);
        for list in mixture.blend.state() {
            saved::read_exactly(&mut reader, list)?;
        }
        mixture.blend.mix(&mixture.predictions);
        reader.finish().map(|()| mixture)
    }

    fn check_alive(&self) -> Result<()> {
        match self.experts.iter().flatten().next() {
            Some(_) => Ok(()),
            None if self.experts.is_empty() => Err(Error::Empty { what: "experts in the mixture" }),
            None => Err(Error::Diverged { sample: self.observed.saturating_sub(1) }),
        }
    }
}

impl Predictor for Mixture {
    fn predict(&self) -> Option<f64> {
        Some(self.blend.prediction).filter(|blend| !blend.is_nan())
    }

    fn observe(&mut self, sample: f64) -> Result<()> {
        self.observe_with(sample, &[])
    }

    fn input_channels(&self) -> usize {
        self.channels
    }

    /// An expert that reads fewer channels than the mixture is given the first of them. If the last
    /// expert fails, its error is returned.
    fn observe_with(&mut self, sample: f64, inputs: &[f64]) -> Result<()> {
        self.check_alive()?;
        check_samples(self.observed, sample, inputs, self.channels)?;
        self.observed = self.observed.saturating_add(1);
        self.blend.score(&self.predictions, sample);
        let mut failure = None;
        for (slot, prediction) in self.experts.iter_mut().zip(&mut self.predictions) {
            let Some(expert) = slot else { continue };
            let inputs = &inputs[..inputs.len().min(expert.input_channels())];
            match expert.observe_with(sample, inputs).map(|()| expert.predict()) {
                Ok(next) if next.is_none_or(f64::is_finite) => {
                    *prediction = next.unwrap_or(f64::NAN)
                }
                outcome => (*slot, *prediction, failure) = (None, f64::NAN, outcome.err()),
            }
        }
        self.blend.mix(&self.predictions);
        self.check_alive().map_err(|diverged| failure.unwrap_or(diverged))
    }

    /// The experts' own paths, averaged with their present weights. A
    /// [`Forecaster`](crate::Forecaster) does better, since it weighs them anew at each horizon.
    fn extrapolate(&mut self, path: &mut [f64]) -> Result<()> {
        path.fill(self.predict().ok_or(Error::Empty { what: "predictions yet" })?);
        let (mut own, mut total) = (vec![0.0; path.len()], 0.0);
        for (expert, &weight) in self.experts.iter_mut().zip(&self.blend.weights) {
            if weight > 0.0 && expert.as_mut().is_some_and(|it| it.extrapolate(&mut own).is_ok()) {
                total += weight;
                path.iter_mut()
                    .zip(&own)
                    .for_each(|(mean, own)| *mean += (own - *mean) * weight / total);
            }
        }
        Ok(())
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        self.check_alive()?;
        let save = |(name, expert): (&String, &Option<AnyPredictor>)| {
            expert.as_ref().map(|it| it.to_bytes().map_err(|error| error.within(name))).transpose()
        };
        let experts = self.names.iter().zip(&self.experts).map(save).collect::<Result<Vec<_>>>()?;
        Ok(saved::to_bytes(KIND, &|writer| {
            writer.count(experts.len())?;
            for (name, bytes) in self.names.iter().zip(&experts) {
                writer.text(name)?;
                writer.count(bytes.is_some().into())?;
                writer.blob(bytes.as_deref().unwrap_or_default())?;
            }
            writer.count(self.channels)?;
            writer.count(self.observed)?;
            self.blend.clone().state().into_iter().try_for_each(|list| writer.numbers(list))
        }))
    }
}

impl fmt::Debug for Mixture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_map().entries(self.weights()).finish()
    }
}
