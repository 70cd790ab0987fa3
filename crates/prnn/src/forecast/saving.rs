//! A forecaster's state as bytes.

use sigmode_core::{Predictor, Result};

use super::forecaster::Forecaster;
use super::horizon::{FALLBACKS, Horizon};
use crate::catalogue::resume;
use crate::design::Settings;
use crate::kind::AnyPredictor;
use crate::mixture::{self, Mixture};
use crate::models::linear::LinearFilter;
use crate::online::OnlinePredictor;
use crate::saved;

const KIND: &str = "forecaster";

impl Forecaster {
    /// The whole state: the predictor, the baselines and the record at each horizon.
    ///
    /// ```
    /// use sigmode_prnn::{Auto, Forecaster};
    ///
    /// let mut forecaster = Forecaster::new(Auto::new().start(0)?);
    /// forecaster.track(5..=5)?;
    /// (0..100).try_for_each(|k| forecaster.observe(f64::from(k % 7), &[]))?;
    /// let resumed = Forecaster::from_bytes(&forecaster.to_bytes()?)?;
    /// assert_eq!(resumed.predict(5), forecaster.predict(5));
    /// # Ok::<(), sigmode_prnn::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of each expert's [`to_bytes`](Predictor::to_bytes).
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mixture = self.mixture.to_bytes()?;
        // A baseline that has diverged starts afresh.
        let linear = self.linear.to_bytes().or_else(|_| LinearFilter::rls().start()?.to_bytes())?;
        Ok(saved::to_bytes(KIND, &|writer| {
            writer.blob(&mixture)?;
            writer.blob(&linear)?;
            writer.count(self.settings.is_some().into())?;
            if let Some(Settings { inputs, forgetting, modules, learning_rate }) = self.settings {
                // Neither of the optional settings can be 0.
                writer.count(inputs)?;
                writer.number(forgetting.unwrap_or(0.0))?;
                writer.count(modules.unwrap_or(0))?;
                writer.number(learning_rate)?;
            }
            writer.count(self.observed)?;
            self.history.clone().state().into_iter().try_for_each(|list| writer.numbers(list))?;
            writer.count(self.horizons.len())?;
            self.horizons.iter().try_for_each(|horizon| horizon.write(writer))
        }))
    }

    /// Resumes a saved forecaster, or starts one on any saved predictor of this crate, whichever
    /// release saved it.
    ///
    /// # Errors
    /// Those of [`resume`](crate::resume).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with(bytes, resume)
    }

    /// [`from_bytes`](Self::from_bytes) for a mixture with experts of your own, which `resume`
    /// reads as in [`Mixture::from_bytes`].
    ///
    /// # Errors
    /// Those of [`Mixture::from_bytes`].
    pub fn from_bytes_with(
        bytes: &[u8],
        resume: impl Fn(&[u8]) -> Result<AnyPredictor>,
    ) -> Result<Self> {
        match saved::kind(bytes)? {
            KIND => {}
            mixture::KIND => return Ok(Self::new(Mixture::from_bytes(bytes, resume)?)),
            saved::ENGINE => {
                let predictor = OnlinePredictor::from_bytes(bytes)?;
                let settings = Some(predictor.settings());
                let mut forecaster = Self::new(Mixture::new().expert(saved::ENGINE, predictor));
                forecaster.settings = settings;
                return Ok(forecaster);
            }
            kind => return Ok(Self::new(Mixture::of(vec![(kind, resume(bytes)?)]))),
        }
        let (_, mut reader) = saved::open(bytes)?;
        let mut forecaster = Self::new(Mixture::from_bytes(reader.blob()?, resume)?);
        forecaster.linear = OnlinePredictor::from_bytes(reader.blob()?)?;
        if reader.count()? != 0 {
            forecaster.settings = Some(Settings {
                inputs: reader.count()?,
                forgetting: Some(reader.number()?).filter(|&forgetting| forgetting != 0.0),
                modules: Some(reader.count()?).filter(|&modules| modules != 0),
                learning_rate: reader.number()?,
            });
        }
        forecaster.observed = reader.count()?;
        for list in forecaster.history.state() {
            saved::read_exactly(&mut reader, list)?;
        }
        let candidates = forecaster.mixture.experts.len() + FALLBACKS;
        forecaster.horizons = reader.list(|reader| Horizon::read(reader, candidates))?;
        let in_order = forecaster.horizons.is_sorted_by(|a, b| a.steps < b.steps);
        let starts_at_one = forecaster.horizons.first().is_some_and(|first| first.steps == 1);
        if !in_order || !starts_at_one || isize::try_from(forecaster.observed).is_err() {
            return Err(reader.damaged("its horizons or its count of samples are impossible"));
        }
        reader.finish().map(|()| forecaster)
    }
}
