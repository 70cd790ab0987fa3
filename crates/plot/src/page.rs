//! Sets panels out on a page: wide ones at the top, and a grid below.

use crate::drawing::style::HEADLINE_SIZE;
use crate::drawing::{Drawing, Page, Point, Rect};
use crate::{Panel, Result};

const PAGE_MARGIN: f64 = 10.0;
const PANEL_GAP: f64 = 20.0;

/// Drawn panels, before they have their places.
#[derive(Clone)]
pub struct Layout {
    banners: Vec<Drawing>,
    grid: Vec<Drawing>,
    columns: usize,
}

impl Layout {
    pub fn new(banners: &[Panel], panels: &[Panel], columns: usize) -> Result<Self> {
        let grid: Vec<Drawing> = panels.iter().map(Panel::draw).collect::<Result<_>>()?;
        let columns = columns.min(grid.len()).max(1);
        let mut layout = Self { banners: Vec::new(), grid, columns };
        let (xs, width) = origins(layout.column_extents(|panel| panel.bounds));
        let last_plot_width = layout.column_extents(|panel| panel.area)[columns - 1][1];
        for banner in banners {
            let mut banner = banner.clone();
            if !panels.is_empty() {
                // It ends with the last column's plot area, or earlier if its legend needs the room.
                let (full, height) =
                    (xs[columns - 1] + last_plot_width - xs[0], banner.draw()?.area.height());
                banner.resize([full, height]);
                let excess = xs[0] + banner.draw()?.bounds.right - width;
                banner.resize([full - excess.max(0.0), height]);
            }
            layout.banners.push(banner.draw()?);
        }
        Ok(layout)
    }

    pub fn drawings(&self) -> impl Iterator<Item = &Drawing> {
        self.banners.iter().chain(&self.grid)
    }

    /// The panels under a title, centred on a page of at least `least_size`.
    pub fn page(self, title: &str, least_size: Point) -> Page {
        let (xs, width) = origins(self.column_extents(|panel| panel.bounds));
        let (ys, height) = origins(self.row_extents(|panel| panel.bounds));
        let mut whole = Drawing::new([width, height]);
        for Drawing { bounds, .. } in &self.banners {
            let across = Rect::at([xs[0] + bounds.left, 0.0], [bounds.width(), 0.0]);
            whole.bounds = whole.bounds.union(across);
        }
        whole.area = whole.bounds;
        whole.title(title, HEADLINE_SIZE);
        let sheet = whole.bounds.grown(PAGE_MARGIN);
        let needed = [sheet.width().ceil(), sheet.height().ceil()];
        let size = [0, 1].map(|k| needed[k].max(least_size[k]));
        let corner = [0, 1].map(|k| [sheet.left, sheet.top][k] - (size[k] - needed[k]) / 2.0);

        let (banner_ys, grid_ys) = ys.split_at(self.banners.len());
        let in_grid = grid_ys.iter().flat_map(|&y| xs.iter().map(move |&x| [x, y]));
        let places = banner_ys.iter().map(|&y| [xs[0], y]).chain(in_grid);
        let placed =
            places.zip(self.banners.into_iter().chain(self.grid)).chain([([0.0; 2], whole)]);
        let on_page = |(place, drawing): (Point, _)| {
            ([0, 1].map(|k| (place[k] - corner[k]).round()), drawing)
        };
        Page { size, drawings: placed.map(on_page).collect() }
    }

    /// The width and height of the page that plot areas take, rather than labels and margins.
    pub fn plot_lengths(&self) -> Point {
        let total = |extents: Vec<[f64; 2]>| extents.iter().map(|[from, to]| to - from).sum();
        let widest_banner =
            self.banners.iter().map(|banner| banner.area.width()).fold(0.0, f64::max);
        let width = if self.grid.is_empty() {
            widest_banner
        } else {
            total(self.column_extents(|panel| panel.area))
        };
        [width, total(self.row_extents(|panel| panel.area))]
    }

    /// How far `part` of the panels extends left and right of the origin in each column.
    fn column_extents(&self, part: fn(&Drawing) -> Rect) -> Vec<[f64; 2]> {
        let column = |first| union(self.grid.iter().skip(first).step_by(self.columns).map(part));
        (0..self.columns).map(column).map(|all| [all.left, all.right]).collect()
    }

    /// The same above and below the origin in each row.
    fn row_extents(&self, part: fn(&Drawing) -> Rect) -> Vec<[f64; 2]> {
        let rows = self.banners.chunks(1).chain(self.grid.chunks(self.columns));
        rows.map(|row| union(row.iter().map(part))).map(|all| [all.top, all.bottom]).collect()
    }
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
