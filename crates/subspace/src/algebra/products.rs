//! Products of centred, scaled samples with other matrices.

use faer::reborrow::ReborrowMut;

use super::centred::{BLOCK, Centred, blocks};
use super::dense::{Matrix, View, ViewMut, add_product, fill_bands};
use super::thin::{STRETCH, Thin};

impl Centred<'_> {
    /// [`gram`](Self::gram) · `matrix`, without the Gram matrix.
    pub fn gram_times(&self, matrix: View) -> Matrix {
        let mut out = Matrix::zeros(matrix.nrows(), matrix.ncols());
        self.add_blockwise(out.as_mut(), self.image(matrix).as_ref(), !self.is_wide());
        out
    }

    /// Xᵀ · `matrix` if X is wide, and X · `matrix` if not.
    pub fn image(&self, matrix: View) -> Matrix {
        let mut image = Matrix::zeros(self.sides().0, matrix.ncols());
        self.add_blockwise(image.as_mut(), matrix, self.is_wide());
        image
    }

    /// `out += X · matrix`.
    pub fn add_times(&self, out: ViewMut, matrix: View) {
        self.add_blockwise(out, matrix, false);
    }

    /// `out += Xᵀ · matrix`.
    pub fn add_transposed_times(&self, out: ViewMut, matrix: View) {
        self.add_blockwise(out, matrix, true);
    }

    fn add_blockwise(&self, out: ViewMut, matrix: View, transposed: bool) {
        if out.nrows() > 0 && Thin::suits(self.factors, matrix.ncols()) {
            let Some(thin) = Thin::new(*self, matrix, transposed) else {
                let rows = self.samples.to_points();
                return Centred { samples: rows.samples(), ..*self }
                    .add_blockwise(out, matrix, transposed);
            };
            let height = out.nrows().div_ceil(out.nrows().div_ceil(STRETCH).max(2)).max(BLOCK);
            return fill_bands(out, height, &|first, band| thin.add_to(first, band));
        }
        let height = BLOCK * (out.nrows() / (16 * BLOCK)).max(1);
        fill_bands(out, height, &|first, mut band| {
            let mut room = Vec::new();
            for outer in blocks(first..first + band.nrows()) {
                for inner in blocks(0..matrix.nrows()) {
                    let out = band.rb_mut().subrows_mut(outer.start - first, outer.len());
                    let right = matrix.subrows(inner.start, inner.len());
                    let left = match transposed {
                        true => self.block(inner, outer.clone(), &mut room).transpose(),
                        false => self.block(outer.clone(), inner, &mut room),
                    };
                    add_product(out, left, right, 1.0);
                }
            }
        });
    }
}
