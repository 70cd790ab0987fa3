//! Figures of each kind, in both formats.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use sigmode::plot::{Chart, Figure, Format, HeatMap, ImageGrid, Report, Series};
use sigmode::signals::Benchmark;
use sigmode::{Curve, CurveComparison};

fn figures() -> [(&'static str, Figure); 5] {
    let noise = |length| Benchmark::White.generate(length, 0);
    let curve = |floor: f64, rise: f64| Curve {
        axis: (0..50).map(f64::from).collect(),
        values: (0..50).map(|point| Some(floor + rise * f64::from(point) / 50.0)).collect(),
    };
    let (original, surrogate_mean, surrogate_std) =
        (curve(0.1, 0.9), curve(0.5, 0.5), curve(0.05, -0.04));
    let line = Series::line("", 0..1_000_000, noise(1_000_000));
    let points = noise(20_000);
    let classes =
        Chart::new().classes(&points[..10_000], &points[10_000..], (0..10_000).map(|k| k % 40));
    let images = (0..7)
        .fold(ImageGrid::new(32, 32), |grid, _| grid.row("Method", noise(10_240).chunks(1024)));
    [
        ("dvv", Figure::dvv(&CurveComparison::new(original, surrogate_mean, surrogate_std))),
        ("million_samples", Chart::new().series(line).into()),
        ("classes", classes.into()),
        ("heat_map", HeatMap::new(0..25, 2..=20, noise(25 * 19)).into()),
        ("images", images.into()),
    ]
}

fn plot(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("plot");
    group.sample_size(10);
    let mut report = Report::new("Every figure");
    for (name, figure) in figures() {
        for (ending, format) in [("svg", Format::Svg), ("png", Format::Png)] {
            group.bench_function(BenchmarkId::new(name, ending), |bencher| {
                bencher.iter(|| figure.render(format).unwrap());
            });
        }
        report = report.figure(figure, name);
    }
    group.bench_function("report", |bencher| bencher.iter(|| report.to_html().unwrap()));
}

criterion_group!(benches, plot);
criterion_main!(benches);
