//! Users' text stays text, and mistakes are named.

use sigmode_plot::{Bars, Chart, Error, Figure, Format, HeatMap, ImageGrid, Report, Series};

use crate::{parsed, svg, texts};

const TYPED: &str = "<b>&lt;\"'\u{0}\u{1b}\u{ffff}]]>";
const SHOWN: &str = "<b>&lt;\"'���]]>";

/// A figure with `text` in each of its 19 places.
pub fn labelled_everywhere(text: &str) -> Figure {
    let chart = (Chart::new().title(text).x_label(text).y_label(text))
        .series(Series::line(text, [0, 1], [0, 1]))
        .classes([0], [1], [text])
        .horizontal_line(text, 0.5);
    let map = HeatMap::new([text], [text], [1]).x_label(text).y_label(text).value_label(text);
    Figure::grid(2, [chart])
        .panel(map.title(text))
        .panel(Bars::new([text]).group(text, [1]).value_label(text).title(text))
        .panel(ImageGrid::new(1, 1).row(text, [[1]]).title(text))
        .title(text)
}

#[test]
fn markup_in_a_figure_stays_text() {
    let shown = texts(&svg(labelled_everywhere(TYPED)), "text");
    assert_eq!(shown.iter().filter(|text| *text == SHOWN).count(), 19);
}

#[test]
fn markup_in_a_report_stays_text() {
    let report = Report::new(TYPED).heading(TYPED).paragraph(TYPED).table([TYPED], [[TYPED]]);
    let html = report.figure(Chart::new().title(TYPED), TYPED).to_html().unwrap();
    for tag in ["title", "h1", "h2", "p", "th", "td", "figcaption"] {
        assert_eq!(texts(&html, tag), [SHOWN], "{tag}");
    }
    assert!(texts(&html, "text").contains(&SHOWN.into()));
}

#[test]
fn a_report_loads_nothing() {
    let html = Report::new("").figure(labelled_everywhere("a"), "").to_html().unwrap();
    let document = parsed(&html);
    let attributes = document.descendants().flat_map(|node| node.attributes());
    let links: Vec<_> = attributes.filter(|link| ["href", "src"].contains(&link.name())).collect();
    assert_eq!(links.len(), 1);
    assert!(links[0].value().starts_with("data:image/png;base64,"));
    assert!(!html.contains("url(") && !html.contains("<script"));
}

#[test]
fn a_long_label_keeps_both_ends() {
    let path = format!("study/{}/night-07.edf", "x".repeat(10_000));
    let svg = svg(labelled_everywhere(&path));
    assert!(!svg.contains(&"x".repeat(100)));
    let kept = |text: &&String| text.starts_with("study/") && text.ends_with("/night-07.edf");
    assert_eq!(texts(&svg, "text").iter().filter(kept).count(), 19);
}

#[test]
fn lists_that_do_not_fit_are_errors() {
    let chart = |series| Figure::from(Chart::new().series(series));
    let figures = [
        chart(Series::line("a", [1, 2], [1, 2, 3])),
        chart(Series::line("a", [1, 2], [1, 2]).errors([1, 2, 3])),
        Chart::new().classes([1, 2], [1, 2], ["a", "b", "c"]).into(),
        Chart::new().classes([1, 2], [1, 2, 3], ["a", "b"]).into(),
        HeatMap::new(["a", "b"], ["c"], [1, 2, 3]).into(),
        Bars::new(["a", "b"]).group("", [1, 2, 3]).into(),
        Bars::new(["a", "b"]).group_with_errors("", [1, 2], [1, 2, 3]).into(),
        ImageGrid::new(1, 2).row("", [[1, 2, 3]]).into(),
    ];
    let table = Report::new("").table(["a", "b"], [[1, 2, 3]]).to_html();
    for outcome in figures.iter().map(Figure::to_svg).chain([table]) {
        assert!(matches!(outcome, Err(Error::WrongLength { expected: 2, found: 3, .. })));
    }
}

#[test]
fn an_unknown_ending_names_the_known_ones() {
    for name in ["figure.gif", "figure", ".svg"] {
        assert!(Format::from_path(name).unwrap_err().to_string().contains("must end in .svg"));
    }
}
