//! `sigmode generate`: a benchmark signal.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use sigmode::check;
use sigmode::io::{Export, limits};
use sigmode::plot::{Chart, Series};
use sigmode::signals::Benchmark;

use crate::context::Context;
use crate::figures::PlotArgs;
use crate::files::{NO_INPUTS, check_export, export};

/// Reads a benchmark's name, and lists the names in the help.
pub fn signal_name() -> impl TypedValueParser<Value = Benchmark> {
    PossibleValuesParser::new(Benchmark::ALL.iter().map(|signal| signal.name()))
        .try_map(|name| name.parse::<Benchmark>())
}

#[derive(clap::Args)]
pub struct Generate {
    /// The signal
    #[arg(value_parser = signal_name())]
    name: Benchmark,
    /// The number of samples
    #[arg(long, value_name = "N", default_value_t = 1000)]
    len: usize,
    /// The file to write [default: standard output, one value a line]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    plot: PlotArgs,
}

impl Generate {
    pub fn run(self, context: &Context) -> Result<()> {
        check::in_range("length", self.len, 1..=limits::VALUES)?;
        check_export(context, self.output.as_deref(), NO_INPUTS)?;
        self.plot.check(&self.output)?;
        let values = self.name.generate(self.len, context.seed);
        if self.output.is_some() || !context.json {
            export(context, self.output.as_deref(), &Export::series(&values))?;
        }
        if context.json {
            let values = self.output.is_none().then_some(&values);
            context.print(
                &json!({ "signal": self.name.name(), "length": self.len, "values": values }),
                "",
            )?;
        }
        self.plot.write(|| {
            let line = Series::line("", 1..=self.len, &values);
            Chart::new().title(self.name.name()).x_label("Sample").size(640, 220).series(line)
        })
    }
}
