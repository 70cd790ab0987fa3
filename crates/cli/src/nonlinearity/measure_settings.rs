//! The flags that set up the complexity measures.

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use serde_json::{Map, Value, json};
use sigmode::complexity::{
    Dfa, Measure, MultiscaleEntropy, PermutationEntropy, SampleEntropy, measure_named, measures,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Complexity measures")]
pub struct MeasureArgs {
    /// The template length of sample and multiscale entropy [default: 2]
    #[arg(long, value_name = "M")]
    template: Option<usize>,
    /// Their tolerance, in standard deviations of the series [default: 0.2]
    #[arg(long, value_name = "R")]
    tolerance: Option<f64>,
    /// The largest scale of multiscale entropy [default: 20]
    #[arg(long, value_name = "N")]
    scales: Option<usize>,
    /// The length of the patterns of permutation entropy [default: 3]
    #[arg(long, value_name = "K")]
    pattern: Option<usize>,
    /// The smallest and the largest window of DFA, such as 4-16 [default: 4 to a tenth of the length]
    #[arg(long, value_name = "A-B", value_parser = range)]
    dfa_windows: Option<(usize, usize)>,
}

fn range(text: &str) -> Result<(usize, usize), &'static str> {
    let ends = text.split_once("..").or(text.split_once('-'));
    ends.and_then(|(low, high)| low.parse().ok().zip(high.parse().ok()))
        .ok_or("expected two whole numbers, such as 4-16")
}

/// The names of the measures after some `others`, for a flag that takes either.
pub fn names(others: &[&'static str]) -> PossibleValuesParser {
    let measures = measures().into_iter().map(|measure| &*measure.name().leak());
    PossibleValuesParser::new(others.iter().copied().chain(measures))
}

impl MeasureArgs {
    pub fn build(&self, name: &str) -> Result<Box<dyn Measure>> {
        let entropy =
            self.template.into_iter().fold(SampleEntropy::new(), SampleEntropy::dimension);
        let entropy = self.tolerance.into_iter().fold(entropy, SampleEntropy::tolerance);
        let adjusted: [Box<dyn Measure>; 4] = [
            Box::new(entropy),
            Box::new(
                self.scales
                    .into_iter()
                    .fold(MultiscaleEntropy::new().entropy(entropy), MultiscaleEntropy::scales),
            ),
            Box::new(
                self.pattern.into_iter().fold(PermutationEntropy::new(), PermutationEntropy::order),
            ),
            Box::new(
                self.dfa_windows
                    .into_iter()
                    .fold(Dfa::new(), |dfa, (low, high)| dfa.windows(low, high)),
            ),
        ];
        Ok(adjusted
            .into_iter()
            .find(|measure| measure.name() == name)
            .map_or_else(|| measure_named(name), Ok)?)
    }

    /// The named measures, each once.
    pub fn build_all<'a>(
        &self,
        names: impl IntoIterator<Item = &'a String>,
    ) -> Result<Vec<Box<dyn Measure>>> {
        let mut seen = std::collections::HashSet::new();
        names.into_iter().filter(|name| seen.insert(*name)).map(|name| self.build(name)).collect()
    }
}

/// The settings of each measure, by its name. Null means chosen from each series.
pub fn measure_settings(measures: &[Box<dyn Measure>]) -> Value {
    let settings = |measure: &dyn Measure| {
        Map::from_iter(
            measure.settings().into_iter().map(|(name, value)| (name.into(), json!(value))),
        )
    };
    Value::from_iter(measures.iter().map(|measure| (measure.name(), settings(&**measure))))
}
