//! LDA for images, with a penalty on rough directions.

use std::f64::consts::PI;

use nalgebra::DMatrix;
use sigmode_core::{Embedding, Error, Learner, Points, Result, Split, TrainingSet, check};
use sigmode_numerics::rows::dot;

use crate::algebra::decompose::orthonormalised;
use crate::algebra::dense::{Matrix, View, ViewMut, product, set_product, view_public};
use crate::model::Subspace;
use crate::solver::span::Span;
use crate::solver::{Problem, Solution, Wanted, fisher};

const NAME: &str = "smooth-lda";
const LONGEST_SIDE: usize = 4096;

/// Spatially smooth LDA, for samples that are images stored row by row (after Cai, He, Hu, Han and
/// Huang 2007).
///
/// It takes the leading eigenvectors of S_b against S_t + α τ (Δ² + floor · I), and then makes them
/// orthonormal. Δ is the image Laplacian with mirrored edges, and τ is the samples' mean square
/// under the inverse of the penalty, which keeps units out of α. The penalty is diagonal in the
/// 2-D cosine transform, so a fit costs little more than PCA. The fit gives [`Error::Unsuitable`]
/// unless there is one feature a pixel.
///
/// ```
/// use sigmode_subspace::SmoothLda;
///
/// let bright_top = [[9.0, 8.0, 1.0, 2.0], [8.0, 9.0, 2.0, 0.0]];
/// let bright_bottom = [[1.0, 2.0, 9.0, 9.0], [0.0, 1.0, 7.0, 9.0]];
/// let model = SmoothLda::new(2, 2).fit(&[bright_top, bright_bottom].concat(), &[0, 0, 1, 1])?;
/// assert!(model.directions()[(0, 0)] * model.directions()[(2, 0)] < 0.0);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SmoothLda {
    height: usize,
    width: usize,
    dim: Option<usize>,
    smoothing: f64,
    floor: f64,
    whiten: bool,
}

impl SmoothLda {
    /// The method for images of this size, with its default settings.
    pub fn new(height: usize, width: usize) -> Self {
        Self { height, width, dim: None, smoothing: 1e-3, floor: 0.01, whiten: false }
    }

    /// The number of directions to keep. The default is all: at most one fewer than the classes.
    #[must_use]
    pub fn dim(mut self, dim: usize) -> Self {
        self.dim = Some(dim);
        self
    }

    /// The weight α of the penalty. The default is 0.001.
    #[must_use]
    pub fn smoothing(mut self, smoothing: f64) -> Self {
        self.smoothing = smoothing;
        self
    }

    /// The penalty on a flat direction, where that on the roughest is 64. The default is 0.01. A
    /// larger floor treats more of the low frequencies alike.
    #[must_use]
    pub fn floor(mut self, floor: f64) -> Self {
        self.floor = floor;
        self
    }

    /// Whether to whiten the directions by the penalised within-class scatter, as
    /// [`Lda`](crate::Lda) does, in place of making them orthonormal.
    #[must_use]
    pub fn whiten(mut self, whiten: bool) -> Self {
        self.whiten = whiten;
        self
    }

    builder!(labelled);

    fn check(&self, training: &TrainingSet) -> Result<()> {
        check::in_range("height", self.height, 1..=LONGEST_SIDE)?;
        check::in_range("width", self.width, 1..=LONGEST_SIDE)?;
        check::in_range("smoothing", self.smoothing, 1e-9..=1e9)?;
        check::in_range("floor", self.floor, 1e-9..=1e9)?;
        let (Self { height, width, .. }, columns) = (self, training.samples().columns());
        if height * width != columns {
            let reason = format!(
                "a {height}x{width} image has {} pixels, but a sample has {columns}",
                height * width
            );
            return Err(Error::Unsuitable { method: NAME, reason });
        }
        match training.summary().reaches.iter().all(|&reach| reach == 0.0) {
            true => Err(Error::AllRowsEqual),
            false => Ok(()),
        }
    }

    /// Solves among spectra that are divided by the root of the penalty, where it is a plain ridge.
    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let (span, rows) = (problem.span, problem.training.rows() as f64);
        let ridge = self.smoothing * dot(&span.axes.spreads, &span.axes.spreads) / rows;
        let spreads: Vec<f64> =
            span.axes.spreads.iter().map(|spread| (spread * spread + ridge).sqrt()).collect();
        let mut pairs = fisher::against_diagonal(span, &problem.classes()?, &spreads)?;
        let dim = problem.wanted.of(pairs.values.len())?;
        pairs = pairs.first(dim);
        if self.whiten {
            pairs = fisher::whitened(pairs, 1.0, rows);
        }
        let solution =
            Solution::new(pairs).with("smoothing", self.smoothing).with("floor", self.floor);
        Ok(solution.with_switch("whiten", self.whiten))
    }

    fn find(&self, training: &TrainingSet, wanted: Wanted) -> Result<Subspace> {
        self.check(training)?;
        let spectrum = Spectrum::new(self);
        let key = SpectraKey(self.height, self.width, self.floor);
        let spectra = &training.mapped(&key, &|images| spectrum.of_images(images))?;
        let span = Span::shared(spectra)?;
        let Solution { directions, findings } =
            self.solve(&Problem { training: spectra, span: &span, wanted })?;
        let mut directions = span.axes.lift(spectra, &span.scaling, directions.as_ref());
        spectrum.to_images(directions.as_mut_slice());
        if self.whiten {
            directions *= span.scaling.scale;
        } else {
            let units = orthonormalised(view_public(&directions).to_owned());
            directions = DMatrix::from_fn(units.nrows(), units.ncols(), |i, j| units[(i, j)]);
        }
        Subspace::new(NAME, training, directions, findings)
    }
}

/// The key of the images' spectra in a training set's cache: the height, width and floor.
#[derive(Clone, PartialEq)]
struct SpectraKey(usize, usize, f64);

/// The orthonormal 2-D cosine transform, divided by the root of the penalty.
struct Spectrum {
    down: Matrix,
    across: Matrix,
    weights: Vec<f64>,
}

impl Spectrum {
    fn new(&SmoothLda { height, width, floor, .. }: &SmoothLda) -> Self {
        let cosines = |size: usize| {
            Matrix::from_fn(size, size, |wave, at| {
                let norm = (if wave == 0 { 1.0 } else { 2.0 } / size as f64).sqrt();
                norm * (PI * wave as f64 * (at as f64 + 0.5) / size as f64).cos()
            })
        };
        let curvatures = |size: usize| -> Vec<f64> {
            (0..size).map(|wave| 2.0 - 2.0 * (PI * wave as f64 / size as f64).cos()).collect()
        };
        let (down, across) = (curvatures(height), curvatures(width));
        let laplacian = down.iter().flat_map(|down| across.iter().map(move |across| down + across));
        let weights = laplacian.map(|value| 1.0 / (value * value + floor).sqrt()).collect();
        Self { down: cosines(height), across: cosines(width), weights }
    }

    fn weigh(&self, spectrum: &mut [f64]) {
        spectrum.iter_mut().zip(&self.weights).for_each(|(value, weight)| *value *= weight);
    }

    fn of_images(&self, images: &mut Points) {
        for image in images.values_mut().chunks_exact_mut(self.weights.len()) {
            // An offset goes round the transform, or its rounding would reach every frequency.
            let offset = image[0];
            image.iter_mut().for_each(|value| *value -= offset);
            sandwich(self.down.as_ref(), image, self.across.transpose());
            image[0] += offset * (image.len() as f64).sqrt();
            self.weigh(image);
        }
    }

    fn to_images(&self, directions: &mut [f64]) {
        for direction in directions.chunks_exact_mut(self.weights.len()) {
            self.weigh(direction);
            sandwich(self.down.transpose(), direction, self.across.as_ref());
        }
    }
}

/// `image = left · image · right`.
fn sandwich(left: View, image: &mut [f64], right: View) {
    let image = ViewMut::from_row_major_slice_mut(image, left.nrows(), right.ncols());
    let half = product(left, image.as_ref());
    set_product(image, half.as_ref(), right);
}

impl Learner for SmoothLda {
    type Model = Subspace;

    fn learn(&self, training: &TrainingSet) -> Result<Subspace> {
        self.find(training, Wanted::exactly(self.dim)?)
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        Embedding::by(&self.find(split.training(), Wanted::at_most(self.dim)?)?, split)
    }
}
