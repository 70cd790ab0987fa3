//! Writes a figure of every kind, and a report of them all, into the folder given.

use std::error::Error;
use std::path::PathBuf;

use sigmode_core::{Curve, CurveComparison, Stream};
use sigmode_plot::{Bars, Chart, Figure, HeatMap, ImageGrid, Report, Series, Timeline};

/// Made-up curves that rise from the two floors to 1.
fn comparison(floor: f64, surrogate_floor: f64) -> CurveComparison {
    let axis: Vec<f64> = (0..50).map(|point| f64::from(point) * 6.0 / 49.0 - 3.0).collect();
    let curve = |from: f64, to: f64| {
        let value = |&at: &f64| (at > -2.0).then(|| from + (to - from) / (1.0 + (-2.0 * at).exp()));
        Curve { axis: axis.clone(), values: axis.iter().map(value).collect() }
    };
    CurveComparison::new(curve(floor, 1.0), curve(surrogate_floor, 1.0), curve(0.05, 0.002))
}

fn sweep() -> Figure {
    let rates = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 5.0];
    let gain = |modules: u8, rate: f64| {
        let step = rate * f64::from(modules);
        (step < 40.0).then(|| 6.0 - (step.log10() - 0.5).powi(2) / 2.0)
    };
    let line = |modules| {
        let gains = rates.map(|rate| gain(modules, rate));
        Series::line(format!("M = {modules}"), rates, gains).markers().errors([0.2; 9])
    };
    let lines = Chart::new().x_label("Learning rate η").y_label("Gain (dB)").log_x();
    let lines = lines.series(line(2)).series(line(14)).horizontal_line("Limit", 8.29);
    let cells = (2..=20).flat_map(|modules| rates.map(|rate| gain(modules, rate)));
    let map = HeatMap::new(rates, 2..=20, cells).x_label("Learning rate η").y_label("Modules");
    let times = Bars::new(["PCA", "LDA", "GBMLWM"]).group("", [0.004, 0.02, 1.3]).log();
    let gains = Bars::new(["LMS", "RLS", "PRNN"])
        .group_with_errors("AR(4)", [5.2, 8.0, 5.8], [0.3, 0.1, 0.4])
        .group("Narendra 3", [Some(-0.6), None, Some(1.4)]);
    Figure::grid(2, [lines.title("Lines")])
        .panel(map.value_label("Gain (dB)").title("A heat map"))
        .panel(times.value_label("Seconds").title("Bars"))
        .panel(gains.value_label("Gain (dB)").title("Groups of bars"))
}

fn classes() -> Figure {
    let mut stream = Stream::new(0, "gallery", 0);
    let labels = || (0..400).map(|sample| sample / 10 + 1);
    let mut around = |turn: f64| -> Vec<f64> {
        labels().map(|class| (turn * f64::from(class)).sin() + 0.15 * stream.uniform()).collect()
    };
    let (x, y) = (around(1.0), around(2.7));
    let wave =
        |k: u8| (0..28 * 23).map(move |i| (f64::from(i % 23 + i / 23 * i32::from(k)) / 9.0).sin());
    let images = ImageGrid::new(28, 23).row("PCA", (0..6).map(wave)).row("LDA", (6..9).map(wave));
    let long = (0..1_000_000).map(|k| (f64::from(k) / 4e4).sin() + stream.uniform().powi(9));
    let long = Chart::new().series(Series::line("", 0..1_000_000, long)).x_label("Sample");
    Figure::grid(2, [Chart::new().classes(x, y, labels()).title("Forty classes")])
        .panel(images.title("Images"))
        .panel(long.title("A million samples"))
}

fn study() -> Figure {
    let mut stream = Stream::new(0, "gallery", 1);
    let mut noise = move || (0..12).map(|_| stream.uniform()).sum::<f64>() - 6.0;
    let signal = (0..1000).map(|k| noise() + if k % 310 == 90 { 8.0 } else { 0.0 });
    let findings = (Chart::new().series(Series::line("", 0..1000, signal)).x_label("Sample"))
        .marks("Artefact", [90, 400, 710])
        .spans("Gap", [(520, 580), (900, 901)]);
    let surrogates = Series::histogram("Surrogates", (0..99).map(|_| 1.0 + 0.05 * noise()));
    let histogram = Chart::new().series(surrogates).marks("Signal", [0.7]).y_label("Count");
    let groups = ["Healthy", "Heart failure", "Fibrillation"];
    let strip = Chart::strip((0..50).map(|k| (groups[k % 3], (k % 3) as f64 + noise())));
    let band = Chart::new()
        .series(Series::line("Signal", 0..20, (0..20).map(|k| -1.0 / f64::from(k + 1))))
        .band("Surrogates", (0..20).map(|k| (k, -0.5 / f64::from(k + 2), 0.5 / f64::from(k + 2))));
    Figure::row([histogram.title("A histogram")])
        .above([findings.title("Findings").size(300, 110)])
        .panel(strip.y_label("Entropy").title("A strip plot"))
        .panel(band.title("معدل ضربات القلب").x_label("זמן (s)"))
}

fn channels() -> Figure {
    let windows = (0..139 * 60).map(|k| {
        let (channel, start) = (f64::from(k / 60), f64::from(k % 60) * 30.0);
        let value = (k % 97 != 0).then(|| (channel / 9.0 + start / 400.0).sin());
        (format!("EEG {}", k / 60 + 1), start, start + 30.0, value)
    });
    Timeline::new(windows).x_label("Time (s)").value_label("Effect (dB)").into()
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: gallery FOLDER")?);
    std::fs::create_dir_all(&folder)?;
    let (original, processed) = (comparison(0.05, 0.55), comparison(0.3, 0.45));
    let figures = [
        ("dvv", Figure::dvv(&original).title("A nonlinear signal")),
        ("dvv-pair", Figure::dvv_pair(&original, &processed)),
        ("sweep", sweep()),
        ("classes", classes()),
        ("study", study()),
        ("channels", channels()),
        ("resized", sweep().retitle("Two columns wide").size(680, 480)),
    ];
    let mut report = Report::new("Gallery").paragraph("Every number here is made up.").table(
        ["Signal", "Gain (dB)", "ε"],
        [["AR(4)", "5.80", "0.02"], ["Laser", "8.81", "0.11"]],
    );
    for (name, figure) in figures {
        std::fs::write(folder.join(format!("{name}.svg")), figure.to_svg()?)?;
        std::fs::write(folder.join(format!("{name}.png")), figure.to_png()?)?;
        #[cfg(feature = "pdf")]
        std::fs::write(folder.join(format!("{name}.pdf")), figure.to_pdf()?)?;
        report = report.heading(name).figure(figure, format!("Also in {name}.svg."));
    }
    Ok(std::fs::write(folder.join("report.html"), report.to_html()?)?)
}
