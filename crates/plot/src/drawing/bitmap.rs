//! Pixels, and their encoding as PNG.

use png::{ColorType, Compression, Encoder, EncodingError, PixelDimensions, Unit};

use crate::{Error, Result};

/// Eight-bit pixels, row by row.
#[derive(Debug, Clone)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub color: ColorType,
    pub bytes: Vec<u8>,
}

impl Bitmap {
    /// A PNG file that asks to be printed with `density` of its pixels to a CSS pixel.
    pub fn to_png(&self, density: f64) -> Result<Vec<u8>> {
        let per_metre = (density * 96.0 / 0.0254).round() as u32;
        let encode = || -> Result<_, EncodingError> {
            let mut file = Vec::new();
            let mut encoder = Encoder::new(&mut file, self.width, self.height);
            encoder.set_color(self.color);
            encoder.set_compression(Compression::Fast);
            let (xppu, yppu, unit) = (per_metre, per_metre, Unit::Meter);
            encoder.set_pixel_dims(Some(PixelDimensions { xppu, yppu, unit }));
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&self.bytes)?;
            writer.finish()?;
            Ok(file)
        };
        encode().map_err(Error::encoding)
    }
}
