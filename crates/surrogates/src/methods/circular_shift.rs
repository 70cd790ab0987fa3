//! Random rotations.

use sigmode_core::{NullHypothesis, Signal, SurrogateMethod};

use super::{Prepared, copy_around, direct};

/// Keeps each channel whole, but not their timing. Null hypothesis: the channels are not coupled.
///
/// Each channel is rotated by its own random amount r: s(k) = x((k + r) mod n). A single channel is
/// rotated too, which is of use only against some other recording: no statistic of that channel alone
/// changes much.
///
/// ```
/// use sigmode_surrogates::{CircularShift, Surrogates};
///
/// let made = Surrogates::new(&CircularShift).run(&[0.0, 1.0, 2.0, 3.0])?;
/// assert!(made[0].samples.windows(2).all(|x| x[1] == (x[0] + 1.0) % 4.0));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CircularShift;

impl SurrogateMethod for CircularShift {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        signal.check(2, "a circular shift")?;
        direct(|stream, surrogate| {
            for (channel, out) in signal.channels().zip(surrogate.chunks_mut(signal.len())) {
                copy_around(channel, stream.below(channel.len()), out);
            }
        })
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::other("a set of channels that are not coupled").between_channels()
    }
}
