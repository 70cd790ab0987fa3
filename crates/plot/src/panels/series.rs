//! One line or set of points in a chart.

use sigmode_core::Curve;

use super::look::{Look, Marker};
use super::scale::Scale;
use super::thinning;
use crate::drawing::style::{Color, Stroke};
use crate::drawing::{Drawing, Point, Rect, Shape, Step, polyline};
use crate::error::check_length;
use crate::value::{Values, values};
use crate::{Result, Value};

/// A line or a set of points in a [`Chart`](crate::Chart).
///
/// A point with a missing coordinate is a gap. A series with an empty label is not in the legend.
///
/// ```
/// use sigmode_plot::{Chart, Figure, Series};
///
/// let gain = [Some(1.0), Some(2.5), None, Some(2.0)];
/// let series = Series::line("AR(4)", 2..=5, gain).markers().errors([0.1, 0.2, 0.0, 0.1]);
/// assert!(Figure::from(Chart::new().series(series)).to_svg()?.contains("AR(4)"));
/// # Ok::<(), sigmode_plot::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Series {
    pub(super) label: String,
    x: Values,
    y: Values,
    errors: Option<Values>,
    joined: bool,
    marked: bool,
    dashed: bool,
    filled: bool,
    style: Option<usize>,
}

impl Series {
    /// A line through the points in order. A point between two gaps gets a marker.
    pub fn line(
        label: impl Into<String>,
        x: impl IntoIterator<Item = impl Value>,
        y: impl IntoIterator<Item = impl Value>,
    ) -> Self {
        Self { joined: true, marked: false, ..Self::points(label, x, y) }
    }

    /// A marker at each point.
    pub fn points(
        label: impl Into<String>,
        x: impl IntoIterator<Item = impl Value>,
        y: impl IntoIterator<Item = impl Value>,
    ) -> Self {
        let (label, x, y) = (label.into(), values(x), values(y));
        let (joined, marked, dashed, filled) = (false, true, false, false);
        Self { label, x, y, errors: None, joined, marked, dashed, filled, style: None }
    }

    /// A line through a curve's valid points.
    pub fn curve(label: impl Into<String>, curve: &Curve) -> Self {
        Self::line(label, &curve.axis, &curve.values)
    }

    /// Puts a marker at each point of a line.
    #[must_use]
    pub fn markers(self) -> Self {
        Self { marked: true, ..self }
    }

    /// Draws the line in dashes.
    #[must_use]
    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    /// Vertical error bars that extend this far above and below each point.
    #[must_use]
    pub fn errors(self, errors: impl IntoIterator<Item = impl Value>) -> Self {
        Self { errors: Some(values(errors)), ..self }
    }

    /// Takes the colour and marker of the series at this place (from 0), in place of its own.
    #[must_use]
    pub fn style(self, place: usize) -> Self {
        Self { style: Some(place), ..self }
    }

    /// Fills the shape that the line encloses.
    pub(super) fn filled(self) -> Self {
        Self { filled: true, ..self }
    }

    pub(super) fn is_filled(&self) -> bool {
        self.filled
    }

    pub(super) fn check(&self) -> Result<()> {
        let (label, count) = (&self.label, self.x.len());
        check_length(format_args!("the y values of series {label:?}"), self.y.len(), count)?;
        let errors = self.errors.as_ref().map_or(count, Vec::len);
        check_length(format_args!("the errors of series {label:?}"), errors, count)
    }

    pub(super) fn marker_count(&self) -> usize {
        if self.marked { self.x.len() } else { 0 }
    }

    /// The x of every point, also of those in a gap, which belongs on the axis too.
    pub(super) fn x_reach(&self) -> impl Iterator<Item = f64> {
        self.x.iter().flatten().copied()
    }

    /// The y of every point and of both ends of its error bar.
    pub(super) fn y_reach(&self) -> impl Iterator<Item = f64> {
        let ends = self.error_bars().flat_map(|(_, ends)| ends);
        self.coordinates().flatten().map(|[_, y]| y).chain(ends)
    }

    fn coordinates(&self) -> impl Iterator<Item = Option<Point>> {
        self.x.iter().zip(&self.y).map(|(x, y)| Some([(*x)?, (*y)?]))
    }

    fn error_bars(&self) -> impl Iterator<Item = (Point, [f64; 2])> {
        let bar = |(point, error): (Option<Point>, &Option<f64>)| {
            let ([x, y], error) = (point?, (*error)?);
            Some(([x, y], [y - error, y + error]))
        };
        self.coordinates().zip(self.errors.iter().flatten()).filter_map(bar)
    }

    /// Draws the series as the one at `place` in a chart of `marker_count` markers in all.
    pub(super) fn draw(
        &self,
        drawing: &mut Drawing,
        [x_scale, y_scale]: [Scale; 2],
        place: usize,
        marker_count: usize,
    ) -> Look {
        let (area, style) = (drawing.area, self.style.unwrap_or(place));
        let (color, visible) = (Color::of_series(style), area.grown(1e-6));
        let height = |share: f64| (1.0 - share) * area.height();
        let pixel =
            |[x, y]: Point| Some([x_scale.share(x)? * area.width(), height(y_scale.share(y)?)]);

        if self.filled {
            let corners = self.coordinates().flatten().map(|[x, y]| {
                [x_scale.share_within(x) * area.width(), height(y_scale.share_within(y))]
            });
            let (steps, pale) = (polyline(corners).collect(), color.towards(Color::WHITE, 0.6));
            drawing.add(Shape::Filled(Vec::clone(&steps), pale));
            drawing.add(Shape::Stroked(steps, Stroke::solid(color, 0.8)));
            return Look::patch(pale);
        }

        let mut bars = Vec::new();
        for (point, ends) in self.error_bars() {
            if let Some([x, _]) = pixel(point).filter(|&point| visible.contains(point)) {
                let [low, high] = ends.map(|end| height(y_scale.share_within(end)));
                bars.extend(error_bar([x, low], [x, high]));
            }
        }
        drawing.add(Shape::Stroked(bars, Stroke::solid(color.towards(Color::WHITE, 0.3), 0.8)));

        let width = if self.x.len() > 300 { 0.8 } else { 1.5 };
        let stroke = Stroke { color, width, dashed: self.dashed };
        let (mut marked, mut run) = (Vec::new(), Vec::with_capacity(self.x.len()));
        let mut pixels = self.coordinates().map(|point| pixel(point?)).peekable();
        while pixels.peek().is_some() {
            run.clear();
            run.extend(pixels.by_ref().map_while(|point| point));
            if self.joined {
                drawing.add(Shape::Stroked(clipped(&thinning::line(&run), visible), stroke));
            }
            if self.marked || run.len() == 1 {
                marked.extend(run.iter().filter(|&&point| visible.contains(point)));
            }
        }
        let marker = Marker::new(style, marker_count.max(marked.len()));
        marker.draw(drawing, &thinning::markers(marked.into_iter()));
        let line = self.joined.then_some(Stroke { width: 1.5, ..stroke });
        Look { line, marker: self.marked.then_some(marker) }
    }
}

/// A vertical or horizontal line with a cap across each end.
pub(super) fn error_bar(from: Point, to: Point) -> impl Iterator<Item = Step> {
    let [dx, dy] = if from[0] == to[0] { [2.0, 0.0] } else { [0.0, 2.0] };
    let cap = |[x, y]: Point| [[x - dx, y - dy], [x + dx, y + dy]];
    [[from, to], cap(from), cap(to)].into_iter().flat_map(polyline)
}

/// The parts of a line through the points that lie within the area.
fn clipped(points: &[Point], area: Rect) -> Vec<Step> {
    let mut steps = Vec::new();
    for [from, to] in points.windows(2).filter_map(|pair| area.clip(pair[0], pair[1])) {
        if !matches!(steps.last(), Some(Step::Line(pen)) if *pen == from) {
            steps.push(Step::Move(from));
        }
        steps.push(Step::Line(to));
    }
    steps
}
