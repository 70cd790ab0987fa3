//! Fits a chart's axes to its contents, and draws them.

use super::Chart;
use crate::Result;
use crate::drawing::style::{Color, Stroke, TICK_SIZE};
use crate::drawing::{Drawing, Point, font};
use crate::panels::annotations::Annotation;
use crate::panels::axes::{self, Side};
use crate::panels::legend::Legend;
use crate::panels::scale::Scale;
use crate::panels::ticks::{self, Tick};
use crate::panels::{PLOT_SIZE, Series};

const MARGIN: f64 = 0.04;

impl Chart {
    pub(in crate::panels) fn draw(&self) -> Result<Drawing> {
        self.fault.clone().map_or(Ok(()), Err)?;
        self.series.iter().try_for_each(Series::check)?;
        let (size, scales) = (self.plot_size(), self.scales());
        let [x_ticks, y_ticks] = self.ticks(scales, size);
        let mut drawing = Drawing::new(size);
        if self.categories.is_empty() {
            axes::grid(&mut drawing, Side::Bottom, &x_ticks);
        }
        axes::grid(&mut drawing, Side::Left, &y_ticks);
        let (mut contents, legend) = self.contents(size, scales);
        let area = drawing.area;
        drawing.outline(area, Stroke::FRAME);
        axes::axis(&mut drawing, area, Side::Bottom, &x_ticks, &self.x.label);
        axes::axis(&mut drawing, area, Side::Left, &y_ticks, &self.y.label);
        legend.draw(&mut drawing, &contents.shapes);
        drawing.shapes.append(&mut contents.shapes);
        Ok(drawing)
    }

    /// The series and annotations, painted so that no filled region hides a line.
    fn contents(&self, size: Point, scales: [Scale; 2]) -> (Drawing, Legend) {
        let [mut shaded, mut lines, mut plotted] = [size; 3].map(Drawing::new);
        let mut legend = Legend::default();
        let marker_count = self.series.iter().map(Series::marker_count).sum();
        for (place, series) in self.series.iter().enumerate() {
            let layer = if series.is_filled() { &mut shaded } else { &mut plotted };
            legend.add(&series.label, series.draw(layer, scales, place, marker_count));
        }
        let mut place = self.series.len();
        for (label, annotation) in &self.annotations {
            let layer = if annotation.is_shaded() { &mut shaded } else { &mut lines };
            if let Some(look) = annotation.draw(layer, scales, Color::of_series(place)) {
                legend.add(label, look);
            }
            place += usize::from(annotation.is_colored());
        }
        shaded.shapes.extend(lines.shapes.into_iter().chain(plotted.shapes));
        (shaded, legend)
    }

    fn has_bisector(&self) -> bool {
        self.annotations.iter().any(|(_, annotation)| matches!(annotation, Annotation::Bisector))
    }

    /// The width that keeps every category's name clear of the next.
    fn category_width(&self) -> f64 {
        let names: Vec<String> = self.categories.iter().map(|name| font::shortened(name)).collect();
        font::widest(&names, TICK_SIZE) + 8.0
    }

    fn plot_size(&self) -> Point {
        let [width, height] = if self.has_bisector() { [PLOT_SIZE[1]; 2] } else { PLOT_SIZE };
        let for_names = (self.categories.len() as f64 * self.category_width()).ceil().min(4000.0);
        self.size.unwrap_or([width.max(for_names), height])
    }

    fn scales(&self) -> [Scale; 2] {
        let extents: Vec<_> = self.annotations.iter().map(|(_, each)| each.extent()).collect();
        let annotated = |axis: usize| extents.iter().flat_map(move |each| &each[axis]).copied();
        let x = || self.series.iter().flat_map(Series::x_reach).chain(annotated(0));
        let y = || self.series.iter().flat_map(Series::y_reach).chain(annotated(1));
        if self.has_bisector() {
            return [&self.x, &self.y].map(|axis| Scale::fit(axis, x().chain(y()), MARGIN));
        }
        [Scale::fit(&self.x, x(), MARGIN), Scale::fit(&self.y, y(), MARGIN)]
    }

    fn ticks(&self, [x, y]: [Scale; 2], [width, height]: Point) -> [Vec<Tick>; 2] {
        let (mut x_ticks, y_ticks) = (ticks::horizontal(x, width), ticks::vertical(y, height));
        if !self.categories.is_empty() {
            x_ticks = ticks::of_cells(&self.categories, width, self.category_width() - 6.0);
        } else if self.has_bisector() && x_ticks.len() > y_ticks.len() {
            x_ticks = ticks::vertical(x, width);
        }
        [x_ticks, y_ticks]
    }
}
