"""The surrogates that NeuroKit2 lacks, in NumPy and SciPy, by the same definitions as ours.

A signal has one channel a row, or is one complex row. Whatever can be is done for all surrogates
at once.
"""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.fft import fft, ifft, irfft, rfft
from scipy.signal import lfilter
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

Array = NDArray[Any]
RNG = np.random.default_rng(0)
CUTOFF, MAX_ROUNDS = 0.02, 1000


def standardised(x: Array) -> Array:
    return np.asarray((x - x.mean(-1, keepdims=True)) / x.std(-1, ddof=1, keepdims=True))


def in_order_of(guide: Array, values: Array) -> Array:
    made = np.empty_like(guide)
    if guide.ndim == 1:
        made[guide.argsort()] = values
    else:
        np.put_along_axis(made, guide.argsort(), values, -1)
    return made


def shuffle(x: Array, count: int) -> list[Array]:
    return [RNG.permutation(x) for _ in range(count)]


def block_shuffle(x: Array, count: int) -> list[Array]:
    length, block = len(x), int(len(x) ** 0.5)
    blocks = -(-length // block)
    windows = sliding_window_view(np.tile(x, 3), block)
    orders = RNG.permuted(np.tile(np.arange(blocks), (count, 1)), axis=1)
    made = windows[orders * block + RNG.integers(length, size=(count, 1))].reshape(count, -1)
    # The last block is short, so what follows it moves up.
    for row, end in zip(made, (orders.argmax(1) + 1) * block, strict=True):
        row[end - (blocks * block - length) : length] = row[end:]
    return list(made[:, :length])


def circular_shift(x: Array, count: int) -> Array:
    rotations = sliding_window_view(np.tile(x, 2), len(x))
    return np.asarray(rotations[RNG.integers(len(x), size=count)])


def random_turns(count: int, bins: int) -> Array:
    return np.asarray(np.exp(2j * np.pi * RNG.random((count, bins))))


def fourier(x: Array, count: int, cutoff: float = 0) -> Array:
    length, spectra = x.shape[-1], np.atleast_2d(rfft(x))
    turns = random_turns(count, spectra.shape[1])
    turns[:, : int(np.ceil(cutoff * length / 2)) + 1] = 1
    return np.asarray(irfft(turns[:, None] * spectra, length))


def aaft(x: Array, count: int) -> Array:
    noise = np.sort(RNG.standard_normal((count, len(x))))
    spectra = rfft(noise.take(x.argsort().argsort(), axis=1))
    return in_order_of(irfft(spectra * random_turns(*spectra.shape), len(x)), np.sort(x))


def iaaft(x: Array, count: int, cutoff: float = 0) -> list[Array]:
    x = standardised(x)
    length, values, spectra = x.shape[-1], np.sort(x), rfft(x)
    kept, conjugate = int(np.ceil(cutoff * length / 2)) + 1, spectra.conj()

    def one() -> Array:
        current = x[..., RNG.permutation(length)]
        for _ in range(MAX_ROUNDS):
            turns = conjugate * rfft(current)
            turns = turns.sum(0) if x.ndim > 1 else turns
            turns[:kept] = 1
            turns *= 1 / np.maximum(np.abs(turns), 1e-300)
            last, current = current, in_order_of(irfft(spectra * turns, length), values)
            if np.array_equal(last, current):
                break
        return current

    return [one() for _ in range(count)]


def complex_iaaft(z: Array, count: int) -> list[Array]:
    z = z - z.mean()
    reals, imaginaries, moduli = np.sort(z.real), np.sort(z.imag), np.sort(np.abs(z))
    amplitudes = np.abs(fft(z))

    def one() -> Array:
        current, last_error = RNG.permutation(z), np.inf
        for rounds in range(MAX_ROUNDS):
            bins = fft(current)
            sizes = np.abs(bins)
            error = np.square(sizes - amplitudes).sum()
            if rounds > 1 and error >= last_error * (1 - 1e-6):
                break
            last_error = error
            current = ifft(bins * (amplitudes / np.maximum(sizes, 1e-300)))
            current.real = in_order_of(current.real, reals)
            current.imag = in_order_of(current.imag, imaginaries)
            sizes = np.abs(current)
            current *= in_order_of(sizes, moduli) / sizes
        return current

    return [one() for _ in range(count)]


def autoregressive(x: Array, count: int) -> Array:
    """Burg's fit with Akaike's order. To spare the peer a loop, its runs start from rest."""
    forward = backward = standardised(x)
    models = [(np.ones(1), 1.0)]
    for _ in range(int(10 * np.log10(len(x)))):
        forward, backward, (taps, noise) = forward[1:], backward[:-1], models[-1]
        reflection = 2 * (forward @ backward) / (forward @ forward + backward @ backward)
        forward, backward = forward - reflection * backward, backward - reflection * forward
        taps = np.append(taps, 0)
        models.append((taps - reflection * taps[::-1], noise * (1 - reflection**2)))
    taps, noise = min(models, key=lambda model: len(x) * np.log(model[1]) + 2 * len(model[0]))
    runs = lfilter([noise**0.5 * x.std(ddof=1)], taps, RNG.standard_normal((count, len(x))))
    return np.asarray(runs + x.mean())


def pseudo_periodic(x: Array, count: int) -> Array:
    """To spare the peer a search, the noise radius is a share of the distances."""
    delay = max(1, len(x) // 4 // max(3, int(np.abs(rfft(x)[1:]).argmax()) + 1))
    states = sliding_window_view(standardised(x), 2 * delay + 1)[:, ::delay]
    distances, near = KDTree(states[:-1]).query(states, 33, p=np.inf)
    totals = np.exp((distances[:, :1] - distances) / (0.2 * distances.mean())).cumsum(1)
    totals /= totals[:, -1:]
    state, times = RNG.integers(len(states), size=count), np.empty((len(x), count), np.intp)
    for step, drawn in enumerate(RNG.random((len(x), count, 1))):
        times[step] = state
        state = near[state, (totals.take(state, axis=0) >= drawn).argmax(1)] + 1
    return x[times]


def twin(x: Array, count: int) -> Array:
    states = np.array(sliding_window_view(standardised(x), 2))
    first, second = states[RNG.integers(len(states), size=(2, 20_000))]
    threshold = np.quantile(np.abs(first - second).max(1), 0.1)
    distinct, kind = np.unique(states, axis=0, return_inverse=True)
    shares = np.array_split(distinct, len(distinct) // 64 + 1)
    rows = np.vstack([np.packbits(cdist(s, distinct, "chebyshev") <= threshold, 1) for s in shares])
    sets = np.unique(rows.view(f"V{rows.shape[1]}").ravel(), return_inverse=True)[1][kind]
    sizes, successors = np.bincount(sets), sets.argsort() + 1
    size, start = sizes[sets], (sizes.cumsum() - sizes)[sets]
    successors[successors == len(states)] = RNG.integers(len(states))
    state, times = RNG.integers(len(states), size=count), np.empty((len(x), count), np.intp)
    for step, drawn in enumerate(RNG.random((len(x), count))):
        times[step] = state
        state = successors[start[state] + (drawn * size[state]).astype(np.intp)]
    return x[times]
