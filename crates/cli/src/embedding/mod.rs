//! The `embed` command.

mod figure;
mod summary;

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sigmode::dvv::EmbeddingSurvey;

use crate::context::Context;
use crate::figures::PlotArgs;
use crate::files::{SeriesArgs, Time, samples_in};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Embed {
    /// The series, or `-` for standard input
    file: PathBuf,
    /// The delay at which dimensions are tried
    #[arg(long, value_name = "N|TIME", default_value = "1")]
    delay: Time,
    /// The largest dimension to try
    #[arg(long, value_name = "D", default_value_t = 10)]
    max_dim: usize,
    /// Vectors this close in time, or closer, are not neighbours
    #[arg(long, value_name = "N|TIME", default_value = "0")]
    theiler: Time,
    /// The largest lag at which to look for a delay [default: 100, or a quarter of the series]
    #[arg(long, value_name = "N|TIME")]
    max_lag: Option<Time>,
    /// Count isolated spikes as part of the signal, in place of leaving them out
    #[arg(long)]
    keep_artefacts: bool,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    plot: PlotArgs,
}

impl Embed {
    pub fn run(self, context: &Context) -> Result<()> {
        self.plot.check([&self.file])?;
        let series = self.series.read(&self.file)?;
        let in_samples = |time| samples_in(time, series.rate);
        let (delay, theiler) = (in_samples(self.delay)?, in_samples(self.theiler)?);
        let max_lag = self.max_lag.map(in_samples).transpose()?;
        let survey = EmbeddingSurvey::new()
            .max_dimension(self.max_dim)
            .delay(delay)
            .theiler(theiler)
            .keep_artefacts(self.keep_artefacts);
        let survey = max_lag.map_or(survey, |max_lag| survey.max_lag(max_lag));
        let found = survey.run_observed(&series.values, &Progress::new("Dimensions"))?;

        let [autocorrelation, mutual_information] =
            [&found.autocorrelation, &found.mutual_information].map(
                |estimate| json!({ "values": estimate.curve.values, "delay": estimate.delay }),
            );
        let artefacts: Vec<usize> =
            found.artefacts.iter().map(|k| series.skipped + k + 1).collect();
        let document = json!({
            "delay": delay,
            "theiler": theiler,
            "e1": found.cao.e1,
            "e2": found.cao.e2,
            "dimension": found.cao.dimension,
            "false_neighbours": found.false_neighbours,
            "autocorrelation": autocorrelation,
            "mutual_information": mutual_information,
            "artefacts": artefacts,
        });
        context.print(&document, summary::summary(&found, delay, &artefacts))?;
        self.plot.write(|| figure::figure(&found, delay))
    }
}
