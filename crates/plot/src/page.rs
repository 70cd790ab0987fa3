//! Sets drawings out in a grid on a page.

use crate::drawing::style::HEADLINE_SIZE;
use crate::drawing::{Drawing, Page, Point, Rect};

const PAGE_MARGIN: f64 = 10.0;
const PANEL_GAP: f64 = 20.0;

/// The panels in rows of `columns` under a title, centred on a page of at least `least_size`.
pub fn laid_out(panels: Vec<Drawing>, columns: usize, title: &str, least_size: Point) -> Page {
    let [xs, ys] = stretches(&panels, columns, |panel| panel.bounds);
    let ((xs, width), (ys, height)) = (origins(xs), origins(ys));
    let mut whole = Drawing::new([width, height]);
    whole.title(title, HEADLINE_SIZE);
    let sheet = whole.bounds.grown(PAGE_MARGIN);
    let size = [sheet.width().ceil().max(least_size[0]), sheet.height().ceil().max(least_size[1])];
    let left = sheet.left - (size[0] - sheet.width().ceil()) / 2.0;
    let top = sheet.top - (size[1] - sheet.height().ceil()) / 2.0;
    let on_page = |[x, y]: Point| [(x - left).round(), (y - top).round()];
    let places = ys.iter().flat_map(|&y| xs.iter().map(move |&x| on_page([x, y])));
    Page { size, drawings: places.zip(panels).chain([(on_page([0.0, 0.0]), whole)]).collect() }
}

/// The width and height of the page that plot areas take, rather than labels and margins.
pub fn plot_lengths(panels: &[Drawing], columns: usize) -> Point {
    stretches(panels, columns, |panel| panel.area)
        .map(|stretches| stretches.iter().map(|[before, after]| after - before).sum())
}

/// How far `part` of the panels extends before and after the origin in each column and each row.
fn stretches(panels: &[Drawing], columns: usize, part: fn(&Drawing) -> Rect) -> [Vec<[f64; 2]>; 2] {
    let columns = columns.min(panels.len()).max(1);
    let column = |first| union(panels.iter().skip(first).step_by(columns).map(part));
    let rows = panels.chunks(columns).map(|row| union(row.iter().map(part)));
    [
        (0..columns).map(column).map(|all| [all.left, all.right]).collect(),
        rows.map(|all| [all.top, all.bottom]).collect(),
    ]
}

fn union(rects: impl Iterator<Item = Rect>) -> Rect {
    rects.fold(Rect::default(), Rect::union)
}

/// Where each origin falls when stretches around them are laid end to end, and the whole length.
fn origins(stretches: Vec<[f64; 2]>) -> (Vec<f64>, f64) {
    let (mut origins, mut end) = (Vec::new(), -PANEL_GAP);
    for [before, after] in stretches {
        let origin = end + PANEL_GAP - before;
        origins.push(origin);
        end = origin + after;
    }
    (origins, end.max(0.0))
}
