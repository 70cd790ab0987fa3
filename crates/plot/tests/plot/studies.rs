//! Marked signals, groups, timelines and figures of a given size.

use sigmode_plot::{Bars, Chart, Figure, Series, Timeline};

use crate::{RED, attributes, parsed, strokes, svg, texts};

fn frame() -> Chart {
    Chart::new().x_range(0.0, 10.0).size(100, 50).series(Series::line("", [0, 10], [0, 1]))
}

#[test]
fn marks_and_spans_stand_at_their_places_and_only_those_in_view_are_named() {
    let marked = svg(frame().marks("Seen", [2, 7, 30]).marks("Unseen", [40]));
    assert!(strokes(&marked, RED).contains(&"M20 50L20 0M70 50L70 0".into()));
    assert!(marked.contains("Seen") && !marked.contains("Unseen"));
    let shaded = svg(frame().spans("Gap", [(8, 30), (3, 3), (-9, -5)]));
    let outlines = attributes(&shaded, "path", ("fill", "#f0c7a6"), "d");
    assert_eq!(outlines, ["M80 0L100 0L100 50L80 50ZM29.25 0L30.75 0L30.75 50L29.25 50Z"]);
}

#[test]
fn a_strip_plot_draws_each_median() {
    let points = [("a", Some(1)), ("b", Some(9)), ("a", Some(2)), ("a", Some(9)), ("b", None)];
    let drawn = svg(Chart::strip(points).y_range(0.0, 10.0).size(200, 100));
    assert_eq!(strokes(&drawn, "#000000"), ["M20 80L80 80", "M120 10L180 10"]);
    assert!(drawn.contains("a (n = 3)") && drawn.contains("b (n = 1)"));
}

#[test]
fn a_timeline_names_every_one_of_many_rows() {
    let windows = (0..139).map(|row| (format!("EEG {row}"), 0.0, 30.0, row));
    let names = texts(&svg(Timeline::new(windows)), "text");
    assert_eq!(names.iter().filter(|name| name.starts_with("EEG")).count(), 139);
}

#[test]
fn awkward_values_give_an_ordinary_figure() {
    for values in [&[][..], &[3.0], &[f64::NAN, f64::INFINITY], &[f64::MIN, f64::MAX, 0.0]] {
        let each = || values.iter().copied();
        let chart = (Chart::new().series(Series::histogram("", each())).marks("", each()))
            .spans("", each().zip(each().rev()))
            .band("", each().map(|x| (x, -x, x)));
        let figure = Figure::row([chart, Chart::strip(each().map(|x| ("a", x)))])
            .panel(Timeline::new(each().map(|x| ("a", x, -x, x))).log());
        for figure in [figure.clone().size(0, 0), figure] {
            let drawn = svg(figure);
            assert!(!drawn.contains("NaN") && !drawn.contains("inf"), "{values:?}");
        }
    }
}

#[test]
fn a_figure_takes_the_size_that_is_asked() {
    let figure = Figure::row([frame()]).panel(Bars::new(["a", "b"]).group("Legend", [1, 2]));
    let figure = figure.above([frame().marks("Marks", [3])]);
    for (width, height) in [(680, 400), (500, 300), (1501, 903)] {
        let drawn = svg(figure.clone().title("A title").size(width, height));
        let view = parsed(&drawn).root_element().attribute("viewBox").map(str::to_owned);
        assert_eq!(view, Some(format!("0 0 {width} {height}")));
    }
}
