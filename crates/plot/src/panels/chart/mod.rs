//! Lines and points on two axes.

mod draw;

use super::annotations::Annotation;
use super::grouping::in_groups;
use super::scale::Axis;
use super::{Series, plot_size};
use crate::drawing::Point;
use crate::error::check_length;
use crate::value::{Values, texts, values};
use crate::{Error, Value};

/// A panel of lines and points, with a legend of those that have a label.
///
/// ```
/// use sigmode_plot::{Chart, Figure, Series};
///
/// let chart = Chart::new()
///     .title("Nonlinearity over time")
///     .x_label("Hour")
///     .y_label("p")
///     .log_y()
///     .series(Series::line("", 0..4, [0.4, 0.01, 0.02, 0.7]).markers())
///     .horizontal_line("α = 0.05", 0.05);
/// assert!(Figure::from(chart).to_svg()?.contains("α = 0.05"));
/// # Ok::<(), sigmode_plot::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Chart {
    pub(super) title: String,
    pub(super) size: Option<Point>,
    pub(super) x: Axis,
    pub(super) y: Axis,
    /// Names in place of numbers along the horizontal axis, one for each unit from 0.
    categories: Vec<String>,
    series: Vec<Series>,
    annotations: Vec<(String, Annotation)>,
    /// A builder cannot fail, so its fault waits until the chart is drawn.
    fault: Option<Error>,
}

impl Chart {
    /// An empty chart.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a series, in the next colour and marker.
    #[must_use]
    pub fn series(mut self, series: Series) -> Self {
        self.series.push(series);
        self
    }

    /// Adds points with a class each: one series a class, in order of first appearance.
    ///
    /// Seventy classes get distinct pairs of colour and marker.
    ///
    /// ```
    /// use sigmode_plot::{Chart, Figure};
    ///
    /// let chart = Chart::new().classes([0.1, 0.2, 3.0], [1.0, 1.2, 0.0], ["cat", "cat", "dog"]);
    /// assert_eq!(Figure::from(chart).to_svg()?.matches("cat").count(), 1);
    /// # Ok::<(), sigmode_plot::Error>(())
    /// ```
    #[must_use]
    pub fn classes(
        self,
        x: impl IntoIterator<Item = impl Value>,
        y: impl IntoIterator<Item = impl Value>,
        labels: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        self.grouped(&values(x), &values(y), &texts(labels))
    }

    fn grouped(mut self, x: &Values, y: &Values, labels: &[String]) -> Self {
        let lengths = check_length("the y values of the classes", y.len(), x.len())
            .and(check_length("the labels of the classes", labels.len(), x.len()));
        self.fault = self.fault.or(lengths.err());
        for (label, points) in in_groups(labels.iter().cloned().zip(x.iter().zip(y))) {
            let (x, y): (Values, Values) = points.into_iter().map(|(x, y)| (*x, *y)).unzip();
            self.series.push(Series::points(label, x, y));
        }
        self
    }

    /// Adds a dashed reference line at this height.
    #[must_use]
    pub fn horizontal_line(self, label: impl Into<String>, y: f64) -> Self {
        self.annotate(label.into(), Annotation::Horizontal(y))
    }

    /// Adds a dashed reference line at this x.
    #[must_use]
    pub fn vertical_line(self, label: impl Into<String>, x: f64) -> Self {
        self.annotate(label.into(), Annotation::Vertical(x))
    }

    /// Adds the line y = x, and gives both axes the same range and, unless set, the same length.
    #[must_use]
    pub fn bisector(self, label: impl Into<String>) -> Self {
        self.annotate(label.into(), Annotation::Bisector)
    }

    /// Marks each of these x with a vertical line, all in one new colour and one legend entry.
    ///
    /// ```
    /// use sigmode_plot::{Chart, Figure, Series};
    ///
    /// let chart = Chart::new()
    ///     .series(Series::line("", 0..6, [0.1, 4.0, 0.2, 0.0, 0.0, 0.3]))
    ///     .marks("Artefact", [1])
    ///     .spans("Dropout", [(3, 4)]);
    /// assert!(Figure::from(chart).to_svg()?.contains("Dropout"));
    /// # Ok::<(), sigmode_plot::Error>(())
    /// ```
    #[must_use]
    pub fn marks(self, label: impl Into<String>, x: impl IntoIterator<Item = impl Value>) -> Self {
        self.annotate(label.into(), Annotation::Marks(values(x).into_iter().flatten().collect()))
    }

    /// Shades each (start, end) stretch of x, all in one new colour and one legend entry.
    #[must_use]
    pub fn spans(
        self,
        label: impl Into<String>,
        spans: impl IntoIterator<Item = (impl Value, impl Value)>,
    ) -> Self {
        let ends = spans.into_iter().filter_map(|(a, b)| Some([a.finite()?, b.finite()?]));
        self.annotate(label.into(), Annotation::Spans(ends.collect()))
    }

    /// Shades in grey the region between two curves, given as (x, lower, upper).
    #[must_use]
    pub fn band(
        self,
        label: impl Into<String>,
        edges: impl IntoIterator<Item = (impl Value, impl Value, impl Value)>,
    ) -> Self {
        let edges =
            edges.into_iter().map(|(x, a, b)| Some([x.finite()?, a.finite()?, b.finite()?]));
        self.annotate(label.into(), Annotation::Band(edges.collect()))
    }

    fn annotate(mut self, label: String, annotation: Annotation) -> Self {
        self.annotations.push((label, annotation));
        self
    }

    pub(super) fn categories(self, categories: Vec<String>) -> Self {
        let count = categories.len() as f64;
        Self { categories, ..self }.x_range(0.0, count)
    }

    /// What the horizontal axis measures.
    #[must_use]
    pub fn x_label(mut self, label: impl Into<String>) -> Self {
        self.x.label = label.into();
        self
    }

    /// What the vertical axis measures.
    #[must_use]
    pub fn y_label(mut self, label: impl Into<String>) -> Self {
        self.y.label = label.into();
        self
    }

    /// Makes the horizontal axis logarithmic.
    #[must_use]
    pub fn log_x(mut self) -> Self {
        self.x.log = true;
        self
    }

    /// Makes the vertical axis logarithmic.
    #[must_use]
    pub fn log_y(mut self) -> Self {
        self.y.log = true;
        self
    }

    /// Fixes the ends of the horizontal axis. An end that is `None` follows the data.
    #[must_use]
    pub fn x_range(mut self, low: impl Into<Option<f64>>, high: impl Into<Option<f64>>) -> Self {
        self.x.ends = [low.into(), high.into()];
        self
    }

    /// Fixes the ends of the vertical axis. An end that is `None` follows the data.
    #[must_use]
    pub fn y_range(mut self, low: impl Into<Option<f64>>, high: impl Into<Option<f64>>) -> Self {
        self.y.ends = [low.into(), high.into()];
        self
    }

    /// The plot area's size, each side from 40 to 4,000 pixels of 1/96 inch. Default 300 × 220.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Some(plot_size(width, height)), ..self }
    }
}
