//! The settings of a test.

use std::fmt;
use std::sync::Arc;

use sigmode_core::{Signature, SurrogateMethod};
use sigmode_dvv::Dvv;
use sigmode_surrogates::RankTest;

use super::Protocol;

/// The number of surrogates, unless another is chosen.
const SURROGATES: usize = 99;

/// A test of whether a signal is nonlinear, by one of three [protocols](Protocol).
///
/// The signal may be real, complex or multichannel. Choosing a [`SurrogateMethod`], or a
/// [`Signature`] in place of DVV, asks for a surrogate test, and so for [`Protocol::Calibrated`].
///
/// ```
/// use sigmode::nonlinearity::NonlinearityTest;
/// use sigmode::signals::Benchmark;
/// use sigmode::surrogates::{Aaft, TimeReversal};
///
/// let test = NonlinearityTest::new().method(Aaft).statistic(TimeReversal::new()).alpha(0.01);
/// assert!(test.run(&Benchmark::Henon.generate(1000, 0))?.nonlinear);
/// # Ok::<(), sigmode::Error>(())
/// ```
#[derive(Clone)]
pub struct NonlinearityTest {
    protocol: Option<Protocol>,
    pub(super) dimensions: Option<Vec<usize>>,
    dvv: Option<Dvv>,
    pub(super) method: Option<Arc<dyn SurrogateMethod>>,
    pub(super) statistics: Vec<Arc<dyn Signature>>,
    pub(super) surrogates: Option<usize>,
    pub(super) alpha: f64,
    pub(super) seed: u64,
}

impl Default for NonlinearityTest {
    fn default() -> Self {
        Self {
            protocol: None,
            dimensions: None,
            dvv: None,
            method: None,
            statistics: Vec::new(),
            surrogates: None,
            alpha: 0.05,
            seed: 0,
        }
    }
}

impl fmt::Debug for NonlinearityTest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("NonlinearityTest")
            .field("protocol", &self.chosen_protocol())
            .field("dimensions", &self.dimensions)
            .field("surrogates", &self.surrogates)
            .field("alpha", &self.alpha)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

impl NonlinearityTest {
    /// The robust test at α = 0.05.
    pub fn new() -> Self {
        Self::default()
    }

    /// The protocol. The default is [`Protocol::Robust`], unless a method or a statistic is chosen.
    #[must_use]
    pub fn protocol(self, protocol: Protocol) -> Self {
        Self { protocol: Some(protocol), ..self }
    }

    /// The dimensions of the DVV curves, in place of the protocol's.
    #[must_use]
    pub fn dimensions(self, dimensions: impl Into<Vec<usize>>) -> Self {
        Self { dimensions: Some(dimensions.into()), ..self }
    }

    /// The other settings of the DVV curves, in place of [the protocol's](Protocol::dvv). The
    /// dimension and seed of `dvv` are not used.
    #[must_use]
    pub fn dvv(self, dvv: Dvv) -> Self {
        Self { dvv: Some(dvv), ..self }
    }

    /// The surrogate method, and so the null hypothesis. The default is [`Iaaft`](sigmode_surrogates::Iaaft) for one channel.
    /// For more it is [`Fourier`](sigmode_surrogates::Fourier), since iAAFT then only approximates the
    /// cross-spectra, and rejects too often.
    #[must_use]
    pub fn method(self, method: impl SurrogateMethod + 'static) -> Self {
        Self { method: Some(Arc::new(method)), ..self }
    }

    /// A statistic to use in place of DVV. Call this again to rank by several at once.
    #[must_use]
    pub fn statistic(mut self, statistic: impl Signature + 'static) -> Self {
        self.statistics.push(Arc::new(statistic));
        self
    }

    /// The number of surrogates, K. The default is 99, of which the robust protocol draws only as
    /// many as it needs to settle the surrogate test. A number given here is always drawn in full.
    #[must_use]
    pub fn surrogates(self, surrogates: usize) -> Self {
        Self { surrogates: Some(surrogates), ..self }
    }

    /// The significance level, α. The default is 0.05.
    #[must_use]
    pub fn alpha(self, alpha: f64) -> Self {
        Self { alpha, ..self }
    }

    /// The seed of the surrogates, the broken ties, the references and the noise floor. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The protocol that a run will follow.
    pub fn chosen_protocol(&self) -> Protocol {
        let asks_for_surrogates = self.method.is_some() || !self.statistics.is_empty();
        self.protocol.unwrap_or(if asks_for_surrogates {
            Protocol::Calibrated
        } else {
            Protocol::Robust
        })
    }

    /// The most surrogates that a run will draw.
    pub fn most_surrogates(&self) -> usize {
        self.surrogates.unwrap_or_else(|| match self.chosen_protocol() {
            Protocol::Robust if self.alpha > 0.0 => {
                SURROGATES.max(RankTest::surrogates_needed(self.alpha))
            }
            _ => SURROGATES,
        })
    }

    pub(super) fn curve_settings(&self) -> Dvv {
        self.dvv.unwrap_or_else(|| self.chosen_protocol().dvv())
    }
}
