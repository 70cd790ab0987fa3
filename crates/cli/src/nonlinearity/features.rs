//! `sigmode features`: a row of DVV features for each series.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde_json::json;
use sigmode::dvv::DvvFeatures;
use sigmode::io::Export;
use sigmode::plot::{Chart, Series};

use super::recordings::{Piece, Recording, RecordingArgs};
use super::settings::DvvArgs;
use crate::context::{Context, Usage};
use crate::figures::PlotArgs;
use crate::files::{check_export, export};
use crate::progress::Progress;

#[derive(Clone, Copy, clap::ValueEnum)]
enum LabelBy {
    /// The folder that the file is in
    Folder,
    /// The file, without its ending
    File,
}

#[derive(clap::Args)]
pub struct Features {
    /// The file to write, with one row a series, in the order given
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The embedding dimensions
    #[arg(long, value_name = "M,...", value_delimiter = ',', default_value = "2,5,10,20")]
    dim: Vec<usize>,
    /// Add a column named `label` with the name of each series' folder or file
    #[arg(long, value_name = "PART")]
    label_by: Option<LabelBy>,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    recordings: RecordingArgs,
    #[command(flatten)]
    dvv: DvvArgs,
}

impl Features {
    pub fn run(self, context: &Context) -> Result<()> {
        check_export(Some(&self.output), &self.recordings.files)?;
        self.plot.check(&self.recordings.files)?;
        if self.label_by.is_some()
            && self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("npy"))
        {
            return Err(Usage(
                "a .npy file has no place for the labels of --label-by; write a .csv".into(),
            )
            .into());
        }
        let recordings = self.recordings.read()?;
        let pieces: Vec<Piece> = recordings.iter().flat_map(Recording::pieces).collect();
        // A missing row would put every later label on the wrong series, so one fault stops all.
        let signals = pieces
            .iter()
            .map(|piece| piece.signal.as_ref().map_err(|message| anyhow!("{message}")));
        let signals = signals.collect::<Result<Vec<_>>>()?;
        let features = DvvFeatures::new().dimensions(self.dim).dvv(self.dvv.build(context.seed));
        let rows = features.run_each(signals, &Progress::new("Features"))?;
        let rows = rows
            .into_iter()
            .zip(&pieces)
            .map(|(row, piece)| row.map_err(|error| error.within(piece.source())));
        let rows = rows.collect::<sigmode::Result<Vec<_>>>()?;

        let (names, values) = (features.names(), rows.concat());
        self.plot.write(|| {
            let lines = rows.iter().map(|row| {
                Series::line("", (1..=row.len()).map(|k| k as f64), row.iter().copied())
            });
            lines.fold(Chart::new().x_label("Feature").y_label("Target variance"), Chart::series)
        })?;
        let mut table = Export::new();
        if let Some(part) = self.label_by {
            table =
                table.text("label", pieces.iter().map(|piece| label(&piece.recording.file, part)));
        }
        export(Some(&self.output), &table.matrix(&names, &values))?;
        let sources: Vec<String> = pieces.iter().map(Piece::source).collect();
        let summary = format!("Wrote {} rows of {} features.", rows.len(), names.len());
        context
            .print(&json!({ "rows": rows.len(), "features": names, "sources": sources }), summary)
    }
}

fn label(file: &Path, part: LabelBy) -> String {
    let whole = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let name = match part {
        LabelBy::Folder => whole.parent().and_then(Path::file_name),
        LabelBy::File => whole.file_stem(),
    };
    name.unwrap_or_default().to_string_lossy().into()
}
