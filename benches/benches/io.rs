//! Reading and writing files.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use sigmode::io::{Export, TableReader, read_series};

const TABLE_WIDTH: usize = 50;

fn files(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let mut group = criterion.benchmark_group("io");
    for len in [200, 100_000, 1_000_000] {
        let values: Vec<f64> = (0..len).map(|at| f64::from(at).sin()).collect();
        let names = (0..TABLE_WIDTH).map(|column| format!("x{column}"));
        let (series, table) = (Export::series(&values), Export::new().matrix(names, &values));
        group.throughput(Throughput::Elements(values.len() as u64));
        for ending in ["csv", "npy"] {
            let id = |action| BenchmarkId::new(format!("{action} {ending}"), len);
            let path = folder.path().join("values").with_extension(ending);
            series.save(&path).unwrap();
            group.bench_function(id("write"), |bench| bench.iter(|| series.save(&path).unwrap()));
            group.bench_function(id("series"), |bench| bench.iter(|| read_series(&path).unwrap()));
            table.save(&path).unwrap();
            let reader = TableReader::new();
            group.bench_function(id("table"), |bench| bench.iter(|| reader.read(&path).unwrap()));
        }
    }
    group.finish();
}

criterion_group!(benches, files);
criterion_main!(benches);
