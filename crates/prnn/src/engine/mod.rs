//! The step of every model, written once over the lane type: scale, learn, predict.

pub mod activation;
mod aligned;
mod covariance;
mod filter;
mod forward;
mod lanes;
mod network;
mod run;
mod scaler;
mod sensitivity;
mod single;
mod training;
mod vectors;

pub use aligned::Aligned;
pub use covariance::{Covariance, multiply};
use filter::Filter;
pub use lanes::{Lanes, Number};
use network::Network;
use scaler::{Frame, Scaler};
pub use single::Single;
use training::Training;
pub use vectors::{Batch, IN_FLIGHT};

use crate::design::{Design, Scaling};

/// A model has diverged once a net input is this many times the largest sample that it has seen
/// (or 1, if that is more), in its own frame.
const DIVERGENCE: f64 = 1e4;

/// A network, a filter or one after the other, for as many streams as `V` has lanes.
#[derive(Debug, Clone)]
pub struct Engine<V: Number> {
    /// One for each lane, or none if samples are not scaled.
    scalers: Vec<Scaler>,
    network: Option<(Network<V>, Training<V>)>,
    filter: Option<Filter<V>>,
    peak: V,
    /// The prediction of the next sample, in the user's units.
    pub prediction: V,
}

impl<V: Number> Engine<V> {
    /// `weights` are the network's first, by input and then by neuron.
    pub fn new<L: Lanes<Number = V>>(lanes: L, design: &Design, weights: Vec<V>) -> Self {
        let (zero, one) = (lanes.splat(0.0), lanes.splat(1.0));
        let frame = Frame::new(lanes, zero, one);
        let scaled_lanes = if design.scaling == Scaling::None { 0 } else { V::LANES };
        Self {
            scalers: vec![Scaler::default(); scaled_lanes],
            network: design.network.map(|design| {
                (Network::new(lanes, design, frame, weights), Training::new(lanes, &design))
            }),
            filter: design.filter.map(|design| Filter::new(lanes, design, frame)),
            peak: one,
            prediction: zero,
        }
    }

    /// Takes in each lane's first [`Design::warm_up`] samples, and makes the first prediction.
    pub fn start<L: Lanes<Number = V>>(&mut self, lanes: L, openings: &[&[f64]]) {
        for (scaler, opening) in self.scalers.iter_mut().zip(openings) {
            *scaler = Scaler::of(opening);
        }
        let filter_frame = Self::frame(lanes, &self.scalers, false);
        let length = openings[0].len();
        let before = |lag: usize| {
            lanes.gather(|lane| {
                let Some(opening) = openings.get(lane) else { return 0.0 };
                let sample = opening[(length - 1).saturating_sub(lag)];
                self.scalers.get(lane).map_or(sample, |scaler| scaler.confine(sample))
            })
        };
        if let Some((network, _)) = &mut self.network {
            network.frame = Self::frame(lanes, &self.scalers, network.is_logistic());
            network.line.iter_mut().enumerate().for_each(|(lag, slot)| *slot = before(lag + 1));
        }
        if let Some(filter) = &mut self.filter {
            filter.prime(filter_frame, &before);
        }
        let sizes = (0..length).map(|lag| filter_frame.apply(before(lag)).magnitude());
        self.peak = sizes.fold(self.peak, V::greater);
        let newest = before(0);
        self.advance(lanes, &newest);
    }

    /// Learns from the sample that was predicted, and predicts the next.
    #[inline(always)]
    pub fn observe<L: Lanes<Number = V>>(&mut self, lanes: L, sample: &V) {
        let mut sample = *sample;
        if self.scalers.is_empty() {
            self.peak = self.peak.greater(sample.magnitude());
        } else {
            sample = lanes.gather(|lane| self.scalers[lane].admit(sample.lane(lane)));
        }
        if let Some((network, training)) = &mut self.network {
            let frame = Self::frame(lanes, &self.scalers, network.is_logistic());
            training.learn(lanes, network, frame.apply(sample));
            network.frame = frame;
        }
        if let Some(filter) = &mut self.filter {
            filter.learn(lanes, sample, Self::frame(lanes, &self.scalers, false));
        }
        self.advance(lanes, &sample);
    }

    /// Takes in a sample without learning from it, and predicts the next.
    #[inline(never)]
    pub fn advance<L: Lanes<Number = V>>(&mut self, lanes: L, sample: &V) {
        lanes.enter(
            #[inline(always)]
            || {
                if let Some((network, _)) = &mut self.network {
                    self.prediction = network.advance(lanes, *sample);
                }
                if let Some(filter) = &mut self.filter {
                    self.prediction = filter.advance(lanes, *sample, self.prediction);
                }
            },
        );
    }

    /// Logistic neurons give (0, 1), so their frame spans that. All others are centred.
    #[inline(always)]
    fn frame<L: Lanes<Number = V>>(lanes: L, scalers: &[Scaler], logistic: bool) -> Frame<V> {
        match (scalers.is_empty(), logistic) {
            (true, _) => Frame::new(lanes, lanes.splat(0.0), lanes.splat(1.0)),
            (false, true) => Frame::unit_range(lanes, scalers),
            (false, false) => Frame::centred(lanes, scalers),
        }
    }

    /// At least 0 in the lanes that have not diverged; below 0 or NaN in the others.
    #[inline(always)]
    pub fn margin<L: Lanes<Number = V>>(&self, lanes: L) -> V {
        // The difference is NaN if the prediction overflowed on its way back to the user's units.
        #[allow(clippy::eq_op)]
        let overflow = self.prediction - self.prediction;
        let mut margin = lanes.fma(lanes.splat(DIVERGENCE), self.peak, overflow);
        if let Some((network, _)) = &self.network {
            margin = margin - network.drive();
        }
        if let Some(filter) = &self.filter {
            margin = margin - filter.output.magnitude();
        }
        margin
    }

    pub fn network(&self) -> Option<&Network<V>> {
        self.network.as_ref().map(|(network, _)| network)
    }
}

impl Engine<f64> {
    /// Every number that a later step depends on, in the order of the saved format.
    pub fn state(&mut self) -> impl Iterator<Item = &mut f64> {
        let network = self.network.iter_mut();
        let network =
            network.flat_map(|(network, training)| network.state().chain(training.state()));
        let filter = self.filter.iter_mut().flat_map(Filter::state);
        let scaler = self.scalers.iter_mut().flat_map(Scaler::state);
        scaler.chain(network).chain(filter).chain([&mut self.peak, &mut self.prediction])
    }

    /// The numbers that version 2 of the saved format adds.
    pub fn recovery(&mut self) -> impl Iterator<Item = &mut f64> {
        self.scalers.iter_mut().flat_map(Scaler::recovery)
    }

    /// Visits every list that [`advance`](Self::advance) changes.
    pub fn visit_signals(&mut self, mut visit: impl FnMut(&mut [f64])) {
        if let Some((network, _)) = &mut self.network {
            network.signals().into_iter().for_each(&mut visit);
        }
        if let Some(filter) = &mut self.filter {
            filter.signals().into_iter().for_each(&mut visit);
        }
        visit(std::slice::from_mut(&mut self.prediction));
    }

    /// The prediction, kept near the samples seen, since a model fed on itself may run away.
    pub fn bounded_prediction(&self) -> f64 {
        self.scalers.first().map_or(self.prediction, |scaler| scaler.bound(self.prediction))
    }
}
