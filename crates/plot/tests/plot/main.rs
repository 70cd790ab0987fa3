//! Figures and reports, read back as XML or as pixels.

mod awkward_data;
mod geometry;
#[cfg(feature = "png")]
mod pixels;
mod studies;
mod text;

use roxmltree::{Document, ParsingOptions};
use sigmode_plot::Figure;

/// The colours of the first two series.
const BLUE: &str = "#0072b2";
const RED: &str = "#d55e00";

fn svg(figure: impl Into<Figure>) -> String {
    figure.into().to_svg().unwrap()
}

fn parsed(markup: &str) -> Document<'_> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(markup, options).unwrap()
}

fn texts(markup: &str, tag: &str) -> Vec<String> {
    let document = parsed(markup);
    let elements = document.descendants().filter(|node| node.has_tag_name(tag));
    elements.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

/// The attribute `wanted` of each `tag` whose attribute `key` has this value.
fn attributes(markup: &str, tag: &str, (key, value): (&str, &str), wanted: &str) -> Vec<String> {
    let document = parsed(markup);
    let elements = document.descendants().filter(|node| node.has_tag_name(tag));
    let matching = elements.filter(|node| node.attribute(key) == Some(value));
    matching.map(|node| node.attribute(wanted).unwrap().to_owned()).collect()
}

/// The outlines drawn with a pen of this colour.
fn strokes(markup: &str, color: &str) -> Vec<String> {
    attributes(markup, "path", ("stroke", color), "d")
}
