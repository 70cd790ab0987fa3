//! The flags that pick one real, complex or multichannel signal from a file.

use std::path::Path;

use anyhow::{Result, bail};
use sigmode::Signal;
use sigmode::io::Series;
use sigmode::nonlinearity::Naming;

use crate::failure::usage;
use crate::files::{SeriesArgs, source};

#[derive(clap::Args, Clone)]
pub struct SignalArgs {
    #[command(flatten)]
    pub series: SeriesArgs,
    /// Read two columns as the real and the imaginary part of one signal
    #[arg(long)]
    complex: bool,
}

impl SignalArgs {
    /// The signal, with the names of its channels, its sampling rate and its place in the file.
    pub fn read_named(&self, path: &Path) -> Result<(Signal<'static>, Naming)> {
        if !self.complex {
            let channels = self.series.read_channels(path)?;
            let naming = naming_of(&channels.series);
            return Ok((channels.into_signal()?, naming));
        }
        let parts = self.parts(path)?;
        let naming = naming_of(&parts);
        let [real, imaginary] = &parts[..] else {
            bail!(
                "{}: --complex needs two columns, but found {}; choose two with --column",
                source(path),
                naming.channels.join(", ").escape_debug()
            );
        };
        Ok((Signal::complex(&real.values, &imaginary.values)?, naming))
    }

    /// The columns that `--complex` is given.
    fn parts(&self, path: &Path) -> Result<Vec<Series>> {
        match self.series.columns.len() {
            // Two columns and --complex leave nothing to guess.
            0 => self.series.read_each(path)?.into_iter().map(|(_, series)| series).collect(),
            1 | 2 => Ok(self.series.read_channels(path)?.series),
            _ => Err(usage("--complex takes two --column flags")),
        }
    }
}

pub fn naming_of(channels: &[Series]) -> Naming {
    let mut naming = Naming::default();
    naming.channels = channels.iter().map(|series| series.name.clone()).collect();
    if let Some(first) = channels.first() {
        (naming.first_sample, naming.sampling_rate) = (first.skipped + 1, first.rate);
    }
    naming
}
