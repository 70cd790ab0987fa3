//! Ticks, grid lines and labels around a plot area.

use super::ticks::Tick;
use crate::drawing::style::{LABEL_SIZE, Stroke, TICK_SIZE};
use crate::drawing::{Anchor, Drawing, Point, Rect, font};

/// The side of a rectangle along which an axis runs.
#[derive(Debug, Clone, Copy)]
pub enum Side {
    Bottom,
    Left,
    Right,
}

impl Side {
    /// The point `share` of the way along this side and `out` pixels outside it.
    fn point(self, area: Rect, share: f64, out: f64) -> Point {
        let height = area.bottom - share * area.height();
        match self {
            Self::Bottom => [area.left + share * area.width(), area.bottom + out],
            Self::Left => [area.left - out, height],
            Self::Right => [area.right + out, height],
        }
    }
}

/// Draws a pale line across the plot area at each labelled tick.
pub fn grid(drawing: &mut Drawing, side: Side, ticks: &[Tick]) {
    let area = drawing.area;
    let across = if matches!(side, Side::Bottom) { area.height() } else { area.width() };
    for tick in ticks.iter().filter(|tick| !tick.label.is_empty()) {
        let [from, to] = [0.0, -across].map(|out| side.point(area, tick.share, out));
        drawing.line(from, to, Stroke::GRID);
    }
}

/// Draws the ticks, their labels and the axis's own label along one side of `area`.
pub fn axis(drawing: &mut Drawing, area: Rect, side: Side, ticks: &[Tick], label: &str) {
    let (gap, anchor) = match side {
        Side::Bottom => (12.5, Anchor::Middle),
        Side::Left => (6.5, Anchor::End),
        Side::Right => (6.5, Anchor::Start),
    };
    for tick in ticks {
        let at = |out| side.point(area, tick.share, out);
        drawing.line(at(0.0), at(if tick.label.is_empty() { 2.0 } else { 3.5 }), Stroke::FRAME);
        drawing.text(&tick.label, at(gap), TICK_SIZE, anchor);
    }
    let label = font::shortened(label);
    if matches!(side, Side::Bottom) {
        drawing.text(&label, side.point(area, 0.5, 30.0), LABEL_SIZE, Anchor::Middle);
    } else {
        let widest = font::widest(ticks.iter().map(|tick| &tick.label), TICK_SIZE);
        drawing.upward_text(&label, side.point(area, 0.5, gap + widest + 12.0), LABEL_SIZE);
    }
}
