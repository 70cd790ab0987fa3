//! The least-squares line through points.

/// The slope of the line through (x, y) points, which is NaN unless two x differ.
pub fn slope(points: &[(f64, f64)]) -> f64 {
    let [xx, xy, _] = centred_products(points);
    xy / xx
}

/// The root mean square of the points' heights above that line.
pub fn scatter(points: &[(f64, f64)]) -> f64 {
    let [xx, xy, yy] = centred_products(points);
    ((yy - xy * xy / xx).max(0.0) / points.len() as f64).sqrt()
}

fn centred_products(points: &[(f64, f64)]) -> [f64; 3] {
    let count = points.len() as f64;
    let centre =
        points.iter().fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x / count, sum.1 + y / count));
    let centred = points.iter().map(|(x, y)| (x - centre.0, y - centre.1));
    centred.fold([0.0; 3], |[xx, xy, yy], (x, y)| [xx + x * x, xy + x * y, yy + y * y])
}
