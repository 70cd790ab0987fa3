//! A page as PNG.

use tiny_skia::{
    ColorU8, FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, StrokeDash,
    Transform,
};
use ttf_parser::OutlineBuilder;

use super::style::{Color, Stroke};
use super::{Bitmap, Page, Rect, Shape, Step, Text, font};
use crate::{Error, Result};

/// Image pixels to a CSS pixel: 288 dots an inch.
const DENSITY: f64 = 3.0;
const MOST_PIXELS: usize = 200_000_000;

pub fn render(page: &Page) -> Result<Vec<u8>> {
    let [width, height] = page.size.map(|length| (length * DENSITY) as usize);
    let mut canvas = (width.saturating_mul(height) <= MOST_PIXELS)
        .then(|| Pixmap::new(width as u32, height as u32))
        .flatten()
        .ok_or(Error::TooLarge { width, height, limit: MOST_PIXELS })?;
    canvas.fill(tiny_skia::Color::WHITE);
    for ([x, y], drawing) in &page.drawings {
        let scale = Transform::from_scale(DENSITY as f32, DENSITY as f32);
        let place = scale.pre_translate(*x as f32, *y as f32);
        for shape in &drawing.shapes {
            paint(&mut canvas, shape, place);
        }
    }
    // Every pixel is opaque, so premultiplied and plain alpha are the same.
    let (width, height) = (canvas.width(), canvas.height());
    Bitmap { width, height, color: png::ColorType::Rgba, bytes: canvas.take() }.to_png(DENSITY)
}

/// Gives `None` for a shape with no extent, which leaves no mark.
fn paint(canvas: &mut Pixmap, shape: &Shape, place: Transform) -> Option<()> {
    match shape {
        Shape::Stroked(steps, stroke) => {
            canvas.stroke_path(&path(steps)?, &ink(stroke.color), &pen(*stroke), place, None);
        }
        Shape::Filled(steps, color) => {
            canvas.fill_path(&path(steps)?, &ink(*color), FillRule::Winding, place, None);
        }
        Shape::Block(rect, color) => {
            let sharp = Paint { anti_alias: false, ..ink(*color) };
            canvas.fill_rect(rectangle(*rect)?, &sharp, place, None);
        }
        Shape::Text(text) => {
            let place = place.pre_translate(text.at[0] as f32, text.at[1] as f32);
            let place = if text.upwards { place.pre_rotate(-90.0) } else { place };
            canvas.fill_path(&letters(text)?, &ink(Color::INK), FillRule::Winding, place, None);
        }
        Shape::Image(rect, bitmap) => {
            let mut image = Pixmap::new(bitmap.width, bitmap.height)?;
            for (pixel, &grey) in image.pixels_mut().iter_mut().zip(&bitmap.bytes) {
                *pixel = ColorU8::from_rgba(grey, grey, grey, u8::MAX).premultiply();
            }
            let place = place
                .pre_concat(Transform::from_bbox(rectangle(*rect)?.to_non_zero_rect()?))
                .pre_scale(1.0 / bitmap.width as f32, 1.0 / bitmap.height as f32);
            canvas.draw_pixmap(0, 0, image.as_ref(), &PixmapPaint::default(), place, None);
        }
    }
    Some(())
}

fn ink(color: Color) -> Paint<'static> {
    let ([red, green, blue], mut paint) = (color.channels(), Paint::default());
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn pen(stroke: Stroke) -> tiny_skia::Stroke {
    tiny_skia::Stroke {
        width: stroke.width as f32,
        line_join: LineJoin::Round,
        dash: StrokeDash::new(Stroke::DASHES.into(), 0.0).filter(|_| stroke.dashed),
        ..Default::default()
    }
}

fn rectangle(Rect { left, top, right, bottom }: Rect) -> Option<tiny_skia::Rect> {
    tiny_skia::Rect::from_ltrb(left as f32, top as f32, right as f32, bottom as f32)
}

fn path(steps: &[Step]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for step in steps {
        match *step {
            Step::Move([x, y]) => path.move_to(x as f32, y as f32),
            Step::Line([x, y]) => path.line_to(x as f32, y as f32),
            Step::Close => path.close(),
            Step::Circle([x, y], radius) => path.push_circle(x as f32, y as f32, radius as f32),
        }
    }
    path.finish()
}

/// The outlines of a text's glyphs, around its position.
fn letters(text: &Text) -> Option<Path> {
    let ([mut x, y], mut line) = (text.baseline_start(), PathBuilder::new());
    let scale = text.size as f32 / f32::from(font::FACE.units_per_em());
    for (glyph, advance) in font::glyphs(&text.text) {
        let mut outline = Glyph(PathBuilder::new());
        font::FACE.outline_glyph(glyph, &mut outline);
        let place = Transform::from_row(scale, 0.0, 0.0, -scale, x as f32, y as f32);
        if let Some(outline) = outline.0.finish().and_then(|path| path.transform(place)) {
            line.push_path(&outline);
        }
        x += advance * text.size;
    }
    line.finish()
}

struct Glyph(PathBuilder);

impl OutlineBuilder for Glyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
