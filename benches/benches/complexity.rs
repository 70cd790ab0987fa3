//! Every measure of complexity, on a short window and on a long recording.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use sigmode::signals::Benchmark;

fn complexity(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("complexity");
    group.sample_size(10);
    for length in [1000, 20_000] {
        let x = Benchmark::Ar4.generate(length, 0);
        for measure in sigmode::complexity::measures() {
            group.bench_function(BenchmarkId::new(measure.name(), length), |bencher| {
                bencher.iter(|| measure.values(&x).unwrap());
            });
        }
    }
}

criterion_group!(benches, complexity);
criterion_main!(benches);
