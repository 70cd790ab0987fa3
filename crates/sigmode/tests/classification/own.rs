//! A nonlinear learner from outside, in every place where ours can stand.

use sigmode::storage::{Reader, Writer};
use sigmode::subspace::{Lda, Prepared, Saveable, UnitLength};
use sigmode::{Projection, Result, Samples};

use super::*;

/// Multiplies the first two features.
#[derive(Debug, Clone, PartialEq)]
struct Product;

impl Learner for Product {
    type Model = Self;

    fn learn(&self, _: &TrainingSet) -> Result<Self> {
        Ok(Self)
    }
}

impl Projection for Product {
    fn project(&self, samples: Samples) -> Result<Points> {
        Ok(Points::from_fn(samples.rows(), 1, |row, _| samples.row(row).take(2).product()))
    }

    fn rule(&self) -> Rule {
        Rule::CLASS_MEANS
    }
}

impl Saveable for Product {
    fn kind() -> String {
        "product".into()
    }

    fn write_fields(&self, _: &mut Writer) -> std::io::Result<()> {
        Ok(())
    }

    fn read_fields(_: &mut Reader) -> Result<Self> {
        Ok(Self)
    }
}

fn quadrants() -> (Points, Vec<usize>) {
    let (noise, labels) = table(40, 2, 2, |_, _, noise| 1.0 + 0.1 * noise.normal());
    let sign = |row: usize, column: usize| {
        [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]][row % 4][column]
    };
    (Points::from_fn(40, 2, |row, column| sign(row, column) * noise.row(row)[column]), labels)
}

#[test]
fn it_shares_a_tuner_with_ours_and_keeps_its_own_rule() {
    let (samples, labels) = quadrants();
    let tuner =
        sigmode::eval::Tuner::new([UnitLength(Product.boxed()).boxed(), Lda::new().boxed()]);
    let choice =
        tuner.learn(&TrainingSet::labelled(samples.samples(), &labels).unwrap()).unwrap().choice;
    assert_eq!((choice.candidate, choice.rule, choice.accuracy), (0, Rule::CLASS_MEANS, Some(1.0)));
}

#[test]
fn its_classifier_is_calibrated_and_reloads_only_as_its_own_type() {
    let (samples, labels) = quadrants();
    let classifier = Recipe::of([Product]).unit_length(true).fit(&samples, &labels).unwrap();
    assert!(classifier.probabilities(&[[-70.0, 90.0]]).unwrap().row(0)[1] > 0.9);
    let bytes = classifier.to_bytes();
    assert_eq!(Classifier::<usize, Prepared<Product>>::own_from_bytes(&bytes).unwrap(), classifier);
    assert!(
        Classifier::<usize>::from_bytes(&bytes)
            .unwrap_err()
            .to_string()
            .contains("\"prepared product\"")
    );
}
