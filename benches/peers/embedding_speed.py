"""Cao, false neighbours and both delays beside NeuroKit2, and prediction error beside SciPy.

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
from numpy.lib.stride_tricks import sliding_window_view
from python_signals import Array, lorenz, white
from scipy.signal import lfilter
from scipy.spatial import KDTree

MAX_DIMENSION, MAX_LAG = 10, 50

KINDS: dict[str, Callable[[int], Array]] = {
    "Lorenz": partial(lorenz, interval=0.02),
    "noise": white,
    "heavy ties": lambda length: np.round(lfilter([1], [1, -1.6, 0.7], white(length)) / 2) * 0.1,
}


def dimension(method: str, series: Array) -> None:
    # On tied data its curves are NaN, and it fails at the last step, having done the work.
    with suppress(IndexError, ValueError):
        nk.complexity_dimension(series, dimension_max=MAX_DIMENSION, method=method, window=0)


def delay(method: str, series: Array) -> None:
    nk.complexity_delay(series, delay_max=MAX_LAG, method=method, silent=True)


def prediction_error(series: Array) -> float:
    """Five neighbours outside a window of 30. Only the pasts that lack them search further."""
    pasts, targets = np.array(sliding_window_view(series[:-1], 3)), series[3:]
    tree, left, squares = KDTree(pasts), np.arange(len(pasts)), 0.0
    for count in (8, 20, 66):
        near = tree.query(pasts[left], count, p=np.inf)[1]
        apart = np.abs(near - left[:, None]) > 30
        taken = apart & (apart.cumsum(1) <= 5)
        done = taken.sum(1) == 5
        squares += np.square(targets[left] - (targets[near] * taken).sum(1) / 5)[done].sum()
        left = left[~done]
    return float(np.sqrt(squares / len(pasts)) / series.std(ddof=1))


# The name, the timing program's name and number, the peer's name, and the peer.
Feature = tuple[str, str, int, str, Callable[[Array], object]]
FEATURES: list[Feature] = [
    ("Cao", "cao", MAX_DIMENSION, "NeuroKit2", partial(dimension, "afnn")),
    ("False neighbours", "fnn", MAX_DIMENSION, "NeuroKit2", partial(dimension, "fnn")),
    ("Delay by autocorrelation", "acf", MAX_LAG, "NeuroKit2", partial(delay, "theiler1990")),
    ("Delay by mutual information", "mi", MAX_LAG, "NeuroKit2", partial(delay, "fraser1986")),
    ("Statistic `prediction-error`", "prediction-error", 3, "SciPy k-d tree", prediction_error),
]

# The most telling inputs, with the worst found.
CASES = {
    "cao": [("Lorenz", 200), ("Lorenz", 1000), ("noise", 10_000)],
    "fnn": [("Lorenz", 200), ("Lorenz", 1000), ("heavy ties", 10_000)],
    "acf": [("Lorenz", 1000), ("Lorenz", 10_000)],
    "mi": [("Lorenz", 1000), ("Lorenz", 10_000)],
    "prediction-error": [("Lorenz", 200), ("noise", 1000), ("heavy ties", 10_007)],
}


def compare(feature: Feature, kind: str, length: int) -> None:
    (name, method, largest, peer_name, peer), series = feature, KINDS[kind](length)
    theirs, path = best_seconds(partial(peer, series)), saved(series)
    library = library_seconds("time_embedding", method, path, largest)
    command = command_seconds("embed", path) if method == "cao" else None
    print_row(name, f"{kind}, {length:,}", peer_name, theirs, library, command)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for feature in FEATURES:
        for case in CASES[feature[1]] if wanted(feature[0]) else []:
            compare(feature, *case)
