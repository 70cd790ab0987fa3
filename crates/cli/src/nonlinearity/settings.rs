//! The flags that set up DVV and the test.

use anyhow::Result;
use sigmode::dvv::{Dvv, References};
use sigmode::nonlinearity::{NonlinearityTest, Protocol};
use sigmode::surrogates::{PredictionError, ThirdOrderAutocovariance, TimeReversal};

use super::method::MethodArgs;
use crate::context::Usage;

#[derive(clap::Args)]
#[command(next_help_heading = "DVV")]
pub struct DvvArgs {
    /// The samples between the lags of a delay vector
    #[arg(long, value_name = "T", default_value_t = 1)]
    delay: usize,
    /// The axis runs this many standard deviations to each side
    #[arg(long, value_name = "ND", default_value_t = 3.0)]
    span: f64,
    /// The points on the axis
    #[arg(long, value_name = "P", default_value_t = 50)]
    points: usize,
    /// Leave out pairs of vectors at most this many samples apart [default: 0, but 30 for
    /// prediction-error]
    #[arg(long, value_name = "W")]
    theiler: Option<usize>,
    /// The most reference vectors
    #[arg(long, value_name = "all|N", default_value = "1000", value_parser = references)]
    references: References,
}

fn references(text: &str) -> Result<References, &'static str> {
    if text == "all" {
        return Ok(References::All);
    }
    text.parse().map(References::AtMost).map_err(|_| "expected `all` or a whole number")
}

impl DvvArgs {
    /// The curve's settings but for its dimension.
    pub fn build(&self, seed: u64) -> Dvv {
        let dvv = Dvv::new(1).delay(self.delay).span(self.span).points(self.points);
        dvv.theiler(self.theiler.unwrap_or(0)).references(self.references).seed(seed)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProtocolName {
    /// Matched ends, normal scores, and dimensions 2, 3 and 5: holds its level
    Calibrated,
    /// The raw series in Cao's dimension: many false alarms
    Paper,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Statistic {
    Dvv,
    TimeReversal,
    ThirdOrder,
    PredictionError,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The test")]
pub struct TestArgs {
    /// The number of surrogates
    #[arg(long, value_name = "K", default_value_t = 99)]
    surrogates: usize,
    /// The significance level
    #[arg(long, value_name = "A", default_value_t = 0.05)]
    pub alpha: f64,
    /// The embedding dimensions [default: the protocol's]
    #[arg(long, value_name = "M,...", value_delimiter = ',')]
    dim: Vec<usize>,
    /// How the signal is readied
    #[arg(long, default_value = "calibrated")]
    protocol: ProtocolName,
    /// What is compared with the surrogates
    #[arg(long, value_name = "S", default_value = "dvv")]
    statistic: Statistic,
    #[command(flatten)]
    pub method: MethodArgs,
    #[command(flatten)]
    dvv: DvvArgs,
}

impl TestArgs {
    pub fn build(&self, seed: u64) -> Result<NonlinearityTest> {
        let protocol = match self.protocol {
            ProtocolName::Calibrated => Protocol::Calibrated,
            ProtocolName::Paper => Protocol::Paper,
        };
        let (test, method) = (NonlinearityTest::new().protocol(protocol), self.method.build()?);
        let test = if self.method.is_chosen() { test.method(method) } else { test };
        let test =
            test.dvv(self.dvv.build(seed)).surrogates(self.surrogates).alpha(self.alpha).seed(seed);
        let delay = self.dvv.delay;
        Ok(match (self.statistic, &self.dim[..]) {
            (Statistic::Dvv, []) => test,
            (Statistic::Dvv, dimensions) => test.dimensions(dimensions),
            (Statistic::PredictionError, dimensions) => {
                let error = PredictionError::new().delay(delay);
                let error = self.dvv.theiler.map_or(error, |window| error.theiler(window));
                match dimensions {
                    [] => test.statistic(error),
                    _ => {
                        dimensions.iter().fold(test, |test, &m| test.statistic(error.dimension(m)))
                    }
                }
            }
            (Statistic::TimeReversal, []) => test.statistic(TimeReversal::new().delay(delay)),
            (Statistic::ThirdOrder, []) => {
                test.statistic(ThirdOrderAutocovariance::new().delay(delay))
            }
            _ => return Err(Usage("--dim does not apply to this --statistic".into()).into()),
        })
    }
}
