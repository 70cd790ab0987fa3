//! What a PNG shows.

use std::io::Cursor;

use sigmode_plot::{Chart, Error, Figure, Format, ImageGrid, Series};

/// The width, and the pixels row by row.
fn decoded(figure: impl Into<Figure>) -> (usize, Vec<[u8; 4]>) {
    let file = figure.into().render(Format::Png).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    (frame.width as usize, bytes.as_chunks().0.to_vec())
}

#[test]
fn nothing_is_cut_off_at_the_edge() {
    for text in ["a", "Wg", &"Wide label ".repeat(20)] {
        let (width, pixels) = decoded(crate::text::labelled_everywhere(text));
        let (height, margin) = (pixels.len() / width, 15);
        let inked = pixels.iter().enumerate().filter(|(_, pixel)| **pixel != [255; 4]);
        let inside = |(at, _): (usize, _)| {
            (margin..width - margin).contains(&(at % width))
                && (margin..height - margin).contains(&(at / width))
        };
        assert!(inked.clone().count() > 10_000 && inked.clone().all(inside), "{text}");
    }
}

#[test]
fn a_rising_line_is_drawn_rising() {
    let (width, pixels) = decoded(Chart::new().series(Series::line("", [0, 1], [0, 1])));
    let is_blue = |pixel: &[u8; 4]| *pixel == [0x00, 0x72, 0xb2, 255];
    let top = pixels.iter().position(is_blue).unwrap();
    let bottom = pixels.iter().rposition(is_blue).unwrap();
    assert!(top % width > bottom % width + 800);
}

#[test]
fn an_image_keeps_its_orientation() {
    // Shades that nothing else on the page has.
    let (width, pixels) = decoded(ImageGrid::new(2, 3).row("", [[0, 50, 100, 150, 200, 255]]));
    let corner = |grey| pixels.iter().position(|pixel| *pixel == [grey, grey, grey, 255]).unwrap();
    let from_first = [50, 100, 150, 200].map(|grey| corner(grey) - corner(0));
    assert_eq!(from_first.map(|at| at % width), [64, 128, 0, 64]);
    assert_eq!(from_first.map(|at| at / width > 60), [false, false, true, true]);
}

#[test]
fn a_huge_page_is_refused_before_it_is_allocated() {
    let figure = Figure::grid(10, vec![Chart::new().size(u32::MAX, u32::MAX); 100]);
    assert!(matches!(figure.to_png(), Err(Error::TooLarge { .. })));
}

#[test]
fn right_to_left_labels_are_ordered_and_joined() {
    let titled = |title: &str| decoded(Chart::new().title(title));
    // U+202D forces the order in which the characters are given.
    assert!(titled("זמן 5") == titled("\u{202d}5 ןמז"));
    assert!(titled("זמן 5") != titled("\u{202d}זמן 5"));
    // Two joined Arabic letters take their initial and final forms, not their isolated ones.
    assert!(titled("بب") == titled("\u{fe91}\u{fe90}"));
}
