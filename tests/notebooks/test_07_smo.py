"""What notebook 07 claims, its quiz answers, and its exercises written another way."""

import cvxpy as cp
import nbformat
import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from lecture_lib import SoftMarginSVM, dataset
from lecture_lib.course.notebooks import ORIGINALS
from lecture_lib.models.kernels import Kernel
from lecture_lib.models.smo import bounds_on_b, coordinate_ascent, pair_update, smo
from lecture_lib.panels import smo as panels
from lecture_lib.practice import smo as practice
from tests import oracle

X, y = dataset("outlier")
K, C = X @ X.T, 10**-0.5
RUN = list(smo(K, y, C))


@pytest.fixture(scope="module")
def lesson():
    """The functions that the notebook defines."""
    names = {"np": np}
    for cell in nbformat.read(ORIGINALS / "07_smo.ipynb", 4).cells:
        if cell.source.startswith("def ") and "exercise" not in cell.metadata.get("tags", []):
            exec(cell.source.split("\n\n\n")[0], names)
    return names


def D(alpha):
    return alpha.sum() - np.sum(((alpha * y) @ X) ** 2) / 2


def best_moving_only(alpha, rows, tied):
    """The α at which D is greatest, by cvxpy, when only these rows may change."""
    a, still = cp.Variable(len(y)), np.setdiff1d(np.arange(len(y)), rows)
    constraints = [a >= 0, a <= C, a[still] == alpha[still]] + [y @ a == 0] * tied
    oracle.minimize(cp.sum_squares(X.T @ cp.multiply(y, a)) / 2 - cp.sum(a), constraints)
    return a.value[list(rows)]


def primal(state):
    w = (state.alpha * y) @ X
    return w @ w / 2 + C * np.maximum(1 - y * (X @ w + state.b), 0).sum()


def test_the_lessons_updates_are_the_best_moves_of_one_alpha_and_of_a_pair(lesson):
    ascent = list(coordinate_ascent(K, y, C))
    for k in range(1, 14):
        alpha, rows = ascent[k - 1].alpha, ascent[k].moved
        assert [lesson["update_one"](alpha, *rows, K, y, C)] == approx(
            best_moving_only(alpha, rows, False), abs=1e-6
        )
        alpha, rows = RUN[k - 1].alpha, RUN[k].moved
        assert lesson["update_pair"](alpha, *rows, K, y, C) == approx(
            best_moving_only(alpha, rows, True), abs=1e-6
        )


def test_the_lessons_smo_agrees_with_libsvm_and_survives_twins(lesson):
    alpha, b = lesson["my_smo"](K, y, C)
    svc = SVC(C=C, kernel="linear", tol=1e-8).fit(X, y)
    assert [*(alpha * y) @ X, b] == approx([*svc.coef_[0], *svc.intercept_], abs=1e-4)
    x = np.array([-1.0, 0, 0, 1])
    assert lesson["my_smo"](np.outer(x, x), np.array([-1, -1, 1, 1]), 2)[0] == approx([0.5, 2, 2, 0.5])


def test_the_most_violating_pair_is_the_steepest_that_can_move():
    unit = np.eye(len(y)) * y * 1e-6
    for state in RUN[:10:3]:
        moves = [state.alpha + up - down for up in unit for down in unit]
        slopes = [(D(a) - D(state.alpha)) / 1e-6 for a in moves if a.min() >= 0 and a.max() <= C]
        assert max(slopes) == approx(state.violation, abs=1e-4)


def test_the_svms_b_lies_above_every_floor_and_below_every_ceiling():
    svm = SoftMarginSVM(C).fit(X, y)
    floors, ceilings = bounds_on_b(svm.alpha_, y, X @ svm.coef_, C)
    assert (floors.max(), ceilings.min()) == approx((svm.intercept_, svm.intercept_))


def test_the_panels_open_on_clipped_moves():
    assert panels.one_at_a_time().render().readout["note"].startswith("Clipped")
    panel = panels.two_at_a_time()
    assert panel.render().readout["note"].endswith("stops as αⱼ hits C.")
    state = RUN[panel.values["step"]]
    assert 0.1 * C < state.alpha[state.moved[0]] < 0.9 * C


def test_coordinate_ascent_returns_to_points_and_puts_each_on_its_margin():
    run = list(coordinate_ascent(K, y, C))[1:]
    assert run[0].moved == run[2].moved == (0,)
    for state in run:
        (n,) = state.moved
        assert state.alpha[n] in (0, C) or y[n] * state.wz[n] == approx(1)


def test_a_run_says_how_it_ended():
    panel = panels.two_at_a_time()
    assert panel.render(step=10**6).readout["note"].startswith("Done")
    assert "limit of 1,000" in panel.render(step=10**6, C=100.0, data="overlapping").readout["note"]


@pytest.mark.parametrize("kernel", [Kernel(), Kernel("rbf")])
@pytest.mark.parametrize("constant", [0, 1])
def test_the_panels_model_without_b(kernel, constant):
    moved = X + [3, 0]
    Z = oracle.rows(kernel(moved, moved) + constant)
    objective, w, _ = oracle.svm(Z, y, 1, intercept=False)
    fit = panels.fit_without_b(moved, y, 1, kernel, constant)
    assert fit.objective == approx(objective) and fit.score(moved) == approx(Z @ w, abs=1e-4)


def test_a_shift_hurts_the_line_without_b_until_the_kernel_gains_a_constant():
    def extra_mistakes(**values):
        linear, rbf, _ = panels.without_b().render(**values).readout.values()
        return [int(pair.split(", ")[1]) - int(pair.split(", ")[0]) for pair in (linear, rbf)]

    linear, rbf = extra_mistakes()
    assert linear >= 10 and rbf == 0
    assert extra_mistakes(shift=0)[0] <= 2 and extra_mistakes(kernel="K + 1")[0] <= 2


def test_narrow_bumps_and_a_rare_class_need_b():
    def agreement(name, gamma, constant):
        X, y = dataset(name)
        anywhere = np.random.default_rng(1).uniform(X.min(axis=0), X.max(axis=0), (2000, 2))
        without = panels.fit_without_b(X, y, 1, Kernel("rbf", gamma), constant).score(anywhere) > 0
        return np.mean(without == (SVC(gamma=gamma).fit(X, y).predict(anywhere) > 0))

    assert agreement("imbalanced", 50, 0) < 0.95
    assert min(agreement("moons", 1, 0), agreement("imbalanced", 50, 1)) > 0.99


def test_steps_grow_with_C():
    X, y = dataset("moons")
    steps = [len(list(smo(Kernel("rbf")(X, X), y, C))) for C in (0.1, 1, 10, 100)]
    assert steps == sorted(steps) and steps[-1] > 20 * steps[0]


@pytest.mark.parametrize("C, alpha, w, b", [(1, 0.5, 1, -2), (0.25, 0.25, 0.5, -1)])
def test_pen_and_paper(C, alpha, w, b):
    _, last = smo([[9, 3], [3, 1]], [1, -1], C)
    svm = SoftMarginSVM(C).fit([[3], [1]], [1, -1])
    assert (*last.alpha, last.b, *svm.coef_, svm.intercept_) == approx((alpha, alpha, b, w, b))


def test_quiz_answers():
    a_i, a_j = pair_update(0.2, 0.3, 1, 1, slope=0.7, eta=1, C=1)
    assert practice.same_class.answer == rf"To $({a_i:g},\ {a_j:g})$"

    assert list(smo(np.ones((2, 2)), [1, -1], 7))[1].alpha.tolist() == [7, 7]
    assert practice.twins.answer.startswith("Both")

    assert max(state.dual for state in RUN) <= oracle.svm(X, y, C)[0]
    assert np.diff([primal(state) for state in RUN]).max() > 0.1
    assert np.diff([state.violation for state in RUN]).max() > 0.1
    assert any(state.alpha[RUN[-1].alpha == 0].any() for state in RUN)
    assert practice.stopped_early.answer.startswith("No line has an objective below")

    def scores(X):
        rbf = oracle.rows(Kernel("rbf")(X, X))
        fits = [
            (Z, *oracle.svm(Z, y, 1, intercept)) for Z, intercept in ((X, True), (rbf, False), (X, False))
        ]
        return [Z @ w + b for Z, _, w, b in fits]

    changed = [not np.allclose(a, b, atol=1e-3) for a, b in zip(scores(X), scores(X + [100, 0]), strict=True)]
    assert changed == [
        option.text == practice.far_from_home.answer for option in practice.far_from_home.options[:3]
    ]


def by_the_shared_step(a_i, a_j, y_i, y_j, slope, eta, C):
    way = -y_i * y_j
    low, high = sorted([-a_i * way, (C - a_i) * way])
    d = np.clip(slope / max(eta, 1e-12), max(low, -a_j), min(high, C - a_j))
    return np.array([a_i + way * d, a_j + d])


def by_a_larger_diagonal(alpha, n, K, y, C):
    Q = np.outer(y, y) * K + np.eye(len(y)) / (2 * C)
    return np.maximum(0, (1 - np.delete(Q[n] * alpha, n).sum()) / Q[n, n])


@pytest.mark.parametrize("update", [by_the_shared_step, practice.platt_pair.worked])
def test_a_students_pair_update_runs_smo_to_the_optimum(update):
    calls = []
    picture = practice.platt_pair.check(lambda *case: calls.append(case) or update(*case)).picture
    calls.clear()
    assert float(picture.render(step=10**6).readout["D(α)"]) == approx(oracle.svm(X, y, C)[0], abs=1e-4)
    assert len(calls) == len(RUN) - 1


def test_a_students_coordinate_update_solves_the_squared_hinge():
    w = cp.Variable(2)
    optimum = oracle.minimize(cp.sum_squares(w) / 2 + 0.1 * cp.sum_squares(cp.pos(1 - cp.multiply(y, X @ w))))
    picture = practice.squared_hinge.check(by_a_larger_diagonal).picture
    assert float(picture.render().readout["D(α)"]) == approx(optimum, abs=1e-4)
