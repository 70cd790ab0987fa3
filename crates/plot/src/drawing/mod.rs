//! A flat list of shapes, which every panel produces and `svg` writes.
//!
//! Units are CSS pixels (96 an inch), with y downwards.

mod bitmap;
#[cfg(any(feature = "png", feature = "pdf"))]
pub mod convert;
pub mod font;
mod geometry;
pub mod style;
pub mod svg;

pub use bitmap::Bitmap;
pub use geometry::{Point, Rect};
use style::{Color, Stroke};

/// One step of an outline.
#[derive(Debug, Clone, Copy)]
pub enum Step {
    Move(Point),
    Line(Point),
    Close,
    /// A whole circle of this centre and radius.
    Circle(Point, f64),
}

/// The steps of a line through the points.
pub fn polyline(points: impl IntoIterator<Item = Point>) -> impl Iterator<Item = Step> {
    let step = |(index, point)| if index == 0 { Step::Move(point) } else { Step::Line(point) };
    points.into_iter().enumerate().map(step)
}

/// Which part of a text lies at its position.
#[derive(Debug, Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// One line of text, placed by its anchor and the middle of its capitals' height.
#[derive(Debug, Clone)]
pub struct Text {
    pub text: String,
    pub at: Point,
    pub size: f64,
    pub anchor: Anchor,
    /// Whether it reads from bottom to top.
    pub upwards: bool,
}

impl Text {
    /// Where the baseline starts, measured from the position along the text and across it.
    fn baseline_start(&self) -> Point {
        let share = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        [-share * font::width(&self.text, self.size), 0.36 * self.size]
    }

    fn bounds(&self) -> Rect {
        let ([x, y], [start, _]) = (self.at, self.baseline_start());
        let (end, half) = (start + font::width(&self.text, self.size), 0.6 * self.size);
        if self.upwards {
            Rect::between([x - half, y - end], [x + half, y - start])
        } else {
            Rect::between([x + start, y - half], [x + end, y + half])
        }
    }
}

#[derive(Debug, Clone)]
pub enum Shape {
    Stroked(Vec<Step>, Stroke),
    Filled(Vec<Step>, Color),
    /// A rectangle with sharp edges, so that neighbours meet with no seam.
    Block(Rect, Color),
    Text(Text),
    /// An image stretched over a rectangle.
    Image(Rect, Bitmap),
}

/// Shapes in the order that they are painted, and the space that they take.
#[derive(Debug, Clone)]
pub struct Drawing {
    pub shapes: Vec<Shape>,
    /// The plot area, by which panels are aligned. Its top left corner is the origin.
    pub area: Rect,
    pub bounds: Rect,
}

impl Drawing {
    pub fn new(size: Point) -> Self {
        let area = Rect::at([0.0, 0.0], size);
        Self { shapes: Vec::new(), area, bounds: area }
    }

    pub fn add(&mut self, shape: Shape) {
        match &shape {
            Shape::Stroked(steps, _) | Shape::Filled(steps, _) if steps.is_empty() => return,
            Shape::Text(text) if text.text.is_empty() => return,
            // Outlines stay within the plot area or beside a text, but for a marker's radius.
            Shape::Stroked(..) | Shape::Filled(..) => {}
            Shape::Block(rect, _) | Shape::Image(rect, _) => self.bounds = self.bounds.union(*rect),
            Shape::Text(text) => self.bounds = self.bounds.union(text.bounds()),
        }
        self.shapes.push(shape);
    }

    pub fn line(&mut self, from: Point, to: Point, stroke: Stroke) {
        self.add(Shape::Stroked(polyline([from, to]).collect(), stroke));
    }

    pub fn outline(&mut self, rect: Rect, stroke: Stroke) {
        self.add(Shape::Stroked(polyline(rect.corners()).chain([Step::Close]).collect(), stroke));
    }

    pub fn text(&mut self, text: &str, at: Point, size: f64, anchor: Anchor) {
        self.add(Shape::Text(Text { text: text.into(), at, size, anchor, upwards: false }));
    }

    pub fn upward_text(&mut self, text: &str, at: Point, size: f64) {
        let anchor = Anchor::Middle;
        self.add(Shape::Text(Text { text: text.into(), at, size, anchor, upwards: true }));
    }

    /// Writes a title above everything drawn so far, wrapped to the plot area's width.
    pub fn title(&mut self, title: &str, size: f64) {
        if !title.is_empty() {
            // Room for a tick label at the very top, so that titles line up with or without one.
            self.bounds.top = self.bounds.top.min(-7.0);
        }
        for line in font::wrapped(title, size, self.area.width().max(240.0)).iter().rev() {
            let at = [self.area.centre()[0], self.bounds.top - 0.7 * size];
            self.text(line, at, size, Anchor::Middle);
        }
    }
}

/// Drawings side by side, each with the place of its origin, on a white page.
#[derive(Debug)]
pub struct Page {
    pub size: Point,
    pub drawings: Vec<(Point, Drawing)>,
}
