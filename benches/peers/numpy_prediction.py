"""The kernel RLS tracker in NumPy, with sigmode's sizes and no array grown or shrunk in a step."""

import numpy as np
from numpy.typing import NDArray

LAGS, CENTRES, WIDTH, JITTER, NOISE, FADE = 10, 95, 1.9, 1e-5, 0.05, 5e-5


def kernel_rls(series: NDArray[np.float64]) -> NDArray[np.float64]:
    """The prediction of each standardised sample after the first LAGS."""
    x = (series - series.mean()) / series.std()
    past = np.lib.stride_tricks.sliding_window_view(x[:-1], LAGS) * 0.88 ** np.arange(LAGS)[::-1]
    slots = CENTRES + 1
    centres, used, mean = np.zeros((slots, LAGS)), np.zeros(slots), np.zeros(slots)
    gram, inverse, covariance = np.zeros((3, slots, slots))
    predictions = np.empty(len(past))
    for step, (lags, target) in enumerate(zip(past, x[LAGS:], strict=True)):
        k = used * np.exp(((centres - lags) ** 2).sum(axis=1) / (-2 * WIDTH**2))
        q = inverse @ k
        h = covariance @ q
        new, novelty = used.argmin(), max(1 + JITTER - k @ q, JITTER)
        predictions[step] = mean[new] = q @ mean
        h[new] = novelty + q @ h
        centres[new], used[new], q[new], k[new] = lags, 1, -1, 1 + JITTER
        gram[new] = gram[:, new] = k
        covariance[new] = covariance[:, new] = h
        mean += h * ((target - mean[new]) / (NOISE + h[new]))
        mean *= 1 - FADE / 2
        covariance -= np.outer(h, h / (NOISE + h[new]))
        covariance += FADE * (gram - covariance)
        inverse += np.outer(q, q / novelty)
        if used.all():
            least = np.abs(inverse @ mean / inverse.diagonal()).argmin()
            inverse -= np.outer(inverse[least], inverse[least] / inverse[least, least])
            inverse[least] = inverse[:, least] = used[least] = 0
    return predictions
