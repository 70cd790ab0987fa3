//! Values land where they should.

use std::collections::HashSet;

use sigmode_core::{Curve, CurveComparison};
use sigmode_plot::{Bars, Chart, Figure, HeatMap, Series};

use crate::{BLUE, RED, attributes, parsed, strokes, svg, texts};

const GUIDE: &str = "#707070";

/// A chart on which (x, y) is drawn at (10x, 100 − 10y).
fn ten_by_ten() -> Chart {
    Chart::new().size(100, 100).x_range(0.0, 10.0).y_range(0.0, 10.0)
}

#[test]
fn a_line_breaks_at_gaps_and_a_lone_point_is_marked() {
    let y = [Some(1.0), Some(2.0), None, Some(5.0), Some(f64::NAN), Some(3.0), Some(4.0)];
    let svg = svg(ten_by_ten().series(Series::line("", 1..=7, y)));
    assert_eq!(strokes(&svg, BLUE), ["M10 90L20 80", "M60 70L70 60"]);
    let markers = attributes(&svg, "path", ("fill", BLUE), "d");
    assert_eq!(markers, ["M37.2 50a2.8 2.8 0 1 1 5.6 0a2.8 2.8 0 1 1 -5.6 0Z"]);
}

#[test]
fn a_line_is_cut_where_it_leaves_a_fixed_range() {
    let svg = svg(ten_by_ten().series(Series::line("", [0, 4, 8], [0, 20, 0])));
    assert_eq!(strokes(&svg, BLUE), ["M0 100L20 0M60 0L80 100"]);
}

#[test]
fn logarithmic_axes_space_decades_evenly_and_drop_zero() {
    let chart = Chart::new().size(100, 100).log_x().log_y().x_range(1.0, 100.0).y_range(1.0, 1e4);
    let svg = svg(chart.series(Series::line("", [1, 10, 100, 100], [1, 10, 1000, 0])));
    assert_eq!(strokes(&svg, BLUE), ["M0 100L50 75L100 25"]);
}

#[test]
fn reference_lines_cross_the_plot_area() {
    let chart = ten_by_ten().horizontal_line("", 2.0).vertical_line("", 3.0).bisector("");
    let svg = svg(chart.vertical_line("out of view", 11.0));
    assert_eq!(strokes(&svg, GUIDE), ["M0 80L100 80", "M30 100L30 0", "M0 100L100 0"]);
    assert!(!svg.contains("out of view"));
}

#[test]
fn the_scatter_diagram_puts_surrogates_against_the_original() {
    let curve =
        |values: [Option<f64>; 3]| Curve { axis: vec![-1.0, 0.0, 1.0], values: values.into() };
    let signal = CurveComparison::new(
        curve([Some(0.1), Some(0.2), Some(0.9)]),
        curve([None, Some(0.6), Some(0.8)]),
        curve([None, Some(0.1), Some(0.05)]),
    );
    let unit = |chart: Chart| chart.size(100, 100).y_range(0.0, 1.0);
    let scatter = svg(unit(Chart::dvv_scatter(&signal)).x_range(0.0, 1.0));
    assert_eq!(strokes(&scatter, BLUE), ["M20 40L90 20"]);
    assert!(scatter.contains("M20 50L20 30") && scatter.contains("M90 25L90 15"), "error bars");
    assert_eq!(strokes(&svg(Chart::dvv_scatter(&signal)), GUIDE), ["M0 220L220 0"]);

    let plot = svg(unit(Chart::dvv_plot(&signal)).x_range(-1.0, 1.0));
    assert!(strokes(&plot, BLUE).contains(&"M0 90L50 80L100 10".into()));
    assert!(strokes(&plot, RED).contains(&"M50 40L100 20".into()));
}

#[test]
fn a_long_line_is_small_and_keeps_a_single_spike() {
    let y = (0..200_000).map(|k| if k == 123_457 { 10.0 } else { f64::from(k % 2) });
    let svg = svg(ten_by_ten().x_range(0.0, 2e5).series(Series::line("", 0..200_000, y)));
    assert!(svg.len() < 30_000, "{} bytes", svg.len());
    assert!(strokes(&svg, BLUE)[0].contains("L61.73 0L"));
}

#[test]
fn forty_classes_all_look_different() {
    // At one place, two markers are the same text only if they are the same shape.
    let svg = svg(ten_by_ten().classes([5; 40], [5; 40], 100..140));
    let document = parsed(&svg);
    let filled = document.descendants().filter(|node| node.has_tag_name("path"));
    let looks = filled.filter_map(|node| node.attribute("fill").zip(node.attribute("d")));
    let looks: Vec<_> = looks.filter(|(fill, _)| *fill != "none").collect();
    assert_eq!(looks.len(), 80, "a key and a point for each class");
    assert_eq!(looks[40..].iter().collect::<HashSet<_>>().len(), 40);
    assert!((100..140).all(|class| texts(&svg, "text").contains(&class.to_string())));
}

#[test]
fn the_legend_hides_no_data() {
    let legend_x = |chart: Chart| -> f64 {
        let svg = svg(chart);
        attributes(&svg, "text", ("text-anchor", "start"), "x")[0].parse().unwrap()
    };
    let diagonal = |label, y| Series::line(label, [0, 1], y);
    assert!(legend_x(Chart::new().series(diagonal("a", [0, 1]))) < 150.0);
    assert!((150.0..300.0).contains(&legend_x(Chart::new().series(diagonal("a", [1, 0])))));
    let cross = Chart::new().series(diagonal("a", [0, 1])).series(diagonal("b", [1, 0]));
    assert!(legend_x(cross) > 300.0);
}

#[test]
fn a_heat_map_starts_at_the_bottom_left_and_marks_missing_cells() {
    let cells = [Some(0.0), None, Some(1.0), Some(9.0)];
    let svg = svg(HeatMap::new(["a", "b"], ["c", "d"], cells).size(100, 100).range(0.0, 2.0));
    let place =
        |color| ["x", "y"].map(|at| attributes(&svg, "rect", ("fill", color), at).remove(0));
    assert_eq!(place("#440154"), ["0", "50"]);
    assert_eq!(place("#e6e6e6"), ["50", "50"]);
    assert_eq!(place("#21918c"), ["0", "0"]);
    assert_eq!(place("#fde725"), ["50", "0"]);
}

#[test]
fn bars_are_as_long_as_their_values() {
    let lengths = |bars: Bars| -> Vec<f64> {
        let widths = attributes(&svg(bars), "rect", ("fill", BLUE), "width");
        widths.iter().map(|width| width.parse().unwrap()).collect()
    };
    let plain = lengths(Bars::new(["a", "b", "c"]).group("", [100, 300, -200]));
    assert!((plain[1] / plain[0] - 3.0).abs() < 1e-3 && (plain[2] / plain[0] - 2.0).abs() < 1e-3);
    let log = lengths(Bars::new(["a", "b"]).group("", [10, 1000]).log());
    assert!((log[1] / log[0] - 3.0).abs() < 1e-3);
}

#[test]
fn panels_of_a_grid_line_up_whatever_their_labels() {
    let wide = Chart::new().series(Series::line("", [0, 1], [0, 500_000])).title("A title");
    let svg = svg(Figure::grid(2, [Chart::new(), Chart::new(), wide, Chart::new()]));
    let document = parsed(&svg);
    let groups = document.descendants().filter(|node| node.has_tag_name("g"));
    let origins: Vec<_> =
        groups.filter_map(|node| node.attribute("transform")?.split_once(' ')).collect();
    assert_eq!((origins[0].0, origins[1].0), (origins[2].0, origins[3].0));
    assert_eq!((origins[0].1, origins[2].1), (origins[1].1, origins[3].1));
    assert!(origins[0].0 != origins[1].0 && origins[0].1 != origins[2].1);
}
