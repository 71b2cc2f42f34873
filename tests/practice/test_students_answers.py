"""What a student is told about a nearly right answer. Each is our solution with one part replaced."""

import pytest

from lecture_lib import Exercise, learner
from lecture_lib.feedback.source import pastable_source
from tests.catalogue import all_practice
from tests.cells import Notebook

EXERCISES = {item.worked.__name__: item for item in all_practice(Exercise).values()}
LOOP_IN_W = "w = w - eta * for_w\n        b = b - eta * for_b"
INDICES = "np.flatnonzero(~in_test), np.flatnonzero(in_test)"
COEFFICIENTS = "u = np.clip(1 - tau * np.arange(len(X)), 0, tau)"
BEST_I = "np.argmax(np.where(gives_lower, estimates, -np.inf))"
BEST_J = "np.argmin(np.where(gives_upper, estimates, np.inf))"


def feedback_on(name, old, new):
    source = pastable_source(EXERCISES[name].worked)
    assert old in source
    notebook = Notebook(**vars(learner) | {"__name__": "__main__", "exercise": EXERCISES[name]})
    return notebook.feedback(f"{source.replace(old, new)}\n{name} = exercise.use({name})")


@pytest.mark.parametrize(
    "name, old, new, told",
    [
        ("objective", " + b", "", "The bias $b$ is missing"),
        ("objective", "lam *", "lam / 2 *", r"and not $\lambda/2$"),
        ("kernel_objective", "lam *", "lam / 2 *", r"and not $\lambda/2$"),
        ("gradient", " + b", "", "The bias $b$ is missing"),
        ("gradient", "np.mean(d)", "np.sum(d)", "must also be divided by $N$"),
        ("train", LOOP_IN_W, LOOP_IN_W.replace("eta * ", ""), r"$\eta$ is missing from both updates"),
        ("train", "eta * for_w", "for_w", r"$\eta$ is missing from the update of $w$"),
        ("train", "eta * for_b", "for_b", r"$\eta$ is missing from the update of $b$"),
        ("coefficient_step", "2 * lam", "lam", "A factor 2 is missing"),
        ("coefficient_step", "eta * ", "", r"$\eta$ is missing"),
        ("train_coefficients", "np.mean(d)", "np.sum(d)", "and not the sum"),
        ("train_kernel", "np.mean(d)", "np.sum(d)", "and not the sum"),
        ("bias", "np.mean", "np.sum", "Return their mean"),
        ("reliability", "np.mean(g", "np.median(g", "You took the median"),
        (
            "hinge_slope",
            "np.where(ys < 1, -1.0, 0.0)",
            "np.where(ys == 1, 0.5, -1.0 * (ys < 1))",
            "not correct",
        ),
        ("hinge_slope", "ys < 1", "ys < 0.999", "not correct"),
        ("hinge_slope", "ys < 1", "ys < 1.001", "not correct"),
        ("interval", "2 * standard_error", "1.96 * standard_error", "This course uses exactly 2"),
        ("split_by_group", INDICES, "np.append([], np.where(~in_test)), np.flatnonzero(in_test)", "integers"),
        ("best_model", "np.argmin(errors)", "1.0 * np.argmin(errors)", "integers"),
        ("choose_pair", BEST_I, "np.argmax(estimates == estimates[gives_lower].max())", "not correct"),
        ("choose_pair", BEST_I, "np.where(estimates == estimates[gives_lower].max())[0][-1]", "not correct"),
        ("choose_pair", BEST_J, "np.argmax(estimates == estimates[gives_upper].min())", "not correct"),
        ("choose_pair", BEST_J, "np.where(estimates == estimates[gives_upper].min())[0][-1]", "not correct"),
        ("choose_pair", "i, j", "[list(estimates).index(estimates[n]) for n in (i, j)]", "same estimate"),
        (
            "extreme_point",
            COEFFICIENTS,
            "k = int(1 / tau); u = tau * (np.arange(len(X)) < k) * 1.0; u[k] = 1 - k * tau",
            "tau = 0.2",
        ),
        (
            "train_smo",
            "if slope < tol",
            "slope, size = max(slope, 0), abs(slope)\n        if size < tol",
            "does not stop at the optimum",
        ),
        ("update_pair", "alpha_i + y_i * delta", "round(alpha_i + y_i * delta, 7)", "slope = 1e-08"),
        ("update_one", "Q[n] @ alpha", "Q[n, :3] @ alpha[:3]", "not correct"),
        ("log_loss", "np.mean(np.log(of_true_label))", "np.log(np.prod(of_true_label)) / len(y)", "infinite"),
        ("train_smo", "np.zeros(len(y))", "np.zeros_like(y)", "expected:"),
        (
            "costs",
            "return np.where(predicted != y, cost_if_wrong, 0)",
            "return np.where(predicted != y, cost_if_wrong, 0).astype(y.dtype)",
            "expected:",
        ),
    ],
)
def test_the_answer_is_refused_with_its_reason(name, old, new, told):
    feedback = feedback_on(name, old, new)
    assert not feedback.passed and told in repr(feedback)


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("split_by_group", INDICES, "np.flatnonzero(~in_test)[::-1], np.flatnonzero(in_test)[::-1]"),
        ("hinge_slope", "np.where(ys < 1, -1.0, 0.0)", "np.heaviside(ys - 1, 0.5) - 1"),
        ("hinge_slope", "ys < 1", "ys <= 1"),
        ("choose_pair", BEST_I, "len(y) - 1 - np.argmax(np.where(gives_lower, estimates, -np.inf)[::-1])"),
    ],
)
def test_what_the_text_allows_passes(name, old, new):
    assert feedback_on(name, old, new).passed
