"""The kernel methods, PLS, permutation tests and `auto` beside scikit-learn, on one thread.

Arguments, if any, are parts of the names of the features to time.
"""

from functools import partial
from typing import Any

import numpy as np
from harness import best_seconds, command_seconds, library_seconds, print_row, saved, wanted
from numpy.typing import NDArray
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA, KernelPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import permutation_test_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

Array = NDArray[Any]
# The peer's permutations all cost the same, so it runs this many and its time is scaled up.
PEER_PERMUTATIONS = 40


def table(rows: int, columns: int, classes: int) -> tuple[Array, Array]:
    """Overlapping classes of unequal size, on factors of falling strength."""
    random = np.random.default_rng(0)
    y = np.maximum(np.arange(rows) % (classes + 1), 1) - 1
    factors = (
        random.normal(size=(rows, 30)) + random.normal(size=(classes, 30))[y] / 2
    ) / np.arange(1, 31)
    return factors @ random.normal(size=(30, columns)) + random.normal(size=(rows, columns)) / 2, y


def peers(feature: str, x: Array, y: Array, count: int) -> dict[str, Any]:
    indicators, gamma = np.eye(y.max() + 1)[y], 0.5 / x.var(axis=0).sum()
    if feature == "kernel-pca":
        solvers = ("arpack", "dense") if len(x) <= 1000 else ("arpack",)
        return {
            f"KernelPCA {solver}": partial(
                KernelPCA(count, kernel="rbf", gamma=gamma, eigen_solver=solver).fit, x
            )
            for solver in solvers
        }
    if feature == "kernel-lda":
        ridge = make_pipeline(StandardScaler(), KernelRidge(alpha=0.2, kernel="rbf"))
        return {"KernelRidge on the indicators": partial(ridge.fit, x, indicators)}
    targets = y if y.max() == 1 else indicators
    return {"PLSRegression": partial(PLSRegression(count).fit, x, targets)}


def fits() -> None:
    for feature in filter(wanted, ("kernel-pca", "kernel-lda", "pls")):
        for rows, columns, classes in (
            (62, 2000, 2),
            (400, 1024, 10),
            (2000, 50, 3),
            (4000, 500, 2),
        ):
            x, y = table(rows, columns, classes)
            times = {name: best_seconds(fit) for name, fit in peers(feature, x, y, 10).items()}
            peer = min(times, key=times.__getitem__)
            ours = library_seconds(
                "time_subspace", feature, saved(x), saved(y[:, None], "labels"), 10
            )
            print_row(feature, f"{rows:,} × {columns:,}", f"scikit-learn {peer}", times[peer], ours)


def permutations() -> None:
    x, y = table(62, 2000, 2)
    pipeline = make_pipeline(PCA(), LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto"))
    theirs = best_seconds(
        lambda: permutation_test_score(pipeline, x, y, cv=5, n_permutations=PEER_PERMUTATIONS - 1)
    )
    files = (saved(x), "--labels", saved(y[:, None], "labels"))
    ours = command_seconds(
        "compare", *files, "--methods", "lda", "--folds", 5, "--permutations", 1000
    )
    peer = "scikit-learn permutation_test_score, PCA and shrinkage LDA"
    print_row(
        "1,000 permutations of 5-fold lda",
        "62 × 2,000",
        peer,
        theirs * 1001 / PEER_PERMUTATIONS,
        ours,
        ours,
    )


def auto() -> None:
    for rows, columns in ((62, 2000), (500, 100), (3000, 3000)):
        x, y = table(rows, columns, 3)
        samples, labels = saved(np.exp(x / 2)), saved(y[:, None], "labels")
        seconds = command_seconds(
            "fit", samples, "--labels", labels, "-o", samples.with_suffix(".model")
        )
        print(f"fit with auto, {rows:,} × {columns:,}: {seconds:.3g} s", flush=True)


if __name__ == "__main__":
    fits()
    if wanted("permutations"):
        permutations()
    if wanted("auto"):
        auto()
