//! Empty, constant, huge, tiny and non-finite data give an ordinary figure.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sigmode_plot::{Bars, Chart, Figure, HeatMap, ImageGrid, Panel, Series};

use crate::{parsed, svg, texts};

fn number() -> impl Strategy<Value = f64> {
    let extremes = [f64::NAN, f64::INFINITY, f64::MAX, f64::MIN_POSITIVE, 5e-324, 1e-300, 1e300];
    let near = [0.0, 1.0, 1.0 + f64::EPSILON, 1.0 + 1e-13, 1e9, 1e9 + 1e-4];
    let size =
        prop_oneof![prop::sample::select([&extremes[..], &near].concat()), 0.0..9.0, any::<f64>()];
    (size, prop::sample::select(vec![1.0, 1.0, -1.0])).prop_map(|(size, sign)| size * sign)
}

prop_compose! {
    fn panels()(
        points in prop::collection::vec([number(), number(), number()], 0..5),
        ends in prop::array::uniform4(prop::option::weighted(0.25, number())),
        guide in prop::option::of(number()),
        [log_x, log_y, bisector] in any::<[bool; 3]>(),
    ) -> [Panel; 4] {
        let [x, y, errors] = [0, 1, 2].map(|part| points.iter().map(|point| point[part]).collect::<Vec<_>>());
        let line = Series::line("line", &x, &y).markers().dashed().errors(&errors);
        let mut chart = Chart::new().series(line).x_range(ends[0], ends[1]).y_range(ends[2], ends[3]);
        let mut bars = Bars::new(0..x.len()).group_with_errors("bars", &y, &errors);
        if let Some(at) = guide {
            chart = chart.horizontal_line("", at).vertical_line("", at);
        }
        chart = if log_x { chart.log_x() } else { chart };
        chart = if bisector { chart.bisector("") } else { chart };
        if log_y {
            (chart, bars) = (chart.log_y(), bars.log());
        }
        let map = HeatMap::new(0..x.len(), ["row"], &y).range(ends[0], ends[1]);
        [chart.into(), bars.into(), map.into(), ImageGrid::new(1, x.len()).row("", [&x]).into()]
    }
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(0);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn any_numbers_give_an_ordinary_svg(panels in panels()) {
        let svg = svg(Figure::grid(1, panels));
        let document = parsed(&svg);
        let attributes = document.descendants().flat_map(|node| node.attributes());
        let values = attributes.filter(|a| a.name() != "href").map(|a| a.value().to_owned());
        for text in values.chain(texts(&svg, "text")) {
            prop_assert!(!text.contains("NaN") && !text.contains("inf"), "{}", text);
        }
        let width: f64 = document.root_element().attribute("width").unwrap().parse().unwrap();
        prop_assert!(width < 900.0, "{} wide", width);
    }
}

#[cfg(feature = "png")]
proptest! {
    #![proptest_config(config(25))]

    #[test]
    fn any_numbers_give_a_png(panels in panels()) {
        prop_assert!(Figure::grid(2, panels).to_png().unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_constant_is_drawn_in_the_middle() {
    for value in [0.0, -7.0, 1e-200, 1e200] {
        let svg = svg(Chart::new().series(Series::line("", [0, 1], [value; 2])));
        assert_eq!(crate::strokes(&svg, crate::BLUE), ["M11.11 110L288.89 110"], "{value}");
    }
}

#[test]
fn a_figure_of_no_panels_is_a_blank_page() {
    let figure = Figure::grid(0, Vec::<Panel>::new());
    assert_eq!(texts(&svg(figure.clone()), "text"), [""; 0]);
    #[cfg(feature = "png")]
    assert!(figure.to_png().is_ok());
}
