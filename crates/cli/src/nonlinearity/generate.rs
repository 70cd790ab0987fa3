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
use crate::files::{check_export, export};

#[derive(clap::Args)]
pub struct Generate {
    /// The signal
    #[arg(value_parser = PossibleValuesParser::new(Benchmark::ALL.iter().map(|signal| signal.name())).try_map(|name| name.parse::<Benchmark>()))]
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
        check::in_range("--len", self.len, 1..=limits::VALUES)?;
        check_export(self.output.as_deref(), None::<PathBuf>)?;
        self.plot.check(&self.output)?;
        let values = self.name.generate(self.len, context.seed);
        self.plot.write(|| {
            let line = Series::line("", (1..=self.len).map(|k| k as f64), values.iter().copied());
            Chart::new().title(self.name.name()).x_label("Sample").series(line)
        })?;
        if self.output.is_some() || !context.json {
            export(self.output.as_deref(), &Export::series(&values))?;
        }
        if context.json {
            let values = self.output.is_none().then_some(values);
            context.print(
                &json!({ "signal": self.name.name(), "length": self.len, "values": values }),
                "",
            )?;
        }
        Ok(())
    }
}
