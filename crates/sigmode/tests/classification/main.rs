//! The recipes and the saved classifier.
#![cfg(feature = "classification")]

mod honesty;
mod own;

use approx::assert_relative_eq;
use sigmode::classification::{Classifier, Method, Recipe};
use sigmode::eval::{LearnerChecks, MethodComparison};
use sigmode::subspace::Subspace;
use sigmode::{Error, Learner, Points, Rule, Stream, TrainingSet};

/// Rows of `entry(class, column, stream)`, the classes taken in turn.
fn table(
    rows: usize,
    columns: usize,
    classes: usize,
    entry: impl Fn(usize, usize, &mut Stream) -> f64,
) -> (Points, Vec<usize>) {
    let mut stream = Stream::new(0, "table", 0);
    let samples =
        Points::from_fn(rows, columns, |row, column| entry(row % classes, column, &mut stream));
    (samples, (0..rows).map(|row| row % classes).collect())
}

fn accuracy(recipe: Recipe, (samples, labels): &(Points, Vec<usize>), per_class: usize) -> f64 {
    let data = TrainingSet::labelled(samples.samples(), labels).unwrap();
    let comparison = MethodComparison::new().train_per_class(per_class).trials(4);
    comparison.run(&data, &[("recipe", recipe)]).unwrap()[0].accuracy
}

#[test]
fn every_recipe_passes_the_public_checks() {
    let recipes = Method::ALL.iter().map(|&method| match method {
        Method::SmoothLda => Recipe::new(method).image((6, 6)),
        _ => Recipe::new(method),
    });
    for recipe in recipes.chain([Recipe::auto().image((6, 6))]) {
        let checks = match recipe {
            _ if recipe == Recipe::new(Method::RecursiveSvm) => {
                LearnerChecks::new().shape(2, 8, 36)
            }
            _ if recipe == Recipe::auto().image((6, 6)) => {
                LearnerChecks::new().without_offset().without_column_changes()
            }
            _ if recipe.method() == Method::SmoothLda => {
                LearnerChecks::new().without_column_changes()
            }
            _ => LearnerChecks::new(),
        };
        let outcomes = checks.run(&recipe, |tuned| {
            let mut reloaded = tuned.clone();
            reloaded.model = Subspace::from_bytes(&tuned.model.to_bytes())?;
            Ok(reloaded)
        });
        for outcome in outcomes.unwrap() {
            assert_eq!(outcome.failure, None, "{} of {recipe:?}", outcome.name);
        }
    }
}

#[test]
fn gbmlwm_reports_the_size_that_it_chose_and_keeps_one_that_is_given() {
    let (samples, labels) =
        table(30, 8, 3, |class, column, noise| f64::from(class == column) + noise.normal());
    let size = |recipe: Recipe| {
        recipe.fit(&samples, &labels).unwrap().subspace().parameters()[0].1 as usize
    };
    let recipe = Recipe::new(Method::Gbmlwm);
    let choice =
        recipe.learn(&TrainingSet::labelled(samples.samples(), &labels).unwrap()).unwrap().choice;
    assert_eq!(size(recipe), Method::Gbmlwm.neighbourhood_sizes()[choice.candidate]);
    assert_eq!(size(recipe.neighbours(7)), 7);
    assert_eq!(
        recipe.neighbours(30).fit(&samples, &labels),
        Err(Error::TooMany { name: "neighbours", asked: 30, limit: 29 })
    );
    // The folds hold fewer directions than the whole set does.
    let (wide, labels) = table(12, 20, 3, |_, _, noise| noise.normal());
    assert_eq!(recipe.dim(11).fit(&wide, &labels).unwrap().subspace().dim(), 11);
}

#[test]
fn auto_is_not_misled_by_units_or_constant_columns() {
    let mixed = table(120, 6, 3, |class, column, noise| match column {
        0 => 1e-6 * (class as f64 + 0.1 * noise.normal()),
        1 => 7.0,
        _ => 1e6 * noise.normal(),
    });
    assert!(accuracy(Recipe::auto(), &mixed, 10) > 0.98);
    assert!(accuracy(Recipe::new(Method::Pca), &mixed, 10) < 0.5);
}

#[test]
fn auto_leaves_lda_where_the_classes_share_their_mean() {
    let (mut samples, labels) = table(300, 2, 2, |_, _, noise| noise.normal());
    for (row, &class) in labels.iter().enumerate() {
        let length = samples.row(row)[0].hypot(samples.row(row)[1]);
        samples.row_mut(row).iter_mut().for_each(|value| *value *= (1.0 + class as f64) / length);
    }
    let rings = (samples, labels);
    assert!(accuracy(Recipe::new(Method::Lda), &rings, 50) < 0.85);
    assert!(accuracy(Recipe::auto(), &rings, 50) > 0.98);
}

#[test]
fn auto_scales_images_only_where_brightness_is_noise() {
    let pattern = |class: usize, pixel: usize| 5.0 + ((class + 1) as f64 * pixel as f64).sin();
    let (mut lit, labels) =
        table(24, 36, 4, |class, pixel, noise| pattern(class, pixel) + 0.3 * noise.normal());
    let mut stream = Stream::new(1, "light", 0);
    for image in lit.values_mut().chunks_mut(36) {
        let light = stream.normal().exp();
        image.iter_mut().for_each(|pixel| *pixel *= light);
    }
    let (shades, _) = table(24, 36, 4, |class, _, noise| 5.0 + class as f64 + 0.3 * noise.normal());
    let scales = |images| {
        Recipe::auto().image((6, 6)).fit(images, &labels).unwrap().subspace().unit_length()
    };
    assert_eq!([scales(&lit), scales(&shades)], [true, false]);
}

#[test]
fn one_sample_a_class_is_enough() {
    for recipe in [Recipe::auto(), Recipe::auto().image((1, 2)), Recipe::new(Method::Gbmlwm)] {
        let classifier = recipe.fit(&[[0.0, 4.0], [3.0, 0.0]], &[1.5, -2.0]).unwrap();
        assert_eq!(classifier.predict(&[[2.5, 1.0], [0.0, 3.0]]).unwrap(), [-2.0, 1.5]);
    }
}

#[test]
fn a_classifier_reloads_with_its_labels_and_rule() {
    let (samples, labels) = table(30, 5, 3, |class, _, noise| class as f64 + noise.normal());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model");
    for rule in [Rule::NEAREST, Rule::COSINE, Rule::CLASS_MEANS] {
        let classifier = Recipe::new(Method::Lda).rule(rule).fit(&samples, &labels).unwrap();
        classifier.save(&path).unwrap();
        assert_eq!(Classifier::load(&path).unwrap(), classifier);
        assert_eq!(&Subspace::load(&path).unwrap(), classifier.subspace());
        let names: Vec<String> =
            classifier.predict(&samples).unwrap().iter().map(usize::to_string).collect();
        assert_eq!(Classifier::<String>::load(&path).unwrap().predict(&samples).unwrap(), names);
        assert!(Classifier::<bool>::load(&path).unwrap_err().to_string().contains("is not a bool"));
    }
}

/// These two files must never be written again: they stand for the models that users have saved.
#[test]
fn version_1_files_load_and_classify_as_before() {
    let bytes = include_bytes!("fixtures/projection-v1.model");
    let projection = Subspace::from_bytes(bytes).unwrap();
    assert_eq!(
        (projection.method(), projection.feature_names().unwrap()),
        ("pca", &["x".to_owned(), "y".into()][..])
    );
    assert_relative_eq!(projection.eigenvalues(), &[8.0 / 3.0, 2.0 / 3.0][..], epsilon = 1e-12);
    assert_relative_eq!(projection.variance_ratios().unwrap(), &[0.8, 0.2][..], epsilon = 1e-12);
    assert_relative_eq!(
        projection.transform(&[[5.0, 7.0]]).unwrap().as_slice(),
        &[5.0, 7.0][..],
        epsilon = 1e-12
    );
    assert_eq!(Subspace::from_bytes(&projection.to_bytes()).unwrap(), projection);
    assert!(
        Classifier::<String>::from_bytes(bytes).unwrap_err().to_string().contains("without labels")
    );

    let bytes = include_bytes!("fixtures/classifier-v1.model");
    let classifier: Classifier = Classifier::from_bytes(bytes).unwrap();
    assert_relative_eq!(classifier.subspace().levels().unwrap()[0].margin, 10.0, epsilon = 1e-4);
    assert_eq!(classifier.gallery().rule(), Rule::CLASS_MEANS);
    assert_eq!(classifier.predict(&[[6.0, 0.0], [7.0, 0.0]]).unwrap(), ["left", "right"]);
    assert_eq!(Classifier::from_bytes(&classifier.to_bytes()).unwrap(), classifier);
    assert!(classifier.probabilities(&[[6.0, 0.0]]).is_err());
}

#[test]
fn thresholds_follow_their_classes_when_labels_load_in_another_order() {
    let (samples, classes) = table(40, 3, 4, |class, _, noise| class as f64 + noise.normal());
    let labels: Vec<u32> = classes.iter().map(|&class| [9, 10, 10, 10][class]).collect();
    let classifier = Recipe::new(Method::Lda).fit(&samples, &labels).unwrap();
    let as_text = Classifier::<String>::from_bytes(&classifier.to_bytes()).unwrap();
    assert_eq!(as_text.classes(), ["10", "9"]);
    let [ours, theirs] = [classifier.probabilities(&samples), as_text.probabilities(&samples)];
    assert_relative_eq!(ours.unwrap().row(0)[0], theirs.unwrap().row(0)[1], epsilon = 1e-12);
}

#[test]
fn any_small_table_gives_auto_an_error_or_probabilities() {
    for seed in 0..300 {
        let mut stream = Stream::new(seed, "small", 0);
        let (rows, columns) = (2 + stream.below(9), 1 + stream.below(6));
        let samples = Points::from_fn(rows, columns, |_, _| stream.below(3) as f64);
        let labels: Vec<usize> = (0..rows).map(|_| stream.below(3)).collect();
        match Recipe::auto().fit(&samples, &labels) {
            Ok(classifier) if classifier.calibration().is_some() => {
                let total: f64 = classifier.probabilities(&samples).unwrap().values().iter().sum();
                assert_relative_eq!(total, rows as f64, epsilon = 1e-9);
            }
            Ok(classifier) => assert_eq!(classifier.predict(&samples).unwrap().len(), rows),
            Err(error) => {
                assert!(matches!(error, Error::OneClass | Error::AllRowsEqual), "{seed}: {error}")
            }
        }
    }
}

/// This file must never be written again either. It is `auto` on skewed features of three uneven
/// classes, with priors, so it has every kind of step that `auto` makes and a calibration.
#[test]
fn a_version_2_file_loads_and_classifies_as_before() {
    let bytes = include_bytes!("fixtures/classifier-v2.model");
    let classifier: Classifier = Classifier::from_bytes(bytes).unwrap();
    assert_eq!(classifier.subspace().feature_names().unwrap()[15], "f15");
    assert_eq!(classifier.calibration().unwrap().priors(), [1.0, 2.0, 1.0]);
    let probes = Points::from_fn(2, 16, |row, column| [1 + column % 3, 3 - column % 3][row] as f64);
    let expected =
        [0.0351750392, 0.3519898735, 0.6128350873, 0.3273424437, 0.6093553012, 0.0633022551];
    let found = classifier.probabilities(&probes).unwrap();
    assert_relative_eq!(found.values(), &expected[..], epsilon = 1e-9);
}

#[test]
fn two_samples_a_class_give_the_right_answer_with_any_seed() {
    let samples = [[1.50, 900.0], [1.52, 100.0], [1.90, 800.0], [1.92, 200.0]];
    for seed in 0..10 {
        let classifier = Recipe::auto().seed(seed).fit(&samples, &[0, 0, 1, 1]).unwrap();
        assert_eq!(classifier.predict(&[[1.55, 500.0], [1.85, 500.0]]).unwrap(), [0, 1]);
    }
}
