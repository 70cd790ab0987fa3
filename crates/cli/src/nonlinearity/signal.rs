//! The flags that pick one real, complex or multichannel signal from a file.

use std::path::Path;

use anyhow::{Result, bail};
use sigmode::Signal;
use sigmode::io::Series;

use crate::failure::usage;
use crate::files::{SeriesArgs, source};

#[derive(clap::Args)]
pub struct SignalArgs {
    #[command(flatten)]
    pub series: SeriesArgs,
    /// Read two columns as the real and the imaginary part of one signal
    #[arg(long)]
    complex: bool,
}

impl SignalArgs {
    /// The signal, and the names of its channels.
    pub fn read(&self, path: &Path) -> Result<(Signal<'static>, Vec<String>)> {
        let (series, complex) = self.channels(path)?;
        let (mut values, names): (Vec<_>, Vec<_>) =
            series.into_iter().map(|series| (series.values, series.name)).unzip();
        let signal = match (complex, &mut values[..]) {
            (true, [real, imaginary]) => Signal::complex(real, imaginary)?,
            (true, _) => bail!(
                "{}: --complex needs two columns, but found {}; choose two with --column",
                source(path),
                names.join(", ").escape_debug()
            ),
            (false, [only]) => std::mem::take(only).into(),
            (false, channels) => Signal::multichannel(channels)?,
        };
        Ok((signal, names))
    }

    /// The channels, and whether they are the parts of a complex signal.
    fn channels(&self, path: &Path) -> Result<(Vec<Series>, bool)> {
        match (self.complex, self.series.columns.len()) {
            (true, 3..) => Err(usage("--complex takes two --column flags")),
            // Two columns and --complex leave nothing to guess.
            (true, 0) => {
                let each = self.series.read_each(path)?.into_iter().map(|(_, series)| series);
                Ok((each.collect::<Result<_>>()?, true))
            }
            _ => {
                let channels = self.series.read_channels(path)?;
                Ok((channels.series, channels.complex || self.complex))
            }
        }
    }
}
