//! Charts of how values are distributed: the histogram and the strip plot.

use super::grouping::in_groups;
use super::{Chart, Series};
use crate::Value;
use crate::value::{extent, values};

const MOST_BINS: f64 = 40.0;
/// The palette's black.
const MEDIAN_STYLE: usize = 6;
/// How far a strip extends to each side, as a fraction of the distance between strips.
const HALF_WIDTH: f64 = 0.3;

impl Series {
    /// The counts of the values in equal bins, as filled bars. Missing values are left out.
    ///
    /// There are 2∛n bins for n values (the Rice rule), and at most 40.
    ///
    /// ```
    /// use sigmode_plot::{Chart, Figure, Series};
    ///
    /// let chart = Chart::new()
    ///     .series(Series::histogram("Surrogates", [0.9, 1.0, 1.0, 1.1, 1.3]))
    ///     .marks("Signal", [0.4]);
    /// assert!(Figure::from(chart).to_svg()?.contains("Surrogates"));
    /// # Ok::<(), sigmode_plot::Error>(())
    /// ```
    pub fn histogram(label: impl Into<String>, data: impl IntoIterator<Item = impl Value>) -> Self {
        let data: Vec<f64> = values(data).into_iter().flatten().collect();
        let (x, y): (Vec<f64>, Vec<usize>) = histogram_outline(&data).into_iter().unzip();
        Self::line(label, x, y).filled()
    }
}

/// The corners of the bars, from left to right.
fn histogram_outline(data: &[f64]) -> Vec<(f64, usize)> {
    let Some((low, high)) = extent(data.iter().copied()) else { return Vec::new() };
    let (bins, low, high) = if low < high {
        ((2.0 * (data.len() as f64).cbrt()).ceil().min(MOST_BINS), low, high)
    } else {
        let margin = if low == 0.0 { 0.5 } else { low.abs() / 20.0 };
        (1.0, low - margin, high + margin)
    };
    let mut counts = vec![0; bins as usize];
    for value in data {
        // Halves cannot overflow.
        let fraction = (value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0);
        counts[(fraction * bins).min(bins - 1.0) as usize] += 1;
    }
    let edge = |bin: usize| low * (1.0 - bin as f64 / bins) + high * (bin as f64 / bins);
    let bar = |(bin, count)| [(edge(bin), 0), (edge(bin), count), (edge(bin + 1), count)];
    counts.into_iter().enumerate().flat_map(bar).chain([(high, 0)]).collect()
}

impl Chart {
    /// A strip plot of (group, value) pairs: a column of points for each group, with its median.
    ///
    /// Groups stand in order of first appearance, each named with its number of values.
    ///
    /// ```
    /// use sigmode_plot::{Chart, Figure};
    ///
    /// let chart = Chart::strip([("healthy", 1.2), ("healthy", 1.4), ("failing", 0.8)]);
    /// assert!(Figure::from(chart.y_label("Entropy")).to_svg()?.contains("healthy (n = 2)"));
    /// # Ok::<(), sigmode_plot::Error>(())
    /// ```
    pub fn strip(points: impl IntoIterator<Item = (impl ToString, impl Value)>) -> Self {
        let points = points.into_iter().map(|(group, value)| (group.to_string(), value));
        let (mut chart, mut names) = (Self::new(), Vec::new());
        for (place, (group, members)) in in_groups(points).into_iter().enumerate() {
            let mut heights: Vec<f64> = values(members).into_iter().flatten().collect();
            heights.sort_by(f64::total_cmp);
            let (count, centre) = (heights.len(), place as f64 + 0.5);
            names.push(format!("{group} (n = {count})"));
            let x = (0..count).map(|rank| centre + sideways(rank));
            chart = chart.series(Series::points("", x, &heights).style(place));
            if count > 0 {
                let median = heights[(count - 1) / 2].midpoint(heights[count / 2]);
                let ends = [centre - HALF_WIDTH, centre + HALF_WIDTH];
                chart = chart.series(Series::line("", ends, [median; 2]).style(MEDIAN_STYLE));
            }
        }
        chart.categories(names)
    }
}

/// Steps of the golden ratio keep points of neighbouring rank far apart, without randomness.
fn sideways(rank: usize) -> f64 {
    1.5 * HALF_WIDTH * ((0.5 + rank as f64 * 0.618_033_988_75).fract() - 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_histogram_counts_every_value_once() {
        let outline = histogram_outline(&[0.0, 0.5, 1.0, 1.5, 1.9, 4.0]);
        let tops: Vec<_> = outline.into_iter().skip(1).step_by(3).collect();
        assert_eq!(tops, [(0.0, 2), (1.0, 3), (2.0, 0), (3.0, 1)]);
        assert_eq!(histogram_outline(&[0.0; 3]), [(-0.5, 0), (-0.5, 3), (0.5, 3), (0.5, 0)]);
    }
}
