//! The SVG of a page, converted to PNG or PDF.

use std::sync::{Arc, LazyLock};

use resvg::usvg::{Options, Tree, fontdb};

use super::{Page, svg};
use crate::{Error, Result};

/// The bundled font alone, so that a figure looks the same on every computer.
static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
    Arc::new(fonts)
});

fn parsed(page: &Page) -> Result<Tree> {
    let options = Options { fontdb: FONTS.clone(), ..Options::default() };
    Tree::from_str(&svg::render(page)?, &options).map_err(Error::encoding)
}

#[cfg(feature = "png")]
pub fn to_png(page: &Page) -> Result<Vec<u8>> {
    use resvg::tiny_skia::{Pixmap, Transform};

    /// Image pixels to a CSS pixel: 288 dots an inch.
    const DENSITY: f64 = 3.0;
    const MOST_PIXELS: usize = 200_000_000;

    let [width, height] = page.size.map(|length| (length * DENSITY) as usize);
    let mut canvas = (width.saturating_mul(height) <= MOST_PIXELS)
        .then(|| Pixmap::new(width as u32, height as u32))
        .flatten()
        .ok_or(Error::TooLarge { width, height, limit: MOST_PIXELS })?;
    let zoom = Transform::from_scale(DENSITY as f32, DENSITY as f32);
    resvg::render(&parsed(page)?, zoom, &mut canvas.as_mut());
    // Every pixel is opaque, so premultiplied and plain alpha are the same.
    let (width, height) = (canvas.width(), canvas.height());
    super::Bitmap { width, height, color: png::ColorType::Rgba, bytes: canvas.take() }
        .to_png(DENSITY)
}

#[cfg(feature = "pdf")]
pub fn to_pdf(page: &Page) -> Result<Vec<u8>> {
    use krilla::{Document, geom::Size, page::PageSettings};
    use krilla_svg::{SurfaceExt, SvgSettings};

    const POINTS_PER_PIXEL: f64 = 72.0 / 96.0;

    let [width, height] = page.size.map(|length| (length * POINTS_PER_PIXEL) as f32);
    let size = Size::from_wh(width, height).ok_or(Error::encoding("the page has no area"))?;
    let (tree, mut document) = (parsed(page)?, Document::new());
    let mut sheet = document.start_page_with(PageSettings::new(size));
    sheet.surface().draw_svg(&tree, size, SvgSettings::default());
    sheet.finish();
    document.finish().map_err(|error| Error::encoding(format_args!("{error:?}")))
}
