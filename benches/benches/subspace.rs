//! Fitting each subspace method, using its model, and judging it.

use criterion::{Criterion, criterion_group, criterion_main};
use sigmode::classification::{Method, Recipe};
use sigmode::eval::{MethodComparison, NearestNeighbours, accuracy_by_dim};
use sigmode::subspace::{Pca, RecursiveSvm, Subspace};
use sigmode::{Embedding, Points, Stream, TrainingSet};

/// Overlapping Gaussian classes, taken in turn.
fn classes(rows: usize, columns: usize, count: usize) -> (Points, Vec<usize>) {
    let mut stream = Stream::new(0, "classes", rows as u64);
    let centres = Points::from_fn(count, columns, |_, _| 0.3 * stream.normal());
    let samples =
        Points::from_fn(rows, columns, |i, j| centres.row(i % count)[j] + stream.normal());
    (samples, (0..rows).map(|row| row % count).collect())
}

fn fits(criterion: &mut Criterion) {
    for (shape, rows, side) in [("wide", 200, 32), ("tall", 5000, 8)] {
        let mut group = criterion.benchmark_group(format!("fit/{shape}"));
        group.sample_size(10);
        let (samples, labels) = classes(rows, side * side, 40);
        for &method in Method::ALL {
            let needs_few_rows = [Method::NullSpaceLda, Method::KernelPca, Method::KernelLda];
            if method == Method::RecursiveSvm
                || (needs_few_rows.contains(&method) && shape == "tall")
            {
                continue;
            }
            let recipe = Recipe::new(method).dim(20).neighbours(5).image((side, side));
            group.bench_function(method.name(), |bench| {
                bench.iter(|| recipe.fit(&samples, &labels).unwrap())
            });
        }
        let (samples, labels) = classes(rows, side * side, 2);
        let rsvm = RecursiveSvm::new().cost(10.0).dim(1);
        group.bench_function("rsvm", |bench| bench.iter(|| rsvm.fit(&samples, &labels).unwrap()));
    }
}

fn models(criterion: &mut Criterion) {
    let (samples, _) = classes(200, 1024, 40);
    let model = Pca::new().dim(40).fit(&samples).unwrap();
    criterion.bench_function("model/transform", |bench| {
        bench.iter(|| model.transform(&samples).unwrap())
    });
    criterion.bench_function("model/save and load", |bench| {
        bench.iter(|| Subspace::from_bytes(&model.to_bytes()).unwrap())
    });
}

fn judging(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("judge");
    group.sample_size(10);
    let ((known, labels), (new, truth)) = (classes(2000, 40, 10), classes(1000, 40, 10));
    let gallery = NearestNeighbours::new().neighbours(5).fit(known.samples(), &labels).unwrap();
    group.bench_function("5-NN", |bench| bench.iter(|| gallery.predict(new.samples()).unwrap()));
    let embedding = Embedding::new(known, new);
    group.bench_function("accuracy by dimension", |bench| {
        bench.iter(|| accuracy_by_dim(&embedding, &labels, &truth).unwrap())
    });

    let (samples, labels) = classes(400, 1024, 40);
    let recipes: Vec<_> =
        Method::PAPER.iter().map(|&method| (method.name(), Recipe::new(method))).collect();
    group.bench_function("one trial of the paper's protocol", |bench| {
        bench.iter(|| {
            let data = TrainingSet::labelled(samples.samples(), &labels).unwrap();
            MethodComparison::new().trials(1).run(&data, &recipes).unwrap()
        })
    });
}

fn studies(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("study");
    group.sample_size(10);
    let (samples, labels) = classes(62, 2000, 2);
    group.bench_function("auto on a table", |bench| {
        bench.iter(|| Recipe::auto().fit(&samples, &labels).unwrap())
    });
    let data = TrainingSet::labelled(samples.samples(), &labels).unwrap();
    let (comparison, lda) =
        (MethodComparison::new().folds(5).permutations(100), Recipe::new(Method::Lda));
    group.bench_function("100 permutations of lda", |bench| {
        bench.iter(|| comparison.run(&data, &[("lda", lda)]).unwrap())
    });
}

criterion_group!(benches, fits, models, judging, studies);
criterion_main!(benches);
