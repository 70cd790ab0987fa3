//! Colours, pens and text sizes.

use std::fmt::{self, Display};

pub const TICK_SIZE: f64 = 10.5;
pub const LABEL_SIZE: f64 = 12.0;
pub const TITLE_SIZE: f64 = 12.5;
pub const HEADLINE_SIZE: f64 = 14.5;

/// Red, green and blue as `0xRRGGBB`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Color(pub u32);

impl Color {
    pub const WHITE: Self = Self(0xffffff);
    pub const INK: Self = Self(0x1a1a1a);
    pub const GUIDE: Self = Self(0x707070);
    pub const PALE: Self = Self(0xe6e6e6);
    pub const BAND: Self = Self(0xcfd4da);

    /// The colour of a series. The first seven are Okabe and Ito's, for colour-blind readers.
    pub fn of_series(index: usize) -> Self {
        const PALETTE: [u32; 10] = [
            0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x7b3fa0,
            0x8c6d31, 0x8f8f8f,
        ];
        Self(PALETTE[index % PALETTE.len()])
    }

    /// The viridis colour map from 0 to 1, whose lightness rises evenly and so survives printing.
    pub fn of_level(level: f64) -> Self {
        const STOPS: [u32; 9] = [
            0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30,
            0xfde725,
        ];
        let place = level.clamp(0.0, 1.0) * (STOPS.len() - 1) as f64;
        let below = (place as usize).min(STOPS.len() - 2);
        Self(STOPS[below]).towards(Self(STOPS[below + 1]), place - below as f64)
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        let (from, to) = (self.channels().map(f64::from), other.channels().map(f64::from));
        let [r, g, b] = [0, 1, 2].map(|c| (from[c] + share * (to[c] - from[c])).round() as u8);
        Self(u32::from_be_bytes([0, r, g, b]))
    }

    pub fn channels(self) -> [u8; 3] {
        let [_, channels @ ..] = self.0.to_be_bytes();
        channels
    }
}

impl Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Stroke {
    pub color: Color,
    pub width: f64,
    pub dashed: bool,
}

impl Stroke {
    /// The lengths of a dash and of the gap after it.
    pub const DASHES: [f32; 2] = [5.0, 3.0];
    pub const FRAME: Self = Self::solid(Color::INK, 0.8);
    pub const GRID: Self = Self::solid(Color::PALE, 0.6);
    pub const GUIDE: Self = Self { color: Color::GUIDE, width: 0.9, dashed: true };

    pub const fn solid(color: Color, width: f64) -> Self {
        Self { color, width, dashed: false }
    }
}
