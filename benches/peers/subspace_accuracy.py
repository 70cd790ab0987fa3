"""Accuracy on tables beside scikit-learn, on the same splits.

With no arguments it takes the tables that come with scikit-learn. An argument is a CSV file with a
header and its labels last, or a .npy file with a .labels.txt file beside it.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
from harness import SCRATCH, built, saved
from numpy.typing import NDArray
from sklearn import datasets
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

Array = NDArray[Any]
TRIALS = 20


def read(path: Path) -> tuple[Array, Array]:
    if path.suffix == ".npy":
        labels = path.with_suffix(".labels.txt").read_text().split()
        return np.load(path).astype(float), np.unique(labels, return_inverse=True)[1]
    cells = np.loadtxt(path, dtype=str, delimiter=",", skiprows=1)
    return cells[:, :-1].astype(float), np.unique(cells[:, -1], return_inverse=True)[1]


def ours(x: Array, y: Array, train: Array, *flags: str) -> float:
    def run(*command: object, rows: Array) -> Any:
        files = (saved(x[rows]), "--labels", saved(y[rows, None], "labels"))
        line = [str(part) for part in (built("bin", "sigmode"), *command, *files, "--json")]
        return json.loads(subprocess.check_output(line))

    model = Path(SCRATCH.name) / "model"
    run("fit", "--method", *flags, "-o", model, rows=train)
    return float(run("classify", model, rows=~train)["accuracy"])


def trial(x: Array, y: Array, train: Array) -> dict[str, float]:
    lda = LinearDiscriminantAnalysis(solver="eigen", shrinkage="auto").fit(x[train], y[train])
    nearest = KNeighborsClassifier(1).fit(lda.transform(x[train]), y[train])
    scores = {
        "scikit-learn LDA, 1-NN": nearest.score(lda.transform(x[~train]), y[~train]),
        "scikit-learn LDA, own rule": lda.score(x[~train], y[~train]),
        "lda": ours(x, y, train, "lda"),
        "auto": ours(x, y, train, "auto"),
    }
    if y.max() == 1:
        z = x - x[train].mean(axis=0)
        z /= np.sqrt((z[train] ** 2).sum(axis=1).mean())
        svm = SVC(kernel="linear").fit(z[train], y[train])
        scores["SVM"] = svm.score(z[~train], y[~train])
        scores["rsvm, one level"] = ours(x, y, train, "rsvm", "--dim", "1")
        scores["rsvm"] = ours(x, y, train, "rsvm")
    return scores


def main() -> None:
    tables = {Path(name).stem: read(Path(name)) for name in sys.argv[1:]} or {
        name: getattr(datasets, f"load_{name}")(return_X_y=True)
        for name in ("iris", "wine", "breast_cancer", "digits")
    }
    for name, (x, y) in tables.items():
        members = [np.flatnonzero(y == label) for label in np.unique(y)]
        per_class = min(40, min(len(rows) for rows in members) // 2)
        trials = []
        for seed in range(TRIALS):
            random = np.random.default_rng(seed)
            train = np.isin(np.arange(len(y)), [random.permutation(m)[:per_class] for m in members])
            with threadpool_limits(1):
                trials.append(trial(x, y, train))
        means = (f"{key} {100 * np.mean([t[key] for t in trials]):.1f}" for key in trials[0])
        print(f"{name}, {per_class} a class:", "; ".join(means), flush=True)


if __name__ == "__main__":
    main()
