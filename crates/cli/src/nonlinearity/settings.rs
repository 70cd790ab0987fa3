//! The flags that set up DVV and the test.

use anyhow::Result;
use sigmode::dvv::{Dvv, References};
use sigmode::nonlinearity::{NonlinearityTest, Protocol};
use sigmode::surrogates::{PredictionError, ThirdOrderAutocovariance, TimeReversal};

use super::method::MethodArgs;
use crate::context::note;
use crate::failure::usage;

/// The default significance level.
pub const ALPHA: f64 = 0.05;

#[derive(clap::Args)]
#[command(next_help_heading = "DVV")]
pub struct DvvArgs {
    /// The samples between the lags of a delay vector
    #[arg(long, value_name = "T", default_value_t = 1)]
    delay: usize,
    /// The axis runs this many standard deviations to each side [default: 3]
    #[arg(long, value_name = "ND")]
    span: Option<f64>,
    /// The points on the axis [default: 50]
    #[arg(long, value_name = "P")]
    points: Option<usize>,
    /// Leave out pairs of vectors at most this many samples apart [default: 0, but 30 for
    /// prediction-error]
    #[arg(long, value_name = "W")]
    theiler: Option<usize>,
    /// The most reference vectors [default: 1000]
    #[arg(long, value_name = "all|N", value_parser = references)]
    references: Option<References>,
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
        let mut dvv = Dvv::new(1).delay(self.delay).seed(seed);
        dvv = self.span.into_iter().fold(dvv, Dvv::span);
        dvv = self.points.into_iter().fold(dvv, Dvv::points);
        dvv = self.theiler.into_iter().fold(dvv, Dvv::theiler);
        self.references.into_iter().fold(dvv, Dvv::references)
    }

    /// Tells of a flag that the statistic does not read.
    fn note_unread(&self, statistic: Statistic) {
        let is_dvv = statistic == Statistic::Dvv;
        let flags = [
            ("span", self.span.is_some(), is_dvv),
            ("points", self.points.is_some(), is_dvv),
            ("references", self.references.is_some(), is_dvv),
            ("theiler", self.theiler.is_some(), is_dvv || statistic == Statistic::PredictionError),
        ];
        for (flag, ..) in flags.into_iter().filter(|&(_, given, read)| given && !read) {
            note(format_args!("--{flag} has no effect on this --statistic"));
        }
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
    /// The delay vector variance curves
    Dvv,
    /// The asymmetry between rises and falls
    TimeReversal,
    /// The third-order autocovariance
    ThirdOrder,
    /// The error of predicting from the nearest states
    PredictionError,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The test")]
pub struct TestArgs {
    /// The number of surrogates
    #[arg(long, value_name = "K", default_value_t = 99)]
    surrogates: usize,
    /// The significance level
    #[arg(long, value_name = "A", default_value_t = ALPHA)]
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
        self.dvv.note_unread(self.statistic);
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
            _ => return Err(usage("--dim does not apply to this --statistic")),
        })
    }
}
