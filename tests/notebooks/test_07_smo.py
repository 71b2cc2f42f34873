"""What notebook 07 claims, its quiz answers, and its exercises written another way."""

from itertools import pairwise

import cvxpy as cp
import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from lecture_lib import SoftMarginSVM, dataset, learner
from lecture_lib.feedback.source import pastable_source
from lecture_lib.panels import smo as panels
from lecture_lib.practice import smo as practice
from lecture_lib.solvers.fits import fit_without_b
from lecture_lib.solvers.kernels import Kernel
from lecture_lib.solvers.smo import bounds_on_b, coordinate_ascent, pair_update, smo
from tests import oracle
from tests.catalogue import cells_of
from tests.cells import Notebook

X, y = dataset("outlier")
K, C = X @ X.T, 10**-0.5
RUN = list(smo(K, y, C))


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


def test_the_lessons_updates_are_the_best_moves_of_one_alpha_and_of_a_pair():
    ascent = list(coordinate_ascent(K, y, C))
    for k in range(1, 14):
        alpha, rows = ascent[k - 1].alpha, ascent[k].moved
        assert [learner.update_one(alpha, *rows, np.outer(y, y) * K, C)] == approx(
            best_moving_only(alpha, rows, False), abs=1e-6
        )
        alpha, rows = RUN[k - 1].alpha, RUN[k].moved
        i, j = rows
        slope = y[i] - y[j] - (alpha * y) @ X @ (X[i] - X[j])
        assert learner.update_pair(
            alpha[i], alpha[j], y[i], y[j], slope, np.sum((X[i] - X[j]) ** 2), C
        ) == approx(best_moving_only(alpha, rows, True), abs=1e-6)


def test_the_lessons_smo_agrees_with_libsvm_and_handles_identical_points():
    alpha, b = learner.train_smo(K, y, C, 1e-6)
    svc = SVC(C=C, kernel="linear", tol=1e-8).fit(X, y)
    assert [*(alpha * y) @ X, b] == approx([*svc.coef_[0], *svc.intercept_], abs=1e-4)
    x = np.array([-1.0, 0, 0, 1])
    assert learner.train_smo(np.outer(x, x), np.array([-1, -1, 1, 1]), 2)[0] == approx([0.5, 2, 2, 0.5])


def test_the_most_violating_pair_has_the_largest_slope_of_all_feasible_moves():
    unit = np.eye(len(y)) * y * 1e-6
    for state in RUN[:10:3]:
        moves = [state.alpha + up - down for up in unit for down in unit]
        slopes = [(D(a) - D(state.alpha)) / 1e-6 for a in moves if a.min() >= 0 and a.max() <= C]
        assert max(slopes) == approx(state.violation, abs=1e-4)


def test_the_svms_b_satisfies_every_lower_and_upper_bound():
    svm = SoftMarginSVM(C).fit(X, y)
    lower, upper = bounds_on_b(svm.alpha_, y, X @ svm.coef_, C)
    assert (lower.max(), upper.min()) == approx((svm.intercept_, svm.intercept_))


def bounds_from_the_table(alpha):
    """The lesson's table, one point at a time: the lower bounds and the upper bounds, by row."""
    w, lower, upper = (alpha * y) @ X, {}, {}
    for n in range(len(y)):
        estimate = y[n] - w @ X[n]
        if alpha[n] < C:  # ys ≥ 1
            (lower if y[n] > 0 else upper)[n] = estimate
        if alpha[n] > 0:  # ys ≤ 1
            (upper if y[n] > 0 else lower)[n] = estimate
    return lower, upper


def labelled_rows(panel):
    """The rows of X at which the panel last drew the letters i and j."""
    letters = {line.get_gid(): line.get_xydata() for line in panel.painter.figure.axes[0].lines}
    return tuple(int(np.flatnonzero((letters[name] == X).all(axis=1))[0]) for name in "ij")


def circled_heights(panel):
    """The values of b that are circled in the right picture."""
    (circles,) = [line for line in panel.painter.figure.axes[1].lines if line.get_marker() == "o"]
    return list(circles.get_ydata())


def test_the_bounds_panel_labels_the_largest_lower_bound_i_and_the_smallest_upper_bound_j():
    panel = panels.floors_and_ceilings(X, y)
    for step, state in enumerate(RUN):
        panel.render(step=step)
        i, j = labelled_rows(panel)
        lower, upper = bounds_from_the_table(state.alpha)
        extremes = [max(lower.values()), min(upper.values())]
        assert [lower[i], upper[j]] == approx(extremes)
        assert circled_heights(panel) == approx(extremes)
        assert state is RUN[-1] or (i, j) == RUN[step + 1].moved


def test_the_pair_panel_labels_the_points_whose_update_it_shows():
    panel = panels.two_at_a_time(X, y)
    for step in (1, 7, 8, 10):
        readout = panel.render(step=step).readout
        before, after = RUN[step - 1].alpha, RUN[step].alpha
        i, j = labelled_rows(panel)
        lower, upper = bounds_from_the_table(before)
        assert [lower[i], upper[j]] == approx([max(lower.values()), min(upper.values())])
        assert [readout["αᵢ"], readout["αⱼ"]] == [f"{before[n]:.3f} → {after[n]:.3f}" for n in (i, j)]


def test_the_derivation_of_the_effect_of_one_step():
    for before, after in pairwise(RUN):
        i, j = after.moved
        old, new = (y - X @ ((state.alpha * y) @ X) for state in (before, after))
        t = y[i] * (after.alpha[i] - before.alpha[i])
        slope, eta = old[i] - old[j], np.sum((X[i] - X[j]) ** 2)
        increase = D(after.alpha) - D(before.alpha)
        assert new == approx(old - t * (K[i] - K[j]))
        assert increase >= slope * t / 2 - 1e-12
        if all(0 < after.alpha[n] < C for n in (i, j)):
            assert (new[i], increase) == approx((new[j], slope**2 / (2 * eta)))


def test_svc_shrinks_by_default_and_finds_the_same_model_without_shrinking():
    X, y = dataset("moons")
    models = [SVC(C=100, gamma=1, tol=1e-8, shrinking=on).fit(X, y) for on in (True, False)]
    assert SVC().shrinking
    assert models[0].decision_function(X) == approx(models[1].decision_function(X), abs=1e-4)


def test_the_panels_open_on_clipped_moves():
    assert panels.one_at_a_time().render().readout["note"].startswith("Clipped")
    panel = panels.two_at_a_time()
    assert panel.render().readout["note"].endswith("ends when αⱼ reaches C.")
    state = RUN[panel.values["step"]]
    assert 0.1 * C < state.alpha[state.moved[0]] < 0.9 * C


def test_coordinate_ascent_returns_to_points_and_puts_each_on_its_margin():
    run = list(coordinate_ascent(K, y, C))[1:]
    assert run[0].moved == run[2].moved == (0,)
    for state in run:
        (n,) = state.moved
        assert state.alpha[n] in (0, C) or y[n] * state.wz[n] == approx(1)


def test_the_note_reports_how_a_run_ended():
    panel = panels.two_at_a_time()
    assert panel.render(step=10**6).readout["note"].startswith("Done")
    assert "limit of 1,000" in panel.render(step=10**6, C=100.0, data="overlapping").readout["note"]


@pytest.mark.parametrize("kernel", [Kernel(), Kernel("rbf")])
@pytest.mark.parametrize("constant", [0, 1])
def test_the_panels_model_without_b(kernel, constant):
    moved = X + [3, 0]
    Z = oracle.rows(kernel(moved, moved) + constant)
    objective, w, _ = oracle.svm(Z, y, 1, intercept=False)
    fit = fit_without_b(moved, y, 1, kernel, constant)
    assert fit.objective == approx(objective) and fit.decision_function(moved) == approx(Z @ w, abs=1e-4)


def misclassified(**values):
    """The counts with b and without b, for the linear kernel and for the RBF kernel."""
    readout = panels.without_b().render(**values).readout
    texts = [readout[f"{name}: misclassified with b, without b"] for name in ("linear", "RBF")]
    return [[int(count) for count in text.split(", ")] for text in texts]


def test_a_shift_adds_errors_to_the_linear_model_without_b_unless_the_kernel_has_a_constant():
    def extra_errors(**values):
        return [without_b - with_b for with_b, without_b in misclassified(**values)]

    linear, rbf = extra_errors(shift=3.5)
    assert linear >= 10 and rbf == 0
    assert extra_errors(shift=0)[0] <= 2 and extra_errors(shift=3.5, kernel="K + 1")[0] <= 2


def test_the_note_says_when_the_origin_is_outside_the_pictures():
    panel = panels.without_b()
    outside = [shift for shift in (-4, 0, 4) if "outside" in panel.render(shift=shift).readout["note"]]
    assert outside == [-4]


def test_the_prediction_about_the_shift():
    X, y = dataset("overlapping")

    def errors_without_b(Z):
        _, w, _ = oracle.svm(Z, y, 1, intercept=False)
        return np.count_nonzero(y * (Z @ w) <= 0)

    shifted = X + [4, 0]
    with_constant = np.column_stack([shifted, np.ones(len(y))])
    assert [errors_without_b(Z) for Z in (X, shifted, with_constant)] == [7, 21, 7]
    assert misclassified() == [[7, 7], [6, 6]]  # the first picture does not show the answer
    assert misclassified(shift=4) == [[7, 21], [6, 6]]
    assert misclassified(shift=4, kernel="K + 1")[0] == [7, 7]


def test_b_matters_with_narrow_gaussian_terms_and_a_rare_class():
    def agreement(name, gamma, constant):
        X, y = dataset(name)
        anywhere = np.random.default_rng(1).uniform(X.min(axis=0), X.max(axis=0), (2000, 2))
        without = fit_without_b(X, y, 1, Kernel("rbf", gamma), constant).decision_function(anywhere) > 0
        return np.mean(without == (SVC(gamma=gamma).fit(X, y).predict(anywhere) > 0))

    assert agreement("imbalanced", 50, 0) < 0.95
    assert min(agreement("moons", 1, 0), agreement("imbalanced", 50, 1)) > 0.99


def test_quiz_answers():
    a_i, a_j = pair_update(0.2, 0.3, 1, 1, slope=0.7, eta=1, C=1)
    assert practice.same_class.answer == rf"They are $({a_i:g},\ {a_j:g})$."

    assert list(smo(np.ones((2, 2)), [1, -1], 7))[1].alpha.tolist() == [7, 7]
    assert practice.twins.answer.startswith("Both")

    assert max(state.dual for state in RUN) <= oracle.svm(X, y, C)[0]
    assert np.diff([primal(state) for state in RUN]).max() > 0.1
    assert np.diff([state.violation for state in RUN]).max() > 0.1
    assert any(state.alpha[RUN[-1].alpha == 0].any() for state in RUN)
    assert practice.stopped_early.answer.startswith("The primal optimum is at least")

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
    picture = practice.platt_pair.picture(lambda *case: calls.append(case) or update(*case))
    assert float(picture.render(step=10**6).readout["D(α)"]) == approx(oracle.svm(X, y, C)[0], abs=1e-4)
    assert len(calls) == len(RUN) - 1


def test_a_pair_update_by_the_shared_step_passes():
    assert practice.platt_pair.check(by_the_shared_step).passed


def test_a_students_coordinate_update_solves_the_squared_hinge():
    w = cp.Variable(2)
    optimum = oracle.minimize(cp.sum_squares(w) / 2 + 0.1 * cp.sum_squares(cp.pos(1 - cp.multiply(y, X @ w))))
    picture = practice.squared_hinge.check(by_a_larger_diagonal).picture
    assert float(picture.render().readout["D(α)"]) == approx(optimum, abs=1e-4)


def test_the_steps_that_the_text_describes():
    X, y = dataset("clouds")
    panel = panels.two_at_a_time(X, y, learner.update_pair)
    run = list(smo(X @ X.T, y, C))
    assert [y[list(run[step].moved)].prod() for step in (1, 3)] == [-1, 1]
    assert ["not clipped" in panel.render(step=step).readout["note"] for step in (1, 3)] == [False, True]


def test_a_pair_update_that_divides_by_the_curvature_can_replay_equal_points():
    panel = panels.two_at_a_time([[1, 1], [1, 1], [3, 0]], [1, -1, 1], learner.update_pair)
    assert panel.render(step=10**6).readout["note"].startswith("Done")


def test_the_ten_points_of_the_prediction_have_a_step_that_increases_the_kkt_violation():
    X, y = (part[::3] for part in dataset("clouds"))
    assert np.diff([state.violation for state in smo(X @ X.T, y, C)][2:]).max() > 0.05


def test_with_a_large_C_most_steps_come_after_the_bounded_variables_have_reached_C():
    X, y = dataset("screening")
    K = Kernel("rbf")(X, X)
    whole = list(smo(K, y, 100))
    alpha = SoftMarginSVM(100, "rbf").fit(X, y).alpha_
    free = (alpha > 0) & (alpha < 100)
    settled = next(k for k, state in enumerate(whole) if np.array_equal(state.alpha == 100, alpha == 100))
    assert settled < len(whole) / 2
    assert np.linalg.cond(K[free][:, free]) > 1000


def test_the_run_stalls_on_a_rounding_error_and_the_repair_leads_to_the_optimum():
    (source,) = [cell.source for cell in cells_of("07") if "new_j = update_pair" in cell.source]
    names = dict(vars(learner))
    exec(source, names)
    assert names["alpha"] == approx([0.8, 0.8, 0]) and 2.5e-17 < names["alpha"][2] < 3.5e-17
    assert practice.stalled.answer.startswith("The last variable is not exactly 0")

    exec(source + "\n    alpha[alpha < 1e-12] = 0", names)
    svm = SVC(C=10, kernel="linear").fit(names["x"][:, None], names["labels"])
    assert names["alpha"] == approx([2, 2, 0]) and np.abs(svm.dual_coef_[0]) == approx([2, 2])


WARNING = 'warnings.warn("SMO reached its limit on the steps.", stacklevel=2)'
NEVER_BACKWARDS = "y[j], slope,", "y[j], max(slope, 0),"  # as some right versions of update_pair behave


def feedback_on_loop(*changes):
    source = pastable_source(learner.train_smo)
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    notebook = Notebook(**vars(learner) | {"__name__": "__main__", "exercise": practice.train_smo})
    return notebook.feedback(f"{source}\ntrain_smo = exercise.use(train_smo)")


@pytest.mark.parametrize("warning", [WARNING, 'warnings.warn("Not converged")', 'print("Too slow")', "pass"])
def test_the_verdict_on_a_loop_does_not_depend_on_its_warning(warning):
    def told(*changes):
        return repr(feedback_on_loop((WARNING, warning), *changes))

    absolute = "if slope < tol", "if abs(slope) < tol"
    assert "is correct" in told() and "is correct" in told(NEVER_BACKWARDS)
    assert "does not stop at the optimum" in told(absolute)
    assert "does not stop at the optimum" in told(absolute, NEVER_BACKWARDS)
    for limit in ("1000", "steps + 1"):
        assert "at most `steps` pairs" in told(("range(steps)", f"range({limit})"))


@pytest.mark.parametrize(
    "old, new, told",
    [
        ("- 2 * K[i, j]", "- K[i, j]", "A factor 2 is missing"),
        ("alpha[i], alpha[j] = update_pair", "update_pair", "stays 0"),
        ("estimates_of_b(alpha, K, y)", "y", "Compute them again"),
        ("(estimates[i] + estimates[j]) / 2", "estimates[i]", "and not one of them"),
    ],
)
def test_a_mistake_in_the_loop_is_named(old, new, told):
    assert told in repr(feedback_on_loop((old, new)))
