//! The state of a network or a linear filter as a list of 64-bit words.
//!
//! The words are the settings, the samples observed and the state. Version 2 has the same words as
//! version 1 in a new frame, and then those of the scaler's recovery from a jump.

use sigmode_core::{Error, Result};
use sigmode_numerics::simd;

use super::frame::{self, FORMAT};
use super::version1;
use crate::design::{Activation, Design, FilterDesign, NetworkDesign, Rule, Scaling, Trainer};
use crate::online::OnlinePredictor;

/// The kind under which every network and linear filter is saved.
pub const KIND: &str = "network or filter";

// A choice is saved as its position in its list.
const FLAGS: [bool; 2] = [false, true];
const SCALINGS: [Scaling; 2] = [Scaling::None, Scaling::FromPast];
const ACTIVATIONS: [Activation; 3] = [Activation::Logistic, Activation::Tanh, Activation::Linear];
const TRAINERS: [Trainer; 3] = [Trainer::Rtrl, Trainer::NormalisedRtrl, Trainer::Kalman];
const RULES: [Rule; 3] = [Rule::Lms, Rule::Nlms, Rule::Rls];

impl OnlinePredictor {
    /// The settings and the whole state, in a versioned format.
    ///
    /// On the same kind of processor, the predictor that [`from_bytes`](Self::from_bytes) makes of
    /// them goes on to the same bits as this one.
    ///
    /// ```
    /// use sigmode_prnn::{OnlinePredictor, Predictor, Prnn};
    ///
    /// let series = [1.0, 3.0, 2.0, 5.0].repeat(20);
    /// let mut predictor = Prnn::kalman().start(0)?;
    /// predictor.run(&series)?;
    /// let mut resumed = OnlinePredictor::from_bytes(&predictor.to_bytes()?)?;
    /// assert_eq!(resumed.run(&series)?, predictor.run(&series)?);
    /// # Ok::<(), sigmode_prnn::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Diverged`] if the predictor has diverged, so that no good state is replaced by it.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.check_alive()?;
        let (mut words, mut copy) = (Vec::new(), self.clone());
        write_design(&self.design, &mut words);
        words.push(self.observed as u64);
        words.extend(copy.state().map(|value| value.to_bits()));
        words.extend(copy.engine.recovery().map(|value| value.to_bits()));
        let bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        Ok(frame::to_bytes(KIND, &|writer| writer.blob(&bytes)))
    }

    /// The predictor that [`to_bytes`](Self::to_bytes) saved.
    ///
    /// # Errors
    /// [`Error::NewerFormat`] if a later release wrote the bytes, [`Error::Unsuitable`] if they hold
    /// another kind of predictor, or [`Error::Damaged`] if they are cut short, altered or not a
    /// saved predictor.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if let Some(words) = version1::words(bytes) {
            return Self::from_words(&words?, false);
        }
        let (kind, mut reader) = frame::open(bytes)?;
        if kind != KIND {
            let reason = format!("the state is that of a {kind}; use `Forecaster::from_bytes`");
            return Err(Error::Unsuitable { method: "OnlinePredictor", reason });
        }
        let words = reader.blob()?.as_chunks().0.iter().copied().map(u64::from_le_bytes);
        reader.finish()?;
        Self::from_words(&words.collect::<Vec<_>>(), true)
    }

    fn from_words(words: &[u64], has_recovery: bool) -> Result<Self> {
        let mut reader = Reader(words.iter());
        let design = reader.design()?.checked().map_err(damaged)?;
        let weights = vec![0.0; design.network.map_or(0, |network| network.weight_count())];
        let mut predictor = Self::new(simd::best(), design, weights);
        predictor.observed = reader.count()?;
        reader.fill(predictor.state())?;
        if has_recovery {
            reader.fill(predictor.engine.recovery())?;
        }
        if reader.0.next().is_some() {
            return Err(damaged("it holds more than its settings call for"));
        }
        Ok(predictor)
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f64> {
        self.opening.iter_mut().chain(self.engine.state())
    }
}

fn write_design(design: &Design, words: &mut Vec<u64>) {
    fn code<T: PartialEq>(choices: &[T], chosen: T) -> u64 {
        choices.iter().take_while(|&choice| *choice != chosen).count() as u64
    }
    words.extend([code(&SCALINGS, design.scaling), design.network.is_some().into()]);
    if let Some(network) = design.network {
        words.extend([network.modules, network.neurons, network.inputs].map(|count| count as u64));
        words.extend([code(&ACTIVATIONS, network.activation), code(&TRAINERS, network.trainer)]);
        words.extend([network.feedback, network.coupled, network.readout].map(u64::from));
        let NetworkDesign { slope, learning_rate, forgetting, process_noise, .. } = network;
        words.extend([slope, learning_rate, forgetting, process_noise].map(f64::to_bits));
    }
    words.push(design.filter.is_some().into());
    if let Some(filter) = design.filter {
        words.extend([filter.outputs as u64, filter.samples as u64, code(&RULES, filter.rule)]);
        words.extend([filter.learning_rate, filter.forgetting].map(f64::to_bits));
    }
}

struct Reader<'a>(std::slice::Iter<'a, u64>);

impl Reader<'_> {
    fn word(&mut self) -> Result<u64> {
        self.0.next().copied().ok_or_else(|| damaged("it holds less than its settings call for"))
    }

    fn count(&mut self) -> Result<usize> {
        // Half the range, so that counting on from it cannot overflow.
        let count = isize::try_from(self.word()?);
        count.map(isize::unsigned_abs).map_err(|_| damaged("a count is too large"))
    }

    fn number(&mut self) -> Result<f64> {
        self.word().map(f64::from_bits)
    }

    fn fill<'a>(&mut self, values: impl Iterator<Item = &'a mut f64>) -> Result<()> {
        for value in values {
            *value = self.number()?;
            if !value.is_finite() {
                return Err(damaged("a number is not finite"));
            }
        }
        Ok(())
    }

    fn choice<T: Copy>(&mut self, choices: &[T]) -> Result<T> {
        choices.get(self.count()?).copied().ok_or_else(|| damaged("a setting is unknown"))
    }

    fn design(&mut self) -> Result<Design> {
        let scaling = self.choice(&SCALINGS)?;
        let network = self.choice(&FLAGS)?.then(|| self.network()).transpose()?;
        let filter = self.choice(&FLAGS)?.then(|| self.filter()).transpose()?;
        Ok(Design { scaling, network, filter })
    }

    fn network(&mut self) -> Result<NetworkDesign> {
        Ok(NetworkDesign {
            modules: self.count()?,
            neurons: self.count()?,
            inputs: self.count()?,
            activation: self.choice(&ACTIVATIONS)?,
            trainer: self.choice(&TRAINERS)?,
            feedback: self.choice(&FLAGS)?,
            coupled: self.choice(&FLAGS)?,
            readout: self.choice(&FLAGS)?,
            slope: self.number()?,
            learning_rate: self.number()?,
            forgetting: self.number()?,
            process_noise: self.number()?,
        })
    }

    fn filter(&mut self) -> Result<FilterDesign> {
        Ok(FilterDesign {
            outputs: self.count()?,
            samples: self.count()?,
            rule: self.choice(&RULES)?,
            learning_rate: self.number()?,
            forgetting: self.number()?,
        })
    }
}

fn damaged(reason: impl ToString) -> Error {
    FORMAT.damaged(reason)
}
