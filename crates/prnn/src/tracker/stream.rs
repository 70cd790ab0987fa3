//! A regressor as a predictor of one stream.

use fearless_simd::{Level, dispatch};
use sigmode_core::{Error, Predictor, Result, check};
use sigmode_numerics::simd;
use sigmode_storage::Reader;

use super::noise::Noise;
use super::regressor::{Regressor, Shape};
use super::watch::{BLOCK, Watch};
use crate::design::OPENING;
use crate::engine::Single;
use crate::history::{History, WINDOW};
use crate::kind::check_samples;
use crate::saved;

/// The fewest samples between retrainings, which bounds their cost at twice that of the stream.
const REST: usize = WINDOW / 2;

#[derive(Debug, Clone)]
pub struct Tracker<R> {
    level: Level,
    shape: Shape,
    regressor: R,
    /// The predicted channel comes first.
    channels: Vec<History>,
    /// The standardised lags, by channel and newest first.
    lags: Vec<f64>,
    /// The regressor's last prediction, standardised.
    output: f64,
    noise: Noise,
    watch: Watch,
    observed: usize,
    trained_at: usize,
    /// When the window will have passed a disturbance, so that it is time to retrain; or 0.
    retrain_at: usize,
    scratch: Vec<f64>,
}

impl<R: Regressor> Tracker<R> {
    pub fn new(shape: Shape, mut regressor: R) -> Self {
        Self {
            level: simd::best(),
            shape,
            channels: vec![History::new(); 1 + shape.channels],
            lags: vec![0.0; shape.width()],
            output: 0.0,
            noise: Noise::new(0),
            watch: Watch::new(),
            observed: 0,
            trained_at: 0,
            retrain_at: 0,
            scratch: vec![0.0; WINDOW.max(shape.width() + regressor.signals().len())],
            regressor,
        }
    }

    /// Learns from sample `index` of the history, and predicts the one after it. Gives the error.
    fn step(&mut self, index: usize) -> f64 {
        let own = &self.channels[0];
        let error = own.standardise(own.at(index)) - self.output;
        let wild = self.channels.iter().any(|channel| channel.is_wild(channel.at(index)));
        if let Some(variance) = self.noise.admit(error, wild, self.shape.lags) {
            dispatch!(self.level, simd => self.regressor.learn(Single(simd), error, variance));
        }
        for (lags, channel) in self.lags.chunks_exact_mut(self.shape.lags).zip(&self.channels) {
            shift_in(lags, channel.standardise(channel.at(index)));
        }
        self.output = self.advance();
        error
    }

    fn advance(&mut self) -> f64 {
        dispatch!(self.level, simd => self.regressor.advance(Single(simd), &self.lags))
    }

    /// Starts afresh on the samples of the window, in the frame that fits them.
    fn retrain(&mut self) {
        for channel in &mut self.channels {
            channel.frame = channel.survey(self.observed, &mut self.scratch);
        }
        self.regressor.reset();
        self.lags.fill(0.0);
        // The first samples have no past to be predicted from.
        self.noise = Noise::new(self.shape.lags.min(OPENING / 2));
        (self.output, self.watch) = (0.0, Watch::new());
        for index in self.observed.saturating_sub(WINDOW)..self.observed {
            self.step(index);
        }
        self.trained_at = self.observed;
    }

    /// Retrains at once if the scale no longer fits. After that, or if the errors have grown, it
    /// retrains again as soon as the window holds only samples from after the change.
    fn review(&mut self) {
        let (now, mut misfit) = (self.observed, false);
        for channel in &mut self.channels {
            let frame = channel.survey(now, &mut self.scratch);
            misfit |= channel.misfits(frame);
        }
        let worse = self.watch.end_block();
        let due = self.retrain_at != 0 && now >= self.retrain_at;
        if due || (misfit && now - self.trained_at >= REST.min(now / 4)) {
            self.retrain();
        }
        if due {
            self.retrain_at = 0;
        } else if self.retrain_at == 0 && now > WINDOW && (misfit || worse) {
            // Larger errors are noticed only once they have lasted for some blocks.
            self.retrain_at = now + if misfit { WINDOW } else { WINDOW - 5 * BLOCK };
        }
    }

    fn state(&mut self) -> Vec<&mut [f64]> {
        let mut lists: Vec<&mut [f64]> = vec![&mut self.lags, &mut self.watch.levels];
        lists.extend(
            self.noise.state().into_iter().chain([&mut self.output]).map(std::slice::from_mut),
        );
        lists.extend(self.channels.iter_mut().flat_map(History::state));
        lists.extend(self.regressor.state());
        lists
    }

    /// The tracker whose fields `reader` holds.
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let shape =
            Shape { channels: reader.count()?, lags: reader.count()?, size: reader.count()? };
        let mut tracker = Self::new(shape, R::new(shape).map_err(|error| reader.damaged(error))?);
        (tracker.observed, tracker.trained_at) = (reader.count()?, reader.count()?);
        tracker.retrain_at = reader.count()?;
        if tracker.trained_at > tracker.observed || isize::try_from(tracker.observed).is_err() {
            return Err(reader.damaged("its counts of samples are impossible"));
        }
        saved::read_exactly(reader, tracker.regressor.signals())?;
        tracker.state().into_iter().try_for_each(|list| saved::read_exactly(reader, list))?;
        Ok(tracker)
    }
}

impl<R: Regressor> Predictor for Tracker<R> {
    fn predict(&self) -> Option<f64> {
        let own = &self.channels[0];
        (self.observed >= OPENING).then(|| {
            let [last, before] = [1, 2].map(|lag| own.at(self.observed - lag));
            // Two samples beyond the same bound may be a new level, which the model cannot know.
            let [low, high] = own.bounds;
            if last.min(before) > high || last.max(before) < low {
                return if last > high { last.min(before) } else { last.max(before) };
            }
            own.restore(self.output)
        })
    }

    fn observe(&mut self, sample: f64) -> Result<()> {
        self.observe_with(sample, &[])
    }

    fn input_channels(&self) -> usize {
        self.shape.channels
    }

    fn observe_with(&mut self, sample: f64, inputs: &[f64]) -> Result<()> {
        let inputs = &inputs[..inputs.len().min(self.shape.channels)];
        check_samples(self.observed, sample, inputs, self.shape.channels)?;
        for (channel, &value) in self.channels.iter_mut().zip([sample].iter().chain(inputs)) {
            channel.set(self.observed, value);
        }
        self.observed += 1;
        if self.observed > OPENING {
            let error = self.step(self.observed - 1);
            self.watch.add(error);
        }
        // The first scales rest on few samples, and retraining on so few costs nothing.
        let early = (OPENING..=WINDOW / 4).contains(&self.observed);
        if (early && self.observed.is_power_of_two()) || !self.output.is_finite() {
            self.retrain();
        } else if self.observed.is_multiple_of(BLOCK) {
            self.review();
        }
        let diverged = Error::Diverged { sample: self.observed - 1 };
        if self.output.is_finite() { Ok(()) } else { Err(diverged) }
    }

    /// Further channels are taken to stay at their last values.
    fn extrapolate(&mut self, path: &mut [f64]) -> Result<()> {
        check::length(self.observed, OPENING, "a forecast")?;
        let mut value = self.predict().unwrap_or_default();
        let (width, signals) = (self.lags.len(), self.regressor.signals().len());
        self.scratch[..width].copy_from_slice(&self.lags);
        self.scratch[width..][..signals].copy_from_slice(self.regressor.signals());
        for (step, slot) in path.iter_mut().enumerate() {
            if step > 0 && !self.channels[0].is_wild(value) {
                self.lags
                    .chunks_exact_mut(self.shape.lags)
                    .for_each(|lags| shift_in(lags, lags[0]));
                self.lags[0] = self.channels[0].standardise(value);
                let output = self.advance();
                value = self.channels[0].restore(output);
            }
            *slot = value;
        }
        self.lags.copy_from_slice(&self.scratch[..width]);
        self.regressor.signals().copy_from_slice(&self.scratch[width..][..signals]);
        Ok(())
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(saved::to_bytes(R::KIND, &|writer| {
            let (Shape { channels, lags, size }, mut copy) = (self.shape, self.clone());
            let counts = [channels, lags, size, self.observed, self.trained_at, self.retrain_at];
            counts.into_iter().try_for_each(|count| writer.count(count))?;
            writer.numbers(copy.regressor.signals())?;
            copy.state().into_iter().try_for_each(|list| writer.numbers(list))
        }))
    }
}

fn shift_in(lags: &mut [f64], newest: f64) {
    lags.copy_within(..lags.len() - 1, 1);
    lags[0] = newest;
}
