//! Signals, DVV, surrogates, statistics and the test.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use sigmode::dvv::{Dvv, DvvFeatures};
use sigmode::nonlinearity::NonlinearityTest;
use sigmode::signals::{Benchmark, CoupledHenon, Ikeda};
use sigmode::surrogates::{
    ComplexIaaft, Fourier, Iaaft, PredictionError, PseudoPeriodic, ThirdOrderAutocovariance,
    TimeReversal, Twin, match_ends, normal_scores,
};
use sigmode::{Signal, Signature, Stream, SurrogateMethod};
use sigmode_benches::surrogate_methods;

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn ar4(length: usize) -> Signal<'static> {
    Benchmark::Ar4.generate(length, 0).into()
}

fn ikeda() -> Signal<'static> {
    Ikeda::new().generate(1000, &mut Stream::new(0, "bench", 0)).unwrap()
}

fn streams(criterion: &mut Criterion) {
    let mut stream = Stream::new(0, "bench", 0);
    criterion.bench_function("stream/normal", |bencher| bencher.iter(|| stream.normal()));
}

fn signals(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("signal");
    for signal in Benchmark::ALL {
        group.bench_function(signal.name(), |bencher| bencher.iter(|| signal.generate(1000, 0)));
    }
    group.bench_function("coupled-henon", |bencher| {
        bencher.iter(|| CoupledHenon::new().generate(1000, &mut Stream::new(0, "bench", 0)));
    });
}

fn dvv(criterion: &mut Criterion) {
    let (mut group, one_thread) = (criterion.benchmark_group("dvv"), pool(1));
    group.sample_size(10);
    let mut run = |id: BenchmarkId, work: &(dyn Fn() + Sync), pairs: usize| {
        group.throughput(Throughput::Elements(pairs as u64));
        group.bench_function(id, |bencher| bencher.iter(|| one_thread.install(work)));
    };
    for length in [200, 1000, 10_000, 100_000, 1_000_000] {
        let x = ar4(length);
        run(
            BenchmarkId::new("real", length),
            &|| drop(Dvv::new(3).curve(&x).unwrap()),
            length * length.min(1000),
        );
    }
    let (x, z) = (ar4(1000), ikeda());
    run(BenchmarkId::new("complex", 1000), &|| drop(Dvv::new(3).curve(&z).unwrap()), 1_000_000);
    run(
        BenchmarkId::new("features", 1000),
        &|| drop(DvvFeatures::new().run(&x).unwrap()),
        4_000_000,
    );
}

fn surrogates(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("surrogate");
    let mut run = |id: &str, method: &dyn SurrogateMethod, signal: &Signal| {
        group.bench_function(format!("{id}/prepare"), |bencher| {
            bencher.iter(|| method.prepare(signal).unwrap())
        });
        let (generator, mut surrogate) =
            (method.prepare(signal).unwrap(), signal.samples().to_vec());
        let mut stream = Stream::new(0, "bench", 0);
        group.bench_function(format!("{id}/fill"), |bencher| {
            bencher.iter(|| generator.fill(&mut stream, &mut surrogate))
        });
    };
    let henon = Benchmark::Henon.generate(1000, 0).into();
    // Complex iAAFT refuses a real signal.
    for (name, method) in surrogate_methods().iter().filter(|(name, _)| *name != "complex-iaaft") {
        run(name, method, &henon);
    }
    let logistic = Benchmark::Logistic.generate(10_000, 0).into();
    run("pseudo-periodic/10000", &PseudoPeriodic::new(), &logistic);
    run("twin/10000", &Twin::new(), &logistic);
    run("multichannel-ft", &Fourier, &ikeda());
    run("multichannel-iaaft", &Iaaft::new(), &ikeda());
    run("complex-iaaft", &ComplexIaaft, &ikeda());
    for length in [1000, 4096, 4097] {
        run(&format!("iaaft/{length}"), &Iaaft::new(), &ar4(length));
    }
}

fn statistics(criterion: &mut Criterion) {
    let (mut group, x) = (criterion.benchmark_group("statistic"), ar4(1000));
    let statistics: [(&str, &dyn Signature); 3] = [
        ("time-reversal", &TimeReversal::new()),
        ("third-order", &ThirdOrderAutocovariance::new()),
        ("prediction-error", &PredictionError::new()),
    ];
    for (name, statistic) in statistics {
        group.bench_function(name, |bencher| bencher.iter(|| statistic.of(&x).unwrap()));
    }
}

fn preparation(criterion: &mut Criterion) {
    let (mut group, x) = (criterion.benchmark_group("preparation"), ar4(1000));
    let tied: Vec<f64> = x.samples().iter().map(|x| x.round()).collect();
    group.bench_function("match-ends", |bencher| bencher.iter(|| match_ends(&x).unwrap()));
    group.bench_function("scores", |bencher| bencher.iter(|| normal_scores(&x, 0).unwrap()));
    group
        .bench_function("tied-scores", |bencher| bencher.iter(|| normal_scores(&tied, 0).unwrap()));
}

fn dynamics(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("dynamics");
    group.sample_size(10);
    for length in [1000, 10_000, 100_000] {
        let x = ar4(length);
        group.bench_function(BenchmarkId::from_parameter(length), |bencher| {
            bencher.iter(|| sigmode::dynamics::test(&x).unwrap());
        });
    }
}

fn test(criterion: &mut Criterion) {
    let (mut group, x) = (criterion.benchmark_group("test"), ar4(1000));
    group.sample_size(10);
    for threads in [1, 2] {
        let pool = pool(threads);
        group.bench_function(BenchmarkId::new("threads", threads), |bencher| {
            bencher.iter(|| pool.install(|| NonlinearityTest::new().run(&x).unwrap()));
        });
    }
}

criterion_group!(
    benches,
    streams,
    signals,
    dvv,
    surrogates,
    statistics,
    preparation,
    dynamics,
    test
);
criterion_main!(benches);
