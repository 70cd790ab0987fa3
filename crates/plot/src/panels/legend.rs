//! The key to a panel's series.

use super::look::Look;
use crate::drawing::style::{Color, Stroke, TICK_SIZE};
use crate::drawing::{Anchor, Drawing, Rect, Shape, Step, font};

const ROW_HEIGHT: f64 = 14.5;
const PADDING: f64 = 5.0;
/// Past this many, the series' looks repeat.
const MOST_ENTRIES: usize = 70;

/// Labelled looks, in the order that they were added.
#[derive(Debug, Default)]
pub struct Legend(Vec<(String, Look)>);

impl Legend {
    /// Adds an entry, unless it has no label.
    pub fn add(&mut self, label: &str, look: Look) {
        if !label.is_empty() {
            self.0.push((font::shortened(label), look));
        }
    }

    /// Draws it in a corner of the plot area where it hides none of `data`, or else beside it.
    pub fn draw(mut self, drawing: &mut Drawing, data: &[Shape]) {
        if self.0.is_empty() {
            return;
        }
        if self.0.len() > MOST_ENTRIES {
            let rest = self.0.drain(MOST_ENTRIES - 1..).count();
            self.add(&format!("and {rest} more"), Look { line: None, marker: None });
        }
        let area = drawing.area;
        let columns = self.0.len().div_ceil(((area.height() / ROW_HEIGHT) as usize).max(4));
        let rows = self.0.len().div_ceil(columns);
        let sample = if self.0.iter().any(|(_, look)| look.line.is_some()) { 20.0 } else { 8.0 };
        let labels = font::widest(self.0.iter().map(|(label, _)| label), TICK_SIZE);
        let column_width = sample + labels + 3.0 * PADDING;
        let size = [columns as f64 * column_width, rows as f64 * ROW_HEIGHT + PADDING];

        let inside = free_corner(area.grown(-PADDING), size, data);
        let frame = inside.unwrap_or(Rect::at([drawing.bounds.right + PADDING, area.top], size));
        if inside.is_some() {
            drawing.add(Shape::Block(frame, Color::WHITE));
            drawing.outline(frame, Stroke::solid(Color(0xcccccc), 0.6));
        }
        for (index, (label, look)) in self.0.iter().enumerate() {
            let x = frame.left + PADDING + (index / rows) as f64 * column_width;
            let y = frame.top + PADDING / 2.0 + ((index % rows) as f64 + 0.5) * ROW_HEIGHT;
            look.draw_sample(drawing, [x + sample / 2.0, y], sample);
            drawing.text(label, [x + sample + PADDING, y], TICK_SIZE, Anchor::Start);
        }
    }
}

fn free_corner(room: Rect, [width, height]: [f64; 2], data: &[Shape]) -> Option<Rect> {
    if width > room.width() || height > room.height() {
        return None;
    }
    let origins = Rect { right: room.right - width, bottom: room.bottom - height, ..room };
    let mut frames = origins.corners().into_iter().map(|corner| Rect::at(corner, [width, height]));
    frames.find(|frame| !data.iter().any(|shape| crosses(shape, frame.grown(3.0))))
}

fn crosses(shape: &Shape, frame: Rect) -> bool {
    let (Shape::Stroked(steps, _) | Shape::Filled(steps, _)) = shape else { return true };
    let mut pen = [0.0; 2];
    steps.iter().any(|step| match *step {
        Step::Move(point) | Step::Circle(point, _) => {
            pen = point;
            frame.contains(point)
        }
        Step::Line(point) => frame.clip(std::mem::replace(&mut pen, point), point).is_some(),
        Step::Close => false,
    })
}
