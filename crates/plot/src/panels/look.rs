//! How a series looks: its line and its markers.

use crate::drawing::style::{Color, Stroke};
use crate::drawing::{Drawing, Point, Shape, Step, polyline};

/// Corners on a unit radius, sized to look alike. The first shape, with none, is the circle.
///
/// Seven shapes and ten colours, each taken in turn, tell seventy series apart.
const SHAPES: [&[Point]; 7] = [
    &[],
    &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
    &[[0.0, -1.35], [1.25, 0.85], [-1.25, 0.85]],
    &[[0.0, -1.35], [1.15, 0.0], [0.0, 1.35], [-1.15, 0.0]],
    &[[0.0, 1.35], [-1.25, -0.85], [1.25, -0.85]],
    &CROSS,
    &PLUS,
];
#[rustfmt::skip]
const CROSS: [Point; 12] = [
    [0.0, -0.5], [0.7, -1.2], [1.2, -0.7], [0.5, 0.0], [1.2, 0.7], [0.7, 1.2],
    [0.0, 0.5], [-0.7, 1.2], [-1.2, 0.7], [-0.5, 0.0], [-1.2, -0.7], [-0.7, -1.2],
];
#[rustfmt::skip]
const PLUS: [Point; 12] = [
    [-0.35, -0.35], [-0.35, -1.35], [0.35, -1.35], [0.35, -0.35], [1.35, -0.35], [1.35, 0.35],
    [0.35, 0.35], [0.35, 1.35], [-0.35, 1.35], [-0.35, 0.35], [-1.35, 0.35], [-1.35, -0.35],
];

#[derive(Debug, Clone, Copy)]
pub struct Marker {
    style: usize,
    radius: f64,
}

impl Marker {
    /// The marker of a series among `count` points: the more there are, the smaller it is.
    pub fn new(style: usize, count: usize) -> Self {
        Self { style, radius: (6.0 / (count as f64).powf(0.18)).clamp(1.2, 2.8) }
    }

    pub fn draw(self, drawing: &mut Drawing, points: &[Point]) {
        // Filling one outline of many thousand parts takes quadratic time.
        for batch in points.chunks(64) {
            let mut steps = Vec::new();
            for &[x, y] in batch {
                match SHAPES[self.style % SHAPES.len()] {
                    [] => steps.push(Step::Circle([x, y], self.radius)),
                    corners => {
                        let corner = |[a, b]: &Point| [x + self.radius * a, y + self.radius * b];
                        steps.extend(polyline(corners.iter().map(corner)).chain([Step::Close]));
                    }
                }
            }
            drawing.add(Shape::Filled(steps, Color::of_series(self.style)));
        }
    }
}

/// A series' line and markers, either of which it may lack.
#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub line: Option<Stroke>,
    pub marker: Option<Marker>,
}

impl Look {
    pub fn line(stroke: Stroke) -> Self {
        Self { line: Some(stroke), marker: None }
    }

    /// The look of a filled region.
    pub fn patch(color: Color) -> Self {
        Self::line(Stroke::solid(color, 8.0))
    }

    /// Draws a sample of `length`, centred on a point, for the legend.
    pub fn draw_sample(self, drawing: &mut Drawing, [x, y]: Point, length: f64) {
        if let Some(stroke) = self.line {
            drawing.line([x - length / 2.0, y], [x + length / 2.0, y], stroke);
        }
        if let Some(marker) = self.marker {
            Marker::new(marker.style, 1).draw(drawing, &[[x, y]]);
        }
    }
}
