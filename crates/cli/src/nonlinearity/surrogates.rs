//! `sigmode surrogates`: surrogates in a file.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use serde_json::{Value, json};
use sigmode::nonlinearity::Naming;
use sigmode::plot::{Chart, Figure, Series};
use sigmode::surrogates::{Surrogate, Surrogates};
use sigmode::{Convergence, Signal};

use super::method::MethodArgs;
use crate::context::{Context, note};
use crate::figures::PlotArgs;
use crate::files::{check_export, export_spool, source, spool_for};
use crate::progress::Progress;
use crate::study::SignalArgs;
use crate::table::{Table, number};

/// The most channels that the figure shows.
const SHOWN: usize = 8;
/// The most surrogates that the JSON document lists one by one.
const LISTED: usize = 100_000;

#[derive(clap::Args)]
pub struct SurrogatesCommand {
    /// The recording, or `-` for standard input
    file: PathBuf,
    /// The number of surrogates
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: usize,
    /// The file to write, with one surrogate a column, or `-` for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    signal: SignalArgs,
    #[command(flatten)]
    method: MethodArgs,
}

impl SurrogatesCommand {
    pub fn run(self, context: &Context) -> Result<()> {
        check_export(context, Some(&self.output), [&self.file])?;
        self.plot.check([&self.file])?;
        let (signal, naming) = self.signal.read_named(&self.file)?;
        let method = self.method.build(naming.sampling_rate)?;
        let channels = &naming.channels;
        let (mut spool, mut tally) = (spool_for(&self.output, signal.len()), Tally::default());
        let (mut first, mut written) = (None, Ok(()));
        let batch = Surrogates::new(&method).count(self.count).seed(context.seed);
        let made = batch.for_each(&signal, &Progress::new("Surrogates"), |surrogate| {
            tally.add(&surrogate, context.json);
            written = surrogate.samples.chunks(signal.len()).try_for_each(|x| spool.push(x));
            first.get_or_insert(surrogate);
            if written.is_ok() { Ok(()) } else { Err(sigmode::Error::Cancelled) }
        });
        written.with_context(|| format!("cannot write {}", self.output.display()))?;
        made.map_err(|error| error.within(source(&self.file)))?;

        let name = |column: usize| {
            let name =
                if channels.len() > 1 { &channels[column % channels.len()] } else { "surrogate" };
            format!("{name}_{}", column / channels.len() + 1)
        };
        export_spool(context, &self.output, spool, name)?;
        self.report(tally, method.null_hypothesis().statement, context)?;
        first.map_or(Ok(()), |first| self.plot.write(|| Self::figure(&signal, &naming, &first)))
    }

    /// Each channel above its surrogate. Channels have their own units, so each has its own axes.
    fn figure(signal: &Signal, naming: &Naming, surrogate: &Surrogate) -> Figure {
        let (names, first) = (&naming.channels, naming.first_sample);
        let panel = |what: &str, name: &str, samples: &[f64]| {
            let title = if names.len() > 1 { format!("{what}: {name}") } else { what.into() };
            let line = Series::line("", first..first + samples.len(), samples);
            Chart::new().title(title).x_label("Sample").size(640, 150).series(line)
        };
        if names.len() > SHOWN {
            note(format_args!("the figure shows the first {SHOWN} channels"));
        }
        let channels = signal.channels().zip(surrogate.samples.chunks(signal.len())).zip(names);
        let panels = channels.take(SHOWN).flat_map(|((original, surrogate), name)| {
            [panel("Original", name, original), panel("First surrogate", name, surrogate)]
        });
        Figure::grid(1, panels)
    }

    fn report(&self, tally: Tally, null_hypothesis: &str, context: &Context) -> Result<()> {
        let Tally { converged, stalled, largest_error, entries } = tally;
        if stalled > 0 {
            note(format_args!(
                "{stalled} of {} surrogates stopped improving at a spectral error above {}, as \
                 happens with short, spiky or coarsely quantised signals; a test against them can \
                 reject because of the spectrum alone",
                self.count,
                Convergence::SPECTRAL_TOLERANCE
            ));
        }
        let document = json!({
            "method": self.method.method.unwrap_or_default(),
            "null_hypothesis": null_hypothesis,
            "converged": converged,
            "spectral_error": largest_error,
            "surrogates": entries,
        });
        let mut table = Table::new(["surrogates", "converged", "largest spectral error"]);
        table.row([self.count.to_string(), converged.to_string(), number(largest_error, 5)]);
        context.print(&document, table)
    }
}

/// What is reported of the surrogates that have been made.
#[derive(Default)]
struct Tally {
    converged: usize,
    stalled: usize,
    largest_error: f64,
    entries: Vec<Value>,
}

impl Tally {
    fn add(&mut self, surrogate: &Surrogate, is_listed: bool) {
        let Surrogate { convergence, spectral_error, .. } = *surrogate;
        self.converged += usize::from(convergence.is_converged());
        self.stalled += usize::from(matches!(convergence, Convergence::Stalled { .. }));
        self.largest_error = self.largest_error.max(spectral_error);
        if is_listed && self.entries.len() < LISTED {
            self.entries.push(json!({
                "converged": convergence.is_converged(),
                "stop": json!(convergence)["stop"],
                "rounds": convergence.rounds(),
                "spectral_error": spectral_error,
            }));
        }
    }
}
