"""DVV, surrogates and the test beside NeuroKit2 and NumPy. Arguments pick features by name."""

import json
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

import neurokit2 as nk
import numpy as np
from harness import (
    SCRATCH,
    best_seconds,
    built,
    command_seconds,
    library_seconds,
    print_row,
    saved,
    wanted,
)
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.signal import lfilter
from scipy.spatial.distance import cdist

Series = NDArray[np.float64]
OUT = Path(SCRATCH.name) / "out.npy"
ours = partial(library_seconds, "time_nonlinearity")


def ar4(length: int) -> Series:
    noise = np.random.default_rng(length).standard_normal(length + 500)
    return np.asarray(lfilter([1], [1, -1.79, 1.85, -1.27, 0.41], noise)[500:])


def spiked(length: int) -> Series:
    x = ar4(length)
    x[length // 3] = 1e6
    return x


def sorting_dvv(x: Series, dim: int) -> Series:
    """DVV by sorting each reference's distances and taking running sums, as pyhctsa does."""
    vectors, targets = np.array(sliding_window_view(x[:-1], dim)), x[dim:] - x.mean()
    references = np.linspace(0, len(vectors) - 1, min(1000, len(vectors))).astype(int)
    distances = cdist(vectors[references], vectors)
    pairs = distances.size - len(references)
    mean = distances.sum() / pairs
    std = np.sqrt((np.vdot(distances, distances) - pairs * mean**2) / (pairs - 1))
    radii = mean + std * np.linspace(-3, 3, 50)
    total, sets = np.zeros(50), np.zeros(50)
    for row in distances:
        order = row.argsort()[1:]
        near, size = targets[order], np.searchsorted(row[order], radii, side="right")
        counts = size >= 30
        n = size[counts]
        total[counts] += ((near**2).cumsum()[n - 1] - near.cumsum()[n - 1] ** 2 / n) / (n - 1)
        sets += counts
    return np.asarray(total / np.where(sets > 0, sets, np.nan) / x.var(ddof=1))


def neurokit(x: Series, count: int, method: str = "IAAFT") -> list[Series]:
    return [nk.signal_surrogate(x, method=method, random_state=seed) for seed in range(count)]


def numpy_ft(x: Series, count: int) -> list[Series]:
    rng, spectrum = np.random.default_rng(0), np.fft.rfft(x)
    turns = (np.exp(2j * np.pi * rng.random(len(spectrum))) for _ in range(count))
    return [np.fft.irfft(spectrum * turn, len(x)) for turn in turns]


def numpy_aaft(x: Series, count: int) -> list[Series]:
    rng, ranks, values = np.random.default_rng(0), x.argsort().argsort(), np.sort(x)
    made = []
    for _ in range(count):
        spectrum = np.fft.rfft(np.sort(rng.standard_normal(len(x)))[ranks])
        guide = np.fft.irfft(spectrum * np.exp(2j * np.pi * rng.random(len(spectrum))), len(x))
        made.append(np.empty_like(x))
        made[-1][guide.argsort()] = values
    return made


def numpy_shuffle(x: Series, count: int) -> list[Series]:
    rng = np.random.default_rng(0)
    return [rng.permutation(x) for _ in range(count)]


def spectral_error(x: Series, made: list[Series]) -> float:
    target, *others = (np.abs(np.fft.rfft(series))[1:] for series in (x, *made))
    return float(np.mean([np.linalg.norm(a - target) for a in others]) / np.linalg.norm(target))


def compare_dvv() -> None:
    cases = [(200, 3), (1000, 3), (1000, 20), (10_000, 3), (100_000, 3)]
    for length, dim in cases:
        x = ar4(length)
        theirs, path = best_seconds(partial(sorting_dvv, x, dim)), saved(x)
        times = ours("dvv", path, dim), command_seconds("dvv", path, "--dim", dim)
        print_row("DVV", f"{length:,}, m = {dim}", "NumPy, sorting", theirs, *times)


def compare_iaaft() -> None:
    cases = {f"{length:,}": ar4(length) for length in (200, 997, 1000, 4096, 4097, 10_000)}
    cases |= {"3,000, ties": ar4(3000).round(), "3,000, a spike": spiked(3000)}
    for case, x in cases.items():
        count, path = 20, saved(x)
        arguments = ["surrogates", path, "--count", count, "-o", OUT]
        times = ours("iaaft", path, count), command_seconds(*arguments)
        theirs = best_seconds(partial(neurokit, x, count))
        made = list(np.load(OUT).T)
        errors = (
            f"errors {spectral_error(x, neurokit(x, count)):.2g} and {spectral_error(x, made):.2g}"
        )
        print_row("20 iAAFT", f"{case}; {errors}", "NeuroKit2", theirs, *times)


def compare_direct(name: str, peer: Callable[[Series, int], list[Series]]) -> None:
    for length in (200, 1000, 10_007):
        x = ar4(length)
        theirs, path = best_seconds(partial(peer, x, 99)), saved(x)
        command = command_seconds("surrogates", path, "--method", name, "--count", 99, "-o", OUT)
        print_row(f"99 {name}", f"{length:,}", "NumPy", theirs, ours(name, path, 99), command)


def compare_statistics() -> None:
    def time_reversal(x: Series) -> float:
        step = np.diff(x)
        return float((step * step) @ step / len(step) / x.std(ddof=1) ** 3)

    def third_order(x: Series) -> float:
        z = x - x.mean()
        return float((z[2:] * z[1:-1]) @ z[:-2] / (len(z) - 2) / z.std(ddof=1) ** 3)

    for name, peer in (("time-reversal", time_reversal), ("third-order", third_order)):
        for length in (1000, 10_000):
            x = ar4(length)
            theirs = best_seconds(partial(peer, x))
            print_row(name, f"{length:,}", "NumPy", theirs, ours(name, saved(x), 0))


def compare_test() -> None:
    def peer(x: Series) -> list[Series]:
        return [sorting_dvv(s, dim) for s in (x, *neurokit(x, 19)) for dim in (2, 3, 5)]

    for length in (200, 1000, 4097):
        x = ar4(length)
        theirs, path = best_seconds(partial(peer, x)), saved(x)
        times = ours("test", path, 19), command_seconds("test", path, "--surrogates", 19)
        print_row("Test, 19 surrogates", f"{length:,}", "NeuroKit2 and NumPy", theirs, *times)


def compare_threads() -> None:
    for length in (1000, 4097):
        path = saved(ar4(length))
        one, two = (command_seconds("test", path, threads=threads) for threads in (1, 2))
        print_row("`test`, two threads", f"{length:,}", "one thread", one, two)


def check_agreement() -> None:
    """The baseline must compute the same curve, or the ratio would mean nothing."""
    x = ar4(500)
    command = [str(built("bin", "sigmode")), "dvv", str(saved(x)), "--dim", "3", "--json"]
    curve = np.array(json.loads(subprocess.check_output(command))["variance"], dtype=np.float64)
    np.testing.assert_allclose(curve, sorting_dvv(x, 3), atol=1e-9)


if __name__ == "__main__":
    check_agreement()
    comparisons: dict[str, Callable[[], None]] = {
        "dvv": compare_dvv,
        "iaaft": compare_iaaft,
        "fourier": partial(compare_direct, "ft", numpy_ft),
        "amplitude": partial(compare_direct, "aaft", numpy_aaft),
        "shuffle": partial(compare_direct, "shuffle", numpy_shuffle),
        "statistics": compare_statistics,
        "test": compare_test,
        "threads": compare_threads,
    }
    for feature, compare in comparisons.items():
        if wanted(feature):
            compare()
