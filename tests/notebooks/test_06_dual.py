"""What notebook 06 claims, its quiz answers, and its exercises written another way."""

import cvxpy as cp
import numpy as np
import pytest
from pytest import approx
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from lecture_lib import SoftMarginSVM, dataset, learner, train_svm
from lecture_lib.panels import dual as panels
from lecture_lib.practice import dual as practice
from tests import oracle

X, y = dataset("overlapping")


def D(alpha, X=X, y=y):
    return alpha.sum() - np.sum(((alpha * y) @ X) ** 2) / 2


def dual_optimum(X, y, C=None, balance=True):
    alpha = cp.Variable(len(y), nonneg=True)
    constraints = ([alpha <= C] if C else []) + ([y @ alpha == 0] if balance else [])
    value = oracle.minimize(cp.sum_squares(X.T @ cp.multiply(y, alpha)) / 2 - cp.sum(alpha), constraints)
    return -value, alpha.value


def feasible_alpha(C, seed):
    """The classes have 30 points each, so the same values in both satisfy the equality constraint."""
    rng = np.random.default_rng(seed)
    half = C * rng.random(30)
    return np.concatenate([half, rng.permutation(half)])


def number(text):
    return float(text.replace("−", "-").replace(",", ""))


def test_the_smallest_svm_has_its_saddle_at_a_multiplier_of_4():
    w, panel = cp.Variable(), panels.saddle()
    constraint = w / 2 >= 1
    assert [oracle.minimize(w**2 / 2, [constraint]), w.value, constraint.dual_value] == approx([2, 2, 4])
    for alpha, note in ((1.0, "not feasible"), (4.0, "saddle"), (7.0, "feasible but")):
        least, readout = oracle.minimize(w**2 / 2 + alpha * (1 - w / 2)), panel.render(alpha=alpha).readout
        assert least == approx(alpha - alpha**2 / 8) == number(readout["D(α)"])
        assert note in readout["note"]


def test_the_least_lagrangian_is_D_or_else_minus_infinity():
    def least(alpha, mu):
        w, b, xi = cp.Variable(2), cp.Variable(), cp.Variable(60)
        penalties = alpha @ (1 - xi - cp.multiply(y, X @ w + b)) - mu @ xi
        return oracle.minimize(cp.sum_squares(w) / 2 + cp.sum(xi) + penalties), w.value

    alpha = feasible_alpha(1, seed=0)
    value, w = least(alpha, 1 - alpha)
    assert value == approx(D(alpha))
    assert w == approx((alpha * y) @ X)
    assert least(alpha, 2 - alpha)[0] == -np.inf
    unbalanced = np.where(y > 0, alpha / 2, alpha)
    assert least(unbalanced, 1 - unbalanced)[0] == -np.inf


@pytest.mark.parametrize(
    "name, C, b",
    [("separable", None, False), ("separable", None, True), ("moons", 1, True), ("moons", 1, False)],
)
def test_the_models_share_D_and_have_no_gap(name, C, b):
    X, y = dataset(name)
    (primal, w, _), (dual, alpha) = oracle.svm(X, y, C or 100, intercept=b), dual_optimum(X, y, C, balance=b)
    assert dual == approx(primal)
    assert (alpha * y) @ X == approx(w, abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_the_gap_is_the_two_sums_and_the_area_off_the_step(seed):
    C, alpha = 0.1, feasible_alpha(0.1, seed)
    w = (alpha * y) @ X
    ys = y * (X @ w + seed - 1)
    xi = np.maximum(1 - ys, 0)
    primal = w @ w / 2 + C * xi.sum()
    assert primal - D(alpha) == approx(alpha @ (ys - 1 + xi) + (C - alpha) @ xi)
    assert primal - D(alpha) == approx(C * abs(ys - 1) @ abs(alpha / C - (ys < 1)))
    assert D(alpha) < oracle.svm(X, y, C)[0] < primal


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("C", [0.5, 3])
def test_three_kinds_of_point(kernel, C):
    alpha = SoftMarginSVM(C, kernel).fit(X, y).alpha_
    ys = y * SVC(C=C, kernel=kernel, gamma=1, tol=1e-9).fit(X, y).decision_function(X)
    assert ys[alpha == 0].min() > 1 - 1e-4 and ys[alpha == C].max() < 1 + 1e-4
    assert ys[(alpha > 0) & (alpha < C)] == approx(1, abs=1e-4)


def test_the_staircase_has_no_gap_until_it_is_spoiled():
    panel = panels.staircase()
    readout = panel.render().readout
    assert (readout["duality gap"], readout["ys of the circled point"]) == ("0", "1")
    for kernel, Z in (("linear", X), ("RBF", oracle.rows(rbf_kernel(X, gamma=0.5)))):
        best, spoiled = oracle.svm(Z, y, 0.1)[0], panel.render(spoil=0.3, kernel=kernel).readout
        assert number(panel.render(kernel=kernel).readout["dual"]) == approx(best, rel=0.005)
        assert number(spoiled["dual"]) < best < number(spoiled["primal"])


@pytest.mark.parametrize("x1", [-1, -3, -9])
def test_a_misclassified_point_has_alpha_equal_to_C(x1):
    moved = np.vstack([[x1, 0], X[1:]])
    assert panels.staircase().render(X=moved, y=y, ringed=0).readout["its α / C"] == "1"


@pytest.mark.parametrize("C", [0.01, 0.1, 100])
def test_dropping_the_non_support_vectors_changes_nothing(C):
    svm, panel = SoftMarginSVM(C).fit(X, y), panels.drop_points()
    assert oracle.svm(X[svm.support_], y[svm.support_], C)[1] == approx(svm.coef_, abs=1e-5)
    for drop, same in (("α = 0", True), ("α > 0", False)):
        readout = panel.render(C=C, drop=drop).readout
        assert (readout["all points"] == readout.get("remaining points")) == same


def test_with_no_free_point_b_has_a_range():
    x, y = np.array([[0.0], [1], [2], [5]]), np.array([-1, -1, 1, 1])
    best, (w,), _ = oracle.svm(x, y, 0.01)
    for b, optimal in ((-1.01, False), (-1, True), (-0.15, True), (0.7, True), (0.71, False)):
        assert (w**2 / 2 + 0.01 * np.maximum(1 - y * (w * x[:, 0] + b), 0).sum() == approx(best)) == optimal


def test_a_non_support_vector_can_narrow_the_range_of_b():
    readout = panels.drop_points([[0, 0], [2, 0], [3, 0]], [-1, 1, 1]).render(C=0.25, drop="α = 0").readout
    assert (
        readout["all points"] == "w = (0.5, 0), b = −0.25"
        and readout["remaining points"] == "w = (0.5, 0), b = −0.5"
    )
    assert "midpoint of an interval" in readout["note"]


def test_a_large_gamma_makes_every_point_a_support_vector():
    panel = panels.bumps()
    assert [panel.render(gamma=gamma).readout["support vectors"] for gamma in (1, 20)] == [
        "7 of 10",
        "10 of 10",
    ]
    assert panel.render(C=0.3).readout["largest α"] == "0.3"


def test_the_number_of_support_vectors_is_not_monotone_in_gamma():
    X, y = dataset("screening")
    models = [SVC(C=10, gamma=gamma, tol=1e-9).fit(X, y) for gamma in (0.01, 0.1, 1, 10, 100)]
    assert [len(model.support_) for model in models] == [52, 39, 26, 60, 116]


def test_a_large_C_gives_fewer_support_vectors():
    counts = [len(SVC(C=C, kernel="linear", tol=1e-9).fit(X, y).support_) for C in (0.1, 100)]
    assert counts[0] > counts[1] > 0
    for C, count in zip((0.1, 100), counts, strict=True):
        assert panels.staircase().render(C=C).readout["note"].startswith(f"{count} of the 60")


def test_derivation_of_the_dual_with_squared_slack_variables():
    C = 0.5
    w, b, xi = cp.Variable(2), cp.Variable(), cp.Variable(60)
    margins = cp.multiply(y, X @ w + b) >= 1 - xi
    primal = oracle.minimize(cp.sum_squares(w) / 2 + C * cp.sum_squares(xi), [margins])
    alpha = margins.dual_value
    assert D(alpha) - alpha @ alpha / (4 * C) == approx(primal)
    assert alpha == approx(2 * C * xi.value, abs=1e-6)
    assert alpha.max() > C


def test_which_functions_are_kernels():
    def note(kernel):
        return panels.own_kernel(*dataset("rings"), kernel=kernel).render().readout["note"]

    def along_the_circle(A, B, gamma):
        return np.exp(-0.2 * np.arccos(np.cos(2 * (A[:, [0]] - B[:, 0]))) ** 2)

    assert "is positive semidefinite" in note(lambda A, B, g: rbf_kernel(A, B, g) + rbf_kernel(A, -B, g))
    assert "is positive semidefinite" in note(lambda A, B, g: rbf_kernel(A, B, g) + A @ B.T)
    assert "eigenvalue" in note(lambda A, B, g: np.tanh(g * A @ B.T))
    assert "eigenvalue" in note(lambda A, B, g: rbf_kernel(A, -B, g))
    assert "eigenvalue" in note(along_the_circle)
    assert "differ" in note(lambda A, B, g: A[:, [0]] - B[:, 1])
    assert "not finite" in note(lambda A, B, g: np.full((len(A), len(B)), np.nan))
    assert "no decision boundary" in note(lambda A, B, g: 0 * A @ B.T)
    with pytest.raises(ValueError, match="should have shape"):
        note(lambda A, B, g: 1.0)


def test_quiz_answers():
    assert D(feasible_alpha(0.1, seed=0)) < oracle.svm(X, y, 0.1)[0] < 0.1 * 60  # the line w = 0, b = 0
    assert practice.two_bounds.answer == "It is between 7 and 9."

    value, alpha = dual_optimum(X + 1, y, 1, balance=False)
    assert value == approx(oracle.svm(X + 1, y, 1, intercept=False)[0]) and abs(y @ alpha) > 0.1
    assert "= 0$ is no longer required" in practice.without_b.answer

    svm = SoftMarginSVM(1, "rbf").fit(X, y)
    ys = (y * svm.decision_function(X))[svm.alpha_ == 1]
    assert ys.min() < 0 < ys.max() <= 1 and practice.at_the_cap.answer == r"The point has $ys \le 1$."

    assert svm.decision_function([[50, 50], [-50, 0]]) == approx(svm.intercept_)
    assert svm.intercept_ != approx(0, abs=1e-3) and practice.far_away.answer == "The score is about $b$."


def test_exercises_written_another_way():
    def middle_of_the_best(K, y, alpha, C):
        wz = K @ (alpha * y)
        slack = {b: np.maximum(1 - y * (wz + b), 0).sum() for b in y - wz}
        best = [b for b in slack if slack[b] < min(slack.values()) + 1e-9]
        return (min(best) + max(best)) / 2

    def on_a_cylinder(A, B, gamma):
        U, V = (np.column_stack([np.cos(M[:, 0]), np.sin(M[:, 0]), M[:, 1]]) for M in (A, B))
        return rbf_kernel(U, V, gamma)

    assert practice.recover_b.check(middle_of_the_best).passed
    assert practice.periodic.check(on_a_cylinder).passed


def test_the_first_exercise_is_set_on_true_optima():
    for K, y, alpha, C in practice.recover_b.cases(np.random.default_rng(0)):
        Z = oracle.rows(K)
        assert D(alpha, Z, y) == approx(oracle.svm(Z, y, C)[0])


def test_alpha_is_the_rate_at_which_a_stricter_constraint_raises_the_optimum():
    X, y = dataset("clouds")

    def optimum(required):
        w, b = cp.Variable(2), cp.Variable()
        return oracle.minimize(cp.sum_squares(w) / 2 + cp.sum(cp.pos(required - cp.multiply(y, X @ w + b))))

    start = optimum(1)
    rates = [(optimum(1 + 1e-4 * unit) - start) / 1e-4 for unit in np.eye(30)]
    assert rates == approx(SoftMarginSVM(1).fit(X, y).alpha_, abs=2e-3)


def test_the_tasks_recognize_the_solution_of_cvxpy_and_give_its_bias():
    X, y = dataset("screening")
    K = rbf_kernel(X, gamma=1)
    Z = oracle.rows(K)
    optimum, w, b = oracle.svm(Z, y, 1)
    alpha = dual_optimum(Z, y, 1)[1].round(6)
    assert learner.dual(alpha, learner.q_matrix(K, y)) == approx(optimum)
    assert learner.bias(alpha, K, y, 1) == approx(b, abs=1e-4)
    assert max(map(learner.kkt_violation, alpha, y * (Z @ w + b), np.ones(120))) < 1e-4
    assert [learner.kkt_violation(a, ys, 1) for a, ys in ((0, 0.7), (1, 1.5), (0.5, 0.5))] == approx(
        [0.3, 0.5, 0.5]
    )


@pytest.mark.parametrize("name", ["q_matrix", "dual", "kkt_violation", "estimates_of_b", "bias"])
def test_a_rounded_result_does_not_pass(name):
    solution = {"np": np, "estimates_of_b": learner.estimates_of_b}
    exec(getattr(practice, name).solution().data.strip("`").removeprefix("python"), solution)
    assert getattr(practice, name).check(solution[name]).passed
    assert not getattr(practice, name).check(lambda *args: np.round(solution[name](*args), 4)).passed


def test_the_support_vectors_alone_give_the_svm_of_cvxpy():
    X, y = dataset("clouds")
    optimum, w, b = oracle.svm(X, y, 1)
    alpha = train_svm(X, y, 1).alpha
    X, y, alpha = X[alpha > 0], y[alpha > 0], alpha[alpha > 0]
    Q = learner.q_matrix(X @ X.T, y)
    assert len(y) == 5
    assert [alpha @ Q @ alpha, learner.dual(alpha, Q)] == approx([w @ w, optimum], abs=1e-5)
    assert [*(alpha * y) @ X, learner.bias(alpha, X @ X.T, y, 1)] == approx([*w, b], abs=1e-5)


def test_the_number_of_multipliers():
    w, b, xi = cp.Variable(5), cp.Variable(), cp.Variable(100)
    constraints = [np.ones((100, 5)) @ w + b >= 1 - xi, xi >= 0]
    assert practice.one_multiplier_each.answer == str(sum(constraint.size for constraint in constraints))
