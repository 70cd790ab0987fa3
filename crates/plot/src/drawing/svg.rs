//! A page as SVG. It has no ids and no style sheet, so that many can stand in one HTML page.

use std::fmt::{self, Display};

use base64::prelude::{BASE64_STANDARD, Engine};
use unicode_bidi::{Direction, get_base_direction};

use super::style::{Color, Stroke};
use super::{Anchor, Page, Point, Rect, Shape, Step, Text};
use crate::Result;
use crate::markup::Escaped;

pub fn render(page: &Page) -> Result<String> {
    let [width, height] = page.size;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"'DejaVu Sans', Helvetica, Arial, sans-serif\" fill=\"{}\" \
         stroke-linejoin=\"round\">\n",
        Color::INK
    );
    svg += &element(&Shape::Block(Rect::at([0.0, 0.0], page.size), Color::WHITE))?;
    for (origin, drawing) in &page.drawings {
        svg += &format!("<g transform=\"translate({})\">\n", Pair(*origin));
        for shape in &drawing.shapes {
            svg += &element(shape)?;
        }
        svg += "</g>\n";
    }
    Ok(svg + "</svg>\n")
}

fn element(shape: &Shape) -> Result<String> {
    Ok(match shape {
        Shape::Stroked(steps, Stroke { color, width, dashed }) => {
            let [dash, gap] = Stroke::DASHES;
            let dashes = dashed.then(|| format!(" stroke-dasharray=\"{dash} {gap}\""));
            format!(
                "<path d=\"{}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"{width}\"{}/>\n",
                Outline(steps),
                dashes.unwrap_or_default()
            )
        }
        Shape::Filled(steps, color) => {
            format!("<path d=\"{}\" fill=\"{color}\"/>\n", Outline(steps))
        }
        Shape::Block(rect, color) => {
            format!("<rect {} fill=\"{color}\" shape-rendering=\"crispEdges\"/>\n", placed(*rect))
        }
        Shape::Text(text) => text_element(text),
        Shape::Image(rect, bitmap) => format!(
            "<image {} preserveAspectRatio=\"none\" style=\"image-rendering:pixelated\" \
             xlink:href=\"data:image/png;base64,{}\"/>\n",
            placed(*rect),
            BASE64_STANDARD.encode(bitmap.to_png(1.0)?)
        ),
    })
}

fn text_element(text: &Text) -> String {
    let anchor = match text.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let turn = text.upwards.then(|| format!(" transform=\"rotate(-90 {})\"", Pair(text.at)));
    // A right-to-left label is marked as such, so that its numbers and brackets fall in order too.
    let is_right_to_left = get_base_direction(text.text.as_str()) == Direction::Rtl;
    let [open, close] = if is_right_to_left { ["\u{202b}", "\u{202c}"] } else { [""; 2] };
    format!(
        "<text x=\"{}\" y=\"{}\" font-size=\"{}\" text-anchor=\"{anchor}\"{}>{open}{}{close}</text>\n",
        rounded(text.at[0]),
        rounded(text.at[1] + text.baseline_start()[1]),
        text.size,
        turn.unwrap_or_default(),
        Escaped(&text.text)
    )
}

fn placed(rect: Rect) -> String {
    // Rounding the edges, not the sizes, keeps neighbours touching.
    let [left, top, right, bottom] = [rect.left, rect.top, rect.right, rect.bottom].map(rounded);
    let [width, height] = [right - left, bottom - top].map(rounded);
    format!("x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\"")
}

/// To a hundredth of a pixel, and never minus zero.
fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}

struct Pair(Point);

impl Display for Pair {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", rounded(self.0[0]), rounded(self.0[1]))
    }
}

struct Outline<'a>(&'a [Step]);

impl Display for Outline<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|step| match *step {
            Step::Move(point) => write!(out, "M{}", Pair(point)),
            Step::Line(point) => write!(out, "L{}", Pair(point)),
            Step::Close => write!(out, "Z"),
            Step::Circle([x, y], radius) => {
                let (start, r) = (Pair([x - radius, y]), rounded(radius));
                let across = 2.0 * r;
                write!(out, "M{start}a{r} {r} 0 1 1 {across} 0a{r} {r} 0 1 1 -{across} 0Z")
            }
        })
    }
}
