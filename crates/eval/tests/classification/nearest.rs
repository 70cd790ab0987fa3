//! Nearest neighbours, and accuracy against dimension.

use super::*;

fn predict<const N: usize>(
    settings: NearestNeighbours,
    known: &[[f64; N]],
    labels: &[u8],
    new: [f64; N],
) -> u8 {
    let gallery = settings.fit(Samples::from_rows(known), labels).unwrap();
    gallery.predict(Samples::from_rows(&[new])).unwrap()[0]
}

#[test]
fn offsets_and_units_do_not_matter() {
    for (offset, unit) in [(1e9, 1.0), (0.0, 1e160), (0.0, 1e-170), (1e15, 1.0)] {
        let at = |value: f64| [offset + value * unit];
        assert_eq!(
            predict(NearestNeighbours::new(), &[0.0, 1.0, 3.0].map(at), &[1, 2, 3], at(2.5)),
            3
        );
        let embedding = Embedding::new(
            Samples::from_rows(&[0.0, 1.0, 3.0].map(at)).to_points(),
            Samples::from_rows(&[at(2.5)]).to_points(),
        );
        assert_eq!(accuracy_by_dim(&embedding, &[1, 2, 3], &[3]).unwrap(), [1.0]);
    }
}

#[test]
fn the_majority_wins_and_ties_go_to_the_nearest_then_the_earliest() {
    let (known, labels) = ([[1.0], [2.0], [3.0], [4.0], [-1.0]], [9, 5, 5, 9, 7]);
    let by = |k| predict(NearestNeighbours::new().neighbours(k), &known, &labels, [1.2]);
    assert_eq!([by(1), by(2), by(3), by(5)], [9, 9, 5, 9]);
    assert_eq!(predict(NearestNeighbours::new(), &known, &labels, [0.0]), 9);
}

#[test]
fn each_rule_has_its_own_nearest() {
    let (known, labels) = (
        [[9.0, 9.0], [1.5, 0.5], [-9.0, 0.5], [2.0, 0.0], [0.0, 0.0], [-9.0, -9.0]],
        [0, 1, 1, 2, 3, 3],
    );
    let by = |rule| predict(NearestNeighbours::new().rule(rule), &known, &labels, [1.0, 1.0]);
    assert_eq!([by(Rule::COSINE), by(Rule::NEAREST), by(Rule::CLASS_MEANS)], [0, 1, 2]);
    // A row of zeros is at a right angle, and so further than one at 80 degrees.
    let cosine = NearestNeighbours::new().rule(Rule::COSINE);
    assert_eq!(predict(cosine, &[[0.0, 0.0], [1.0, 6.0]], &[0, 1], [1.0, 0.0]), 1);
}

#[test]
fn bad_input_is_an_error() {
    let known = Samples::from_rows(&[[0.0], [1.0]]);
    let settings = NearestNeighbours::new();
    assert_eq!(
        settings.neighbours(3).fit(known, &[0, 1]),
        Err(Error::TooMany { name: "neighbours", asked: 3, limit: 2 })
    );
    assert!(
        settings.neighbours(0).fit(known, &[0, 1]).is_err() && settings.fit(known, &[0]).is_err()
    );
    assert!(settings.fit(known, &[0.0, f64::NAN]).is_err());
    let gallery = settings.fit(known, &[0, 1]).unwrap();
    assert_eq!(
        gallery.predict(Samples::from_rows(&[[0.0; 2]])),
        Err(Error::WrongWidth { expected: 1, found: 2 })
    );
    assert!(matches!(
        gallery.predict(Samples::from_rows(&[[0.0], [f64::NAN]])),
        Err(Error::NotFiniteEntry { row: 1, .. })
    ));
}

#[test]
fn the_one_pass_curve_is_that_of_a_classifier_for_each_dimension() {
    let (labels, truth) = (in_turn(45, 4), in_turn(90, 4));
    for rule in [Rule::NEAREST, Rule::COSINE, Rule::CLASS_MEANS] {
        let mut embedding = Embedding::new(noise(45, 7, 0), noise(90, 7, 1));
        embedding.rule = rule;
        let curve = accuracy_by_dim(&embedding, &labels, &truth).unwrap();
        for dim in 2..=7 {
            let [known, new] = [&embedding.training, &embedding.held_out]
                .map(|points| points.clone().leading(dim));
            let gallery =
                NearestNeighbours::new().rule(rule).fit(known.samples(), &labels).unwrap();
            assert_eq!(
                Ok(curve[dim - 1]),
                accuracy(&gallery.predict(new.samples()).unwrap(), &truth)
            );
        }
    }
}
