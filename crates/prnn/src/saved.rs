//! A predictor's state as bytes.
//!
//! The format is a list of little-endian 64-bit words: the magic, the version, the settings, the
//! samples observed, the state, and a checksum. `docs/prediction.md` lists each.

use sigmode_core::{Error, Result};
use sigmode_numerics::simd;

use crate::design::{Design, FilterDesign, NetworkDesign, Rule};
use crate::{Activation, OnlinePredictor, Scaling, Trainer};

const MAGIC: [u8; 8] = *b"SIGMODEP";
const VERSION: u32 = 1;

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
        let mut words = vec![u64::from_le_bytes(MAGIC), VERSION.into()];
        write_design(&self.design, &mut words);
        words.push(self.observed as u64);
        words.extend(self.clone().state().map(|value| value.to_bits()));
        words.push(checksum(&words));
        Ok(words.into_iter().flat_map(u64::to_le_bytes).collect())
    }

    /// The predictor that [`to_bytes`](Self::to_bytes) saved.
    ///
    /// # Errors
    /// [`Error::NewerFormat`] if a later release wrote the bytes, or [`Error::Damaged`] if they are
    /// cut short, altered or something else.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let body =
            bytes.strip_prefix(&MAGIC).ok_or_else(|| damaged("it does not start like one"))?;
        let (words, rest) = body.as_chunks();
        let words = [MAGIC].into_iter().chain(words.iter().copied()).map(u64::from_le_bytes);
        let mut words: Vec<u64> = words.collect();
        if let Some(found) = words.get(1).and_then(|&version| u32::try_from(version).ok())
            && found > VERSION
        {
            return Err(Error::NewerFormat { found, supported: VERSION });
        }
        if words.pop() != Some(checksum(&words)) || !rest.is_empty() || words.len() < 2 {
            return Err(damaged("it is cut short or altered, since its checksum is wrong"));
        }
        if words[1] != u64::from(VERSION) {
            return Err(damaged("its version is unknown"));
        }

        let mut reader = Reader(words[2..].iter());
        let design = reader.design()?.checked().map_err(damaged)?;
        let weights = vec![0.0; design.network.map_or(0, |network| network.weight_count())];
        let mut predictor = Self::new(simd::best(), design, weights);
        predictor.observed = reader.count()?;
        for value in predictor.state() {
            *value = reader.number()?;
            if !value.is_finite() {
                return Err(damaged("a number is not finite"));
            }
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

/// 64-bit FNV-1a of the words' bytes.
fn checksum(words: &[u64]) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    words.iter().flat_map(|word| word.to_le_bytes()).fold(0xcbf2_9ce4_8422_2325, mix)
}

fn damaged(reason: impl ToString) -> Error {
    Error::Damaged { kind: "predictor", reason: reason.to_string() }
}
