"""Subspace learning beside scikit-learn. Words on the command line pick features."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from harness import (
    SCRATCH,
    best_seconds,
    command_seconds,
    library_seconds,
    print_row,
    saved,
    wanted,
)
from numpy.typing import NDArray
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier, kneighbors_graph
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

Array = NDArray[np.float64]
Peers = dict[str, Callable[[], object]]


def classes(rows: int, columns: int, count: int) -> tuple[Array, Array]:
    """Overlapping classes in noise whose spectrum falls slowly, as that of images does."""
    random = np.random.default_rng(rows + columns)
    labels, factors = np.arange(rows) % count, min(columns, 100)
    hidden = random.normal(size=(rows, factors)) + random.normal(size=(count, factors))[labels] / 2
    loadings = random.normal(size=(factors, columns)) / np.arange(1, factors + 1)[:, None] ** 0.5
    return hidden @ loadings + random.normal(size=(rows, columns)) + 10, labels.astype(float)


def pca(x: Array, _: Array, count: int) -> Peers:
    """The exact solvers that can be the fastest at this shape."""
    rows, columns = x.shape
    solvers = ["covariance_eigh"] * (rows > columns) + ["arpack"] * (count > 0)
    if x.size < 1e6 or not solvers:
        solvers.append("full")
    return {f"PCA {s}": partial(PCA(count or None, svd_solver=s).fit, x) for s in solvers}


def transform(x: Array, _: Array, count: int) -> Peers:
    return {"PCA": partial(PCA(count).fit(x).transform, x)}


def lda(x: Array, y: Array, _: int) -> Peers:
    model = LinearDiscriminantAnalysis(solver="eigen", shrinkage="auto")
    return {"shrinkage LDA": partial(model.fit, x, y)}


def fisherfaces(x: Array, y: Array, _: int) -> Peers:
    return {"LDA svd": partial(LinearDiscriminantAnalysis().fit, x, y)}


def recursive_lda(x: Array, y: Array, count: int) -> Peers:
    def levels() -> None:
        z = x.copy()
        for _ in range(count):
            normal = LinearDiscriminantAnalysis().fit(z, y).scalings_[:, 0]
            z -= np.outer(z @ normal, normal / (normal @ normal))

    return {"LDA svd for each": levels}


def graph(x: Array, _: Array, count: int) -> Peers:
    """scikit-learn has none of the graph methods. These are the steps that they all begin with."""

    def steps() -> object:
        return kneighbors_graph(PCA().fit_transform(x), count)

    return {"PCA and neighbour graph alone": steps}


def inverse(x: Array, _: Array, count: int) -> Peers:
    model = PCA(count).fit(x)
    return {"PCA": partial(model.inverse_transform, model.transform(x))}


def rsvm(x: Array, y: Array, count: int) -> Peers:
    def levels() -> None:
        z = x - x.mean(axis=0)
        z /= np.sqrt((z**2).sum() / len(z))
        for _ in range(count):
            normal = SVC(kernel="linear").fit(z, y).coef_[0]
            z -= np.outer(z @ normal, normal / (normal @ normal))

    return {"SVC": levels}


def halves(model: KNeighborsClassifier, x: Array, y: Array) -> object:
    half = len(x) // 2
    return model.fit(x[:half], y[:half]).predict(x[half:])


def knn(x: Array, y: Array, count: int, metric: str = "euclidean") -> Peers:
    searches = ["kd_tree"] if x.shape[1] < 6 else ["brute"]
    models = {s: KNeighborsClassifier(count, algorithm=s, metric=metric) for s in searches}
    return {f"k-NN {search}": partial(halves, model, x, y) for search, model in models.items()}


def by_dim(x: Array, y: Array, _: int) -> Peers:
    model, dims = KNeighborsClassifier(1, algorithm="brute"), range(1, x.shape[1] + 1)
    return {"1-NN for each": lambda: [halves(model, x[:, :dim], y) for dim in dims]}


def tune(x: Array, y: Array, _: int) -> Peers:
    pipeline = make_pipeline(PCA(), KNeighborsClassifier(1))
    search = GridSearchCV(pipeline, {"pca__n_components": [5, 10, 20]})
    return {"GridSearchCV": partial(search.fit, x, y)}


# The title, its name in the example, the peers, what the count is, and the cases as rows, columns,
# classes and that count.
Case = tuple[int, int, int, int]
WIDE_AND_TALL = [(200, 1024, 40, 0), (10_000, 100, 10, 0)]
FEATURES: list[tuple[str, str, Callable[[Array, Array, int], Peers], str, list[Case]]] = [
    ("PCA, wide", "pca", pca, "components", [
        (200, 1024, 2, 10), (200, 1024, 2, 0), (400, 10_304, 2, 10), (400, 10_304, 2, 0),
        (400, 100_000, 2, 10), (2000, 5000, 2, 20),
    ]),
    ("PCA of noise", "pca", pca, "components", [(2000, 5000, 1, 20)]),
    ("PCA, tall", "pca", pca, "components", [
        (200, 20, 2, 0), (10_000, 100, 2, 10), (100_000, 100, 2, 10), (10_000, 1000, 2, 10),
    ]),
    ("PCA of a nalgebra matrix", "pca-nalgebra", pca, "components", [
        (400, 10_304, 2, 10), (100_000, 100, 2, 10),
    ]),
    ("Transform", "transform", transform, "components", [
        (200, 1024, 2, 40), (100_000, 100, 2, 10),
    ]),
    ("Inverse transform", "inverse", inverse, "components", [
        (200, 1024, 2, 40), (100_000, 100, 2, 10),
    ]),
    ("LDA", "lda", lda, "", [
        (200, 20, 3, 0), (200, 1024, 40, 0), (10_000, 100, 10, 0), (100_000, 100, 10, 0),
        (5000, 100, 500, 0),
    ]),
    ("Fisherfaces", "fisherfaces", fisherfaces, "", WIDE_AND_TALL),
    ("Orthogonal LDA", "olda", fisherfaces, "", WIDE_AND_TALL),
    ("Recursive LDA", "recursive-lda", recursive_lda, "levels", [
        (200, 1024, 40, 50), (10_000, 100, 10, 2),
    ]),
    ("MMC", "mmc", fisherfaces, "", WIDE_AND_TALL),
    ("Null-space LDA", "nlda", fisherfaces, "", WIDE_AND_TALL[:1]),
    ("Smooth LDA", "smooth-lda", lda, "", WIDE_AND_TALL[:1]),
    *[
        (name.upper(), name, graph, "neighbours", [(200, 1024, 40, 5), (10_000, 100, 10, 5)])
        for name in ("gbmlwm", "lpp", "npe", "anmm")
    ],
    ("Recursive SVM", "rsvm", rsvm, "levels", [
        (200, 60, 2, 2), (5000, 60, 2, 2), (400, 2000, 2, 2),
    ]),
    ("k-NN", "knn", knn, "neighbours", [
        (400, 39, 40, 1), (4000, 100, 10, 5), (40_000, 39, 10, 1), (100_000, 3, 4, 1),
    ]),
    ("k-NN, cosine", "knn-cosine", partial(knn, metric="cosine"), "neighbours", [
        (4000, 39, 40, 1),
    ]),
    ("Accuracy by dimension", "by-dim", by_dim, "", [(400, 100, 40, 0), (4000, 40, 40, 0)]),
    ("Tuning PCA", "tune", tune, "", [(200, 1024, 40, 0), (2000, 100, 10, 0)]),
]  # fmt: skip


def main() -> None:
    model = Path(SCRATCH.name) / "model"
    for title, name, peers, unit, cases in FEATURES:
        for rows, columns, class_count, count in cases if wanted(title) else []:
            x, y = classes(rows, columns, class_count)
            if class_count == 1:
                x = np.random.default_rng(0).normal(size=x.shape)
            samples, labels = saved(x), saved(y[:, None], "labels")
            times = {peer: best_seconds(work) for peer, work in peers(x, y, count).items()}
            fastest = min(times, key=times.__getitem__)
            library = library_seconds("time_subspace", name, samples, labels, count)
            command = None
            if name in ("pca", "lda", "fisherfaces"):
                dim = ["--dim", count] if count else []
                given = [] if name == "pca" else ["--labels", labels]
                command = command_seconds(
                    "fit", samples, "--method", name, *dim, *given, "-o", model
                )
            detail = f"{unit}: {count or 'all'}" if unit else f"{class_count} classes"
            case = f"{rows:,} × {columns:,}, {detail}"
            print_row(title, case, f"scikit-learn {fastest}", times[fastest], library, command)


if __name__ == "__main__":
    main()
