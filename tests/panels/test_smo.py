"""What the panels of notebook 07 draw, against the formulas and cvxpy."""

import cvxpy as cp
import numpy as np
from pytest import approx
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from lecture_lib import coordinate_ascent, dataset, learner, smo
from lecture_lib.panels import smo as panels
from lecture_lib.panels.smo.two_at_a_time import ALPHA_OVER_C
from lecture_lib.practice import smo as practice
from tests import oracle
from tests.drawn import Drawn

X, y = dataset("outlier")
C = 10**-0.5
SMO_STATES = list(smo(X @ X.T, y, C))


def dual(alpha):
    w = (alpha * y) @ X
    return alpha.sum() - w @ w / 2


def duals_with(alpha, rows, fractions_of_C):
    """D for each of several choices of the α of these rows."""
    alphas = np.tile(alpha, (len(fractions_of_C), 1))
    alphas[:, rows] = C * np.reshape(fractions_of_C, (-1, len(rows)))
    return np.array([dual(changed) for changed in alphas])


def assert_model(axes, state, circled):
    def score(points):
        return points @ ((state.alpha * y) @ X) + state.b

    axes.assert_dots(X, y)
    axes.assert_boundary(score)
    axes.assert_margin(score)
    assert axes.vertices("ring") == approx(X[circled])
    if len(circled) == 2:
        assert np.vstack([axes.vertices("i"), axes.vertices("j")]) == approx(X[circled])
    else:
        assert axes.is_empty("i") and axes.is_empty("j")


def test_one_at_a_time():
    drawn = Drawn(panels.one_at_a_time(), step=3)
    before, after = list(coordinate_ascent(X @ X.T, y, C))[2:4]
    (n,) = after.moved
    assert_model(drawn[0], after, [n])
    assert drawn.number("D(α)") == approx(dual(after.alpha), abs=1e-4)

    visible = duals_with(before.alpha, [n], drawn[1].vertices("parabola")[:, 0])
    for gid in ("parabola", "path", "before", "maximum", "after"):
        positions, heights = drawn[1].vertices(gid).T
        assert heights == approx((duals_with(before.alpha, [n], positions) - visible.max()) / np.ptp(visible))
    assert C * drawn[1].vertices("before")[0, 0] == approx(drawn.number("α", 0), abs=1e-3)
    assert C * drawn[1].vertices("after")[0, 0] == approx(drawn.number("α", 1), abs=1e-3)
    around_maximum = drawn[1].vertices("maximum")[0, 0] + np.array([-1e-3, 0, 1e-3])
    assert duals_with(before.alpha, [n], around_maximum).argmax() == 1
    assert set(drawn[1].vertices("feasible")[:, 0]) == {0, 1}

    start = Drawn(panels.one_at_a_time(), step=0)
    assert all(start[1].is_empty(gid) for gid in ("parabola", "path", "before", "maximum", "after"))


def assert_pair_step(panel, step):
    drawn = Drawn(panel, step=step)
    before, after = SMO_STATES[step - 1 : step + 1]
    pair = list(after.moved)
    assert_model(drawn[0], after, pair)

    axes = drawn[1]
    path = np.array([before.alpha[pair], after.alpha[pair]]) / C
    assert axes.vertices("path") == approx(path)
    assert np.vstack([axes.vertices("before"), axes.vertices("after")]) == approx(path)
    assert [drawn.number("αᵢ", 1), drawn.number("αⱼ", 1)] == approx(C * path[1], abs=1e-3)
    assert set(map(tuple, axes.vertices("box"))) == {(0, 0), (0, 1), (1, 0), (1, 1)}
    for gid in ("constraint line", "maximum"):
        assert axes.vertices(gid) @ y[pair] == approx(path[0] @ y[pair])
    around_maximum = axes.vertices("maximum") + np.outer([-1e-3, 0, 1e-3], path[1] - path[0])
    assert duals_with(before.alpha, pair, around_maximum).argmax() == 1

    points = axes.random_points()
    points = points[(points > ALPHA_OVER_C[0]).all(axis=1)]  # not the gap beside the axes
    shades = axes.band("dual objective", points)
    heights = duals_with(before.alpha, pair, points)
    assert shades.min() == 0 and shades.max() == 7
    for shade in range(7):
        assert heights[shades <= shade].max() < heights[shades > shade].min() + 0.005 * np.ptp(heights)


def test_two_at_a_time():
    panel = panels.two_at_a_time()
    assert_pair_step(panel, 8)  # opposite labels
    assert_pair_step(panel, 10)  # equal labels


def sorted_by_position(rows):
    return rows[rows[:, 0].argsort()]


def test_floors_and_ceilings():
    drawn = Drawn(panels.floors_and_ceilings(), step=8)
    state = SMO_STATES[8]
    pair = list(SMO_STATES[9].moved)
    assert_model(drawn[0], state, pair)

    positions = np.empty(len(y))
    positions[[*np.flatnonzero(y < 0), *np.flatnonzero(y > 0)]] = np.linspace(0, 1, len(y))
    b_on_margin = y - X @ ((state.alpha * y) @ X)
    places = np.column_stack([positions, b_on_margin.clip(-3, 3)])
    is_lower = np.where(y > 0, state.alpha < C, state.alpha > 0)
    is_upper = np.where(y > 0, state.alpha > 0, state.alpha < C)
    for gid, chosen, stem_end in (("lower bounds", is_lower, -3), ("upper bounds", is_upper, 3)):
        tips = drawn[1].vertices(gid)
        assert sorted_by_position(tips) == approx(sorted_by_position(places[chosen]), abs=1e-8)
        starts, ends = drawn[1].segments(f"{gid} stems")
        assert starts == approx(tips)
        assert ends[:, 0] == approx(tips[:, 0]) and ends[:, 1] == approx(stem_end)

    extremes = [b_on_margin[is_lower].max(), b_on_margin[is_upper].min()]
    band = drawn[1].vertices("violation")[:, 1]
    assert [band.max(), band.min()] == approx(extremes)
    assert drawn[1].vertices("ring") == approx(np.column_stack([positions[pair], extremes]))
    readout = [drawn.number("largest lower bound"), drawn.number("smallest upper bound")]
    assert readout == approx(extremes, abs=1e-3)


def test_zigzag():
    drawn = Drawn(panels.zigzag(), angle=60)
    drawn[0].assert_dots([[1, 0], [0.5, 0.75**0.5]], [1, -1])
    path = drawn[1].vertices("path")
    assert path[:5] == approx(np.array([[0, 0], [1, 0], [1, 1.5], [1.75, 1.5], [1.75, 1.875]]))  # by hand
    assert drawn[1].vertices("maximum")[0] == approx([2, 2]) == path[-1].round(1)
    first, second = drawn[1].vertices("contours").T
    heights = first + second - (first**2 - first * second + second**2) / 2
    assert np.abs(heights[:, None] - [0, 1, 1.6, 1.9]).min(axis=1).max() < 0.01
    assert [Drawn(panels.zigzag(), angle=angle).number("steps") for angle in (90, 60, 30)] == [2, 9, 47]


def test_race():
    X, y = np.array([[2, 1.5], [-1.5, 1], [1, -0.5], [-1, -1.5]]), np.array([1, -1, 1, -1])
    alpha, values = np.zeros(4), [0]
    for still in ([0, 1], [0, 2], [0, 3]):
        a = cp.Variable(4)
        constraints = [a >= 0, a <= 1, y @ a == 0, a[still] == alpha[still]]
        values.append(-oracle.minimize(cp.sum_squares(X.T @ cp.multiply(y, a)) / 2 - cp.sum(a), constraints))
        alpha = a.value
    drawn = Drawn(panels.race(), step_1="3,4", step_2="2,4", step_3="2,3")
    drawn[0].assert_dots(X, y)
    assert drawn[1].vertices("own")[:, 1] == approx(values, abs=1e-6)
    assert drawn[1].vertices("solver")[:, 1] == approx([state.dual for state in smo(X @ X.T, y, 1)][:4])
    assert drawn[1].vertices("maximum")[:, 1] == approx(oracle.svm(X, y, 1)[0])
    assert drawn.readout["note"] == "You are ahead."
    assert Drawn(panels.race(), step_1="1,3").number("your D") == 0


def test_your_smo():
    X, y = dataset("screening")
    svm = SVC(gamma=1, tol=1e-9).fit(X, y)
    alpha = np.zeros(len(y))
    alpha[svm.support_] = np.abs(svm.dual_coef_[0])
    drawn = Drawn(panels.your_smo(), steps=200)
    for gid in ("library", "own"):
        drawn[0].assert_boundary(svm.decision_function, tolerance=0.02, gid=gid)
    drawn[1].assert_dots(np.column_stack([alpha, alpha]), y, tolerance=0.08)
    assert Drawn(panels.your_smo(), steps=3).number("support vectors") == 6


def test_long_run():
    X, y = dataset("screening")
    svm = SVC(C=10, gamma=1, tol=1e-9).fit(X, y)
    alpha = np.abs(svm.dual_coef_[0]) / 10
    drawn = Drawn(panels.long_run(), C=10)
    free, other = (drawn[0].vertices(gid) for gid in ("free", "other"))
    assert np.sort(free[free[:, 0] == 1, 1]) == approx(np.sort(alpha[alpha < 1]), abs=0.02)
    assert other[other[:, 0] == 1, 1].sum() == np.sum(alpha == 1)
    assert drawn.number("steps") == len(list(smo(rbf_kernel(X, gamma=1), y, 10))) - 1


def test_the_axes_of_the_long_run_show_the_steps_and_the_values_of_alpha():
    X, y = dataset("screening")
    panel = panels.long_run()
    for C in (1, 10):
        panel.render(C=C)
        left, right = panel.painter.figure.axes
        alphas = np.array([state.alpha for state in smo(rbf_kernel(X, gamma=1), y, C)])
        window = alphas[len(alphas) // 2 :][:40]
        ranges = [[f"{values.min():.2f}", f"{values.max():.2f}"] for values in window.T]
        assert left.get_xticklabels()[-1].get_text() == str(len(alphas) - 1)
        for axis in right.xaxis, right.yaxis:
            assert [text.get_text() for text in axis.get_ticklabels()] in ranges


def test_without_b():
    X, y = dataset("overlapping")
    shift = np.array([1.5, 0])
    drawn = Drawn(panels.without_b(), shift=1.5)
    for axes in (drawn[0], drawn[1]):
        axes.assert_dots(X, y)
        assert axes.vertices("origin")[0] == approx(-shift)

    linear = SVC(kernel="linear", tol=1e-9).fit(X, y)
    _, w, _ = oracle.svm(X + shift, y, 1, intercept=False)
    drawn[0].assert_boundary(linear.decision_function, gid="with b")
    drawn[0].assert_boundary(lambda points: (points + shift) @ w, gid="without b")

    rbf = SVC(gamma=1, tol=1e-9).fit(X, y)
    Z = oracle.rows(rbf_kernel(X, gamma=1))
    alpha = cp.Variable(len(y))
    oracle.minimize(cp.sum_squares(Z.T @ cp.multiply(y, alpha)) / 2 - cp.sum(alpha), [alpha >= 0, alpha <= 1])
    beta = alpha.value * y
    drawn[1].assert_boundary(rbf.decision_function, tolerance=0.01, gid="with b")
    drawn[1].assert_boundary(
        lambda points: rbf_kernel(points, X, gamma=1) @ beta, tolerance=0.01, gid="without b"
    )


def test_exercise_platt_pair():
    panel = practice.platt_pair.picture(practice.platt_pair.worked)
    assert_pair_step(panel, 8)
    assert_pair_step(panel, 10)


def test_exercise_squared_hinge():
    drawn = Drawn(practice.squared_hinge.picture(practice.squared_hinge.worked), C=0.1)
    w = cp.Variable(2)
    optimum = oracle.minimize(cp.sum_squares(w) / 2 + 0.1 * cp.sum_squares(cp.pos(1 - cp.multiply(y, X @ w))))
    _, hinge_w, _ = oracle.svm(X, y, 0.1, intercept=False)

    drawn[0].assert_dots(X, y)
    drawn[0].assert_boundary(lambda points: points @ w.value)
    drawn[0].assert_margin(lambda points: points @ w.value)
    drawn[0].assert_boundary(lambda points: points @ hinge_w, gid="hinge boundary")
    assert drawn.number("D(α)") == approx(optimum, abs=1e-4)


def test_clipping():
    for peak, best in (-0.6, 0), (0.3, 0.3), (1.4, 1):
        drawn = Drawn(panels.clipping(), peak=peak)[0]
        ((x, height),) = drawn.vertices("best")
        assert x == best and height == approx(
            drawn.height("parabola", np.linspace(0, 1, 101)).max(), abs=1e-3
        )


def test_constraint_lines():
    drawn = Drawn(panels.constraint_lines())
    for side, labels in enumerate([[1, 1], [1, -1]]):
        assert drawn[side].vertices("constraint line") @ labels == approx(np.dot([0.6, 0.3], labels))


def test_violating_pair():
    drawn = Drawn(panels.violating_pair())[0]
    assert drawn.vertices("ring").tolist() == [[0.5, 1], [-0.3, 0]]
    bounds = drawn.vertices("bounds")
    assert bounds[bounds[:, 1] == 1, 0].max() == 0.5 and bounds[bounds[:, 1] == 0, 0].min() == -0.3


def test_step_limits():
    drawn = Drawn(panels.step_limits())
    for side, (edge_i, edge_j) in enumerate([(1, 0), (1, 1), (0, 0), (0, 1)]):  # worked out by hand
        assert drawn[side].vertices("limit i") == approx(np.array([[0.58, 0.34], [edge_i, 0.34]]))
        assert drawn[side].vertices("limit j") == approx(np.array([[0.58, 0.34], [0.58, edge_j]]))


def test_the_panel_says_whose_smo_it_shows():
    def own(*arguments):
        return learner.train_smo(*arguments)

    assert "D from your SMO" in panels.your_smo(own).render().readout
    assert "your" not in str(panels.your_smo().render().readout)
