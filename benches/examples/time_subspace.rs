//! Times one subspace call for `peers/subspace_speed.py`: FEATURE SAMPLES.npy LABELS.npy COUNT.

use std::error::Error;

use sigmode::eval::{NearestNeighbours, Tuner, accuracy_by_dim};
use sigmode::io::TableReader;
use sigmode::subspace::nalgebra::DMatrix;
use sigmode::subspace::{
    Anmm, Fisherfaces, Gbmlwm, KernelLda, KernelPca, Lda, Lpp, Mmc, Npe, NullSpaceLda,
    OrthogonalLda, Pca, Pls, RecursiveLda, RecursiveSvm, SmoothLda, Subspace,
};
use sigmode::{Embedding, Learner, Rule, Samples, TrainingSet};
use sigmode_benches::print_best_seconds;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [feature, samples, labels, count] = &arguments[..] else {
        return Err("usage: time_subspace FEATURE SAMPLES.npy LABELS.npy COUNT".into());
    };
    let (table, count) = (TableReader::new().read(samples.as_str())?, count.parse()?);
    let labels = TableReader::new().read(labels.as_str())?.values;
    let (rows, columns, half) = (table.rows, table.columns, table.rows / 2);
    let samples = Samples::row_major(&table.values, rows, columns)?;
    let known = Samples::row_major(&table.values[..half * columns], half, columns)?;
    let new = Samples::row_major(&table.values[half * columns..], rows - half, columns)?;
    let pca = if count == 0 { Pca::new() } else { Pca::new().dim(count) };
    let classify = |rule| {
        let classifier = NearestNeighbours::new().neighbours(count).rule(rule);
        print_best_seconds(|| {
            classifier.fit(known, &labels[..half]).unwrap().predict(new).unwrap()
        });
    };
    let fit = |learner: &dyn Learner<Model = Subspace>| {
        print_best_seconds(|| {
            learner.learn(&TrainingSet::labelled(samples, &labels).unwrap()).unwrap()
        });
    };
    match feature.as_str() {
        "pca" => print_best_seconds(|| pca.fit(&samples).unwrap()),
        "pca-nalgebra" => {
            let matrix = DMatrix::from_row_slice(rows, columns, &table.values);
            print_best_seconds(|| pca.fit(&matrix).unwrap());
        }
        "transform" => {
            let model = pca.fit(&samples)?;
            print_best_seconds(|| model.transform(&samples).unwrap());
        }
        "inverse" => {
            let model = pca.fit(&samples)?;
            let coordinates = model.transform(&samples)?;
            print_best_seconds(|| model.inverse_transform(&coordinates).unwrap());
        }
        "lda" => fit(&Lda::new()),
        "fisherfaces" => fit(&Fisherfaces::new()),
        "olda" => fit(&OrthogonalLda::new()),
        "recursive-lda" => fit(&RecursiveLda::new().dim(count)),
        "mmc" => fit(&Mmc::new()),
        "nlda" => fit(&NullSpaceLda::new()),
        "smooth-lda" => fit(&SmoothLda::new(columns.isqrt(), columns.isqrt())),
        "gbmlwm" => fit(&Gbmlwm::new().neighbours(count)),
        "lpp" => fit(&Lpp::new().neighbours(count)),
        "npe" => fit(&Npe::new().neighbours(count)),
        "anmm" => fit(&Anmm::new().neighbours(count)),
        "rsvm" => fit(&RecursiveSvm::new().dim(count)),
        "kernel-pca" => fit(&KernelPca::new().dim(count)),
        "kernel-lda" => fit(&KernelLda::new()),
        "pls" => fit(&Pls::new().dim(count)),
        "knn" => classify(Rule::NEAREST),
        "knn-cosine" => classify(Rule::COSINE),
        "by-dim" => {
            let embedding = Embedding::new(known.to_points(), new.to_points());
            print_best_seconds(|| {
                accuracy_by_dim(&embedding, &labels[..half], &labels[half..]).unwrap()
            });
        }
        "tune" => {
            let tuner = Tuner::new([5, 10, 20].map(|dim| Pca::new().dim(dim)));
            print_best_seconds(|| {
                tuner.learn(&TrainingSet::labelled(samples, &labels).unwrap()).unwrap()
            });
        }
        other => return Err(format!("there is no feature {other}").into()),
    }
    Ok(())
}
