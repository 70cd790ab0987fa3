//! Lines and points on two axes.

use std::collections::HashMap;

use super::axes::{self, Side};
use super::legend::Legend;
use super::look::Look;
use super::scale::{Axis, Scale};
use super::{PLOT_SIZE, Series, plot_size, ticks};
use crate::drawing::style::Stroke;
use crate::drawing::{Drawing, Point};
use crate::error::check_length;
use crate::value::{Values, texts, values};
use crate::{Error, Result, Value};

/// A reference line.
#[derive(Debug, Clone, Copy)]
enum Guide {
    Vertical(f64),
    Horizontal(f64),
    Bisector,
}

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
    size: Option<Point>,
    x: Axis,
    y: Axis,
    series: Vec<Series>,
    guides: Vec<(String, Guide)>,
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
        let (mut places, mut classes) = (HashMap::new(), Vec::new());
        for ((x, y), label) in x.iter().zip(y).zip(labels) {
            let place = *places.entry(label).or_insert(classes.len());
            if place == classes.len() {
                classes.push((label, Vec::new(), Vec::new()));
            }
            classes[place].1.push(x);
            classes[place].2.push(y);
        }
        self.series.extend(classes.into_iter().map(|(label, x, y)| Series::points(label, x, y)));
        self
    }

    /// Adds a dashed reference line at this height.
    #[must_use]
    pub fn horizontal_line(self, label: impl Into<String>, y: f64) -> Self {
        self.guide(label.into(), Guide::Horizontal(y))
    }

    /// Adds a dashed reference line at this x.
    #[must_use]
    pub fn vertical_line(self, label: impl Into<String>, x: f64) -> Self {
        self.guide(label.into(), Guide::Vertical(x))
    }

    /// Adds the line y = x, and gives both axes the same range and, unless set, the same length.
    #[must_use]
    pub fn bisector(self, label: impl Into<String>) -> Self {
        self.guide(label.into(), Guide::Bisector)
    }

    fn guide(mut self, label: String, guide: Guide) -> Self {
        self.guides.push((label, guide));
        self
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

    fn has_bisector(&self) -> bool {
        self.guides.iter().any(|(_, guide)| matches!(guide, Guide::Bisector))
    }

    fn scales(&self) -> [Scale; 2] {
        let (mut x_guides, mut y_guides) = (Vec::new(), Vec::new());
        for (_, guide) in &self.guides {
            match *guide {
                Guide::Vertical(at) => x_guides.push(at),
                Guide::Horizontal(at) => y_guides.push(at),
                Guide::Bisector => {}
            }
        }
        let x = || self.series.iter().flat_map(Series::x_reach).chain(x_guides.clone());
        let y = || self.series.iter().flat_map(Series::y_reach).chain(y_guides.clone());
        if self.has_bisector() {
            return [&self.x, &self.y].map(|axis| Scale::fit(axis, x().chain(y()), 0.04));
        }
        [Scale::fit(&self.x, x(), 0.04), Scale::fit(&self.y, y(), 0.04)]
    }

    pub(super) fn draw(&self) -> Result<Drawing> {
        self.fault.clone().map_or(Ok(()), Err)?;
        self.series.iter().try_for_each(Series::check)?;
        let usual_size = if self.has_bisector() { [PLOT_SIZE[1]; 2] } else { PLOT_SIZE };
        let (size, scales) = (self.size.unwrap_or(usual_size), self.scales());
        let mut x_ticks = ticks::horizontal(scales[0], size[0]);
        let y_ticks = ticks::vertical(scales[1], size[1]);
        if self.has_bisector() && x_ticks.len() > y_ticks.len() {
            x_ticks = ticks::vertical(scales[0], size[0]);
        }

        let (mut drawing, mut legend) = (Drawing::new(size), Legend::default());
        axes::grid(&mut drawing, Side::Bottom, &x_ticks);
        axes::grid(&mut drawing, Side::Left, &y_ticks);
        let mut data = Drawing::new(size);
        let guides: Vec<&String> = (self.guides.iter())
            .filter_map(|(label, guide)| guide.draw(&mut data, scales).map(|()| label))
            .collect();
        let marker_count = self.series.iter().map(Series::marker_count).sum();
        for (place, series) in self.series.iter().enumerate() {
            legend.add(&series.label, series.draw(&mut data, scales, place, marker_count));
        }
        guides.into_iter().for_each(|label| legend.add(label, Look::line(Stroke::GUIDE)));

        let area = drawing.area;
        drawing.outline(area, Stroke::FRAME);
        axes::axis(&mut drawing, area, Side::Bottom, &x_ticks, &self.x.label);
        axes::axis(&mut drawing, area, Side::Left, &y_ticks, &self.y.label);
        legend.draw(&mut drawing, &data.shapes);
        drawing.shapes.append(&mut data.shapes);
        Ok(drawing)
    }
}

impl Guide {
    /// Gives `None` if the line is not in view.
    fn draw(self, drawing: &mut Drawing, [x, y]: [Scale; 2]) -> Option<()> {
        let shares = match self {
            Self::Vertical(at) => [[x.share(at)?, 0.0], [x.share(at)?, 1.0]],
            Self::Horizontal(at) => [[0.0, y.share(at)?], [1.0, y.share(at)?]],
            Self::Bisector => [[0.0, y.share(x.ends()[0])?], [1.0, y.share(x.ends()[1])?]],
        };
        let area = drawing.area;
        let [from, to] = shares.map(|[x, y]| [x * area.width(), (1.0 - y) * area.height()]);
        let [from, to] = area.clip(from, to)?;
        drawing.line(from, to, Stroke::GUIDE);
        Some(())
    }
}
