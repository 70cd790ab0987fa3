//! What a chart draws behind its series: reference lines, marked places and shaded regions.

use super::look::Look;
use super::scale::Scale;
use super::thinning;
use crate::drawing::style::{Color, Stroke};
use crate::drawing::{Drawing, Point, Rect, Shape, Step, polyline};

/// A narrower span would not be seen.
const LEAST_SPAN_WIDTH: f64 = 1.5;

#[derive(Debug, Clone)]
pub enum Annotation {
    Vertical(f64),
    Horizontal(f64),
    Bisector,
    /// Coloured vertical lines at these x.
    Marks(Vec<f64>),
    /// Shaded stretches of the horizontal axis.
    Spans(Vec<[f64; 2]>),
    /// A shaded region, as x with its lower and upper edge. `None` is a gap.
    Band(Vec<Option<[f64; 3]>>),
}

impl Annotation {
    /// The values that the horizontal and the vertical axis must include.
    pub fn extent(&self) -> [Vec<f64>; 2] {
        match self {
            Self::Vertical(x) => [vec![*x], vec![]],
            Self::Horizontal(y) => [vec![], vec![*y]],
            Self::Bisector => [vec![], vec![]],
            Self::Marks(places) => [places.clone(), vec![]],
            Self::Spans(spans) => [spans.concat(), vec![]],
            Self::Band(edges) => {
                let edges = || edges.iter().flatten();
                let heights = edges().flat_map(|&[_, low, high]| [low, high]);
                [edges().map(|[x, ..]| *x).collect(), heights.collect()]
            }
        }
    }

    /// Whether it takes a colour of its own from the palette.
    pub fn is_colored(&self) -> bool {
        matches!(self, Self::Marks(_) | Self::Spans(_))
    }

    /// Whether it is a filled region, which lines must be drawn over.
    pub fn is_shaded(&self) -> bool {
        matches!(self, Self::Spans(_) | Self::Band(_))
    }

    /// Gives its look for the legend, or `None` if none of it is in view.
    pub fn draw(&self, drawing: &mut Drawing, [x, y]: [Scale; 2], color: Color) -> Option<Look> {
        let area = drawing.area;
        let pixel = |[x, y]: Point| [x * area.width(), (1.0 - y) * area.height()];
        let segment = |from, to| area.clip(pixel(from), pixel(to));
        let upright = |at| segment([x.share(at)?, 0.0], [x.share(at)?, 1.0]);
        let guide = |ends: [Point; 2]| Shape::Stroked(polyline(ends).collect(), Stroke::GUIDE);
        let shape = match self {
            Self::Vertical(at) => guide(upright(*at)?),
            Self::Horizontal(at) => guide(segment([0.0, y.share(*at)?], [1.0, y.share(*at)?])?),
            Self::Bisector => {
                let [low, high] = x.ends().map(|end| y.share(end));
                guide(segment([0.0, low?], [1.0, high?])?)
            }
            Self::Marks(places) => {
                let feet = thinning::markers(places.iter().filter_map(|&at| Some(upright(at)?[0])));
                let lines = feet.iter().flat_map(|&[x, foot]| polyline([[x, foot], [x, area.top]]));
                let width = if feet.len() > 10 { 0.7 } else { 1.3 };
                Shape::Stroked(lines.collect(), Stroke::solid(color, width))
            }
            Self::Spans(spans) => {
                let boxes = spans.iter().filter_map(|&span| span_box(span, x, area));
                let steps = boxes.flat_map(|rect| polyline(rect.corners()).chain([Step::Close]));
                Shape::Filled(steps.collect(), color.towards(Color::WHITE, 0.65))
            }
            Self::Band(edges) => {
                let corner = |at, height| pixel([x.share_within(at), y.share_within(height)]);
                let steps = edges.split(Option::is_none).flat_map(|run| {
                    let lower = run.iter().flatten().map(|&[at, low, _]| corner(at, low));
                    let upper = run.iter().flatten().map(|&[at, _, high]| corner(at, high));
                    polyline(lower.chain(upper.rev()))
                });
                Shape::Filled(steps.collect(), Color::BAND)
            }
        };
        let look = match &shape {
            Shape::Stroked(steps, stroke) if !steps.is_empty() => Look::line(*stroke),
            Shape::Filled(steps, color) if !steps.is_empty() => Look::patch(*color),
            _ => return None,
        };
        drawing.add(shape);
        Some(look)
    }
}

/// The part of the plot area that a span covers, if any.
fn span_box([start, end]: [f64; 2], scale: Scale, area: Rect) -> Option<Rect> {
    let [start, end] = [scale.share(start)? * area.width(), scale.share(end)? * area.width()];
    let (left, right) = (start.min(end).max(area.left), start.max(end).min(area.right));
    let widening = (LEAST_SPAN_WIDTH - (right - left)).max(0.0) / 2.0;
    let corners = ([left - widening, area.top], [right + widening, area.bottom]);
    (left <= right).then(|| Rect::between(corners.0, corners.1))
}
