//! The bundled font, by which text is measured for every format.

use std::sync::LazyLock;

use ttf_parser::Face;

use crate::markup::printable;

static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the bundled font is valid"));

/// How far a character moves the pen, as a fraction of the font's size.
fn advance(character: char) -> f64 {
    // A viewer of the SVG will find a missing glyph in another font, and most of those are square.
    FACE.glyph_index(printable(character)).map_or(1.0, |glyph| {
        f64::from(FACE.glyph_hor_advance(glyph).unwrap_or(0)) / f64::from(FACE.units_per_em())
    })
}

pub fn width(text: &str, size: f64) -> f64 {
    size * text.chars().map(advance).sum::<f64>()
}

pub fn widest<'a>(texts: impl IntoIterator<Item = &'a String>, size: f64) -> f64 {
    texts.into_iter().map(|text| width(text, size)).fold(0.0, f64::max)
}

/// A label cut to a sensible length. Both ends are kept, since paths differ at theirs.
pub fn shortened(text: &str) -> String {
    const KEPT_AT_EACH_END: usize = 30;
    let count = text.chars().count();
    if count <= 2 * KEPT_AT_EACH_END + 1 {
        return text.into();
    }
    let (head, tail) = (text.chars(), text.chars().skip(count - KEPT_AT_EACH_END));
    head.take(KEPT_AT_EACH_END).chain(['…']).chain(tail).collect()
}

/// The text broken at spaces into lines of at most `limit`, but for longer single words.
pub fn wrapped(text: &str, size: f64, limit: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(shortened) {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size) <= limit => {
                line.extend([" ", &word]);
            }
            _ => lines.push(word),
        }
    }
    lines
}
