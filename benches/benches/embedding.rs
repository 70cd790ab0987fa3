//! The choice of an embedding, its neighbour search, and the statistic that shares that.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use sigmode::dvv::{AutocorrelationDelay, Cao, FalseNeighbours, MutualInformationDelay};
use sigmode::signals::Benchmark;
use sigmode::surrogates::PredictionError;
use sigmode::{Result, Signature};
use sigmode_numerics::neighbours::{Search, TIE_SHARE, delay_columns};

/// A flow at three lengths, and the kinds of series that are hard for a tree.
fn inputs() -> Vec<(&'static str, Vec<f64>)> {
    let lorenz = |length| Benchmark::Lorenz.generate(length, 0);
    vec![
        ("lorenz", lorenz(1_000)),
        ("lorenz", lorenz(10_000)),
        ("lorenz", lorenz(200_000)),
        ("noise", Benchmark::White.generate(10_000, 0)),
        (
            "quantised",
            Benchmark::Ar4.generate(10_000, 0).iter().map(|x| (x / 2.0).round()).collect(),
        ),
        ("periodic", lorenz(37).into_iter().cycle().take(10_000).collect()),
    ]
}

fn measure<T>(criterion: &mut Criterion, name: &str, method: impl Fn(&[f64]) -> Result<T>) {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10);
    for (kind, series) in inputs() {
        group.throughput(Throughput::Elements(series.len() as u64));
        group.bench_function(BenchmarkId::new(kind, series.len()), |bencher| {
            bencher.iter(|| method(black_box(&series)).unwrap());
        });
    }
}

fn embedding(criterion: &mut Criterion) {
    measure(criterion, "cao", |x| Cao::new().run(x));
    measure(criterion, "false_neighbours", |x| FalseNeighbours::new().run(x));
    measure(criterion, "autocorrelation", |x| AutocorrelationDelay::new().run(x));
    measure(criterion, "mutual_information", |x| MutualInformationDelay::new().run(x));
    measure(criterion, "prediction_error", |x| PredictionError::new().of(&x.into()));
}

fn neighbours(criterion: &mut Criterion) {
    for count in [1, 32] {
        let search = Search { count, theiler: 0, tie: TIE_SHARE, skip_coincident: false };
        measure(criterion, &format!("neighbours/{count}"), |x| {
            let columns: Vec<&[f64]> = delay_columns(x, 3, 1).take(3).collect();
            Ok(search.table(&columns, 1, |_, found, row| row[0] = found.len()))
        });
    }
}

criterion_group!(benches, embedding, neighbours);
criterion_main!(benches);
