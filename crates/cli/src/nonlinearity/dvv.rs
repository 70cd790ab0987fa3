//! `sigmode dvv`: one curve.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sigmode::io::Export;
use sigmode::plot::{Chart, Series};

use super::settings::{DvvArgs, curve_settings};
use crate::context::Context;
use crate::figures::PlotArgs;
use crate::files::{check_results, export, source};
use crate::study::SignalArgs;
use crate::table::{Table, number};
use sigmode::nonlinearity::Protocol;

#[derive(clap::Args)]
pub struct DvvCommand {
    /// The recording, or `-` for standard input
    file: PathBuf,
    /// The embedding dimension
    #[arg(long, value_name = "M")]
    dim: usize,
    /// Also write the curve to this file; with `-`, print it alone as CSV
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    signal: SignalArgs,
    #[command(flatten)]
    dvv: DvvArgs,
}

impl DvvCommand {
    pub fn run(self, context: &Context) -> Result<()> {
        check_results(context, self.output.as_deref(), [&self.file], &["variance"], context.force)?;
        self.plot.check([&self.file])?;
        let (signal, naming) = self.signal.read_named(&self.file)?;
        let dvv = self
            .dvv
            .build(Protocol::Calibrated, context.seed, naming.sampling_rate)?
            .dimension(self.dim);
        let curve = dvv.curve(signal).map_err(|error| error.within(source(&self.file)))?;

        if let Some(output) = &self.output {
            export(
                context,
                Some(output),
                &Export::new().column("distance", &curve.axis).optional("variance", &curve.values),
            )?;
        }
        let mut table = Table::new(["distance", "target variance"]);
        for (distance, variance) in curve.valid_points() {
            table.row([format!("{distance:+.3}"), number(variance, 4)]);
        }
        context.print(&json!({ "distance": curve.axis, "variance": curve.values, "settings": curve_settings(&dvv) }), table)?;
        self.plot.write(|| {
            let title = format!("{}, m = {}", source(&self.file), self.dim);
            Chart::dvv_axes().title(title).series(Series::curve("", &curve).markers())
        })
    }
}
