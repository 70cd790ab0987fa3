//! Reading and writing files.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use sigmode::io::{Export, SeriesReader, TableReader, read_series};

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

/// One channel and all channels of a WFDB record. BrainVision is read by the same code.
fn records(criterion: &mut Criterion) {
    const CHANNELS: usize = 12;
    const FRAMES: usize = 100_000;
    let folder = tempfile::tempdir().unwrap();
    let bytes: Vec<u8> = (0..2 * CHANNELS * FRAMES).map(|at| (at % 7 + 1) as u8).collect();
    std::fs::write(folder.path().join("r.dat"), bytes).unwrap();
    let (path, mut group) = (folder.path().join("r.hea"), criterion.benchmark_group("io wfdb"));
    for format in [16, 212] {
        let signals = format!("r.dat {format}\n").repeat(CHANNELS);
        std::fs::write(&path, format!("r {CHANNELS} 360 {FRAMES}\n{signals}")).unwrap();
        for (name, reader) in [("one", SeriesReader::new().column(2)), ("all", SeriesReader::new())]
        {
            let id = BenchmarkId::new(name, format);
            group.bench_function(id, |bench| bench.iter(|| reader.read_each(&path).unwrap()));
        }
    }
    group.finish();
}

criterion_group!(benches, files, records);
criterion_main!(benches);
