"""The second assignment: its solutions, other right answers, typical mistakes, and its marks."""

import csv

import cvxpy as cp
import nbformat
import numpy as np
import pytest
from nbgrader.api import Gradebook
from pytest import approx
from scipy.stats import norm
from sklearn.metrics import balanced_accuracy_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from tests.homework.assignments import FIRST, SECOND, cells_by_name, nbgrader
from tests.oracle import minimize

# The earlier parts that the solution of a part calls.
USES = {"2b": ["2a"], "3b": ["3a"], "5b": ["2a", "2b", "4a", "4b", "5a"]}

# Each mistake is a part of a problem, a piece of its solution, and the text that replaces this piece.
MISTAKES = {
    "mean of the corners": ("1a", "b_values[order][np.argmax(derivatives >= 0)]", "b_values.mean()"),
    "corners not sorted": ("1a", "np.argsort(b_values)", "np.arange(len(y))"),
    "penalties not sorted": ("1a", "penalties[order]", "penalties"),
    "classes exchanged": ("1a", "penalties[y > 0]", "penalties[y < 0]"),
    "scores without the bias": ("1b", "K @ beta + b", "K @ beta"),
    "norm without the labels": ("1b", "beta @ K @ beta", "alpha @ K @ alpha"),
    "negative hinge losses": ("1b", "np.maximum(1 - y * training_scores, 0)", "1 - y * training_scores"),
    "one penalty for all points": ("1b", "penalties @ losses", "penalties.mean() * losses.sum()"),
    "largest violation": ("2a", "np.argmax(gains)", "np.argmax(slopes * (steps > 0))"),
    "largest step": ("2a", "np.argmax(gains)", "np.argmax(steps)"),
    "gain before clipping": ("2a", "np.argmax(gains)", "np.argmax(free_steps * slopes * (steps > 0))"),
    "penalty of i for both points": ("2a", "penalties - alpha)", "penalties[i] - alpha)"),
    "no limit for i": ("2a", "np.minimum(limit_of_i, limits_of_j)", "limits_of_j"),
    "i is always positive": ("2a", " if y[i] > 0 else alpha[i]", ""),
    "equal points skipped": ("2a", "np.argmax(gains)", "np.argmax(gains * (squared_distances > 1e-12))"),
    "stopping early": ("2b", "< 1e-6", "< 0.1"),
    "too few steps": ("2b", "100_000", "10"),
    "largest penalty for all points": (
        "2b",
        "alpha = np.zeros(len(y))",
        "alpha, penalties = np.zeros(len(y)), np.full(len(y), penalties.max())",
    ),
    "bias from all support vectors": (
        "2b",
        "(lower_bounds.max() + upper_bounds.min()) / 2",
        "b_values[can_shrink].mean()",
    ),
    "bias needs a free support vector": (
        "2b",
        "(lower_bounds.max() + upper_bounds.min()) / 2",
        "b_values[can_grow & can_shrink].mean()",
    ),
    "ordinary convex hull": ("3a", "tuple(ends)", "x.min(), x.max()"),
    "bounds not sorted": ("3a", "tau[indices]", "tau"),
    "coefficients add up to more than 1": ("3a", "np.diff(running_sums, prepend=0)", "tau[indices]"),
    "positive class is always lighter": ("3b", "lighter = ~lighter", "pass"),
    "mean without the penalties": ("3b", "penalties[lighter] @ x[lighter] / total", "x[lighter].mean()"),
    "bounds not divided by the sum": ("3b", "penalties[~lighter] / total", "penalties[~lighter]"),
    "ends left out": ("3b", "left - 1e-9 < weighted_mean < right + 1e-9", "left < weighted_mean < right"),
    "new rows use their own mean": ("4a", "X_new - means", "X_new - X_new.mean(axis=0)"),
    "new rows not standardized": ("4a", "(X_new - means) / deviations", "X_new"),
    "no class weights": ("4a", "2 * class_sizes", "np.full(len(y), len(y))"),
    "gamma from the number of rows": ("4a", "X.shape[1]", "X.shape[0]"),
    "prediction without the bias": ("4a", "(alpha * y) + b", "(alpha * y)"),
    "division by a rounding error": ("4a", "deviations < 1e-12", "deviations == 0"),
    "argument standardized in place": ("4a", "standardized = (X - means)", "X -= means; standardized = X"),
    "folds of rows": ("4b", "np.isin(patients, in_turn[k::5])", "np.arange(len(y)) % 5 == k"),
    "training on all the rows": ("4b", "X[~held_out], y[~held_out]", "X, y"),
    "standardizing before the split": ("4b", "    in_turn = ", "    X = X - X.mean(axis=0)\n    in_turn = "),
    "error on the training rows": ("4b", "(out_of_fold > 0)", "(fold_model(X) > 0)"),
    "ordinary error": ("4b", "(is_wrong[y > 0].mean() + is_wrong[y < 0].mean()) / 2", "is_wrong.mean()"),
    "only the positive class counts": ("4b", " + is_wrong[y < 0].mean()", ""),
    "folds ignore the classes": ("4b", "in_turn[k::5]", "np.unique(patients)[k::5]"),
    "first of the best candidates": ("4b", "sorted(candidates)", "candidates"),
    "score 0 predicts the positive class": ("4b", "out_of_fold > 0", "out_of_fold >= 0"),
    "rows are independent": ("5a", "    estimate = 0.0", "    estimate, patients = 0.0, np.arange(len(y))"),
    "no imaginary patients": ("5a", " + [0, 1]", ""),
    "four imaginary patients in each class": ("5a", "[0, 1]", "[0, 0, 1, 1]"),
    "variance only halved": ("5a", "/ 4", "/ 2"),
    "any mistake counts fully": ("5a", "member].mean()", "member].max()"),
    "every row is its own patient": (
        "5b",
        "X, y, patients, candidates, train",
        "X, y, np.arange(len(y)), candidates, train",
    ),
    "always the first candidate": ("5b", "choose_C(X, y, patients, candidates, train)", "candidates[0]"),
    "always the smallest C": ("5b", "choose_C(X, y, patients, candidates, train)", "min(candidates)"),
    "final model from a part of the rows": ("5b", "train(X, y, chosen)", "train(X[12:], y[12:], chosen)"),
}

LIBRARY_SOLVERS = {
    "sklearn": """
from sklearn.svm import SVC as Machine

def solve_svm(K, y, penalties):
    used = np.flatnonzero(penalties)
    machine = Machine(kernel="precomputed", tol=1e-8)
    machine.fit(K[np.ix_(used, used)], y[used], sample_weight=penalties[used])
    alpha = np.zeros(len(y))
    alpha[used[machine.support_]] = abs(machine.dual_coef_[0])
    return alpha, machine.intercept_[0]
""",
    "cvxpy": """
import cvxpy as cp

def solve_svm(K, y, penalties):
    alpha = cp.Variable(len(y))
    balance = alpha @ y == 0
    objective = cp.quad_form(cp.multiply(alpha, y), cp.psd_wrap(K)) / 2 - cp.sum(alpha)
    cp.Problem(cp.Minimize(objective), [balance, alpha >= 0, alpha <= penalties]).solve(cp.CLARABEL)
    return alpha.value, float(balance.dual_value)
""",
    "scipy.optimize": """
def solve_svm(K, y, penalties):
    Q = np.outer(y, y) * K
    alpha = optimize.minimize(
        lambda alpha: (alpha @ Q @ alpha / 2 - alpha.sum(), Q @ alpha - 1),
        np.zeros(len(y)),
        jac=True,
        bounds=[(0, penalty) for penalty in penalties],
        constraints={"type": "eq", "fun": lambda alpha: alpha @ y},
        tol=1e-12,
    ).x
    return alpha, best_bias(y - K @ (alpha * y), y, penalties)
""",
}

# Right answers that use other methods than the solutions.
OTHER_ANSWERS = {
    "answer_1a": """
def best_bias(b_values, y, penalties):
    losses = np.array([penalties @ np.maximum(y * (b_values - b), 0) for b in b_values])
    return b_values[losses < losses.min() + 1e-12].mean()
""",
    "answer_1b": """
def duality_gap(alpha, b, K, y, penalties):
    shortfalls = 1 - (np.outer(y, y) * K) @ alpha - y * b
    return float(penalties @ shortfalls.clip(0) - alpha @ shortfalls)
""",
    "answer_2a": """
def best_partner(i, alpha, K, y, penalties):
    b_values = y - K @ (alpha * y)
    steps = []
    for j in range(len(y)):
        slope = b_values[i] - b_values[j]
        curvature = K[i, i] + K[j, j] - 2 * K[i, j]
        t = min(penalties[n] - alpha[n] if sign > 0 else alpha[n] for n, sign in ((i, y[i]), (j, -y[j])))
        if slope > 0:
            t = min(t, slope / curvature) if curvature > 0 else t
            steps.append((t * slope - t * t * curvature / 2, j, t))
    return max(steps)[1:]
""",
    "answer_2b": """
def solve_svm(K, y, penalties):
    beta = np.zeros(len(y))
    low, high = np.sort([0 * y, y * penalties], axis=0)
    while True:
        b_values = y - K @ beta
        i = np.where(beta < high - 1e-12, b_values, -np.inf).argmax()
        j = np.where(beta > low + 1e-12, b_values, np.inf).argmin()
        if b_values[i] - b_values[j] < 1e-6:
            return beta * y, best_bias(b_values, y, penalties)
        curvature = K[i, i] + K[j, j] - 2 * K[i, j]
        t = min(high[i] - beta[i], beta[j] - low[j], (b_values[i] - b_values[j]) / curvature)
        beta[[i, j]] += t, -t
""",
    "answer_3a": """
def reduced_hull(x, tau):
    left = max(value - tau @ np.maximum(value - x, 0) for value in x)
    right = min(value + tau @ np.maximum(x - value, 0) for value in x)
    return [left, right]
""",
    "answer_3b": """
def has_zero_weight(x, y, penalties):
    total = min(penalties[y > 0].sum(), penalties[y < 0].sum())
    lefts, rights = zip(*[reduced_hull(x[y == label], penalties[y == label] / total) for label in (1, -1)])
    return bool(max(lefts) <= min(rights) + 1e-9)
""",
    "answer_4a": """
def train_classifier(X, y, C, solve):
    scale = [deviation if deviation >= 1e-12 else 1 for deviation in np.std(X, axis=0)]
    gamma = 1 / len(scale)
    penalties = np.array([C * len(y) / (2 * list(y).count(label)) for label in y])
    alpha, b = solve(rbf_kernel(X / scale, X / scale, gamma), y, penalties)
    support = alpha > 0
    return lambda rows: (alpha * y)[support] @ rbf_kernel(X[support] / scale, rows / scale, gamma) + b
""",
    "answer_4b": """
def choose_C(X, y, patients, candidates, train):
    shuffled = np.random.default_rng(0).permutation(np.unique(patients))
    in_turn = sorted(shuffled, key=lambda patient: y[patients == patient][0])
    fold_of_row = np.array([in_turn.index(patient) % 5 for patient in patients])
    results = []
    for C in candidates:
        error = 0
        for fold in range(5):
            model = train(X[fold_of_row != fold], y[fold_of_row != fold], C)
            is_wrong = (np.where(model(X) > 0, 1, -1) != y) & (fold_of_row == fold)
            error += is_wrong[y > 0].sum() * np.sum(y < 0) + is_wrong[y < 0].sum() * np.sum(y > 0)
        results.append((error, C))
    return min(results)[1]
""",
    "answer_5a": """
def error_interval(scores, y, patients):
    _, first_rows, index = np.unique(patients, return_index=True, return_inverse=True)
    errors = np.bincount(index, np.where(scores > 0, 1, -1) != y) / np.bincount(index)
    classes = [np.r_[0, 1, errors[y[first_rows] == label]] for label in (1, -1)]
    standard_error = np.sqrt(sum(np.cov(each, bias=True) / len(each) for each in classes)) / 2
    return np.mean([each.mean() for each in classes]) + np.array([-2, 2]) * standard_error
""",
}


def cells_of_part(part):
    return {name: source for name, source in SECOND.tests.items() if name.startswith(f"test_{part}")}


@pytest.fixture(scope="module")
def solutions():
    return SECOND.run(SECOND.answers)


def primal_by_cvxpy(Z, y, penalties):
    w, b = cp.Variable(Z.shape[1]), cp.Variable()
    value = minimize(cp.sum_squares(w) / 2 + penalties @ cp.pos(1 - cp.multiply(y, Z @ w + b)))
    return value, w.value


def by_scikit_learn(X, y, C):
    svm = SVC(C=C, gamma="auto", class_weight="balanced", tol=1e-8)
    return make_pipeline(StandardScaler(), svm).fit(X, y)


@pytest.mark.parametrize("seed", range(10))
def test_the_solver_the_bias_and_the_gap_agree_with_cvxpy(solutions, seed):
    rng = np.random.default_rng(seed)
    y = np.resize([1.0, -1.0, -1.0], 30)
    Z = (rng.normal(size=(30, 2)) + y[:, None] / 2).round()  # with many repeated points
    K = Z @ Z.T
    penalties = rng.choice([0, 0.1, 0.7, 5], size=30)
    optimum, w = primal_by_cvxpy(Z, y, penalties)
    alpha, b = solutions["solve_svm"](K, y, penalties)
    assert (alpha * y) @ Z == approx(w, abs=1e-3)
    for bias in (b, solutions["best_bias"](y - Z @ w, y, penalties)):
        assert w @ w / 2 + penalties @ np.maximum(1 - y * (Z @ w + bias), 0) == approx(optimum, rel=1e-4)
        assert solutions["duality_gap"](alpha, bias, K, y, penalties) == approx(0, abs=1e-4 * optimum)


def test_the_condition_for_a_zero_weight_agrees_with_cvxpy(solutions):
    rng = np.random.default_rng(0)
    y = np.resize([1.0, -1.0, -1.0], 12)
    outcomes = set()
    for factor in (0.5, 8) * 15:
        x = rng.normal(size=12) + y / 3
        penalties = rng.uniform(0.1, 2, size=12) * np.where(y > 0, factor, 1)
        is_zero = abs(primal_by_cvxpy(x[:, None], y, penalties)[1][0]) < 1e-6
        assert solutions["has_zero_weight"](x, y, penalties) == is_zero
        outcomes.add((factor, is_zero))
    assert len(outcomes) == 4


def test_the_final_model_and_its_error_agree_with_scikit_learn(solutions):
    X, y, patients = solutions["screening_data"](60, seed=0)
    X_test, y_test, test_patients = solutions["screening_data"](400, seed=1)
    C, model = solutions["final_model"](X, y, patients, [1.0, 100.0])
    pipeline = by_scikit_learn(X, y, C)
    assert model(X_test) == approx(pipeline.decision_function(X_test), abs=1e-4)
    interval = solutions["error_interval"](model(X_test), y_test, test_patients)
    error = 1 - balanced_accuracy_score(y_test, pipeline.predict(X_test))
    assert np.mean(interval) == approx(
        error, abs=0.007
    )  # the four imaginary patients move it this far at most


def test_folds_of_rows_choose_a_larger_C_and_a_worse_model_in_the_suggested_experiment(solutions):
    X, y, patients = solutions["screening_data"](60, seed=0)
    X_test, y_test, test_patients = solutions["screening_data"](400, seed=1)
    results = []
    for groups in (patients, np.arange(len(y))):
        C, model = solutions["final_model"](X, y, groups, [0.01, 0.1, 1.0, 10.0, 100.0])
        results.append((C, np.mean(solutions["error_interval"](model(X_test), y_test, test_patients))))
    (C, error), (leaky_C, leaky_error) = results
    assert 0.01 < C < leaky_C
    assert leaky_error > error + 0.05


def test_the_interval_covers_the_true_error_only_if_it_groups_the_rows(solutions):
    # The score is the sum of the two informative features, minus the middle between the classes.
    true_error = norm.cdf(-1.5 / np.sqrt(2 * (1 + 0.2**2)))
    covered = []
    for seed in range(400):
        X, y, patients = solutions["screening_data"](400, seed)
        scores = X[:, 0] / 0.01 + X[:, 1] - 21.5
        low, high = solutions["error_interval"](scores, y, patients)
        errors = [np.mean(label * scores[y == label] < 0) for label in (1, -1)]
        variance_of_rows = (errors[0] * (1 - errors[0]) / 300 + errors[1] * (1 - errors[1]) / 900) / 4
        rows_cover = abs(np.mean(errors) - true_error) < 1.96 * np.sqrt(variance_of_rows)
        covered.append([low < true_error < high, rows_cover])
    by_patients, by_rows = np.mean(covered, axis=0)
    assert by_patients == approx(0.95, abs=0.03)
    assert by_rows < 0.87


def test_the_interval_covers_the_true_error_when_there_are_few_mistakes(solutions):
    rng = np.random.default_rng(0)
    y = np.repeat([1.0, -1.0], [15, 45])
    scores = np.where(rng.random((400, 60)) < 0.03, -y, y)
    low, high = np.transpose([solutions["error_interval"](each, y, np.arange(60)) for each in scores])
    assert np.mean((low < 0.03) & (high > 0.03)) > 0.94


@pytest.mark.parametrize("mean", ["np.mean", "np.nanmean"])
@pytest.mark.parametrize(
    "of_fold",
    [
        "is_wrong[f].mean()",
        "(is_wrong[f & (y > 0)].mean() + is_wrong[f & (y < 0)].mean()) / 2",
        "np.nanmean([is_wrong[f & (y == label)].mean() for label in (1, -1)])",
    ],
)
def test_the_mean_of_the_errors_of_the_folds_loses_points(mean, of_fold):
    pooled = "(is_wrong[y > 0].mean() + is_wrong[y < 0].mean()) / 2"
    answers = SECOND.answers_with(("4b", pooled, f"{mean}([{of_fold} for f in folds])"))
    assert "test_4b_ordinary" in SECOND.failed_tests(answers, cells_of_part("4b"))


@pytest.mark.parametrize("result", ["penalties, 0", "penalties / 2, 0", "penalties / penalties.sum(), 0"])
def test_a_solver_that_solves_nothing_gets_no_points_for_the_final_model(result):
    answers = SECOND.answers | {"answer_2b": f"def solve_svm(K, y, penalties): return {result}"}
    assert SECOND.failed_tests(answers, cells_of_part("5b")) == {"test_5b"}


def test_other_right_answers_pass_every_test():
    assert SECOND.failed_tests(SECOND.answers | OTHER_ANSWERS) == set()


@pytest.mark.parametrize("part", [name.removeprefix("answer_") for name in SECOND.answers])
def test_a_part_needs_only_the_parts_that_it_uses(part):
    needed = [f"answer_{each}" for each in (*USES.get(part, []), part)]
    assert SECOND.failed_tests({name: SECOND.answers[name] for name in needed}, cells_of_part(part)) == set()


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_typical_mistake_loses_points(mistake):
    part = MISTAKES[mistake][0]
    assert SECOND.failed_tests(SECOND.answers_with(MISTAKES[mistake]), cells_of_part(part))


@pytest.mark.parametrize("library", LIBRARY_SOLVERS)
def test_a_library_solver_gets_no_points_although_its_results_are_right(library):
    answers = SECOND.answers | {"answer_2b": LIBRARY_SOLVERS[library]}
    tests = cells_of_part("2b")
    assert SECOND.failed_tests(answers, tests) == set(tests)
    assert SECOND.failed_tests(answers | {"rule": "LIBRARY_SOLVERS = ()"}, tests) == set()


def test_nbgrader_gives_the_marks_in_a_folder_that_also_holds_the_first_assignment(new_course):
    course = new_course(SECOND)
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as gradebook:
        gradebook.add_assignment(FIRST.name)
    partly_right = SECOND.answers_with(
        MISTAKES["bias needs a free support vector"],  # loses 2 of the 5 points of 2 (b)
        MISTAKES["first of the best candidates"],  # loses 1 of the 3 points of 4 (b)
    )
    del partly_right["answer_1a"]  # loses 2 points
    for student, answers in {"right_1": SECOND.answers, "partly_2": partly_right}.items():
        notebook = nbformat.read(course / "release" / SECOND.notebook, as_version=4)
        for name, source in answers.items():
            cells_by_name(notebook)[name].source = source
        path = course / "submitted" / student / SECOND.notebook
        path.parent.mkdir(parents=True)
        nbformat.write(notebook, path)

    nbgrader(course, "autograde", SECOND.name)
    nbgrader(course, "export", "--to", "grades.csv", "--assignment", SECOND.name)
    with (course / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        marks = [(row["student_id"], float(row["score"]), row["note"]) for row in csv.DictReader(file)]
    assert marks == [("partly_2", 20, ""), ("right_1", 25, "")]
