//! PCA, and through it the rank and the accuracy of the span that every method works in.

use approx::assert_relative_eq;

use super::*;

#[test]
fn one_component_of_a_cross() {
    let model = Pca::new().dim(1).fit(&[[2.0, 0.0], [-2.0, 0.0], [0.0, 1.0], [0.0, -1.0]]).unwrap();
    assert_relative_eq!(model.eigenvalues()[0], 8.0 / 3.0, max_relative = 1e-14);
    assert_relative_eq!(model.variance_ratios().unwrap(), &[0.8][..], max_relative = 1e-14);
}

#[test]
fn an_offset_of_a_billion_changes_nothing() {
    let rows = [[3.0, 4.0], [-3.0, -4.0], [0.4, -0.3], [-0.4, 0.3]].map(|row| row.map(|x| x + 1e9));
    let model = Pca::new().dim(1).fit(&rows.repeat(5)).unwrap();
    assert_relative_eq!(model.directions(), &direction(&[0.6, 0.8]), epsilon = 1e-8);
    assert_relative_eq!(model.eigenvalues()[0], 13.157895, epsilon = 1e-6);
}

#[test]
fn rounding_noise_is_no_component() {
    for offset in [0.0, 1e3, 1e9] {
        for (rows, columns) in [(20, 3), (3, 3), (6, 40), (500, 40)] {
            let line = Points::from_fn(rows, columns, |i, j| {
                offset + 1.7 * i as f64 * 0.1 * (j + 1) as f64
            });
            assert_eq!(
                Pca::new().whiten(true).fit(&line).unwrap().dim(),
                1,
                "{offset}, {rows} × {columns}"
            );
        }
        let (mut samples, _) = clouds(30, 4, 1, 0.0, 0);
        for row in samples.values_mut().chunks_mut(4) {
            row[3] = row[0] + row[1];
            row.iter_mut().for_each(|value| *value += offset);
        }
        assert_eq!(Pca::new().fit(&samples).unwrap().dim(), 3, "{offset}");
        let error = Pca::new().dim(4).fit(&samples).unwrap_err();
        assert_eq!(error, Error::TooMany { name: "dim", asked: 4, limit: 3 });
    }
}

/// Orthogonal columns of ±1 with mean 0.
fn wave(row: usize, column: usize) -> f64 {
    if (row >> column) & 1 == 0 { 1.0 } else { -1.0 }
}

#[test]
fn columns_a_billion_apart_keep_their_variances() {
    for scales in [[1e6, 1.0, 1e-3], [1e-3, 1e6, 1.0], [1.0, 1e-3, 1e6]] {
        for (rows, columns) in [(64, 3), (8, 20)] {
            let entry = |i, j| if j < 3 { (wave(i, j) + 0.1) * scales[j] } else { 0.5 };
            let model = Pca::new().fit(&Points::from_fn(rows, columns, entry)).unwrap();
            let expected = [1e12, 1.0, 1e-6].map(|square| square * rows as f64 / (rows - 1) as f64);
            assert_relative_eq!(model.eigenvalues(), &expected[..], max_relative = 1e-6);
        }
    }
}

#[test]
fn whitening_is_white_and_invertible_at_any_condition() {
    for (rows, columns) in [(12, 30), (50, 8), (9, 9)] {
        for fall in [1.0, 0.5, 0.2_f64] {
            let (plain, _) = clouds(rows, columns, 1, 0.0, 3);
            let samples =
                DMatrix::from_fn(rows, columns, |i, j| plain.row(i)[j] * fall.powi(j as i32));
            let model = Pca::new().whiten(true).fit(&samples).unwrap();
            assert_eq!(model.dim(), columns.min(rows - 1));
            let white = model.transform(&samples).unwrap();
            let covariance = white.tr_mul(&white) / (rows - 1) as f64;
            assert_relative_eq!(
                covariance,
                DMatrix::identity(model.dim(), model.dim()),
                epsilon = 1e-7
            );
            assert_relative_eq!(model.inverse_transform(&white).unwrap(), samples, epsilon = 1e-9);
        }
    }
}

#[test]
fn a_few_components_are_the_first_of_all() {
    for (rows, columns) in [(160, 300), (600, 270)] {
        let (samples, _) = clouds(rows, columns, 8, 0.5, 4);
        let few = Pca::new().dim(5).fit(&samples).unwrap();
        let all = Pca::new().fit(&samples).unwrap();
        assert_relative_eq!(
            all.variance_ratios().unwrap().iter().sum::<f64>(),
            1.0,
            epsilon = 1e-12
        );
        let all = all.truncated(5).unwrap();
        assert_relative_eq!(few.directions(), all.directions(), epsilon = 1e-10);
        assert_relative_eq!(
            few.variance_ratios().unwrap(),
            all.variance_ratios().unwrap(),
            max_relative = 1e-12
        );

        let matrix = DMatrix::from_row_slice(rows, columns, samples.values());
        let centred = DMatrix::from_fn(rows, columns, |i, j| matrix[(i, j)] - few.mean()[j]);
        let projected = few.transform(&matrix).unwrap();
        assert_relative_eq!(projected, &centred * few.directions(), epsilon = 1e-10);
        assert!(angle(&centred.tr_mul(&projected), few.directions()) < 1e-10);
    }
}

#[test]
fn a_few_components_of_a_large_table_are_the_first_of_all() {
    for (rows, columns, offset, unit) in [(481, 530, 0.0, 1.0), (530, 481, 1e4, 1e-90)] {
        let (mut samples, _) = clouds(rows, columns, 5, 1.0, 0);
        samples.values_mut().iter_mut().for_each(|value| *value = (*value + offset) * unit);
        let all = Pca::new().fit(&samples).unwrap().truncated(3).unwrap();
        let by_columns = DMatrix::from_row_slice(rows, columns, samples.values());
        for few in [Pca::new().dim(3).fit(&samples), Pca::new().dim(3).fit(&by_columns)] {
            let few = few.unwrap();
            assert!(angle(few.directions(), all.directions()) < 1e-11);
            let ratios = [&few, &all].map(|model| model.variance_ratios().unwrap());
            assert_relative_eq!(ratios[0], ratios[1], max_relative = 1e-12);
        }
    }
}
