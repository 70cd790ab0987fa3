//! The ways that a run of samples is packed into bytes.

use crate::formats::element::Element;

#[derive(Clone, Copy)]
pub(crate) enum Coding {
    /// Each sample in bytes of its own.
    Plain(Element),
    /// Two samples of 12 bits in three bytes.
    Wfdb212,
    /// Three samples of 10 bits in two 16-bit words, with the third split between them.
    Wfdb310,
    /// Three samples of 10 bits in one 32-bit word.
    Wfdb311,
}

impl Coding {
    /// The samples that are packed together, and their bytes.
    pub fn group(self) -> (usize, usize) {
        match self {
            Self::Plain(element) => (1, element.size()),
            Self::Wfdb212 => (2, 3),
            Self::Wfdb310 | Self::Wfdb311 => (3, 4),
        }
    }

    /// The whole samples in so many bytes. The last group may be cut after any of its samples.
    pub fn samples_in(self, bytes: u64) -> u64 {
        let (samples, size) = self.group();
        let rest = match (self, bytes % size as u64) {
            (Self::Wfdb311, 3) => 2,
            (Self::Plain(_), _) | (_, 0 | 1) => 0,
            _ => 1,
        };
        bytes / size as u64 * samples as u64 + rest
    }

    /// Appends `count` samples: number `first` in `bytes`, and every `step`th after it.
    pub fn gather(self, bytes: &[u8], first: usize, step: usize, count: usize, out: &mut Vec<f64>) {
        let indices = (0..count).map(|sample| first + sample * step);
        let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at / 3]);
        match self {
            Self::Plain(element) => {
                let (size, end) = (element.size(), first + (count - 1) * step + 1);
                element.decode_every(&bytes[first * size..end * size], step, out);
            }
            Self::Wfdb212 => out.extend(indices.map(|at| {
                let [low, shared, high] = bytes.as_chunks().0[at / 2].map(u32::from);
                signed::<12>(if at % 2 == 0 { shared << 8 | low } else { shared >> 4 << 8 | high })
            })),
            Self::Wfdb310 => out.extend(indices.map(|at| match (word(at), at % 3) {
                (word, 0) => signed::<10>(word >> 1),
                (word, 1) => signed::<10>(word >> 17),
                (word, _) => signed::<10>(word >> 27 << 5 | word >> 11 & 0x1f),
            })),
            Self::Wfdb311 => {
                out.extend(indices.map(|at| signed::<10>(word(at) >> (10 * (at % 3)))))
            }
        }
    }
}

/// The lowest `BITS` bits of a word as a two's complement number.
fn signed<const BITS: u32>(word: u32) -> f64 {
    f64::from((word << (32 - BITS)) as i32 >> (32 - BITS))
}
