//! The echo state network.

use sigmode_core::{Predictor, Result, Stream};

use crate::design::Activation;
use crate::engine::activation::activate;
use crate::engine::{Lanes, multiply};
use crate::kind::ModelKind;
use crate::options::apply;
use crate::tracker::{Readout, Regressor, Shape, Tracker, tracked_model};

/// The first variance of each weight of the readout.
const PRIOR: f64 = 1.0;

/// The readout's drift, which gives a memory of about a thousand samples for a strong feature.
const DRIFT: f64 = 1e-6;

/// The typical size of a neuron's weight on the newest sample, and of its bias.
const DRIVE: f64 = 0.7;
const BIAS: f64 = 0.6;

/// The largest expected length of a neuron's weights from the others. Below 1, the past fades.
const ECHO: f64 = 0.9;

/// Each neuron reads those that lie this many places further round a ring. Such a sparse reservoir
/// predicts as well as a dense one, and takes a few vector instructions.
const LINKS: [usize; 4] = [1, 5, 17, 41];

/// An echo state network: a fixed random reservoir of tanh neurons, and a linear readout of the
/// neurons and the last samples that is learnt by RLS. It is [robust](crate#robust-models).
///
/// The neurons differ in how strongly the samples and the other neurons drive them, so that one
/// reservoir suits both maps and slow flows.
///
/// ```
/// use sigmode_prnn::{EchoState, Predictor};
///
/// let series: Vec<f64> =
///     std::iter::successors(Some(0.3), |x| Some(4.0 * x * (1.0 - x))).take(1000).collect();
/// let prediction = EchoState::new().inputs(2).neurons(50).start(0)?.run(&series)?;
/// assert!((prediction.values.last().unwrap() - series[999]).abs() < 0.05);
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EchoState(Shape);

tracked_model!(EchoState, Reservoir, 16);

impl EchoState {
    /// The default settings.
    pub fn new() -> Self {
        Self(Shape { channels: 0, lags: 16, size: 143 })
    }

    /// The neurons in the reservoir. The default is 143, which makes 160 weights to learn. The time
    /// for a sample grows as the square of that number.
    #[must_use]
    pub fn neurons(self, size: usize) -> Self {
        Self(Shape { size, ..self.0 })
    }

    /// A predictor that has observed nothing, with a reservoir drawn from `seed`.
    ///
    /// # Errors
    /// [`Error::Parameter`](crate::Error::Parameter) for more than 2,048 neurons, or more than 512
    /// inputs of a channel or 2,048 in all.
    pub fn start(&self, seed: u64) -> Result<impl Predictor + Clone + Send + use<>> {
        let mut reservoir = Reservoir::new(self.0)?;
        reservoir.draw(self.0, &mut Stream::new(seed, "reservoir", 0));
        Ok(Tracker::new(self.0, reservoir))
    }
}

#[derive(Debug, Clone)]
pub struct Reservoir {
    /// The lags, 1, and then the neurons' outputs.
    features: Vec<f64>,
    /// The weights from the lags and from 1, by input and then by neuron.
    input_weights: Vec<f64>,
    /// The weights between neurons, by link and then by neuron.
    link_weights: Vec<f64>,
    nets: Vec<f64>,
    readout: Readout,
}

impl Reservoir {
    pub fn draw(&mut self, shape: Shape, stream: &mut Stream) {
        let neurons = shape.size;
        for neuron in 0..neurons {
            // Some neurons read mostly the newest sample, and others a long stretch.
            let drive = DRIVE * 1.4_f64.powf(2.0 * stream.uniform() - 1.0);
            let fading = 0.1 + 0.8 * stream.uniform();
            let echo = ECHO * (stream.uniform() / LINKS.len() as f64).sqrt();
            for input in 0..shape.width() {
                let weight = drive * fading.powi((input % shape.lags) as i32) * stream.normal();
                let crowding =
                    if input < shape.lags { 1.0 } else { (shape.channels as f64).sqrt() };
                self.input_weights[input * neurons + neuron] = weight / crowding;
            }
            self.input_weights[shape.width() * neurons + neuron] = BIAS * stream.normal();
            for link in 0..LINKS.len() {
                self.link_weights[link * neurons + neuron] = echo * stream.normal();
            }
        }
    }
}

impl Regressor for Reservoir {
    const KIND: &'static str = "esn";

    fn new(shape: Shape) -> Result<Self> {
        shape.check("neurons", 1)?;
        let (inputs, neurons) = (shape.width() + 1, shape.size);
        Ok(Self {
            features: vec![0.0; inputs + neurons],
            input_weights: vec![0.0; inputs * neurons],
            link_weights: vec![0.0; LINKS.len() * neurons],
            nets: vec![0.0; neurons],
            readout: Readout::new(inputs + neurons, PRIOR, DRIFT),
        })
    }

    #[inline(always)]
    fn advance<L: Lanes<Number = f64>>(&mut self, lanes: L, lags: &[f64]) -> f64 {
        let (inputs, outputs) = self.features.split_at_mut(lags.len() + 1);
        inputs[..lags.len()].copy_from_slice(lags);
        inputs[lags.len()] = 1.0;
        multiply(lanes, &self.input_weights, inputs, &mut self.nets);
        for (weights, link) in self.link_weights.chunks_exact(outputs.len()).zip(LINKS) {
            let (wrapped, ahead) = outputs.split_at(link % outputs.len());
            for (start, sources) in [(0, ahead), (ahead.len(), wrapped)] {
                let terms = weights[start..].iter().zip(sources);
                for (net, (&weight, &source)) in self.nets[start..].iter_mut().zip(terms) {
                    *net = lanes.fma(weight, source, *net);
                }
            }
        }
        for (output, &net) in outputs.iter_mut().zip(&self.nets) {
            *output = activate(lanes, Activation::Tanh, 1.0, net).0;
        }
        self.readout.output(lanes, &self.features)
    }

    #[inline(always)]
    fn learn<L: Lanes<Number = f64>>(&mut self, lanes: L, error: f64, noise: f64) {
        self.readout.learn(lanes, &self.features, error, noise);
    }

    fn reset(&mut self) {
        self.features.fill(0.0);
        self.readout.reset();
    }

    fn signals(&mut self) -> &mut [f64] {
        &mut self.features
    }

    fn state(&mut self) -> Vec<&mut [f64]> {
        let mut lists = self.readout.state();
        lists.extend([&mut self.input_weights[..], &mut self.link_weights]);
        lists
    }
}

pub const KIND: ModelKind = ModelKind {
    name: Reservoir::KIND,
    summary: "An echo state network with an RLS readout",
    options: &["inputs", "channels", "neurons"],
    build: |options| {
        Box::new(apply(EchoState::new().with(options), options.neurons, EchoState::neurons))
    },
    read: Some(|reader| Ok(Box::new(Tracker::<Reservoir>::read(reader)?))),
};
