"""Cao, false neighbours and both delays beside NeuroKit2.

NeuroKit2 runs with no Theiler window, like us, which is also its fastest setting. The command's
time, in Cao's rows, is that of `sigmode embed`, which runs all four methods.
"""

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import neurokit2 as nk
import numpy as np
from harness import best_seconds, command_seconds, library_seconds, print_row, saved, wanted
from numpy.typing import NDArray
from scipy.integrate import odeint
from scipy.signal import lfilter

Series = NDArray[np.float64]
MAX_DIMENSION, MAX_LAG = 10, 50


def lorenz(length: int) -> Series:
    def slope(state: Series, _: float) -> list[float]:
        x, y, z = state
        return [10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z]

    return np.array(odeint(slope, [1.0, 1.0, 20.0], 0.02 * np.arange(length + 1000))[1000:, 0])


def inputs() -> list[tuple[str, Series]]:
    flow, noise = lorenz(10_000), np.random.default_rng(0).normal(size=10_000)
    return [
        ("Lorenz", flow[:200]),
        ("Lorenz", flow[:1000]),
        ("Lorenz", flow),
        ("noise", noise[:1000]),
        ("noise", noise),
        ("heavy ties", np.round(lfilter([1], [1, -1.6, 0.7], noise) / 2) * 0.1),
    ]


def dimension(method: str, series: Series) -> None:
    # On tied data its curves are NaN, and it fails at the last step, having done the work.
    with suppress(IndexError, ValueError):
        nk.complexity_dimension(series, dimension_max=MAX_DIMENSION, method=method, window=0)


def delay(method: str, series: Series) -> None:
    nk.complexity_delay(series, delay_max=MAX_LAG, method=method, silent=True)


FEATURES: list[tuple[str, str, int, Callable[[Series], None]]] = [
    ("Cao", "cao", MAX_DIMENSION, partial(dimension, "afnn")),
    ("False neighbours", "fnn", MAX_DIMENSION, partial(dimension, "fnn")),
    ("Delay by autocorrelation", "acf", MAX_LAG, partial(delay, "theiler1990")),
    ("Delay by mutual information", "mi", MAX_LAG, partial(delay, "fraser1986")),
]


def main() -> None:
    warnings.simplefilter("ignore")
    cases = inputs()
    for feature, method, largest, peer in FEATURES:
        for kind, series in cases if wanted(feature) else []:
            path = saved(series)
            theirs = best_seconds(partial(peer, series))
            library = library_seconds("time_embedding", method, path, largest)
            command = command_seconds("embed", path) if method == "cao" else None
            print_row(feature, f"{kind}, {len(series):,}", "NeuroKit2", theirs, library, command)


if __name__ == "__main__":
    main()
