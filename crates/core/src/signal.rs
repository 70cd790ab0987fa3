//! A series of one or more channels.

use std::borrow::Cow;
use std::ops::Range;
use std::slice::ChunksExact;

use crate::{Error, Result, check};

/// A real, complex or multichannel series.
///
/// Methods take `impl Into<Signal>`, so a plain `&[f64]` or `&Vec<f64>` needs no wrapping and is
/// not copied. Channels are stored one after another.
///
/// ```
/// use sigmode_core::Signal;
///
/// let wind = Signal::complex(&[1.0, 2.0, 3.0], &[0.5, 0.0, -0.5])?;
/// assert_eq!((wind.len(), wind.channel_count()), (3, 2));
/// assert_eq!(wind.samples(), [1.0, 2.0, 3.0, 0.5, 0.0, -0.5]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Signal<'a> {
    samples: Cow<'a, [f64]>,
    channel_count: usize,
    complex: bool,
}

impl Signal<'_> {
    /// Simultaneous recordings, each in its own units.
    ///
    /// # Errors
    /// [`Error::Parameter`] if there is no channel, [`Error::LengthMismatch`] if lengths differ.
    pub fn multichannel(channels: &[impl AsRef<[f64]>]) -> Result<Signal<'static>> {
        check::at_least("the number of channels", channels.len(), 1)?;
        let first = ("the first channel", channels[0].as_ref().len());
        let mut samples = Vec::with_capacity(first.1 * channels.len());
        for channel in channels {
            check::same_length(first, ("another", channel.as_ref().len()))?;
            samples.extend_from_slice(channel.as_ref());
        }
        Ok(Signal { samples: samples.into(), channel_count: channels.len(), complex: false })
    }

    /// A complex series: two channels that share their units.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] if the parts differ in length.
    pub fn complex(real: &[f64], imaginary: &[f64]) -> Result<Signal<'static>> {
        check::same_length(("the real part", real.len()), ("the imaginary", imaginary.len()))?;
        Ok(Signal { complex: true, ..Self::multichannel(&[real, imaginary])? })
    }

    /// The number of samples in each channel.
    pub fn len(&self) -> usize {
        self.samples.len() / self.channel_count
    }

    /// Whether there are no samples.
    pub fn is_empty(&self) -> bool {
        self.samples.is_empty()
    }

    /// The number of channels: 1 for a real series, 2 for a complex one.
    pub fn channel_count(&self) -> usize {
        self.channel_count
    }

    /// Whether the two channels are a real and an imaginary part.
    pub fn is_complex(&self) -> bool {
        self.complex
    }

    /// Every sample, one channel after another. For a real series, the series itself.
    pub fn samples(&self) -> &[f64] {
        &self.samples
    }

    /// Every sample, to change in place. Borrowed samples are copied first.
    pub fn samples_mut(&mut self) -> &mut [f64] {
        self.samples.to_mut()
    }

    /// Each channel in turn. An empty signal has none.
    pub fn channels(&self) -> ChunksExact<'_, f64> {
        self.samples.chunks_exact(self.len().max(1))
    }

    /// The same stretch of every channel, cut short where the signal ends.
    pub fn stretch(&self, range: Range<usize>) -> Signal<'_> {
        let end = range.end.min(self.len());
        let range = range.start.min(end)..end;
        if self.channel_count == 1 {
            return self.samples[range].into();
        }
        let samples = self.channels().flat_map(|channel| &channel[range.clone()]).copied();
        Signal { samples: samples.collect(), ..*self }
    }

    /// A copy that borrows nothing.
    pub fn to_static(&self) -> Signal<'static> {
        Signal { samples: self.samples.to_vec().into(), ..*self }
    }

    /// Puts an error [within](Error::within) a channel, counted from 0, if there are several.
    pub fn blame(&self, channel: usize, error: Error) -> Error {
        match (self.channel_count, self.complex) {
            (1, _) => error,
            (_, true) if channel == 0 => error.within("the real part"),
            (_, true) => error.within("the imaginary part"),
            (count, false) => error.within(format!("channel {} of {count}", channel + 1)),
        }
    }

    /// Checks that every channel is finite and varies, and that there are `needed` samples.
    ///
    /// # Errors
    /// [`Error::NotFinite`], [`Error::Constant`] or [`Error::TooShort`], the first two
    /// [within](Error::within) their channel where there are several.
    pub fn check(&self, needed: usize, purpose: impl std::fmt::Display) -> Result<()> {
        if self.len() >= 2 {
            for (index, channel) in self.channels().enumerate() {
                check::varying(channel).map_err(|error| self.blame(index, error))?;
            }
        }
        check::length(self.len(), needed.max(2), purpose)
    }
}

impl<'a> From<&'a [f64]> for Signal<'a> {
    fn from(series: &'a [f64]) -> Self {
        Self { samples: series.into(), channel_count: 1, complex: false }
    }
}

impl<'a> From<&'a Vec<f64>> for Signal<'a> {
    fn from(series: &'a Vec<f64>) -> Self {
        series.as_slice().into()
    }
}

impl<'a, const N: usize> From<&'a [f64; N]> for Signal<'a> {
    fn from(series: &'a [f64; N]) -> Self {
        series.as_slice().into()
    }
}

impl From<Vec<f64>> for Signal<'_> {
    fn from(series: Vec<f64>) -> Self {
        Self { samples: series.into(), channel_count: 1, complex: false }
    }
}

impl<'a> From<&'a Signal<'_>> for Signal<'a> {
    fn from(signal: &'a Signal<'_>) -> Self {
        Self { samples: signal.samples().into(), ..*signal }
    }
}
