//! The predictors, alone and in sweeps, and their assessment.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use sigmode::eval::{Sweep, unit_range};
use sigmode::prediction::{Assessment, Forecasting};
use sigmode::prnn::{Auto, Forecaster, MODELS, Model, ModelOptions, Prnn, Scaling};
use sigmode::signals::Benchmark;
use sigmode::{Predictor, PredictorFamily};

const LENGTH: usize = 1000;
const TRIALS: usize = 32;

/// Throughput is in module steps.
fn network(criterion: &mut Criterion) {
    let series = unit_range(&Benchmark::Ar4.generate(LENGTH, 0)).unwrap();
    let mut group = criterion.benchmark_group("prnn");
    for (inputs, modules) in [(2, 2), (2, 20), (8, 2), (8, 20)] {
        let network = Prnn::new().inputs(inputs).modules(modules).learning_rate(1.0);
        let cells = [network.scaling(Scaling::None)];
        let (case, steps) =
            (format!("p={inputs},M={modules}"), modules * (LENGTH + 1 - modules - inputs));
        group.throughput(Throughput::Elements(steps as u64));
        group.bench_function(BenchmarkId::new("stream", &case), |bencher| {
            bencher.iter(|| cells[0].start(0).unwrap().run(&series).unwrap());
        });
        group.throughput(Throughput::Elements((steps * TRIALS) as u64));
        group.bench_function(BenchmarkId::new("sweep", &case), |bencher| {
            bencher.iter(|| {
                Sweep::new().trials(TRIALS as u64).run(&cells, |_| series.clone()).unwrap()
            });
        });
    }
    group.finish();
}

/// Throughput is in samples.
fn models(criterion: &mut Criterion) {
    let series = Benchmark::MackeyGlass.generate(LENGTH, 0);
    let mut group = criterion.benchmark_group("predict");
    group.throughput(Throughput::Elements(LENGTH as u64));
    for kind in MODELS {
        let model = Model::new(kind.name, &ModelOptions::default()).unwrap();
        group.bench_function(kind.name, |bencher| {
            bencher.iter(|| model.predictor(0).unwrap().run(&series).unwrap())
        });
    }
    group.sample_size(10).bench_function("auto, forecast of 20", |bencher| {
        bencher.iter(|| {
            let mut forecaster = Forecaster::new(Auto::new().start(0).unwrap());
            Forecasting::new().forecast(20).run(&mut forecaster, &series, &[]).unwrap()
        });
    });
    group.finish();
}

fn assessment(criterion: &mut Criterion) {
    let series = Benchmark::Henon.generate(LENGTH + 1, 0);
    let mut group = criterion.benchmark_group("assess");
    group.sample_size(10);
    for (name, assessment) in
        [("epsilon", Assessment::new().test(None)), ("with tests", Assessment::new())]
    {
        group.bench_function(name, |bencher| {
            bencher.iter(|| assessment.run(&series[1..], &series[..LENGTH]).unwrap());
        });
    }
    group.finish();
}

criterion_group!(benches, network, models, assessment);
criterion_main!(benches);
