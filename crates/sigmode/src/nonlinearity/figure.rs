//! The picture of one test.

use std::ops::Range;

use sigmode_core::Signal;
use sigmode_dynamics::Finding;
use sigmode_plot::{Chart, Figure, Series};
use sigmode_surrogates::StatisticSummary;

use super::{Naming, TestOutcome};

/// The most channels that are drawn.
const MOST_CHANNELS: usize = 4;

impl TestOutcome {
    /// The signal with its findings marked, and then each statistic beside those of the surrogates:
    /// a DVV curve and its difference from theirs, or a histogram for a single number.
    ///
    /// ```
    /// use sigmode::nonlinearity::{Naming, test};
    ///
    /// let mut series = sigmode::signals::Benchmark::Henon.generate(300, 0);
    /// series[100] += 20.0;
    /// let svg = test(&series)?.figure(&series, &Naming::default()).to_svg()?;
    /// assert!(svg.contains("Artefact"));
    /// # Ok::<(), sigmode::Error>(())
    /// ```
    pub fn figure<'a>(&self, signal: impl Into<Signal<'a>>, naming: &Naming) -> Figure {
        let signal = signal.into();
        let traces = signal.channels().take(MOST_CHANNELS).enumerate();
        let traces = traces.map(|(channel, values)| self.marked(channel, values, naming));
        let (mut curves, mut differences) = (Vec::new(), Vec::new());
        for (statistic, comparison) in self.statistics.iter().zip(&self.comparisons) {
            let title = statistic
                .name
                .strip_prefix("dvv-")
                .map(|dimension| format!("DVV, m = {dimension}"));
            match title {
                _ if comparison.original.values.len() == 1 => curves.push(histogram(statistic)),
                Some(title) => {
                    curves.push(Chart::dvv_plot(comparison).title(title));
                    differences
                        .push(Chart::curve_difference(comparison).x_label("Standardised distance"));
                }
                None => curves.push(Chart::curve_difference(comparison).title(&statistic.name)),
            }
        }
        let columns = curves.len().clamp(1, 3);
        let panels = curves
            .into_iter()
            .chain(differences)
            .map(|chart| chart.size(if columns == 1 { 480 } else { 260 }, 190));
        let title = format!("{} (p {})", self.verdict(), self.p_value_text());
        Figure::grid(columns, panels).above(traces).title(title[..1].to_uppercase() + &title[1..])
    }

    fn marked(&self, channel: usize, values: &[f64], naming: &Naming) -> Chart {
        let time = |sample: f64| match naming.sampling_rate {
            Some(rate) => (naming.first_sample as f64 - 1.0 + sample) / rate,
            None => naming.first_sample as f64 + sample,
        };
        let span = |stretch: &Range<usize>| {
            (time(stretch.start as f64 - 0.5), time(stretch.end as f64 - 0.5))
        };
        let (mut artefacts, mut gaps, mut changes, mut others) = (vec![], vec![], vec![], vec![]);
        for found in self.findings.iter().filter(|found| found.channel == channel) {
            match &found.finding {
                Finding::Artefact { stretches } => artefacts.extend(stretches.iter().map(span)),
                Finding::Gap { stretches } => gaps.extend(stretches.iter().map(span)),
                Finding::Change { sample } => changes.push(time(*sample as f64)),
                other => others.push(other.describe(naming.first_sample, naming.sampling_rate)),
            }
        }
        let times = (0..values.len()).map(|sample| time(sample as f64));
        Chart::new()
            .series(Series::line("", times, values))
            .spans("Artefact", artefacts)
            .spans("Gap", gaps)
            .marks("Change", changes)
            .x_label(if naming.sampling_rate.is_some() { "Time (s)" } else { "Sample" })
            .y_label(
                naming
                    .channels
                    .get(channel)
                    .filter(|name| name.parse::<usize>().is_err())
                    .map_or("Signal", String::as_str),
            )
            .title(if others.is_empty() {
                String::new()
            } else {
                format!("Found: {}", others.join("; "))
            })
            .size(480, 140)
    }
}

fn histogram(statistic: &StatisticSummary) -> Chart {
    Chart::new()
        .series(Series::histogram("Surrogates", &statistic.surrogate_values))
        .marks("Signal", [statistic.value])
        .x_label(&statistic.name)
        .y_label("Count")
}
