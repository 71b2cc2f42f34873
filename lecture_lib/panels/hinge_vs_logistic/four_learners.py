"""PLA and the pocket algorithm, beside the SVM and logistic regression."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Choice, Features, Panel, Readout, Steps, Update
from ...marks import Boundary, Dots, is_constant, line, misclassified, no_boundary_note
from ...solvers import PLAHistory, pla_history
from ...style import GREEN, INK, PURPLE
from .._datasets import points_from
from .common import fit_svm_and_logistic

MAX_UPDATES = 100
LARGEST_ERROR_SHOWN = 0.6
STYLES: dict[str, dict[str, Any]] = {
    "PLA": {"color": PURPLE, "linestyle": ":"},
    "pocket": {"color": PURPLE, "linestyle": "-."},
    "SVM": {"color": INK, "linestyle": "-"},
    "logistic": {"color": GREEN, "linestyle": "--"},
}
STAGES = {"PLA and pocket": ["PLA", "pocket"], "all four": list(STYLES)}


def four_learners(X: Features | None = None, y: ArrayLike | None = None, *, start_at: int = 1) -> Panel:
    """PLA and pocket, update by update, beside the SVM and logistic regression at C = 1.

    `start_at` is the update that the panel shows first.
    """
    run_pla = Cached(_run_pla)  # the slider and the picture share one run

    def last_update(X: Array, y: Array) -> int:
        return len(run_pla(X, y).errors) - 1

    alt = (
        "The decision boundaries of PLA, the pocket algorithm, the SVM and logistic regression, "
        "beside their training errors against the number of PLA updates."
    )
    return Panel(
        "Four linear classifiers",
        partial(_draw, run_pla=run_pla),
        alt=alt,
        points=points_from(("overlapping", "outlier", "separable"), X, y),
        updates=Steps(last_update, start_at),
        show=Choice(list(STAGES)),
    )


def _draw(figure: Figure, run_pla: Cached[PLAHistory]) -> Update:
    left, right = figure.subplots(1, 2)
    left.set_title("Decision boundaries")
    boundaries = {name: Boundary(left, resolution=2, gid=name, **style) for name, style in STYLES.items()}
    dots = Dots(left)
    error_plot = _ErrorPlot(right)
    fit_both = Cached(partial(fit_svm_and_logistic, C=1))

    def update(updates: int, show: str, X: Array, y: Array) -> Readout:
        history = run_pla(X, y)
        svm, logistic_model = fit_both(X, y)
        models = {
            "PLA": _LinearModel.from_weights(history.weights[updates]),
            "pocket": _LinearModel.from_weights(history.pocket(updates)),
            "SVM": _LinearModel(svm.w, svm.b),
            "logistic": _LinearModel(logistic_model.w, logistic_model.b),
        }
        errors = {name: misclassified(y, model.decision_function(X)).mean() for name, model in models.items()}
        pla_errors = history.errors[: updates + 1]

        for name, model in models.items():
            if name in STAGES[show]:
                boundaries[name].show(model)
            else:
                boundaries[name].hide()
        dots.show(X, y)
        error_plot.show(pla_errors, errors["SVM"], errors["logistic"])
        error_plot.show_only(STAGES[show])
        percentages = {name: f"{error:.1%}" for name, error in errors.items() if name in STAGES[show]}
        return {**percentages, "note": _note(updates, pla_errors[-1], svm.scores)}

    return update


def _run_pla(X: Array, y: Array) -> PLAHistory:
    """A column of ones makes b the last weight."""
    Z = np.column_stack([X, np.ones(len(X))])
    return pla_history(Z, y, MAX_UPDATES)


class _LinearModel(NamedTuple):
    w: Array
    b: float

    @classmethod
    def from_weights(cls, weights: Array) -> "_LinearModel":
        """PLA's weights are (w₁, w₂, b)."""
        return cls(w=weights[:2], b=weights[2])

    def decision_function(self, X: Array) -> Array:
        return X @ self.w + self.b


class _ErrorPlot:
    """The training error of each classifier against the number of PLA updates."""

    def __init__(self, ax: Axes) -> None:
        ax.set(xlim=(0, MAX_UPDATES), ylim=(-0.015, LARGEST_ERROR_SHOWN))
        ax.set(xlabel="number of updates", ylabel="training error")
        ax.set_yticks([0, 0.2, 0.4, 0.6], ["0%", "20%", "40%", "≥60%"])
        ax.set_title("Training errors (the dot marks PLA)")
        self._curves = {name: line(ax, label=name, gid=name, **style) for name, style in STYLES.items()}
        ax.figure.legend(loc="outside upper center", ncols=4)  # the lines move too far for fixed labels
        self._curves["PLA"].set_linewidth(1.5)  # after the legend, whose sample stays thick
        self._pla_dot = line(ax, PURPLE, marker="o", ms=11, clip_on=False, gid="PLA dot")

    def show(self, pla_errors: Array, svm_error: float, logistic_error: float) -> None:
        updates = np.arange(len(pla_errors))
        pocket_errors = np.minimum.accumulate(pla_errors)

        self._curves["PLA"].set_data(updates, pla_errors)
        self._curves["pocket"].set_data(updates, pocket_errors)
        self._curves["SVM"].set_data([0, MAX_UPDATES], [svm_error, svm_error])
        self._curves["logistic"].set_data([0, MAX_UPDATES], [logistic_error, logistic_error])
        self._pla_dot.set_data([updates[-1]], [min(pla_errors[-1], LARGEST_ERROR_SHOWN)])

    def show_only(self, names: list[str]) -> None:
        for name, curve in self._curves.items():
            curve.set_visible(name in names)


def _note(updates: int, pla_error: float, svm_scores: Array) -> str:
    if updates == 0:
        return "PLA starts with w = 0 and b = 0. Every point has ys = 0, which counts as an error."
    if is_constant(svm_scores):
        return f"The SVM has {no_boundary_note(svm_scores)}"
    if pla_error == 0:
        return "Every training point is classified correctly, so PLA stops."
    return "These numbers are the training errors. Only PLA and pocket depend on the slider."
