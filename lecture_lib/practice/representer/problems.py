"""The problems of lesson 04, to solve on paper."""

import numpy as np

from ...arrays import Array
from ...feedback import Answer, Problem, Version, latex
from .._by_hand import both_signs, equations, numbered, pick, products, signed, squares

UPDATES = 3


def _decomposition(rng: np.random.Generator) -> Version | None:
    z = rng.permutation(pick(rng, [(1, 1), (1, -1), (1, 2), (1, -2), (1, 3), (1, -3)]))
    multiples = np.array([1, *rng.choice([-3, -2, -1, 2, 3], size=2, replace=False)])
    coefficient = pick(rng, both_signs(1, 2))
    parallel = coefficient * z
    orthogonal = pick(rng, both_signs(1, 2)) * np.array([-z[1], z[0]])
    w = parallel + orthogonal
    lam = pick(rng, [0.3, 0.6, 1.5, 6])
    if not w.all():
        return None
    Z = np.outer(multiples, z)
    removed = orthogonal @ orthogonal
    fall = lam / 3 * removed

    mistakes = {
        r"Divide the inner product by $\|z_1\|^2$.": (w @ z) * z,
        r"Divide the inner product by $\|z_1\|^2$, and not by $\|z_1\|$.": parallel * np.linalg.norm(z),
        r"This entry belongs to $w_\perp$.": orthogonal,
    }
    entries = [
        Answer(rf"{place} entry of $w_\parallel$", parallel[k], {why: v[k] for why, v in mistakes.items()})
        for k, place in enumerate(["first", "second"])
    ]
    removed_mistakes = {
        "This is the norm. The question asks for its square.": np.sqrt(removed),
        r"This is $\|w_\parallel\|^2$.": parallel @ parallel,
    }
    fall_mistakes = {
        r"The regularizer has the factor $\lambda/N$, and not $\lambda$.": lam * removed,
        "This is the regularizer that remains. The question asks how much it decreases.": (
            lam / 3 * parallel @ parallel
        ),
        "A decrease is the old value minus the new value.": -fall,
    }
    steps = equations(
        rf"w^\top z_1 = {products(w, z)} = {latex(w @ z)}",
        rf"\|z_1\|^2 = {squares(z)} = {z @ z}",
        rf"w_\parallel = \frac{latex(w @ z)}{latex(z @ z)}\,z_1 = {latex(parallel)}",
        rf"w_\perp = w - w_\parallel = {latex(orthogonal)}",
        rf"\|w_\perp\|^2 = {squares(orthogonal)} = {removed}",
    )
    return Version(
        rf"""A linear model has these $N = 3$ feature vectors. {numbered({"z_n": Z})}
        Its objective is $E = \frac{{\lambda}}{{N}}\|w\|^2 + \frac1N\sum_n \ell(y_n w^\top z_n)$, with
        $\lambda = {latex(lam)}$, some labels $y_n$ and some loss $\ell$.
        Write $w = {latex(w)}$ as $w_\parallel + w_\perp$, where $w_\parallel$ lies in the span of the $z_n$,
        and $w_\perp$ is orthogonal to this span. Find $w_\parallel$ and $\|w_\perp\|^2$.
        By how much does $E$ decrease if we replace $w$ by $w_\parallel$?""",
        *entries,
        Answer(r"$\|w_\perp\|^2$", removed, removed_mistakes),
        Answer("decrease of $E$", fall, fall_mistakes),
        solution=rf"""Every feature vector is a multiple of $z_1$, so the span is a line.
        We project $w$ onto this line: {steps}
        Removing $w_\perp$ changes no score, so the mean loss stays the same.
        Since $\|w\|^2 = \|w_\parallel\|^2 + \|w_\perp\|^2$, the objective decreases by
        $$\frac{{\lambda}}{{N}}\|w_\perp\|^2 = \frac{latex(lam)}{{3}} \cdot {removed} = {latex(fall)}.$$""",
        given={"Z": Z, "w": w, "lam": lam},
    )


def _small_gram_matrix(rng: np.random.Generator) -> Array:
    """Three rows of small whole numbers. The diagonal dominates, so the matrix is positive definite."""
    upper = np.triu(rng.choice([-2, -1, 1, 2], size=(3, 3)), 1)
    others = upper + upper.T
    return others + np.diag(abs(others).sum(axis=1) + rng.integers(1, 3, size=3))


def _norm_from_coefficients(rng: np.random.Generator) -> Version | None:
    K = _small_gram_matrix(rng)
    beta = rng.choice([-2, -1, 1, 2], size=3)
    b = pick(rng, both_signs(1, 2))
    n = rng.integers(3)
    inner = K @ beta
    squared_norm = beta @ inner
    diagonal_terms = beta**2 @ K.diagonal()
    if squared_norm == diagonal_terms or abs(beta).sum() not in (4, 5):
        return None

    score_mistakes = {
        "You left out the bias.": inner[n],
        "All three training points contribute to the score.": beta[n] * K[n, n] + b,
    }
    norm_mistakes = {
        r"This is $\|\beta\|^2$. The norm of $w$ also depends on the Gram matrix.": beta @ beta,
        "You left out the entries of $K$ that are not on the diagonal.": diagonal_terms,
        "Each entry above the diagonal appears again below it. Count both.": (
            (squared_norm + diagonal_terms) / 2
        ),
        r"This is $\|K\beta\|^2$, which has the factor $K$ twice.": inner @ inner,
        "The bias is not a part of $w$.": beta @ (inner + b),
    }
    steps = equations(*(rf"w^\top z_{m + 1} = {products(K[m], beta)} = {latex(inner[m])}" for m in range(3)))
    return Version(
        rf"""Three feature vectors $z_n$ have the Gram matrix $K$, whose entries are
        $K_{{nm}} = z_n^\top z_m$:
        $$K = {latex(K)}.$$
        A model has the weight vector $w = \sum_n \beta_n z_n$ with $\beta = {latex(beta)}$, and the bias
        $b = {latex(b)}$. Find the score $s_{n + 1} = w^\top z_{n + 1} + b$, and the squared norm of $w$.""",
        Answer(f"$s_{n + 1}$", inner[n] + b, score_mistakes),
        Answer(r"$\|w\|^2$", squared_norm, norm_mistakes),
        solution=rf"""The inner product $w^\top z_n = \sum_m K_{{nm}}\beta_m$ is entry $n$ of $K\beta$:
        {steps}
        So $s_{n + 1} = {latex(inner[n])} + {latex(b)} = {latex(inner[n] + b)}$. The squared norm is
        $\|w\|^2 = \sum_n \beta_n\,w^\top z_n = \beta^\top K\beta$:
        $$\|w\|^2 = {products(beta, inner)} = {squared_norm}.$$""",
        given={"K": K, "beta": beta, "b": b, "n": n},
    )


def _perceptron_steps(K: np.ndarray, y: np.ndarray) -> tuple[list[Array], list[str]]:
    """The coefficients after each update, and a sentence for each. There are fewer if it stops early."""
    beta = np.zeros(len(y))
    history, sentences = [], []
    for _ in range(UPDATES):
        margins = y * (K @ beta)
        if margins.min() > 0:
            break
        n = np.argmax(margins <= 0)
        beta = beta + y[n] * np.eye(len(y))[n]
        history.append(beta)
        sentences.append(
            rf"The first misclassified point is point {n + 1}, "
            rf"with $y_{n + 1} s_{n + 1} = {latex(margins[n])}$. "
            rf"Its update gives $\beta = {latex(beta)}$ and $s = {latex(K @ beta)}$."
        )
    return history, sentences


def _kernel_perceptron(rng: np.random.Generator) -> Version | None:
    Z = rng.integers(-2, 3, size=(3, 3))
    K = Z @ Z.T
    y = rng.permutation([1, -1, pick(rng, [1, -1])])
    if abs(np.linalg.det(Z)) < 0.5 or K.max() > 9:
        return None
    history, sentences = _perceptron_steps(K, y)
    # With one update for each point, the student could guess that β equals y.
    if len(history) < UPDATES or history[-1].all():
        return None
    beta = history[-1]
    s = K @ beta

    mistakes = {
        "An update adds the label of the point, which can be $-1$.": abs(beta),
        "This is the value after two updates. Make a third one.": history[-2],
        "Do not update the points in turn. Find the first misclassified point again after each update.": y,
    }
    coefficients = [
        Answer(rf"$\beta_{n + 1}$", beta[n], {why: wrong[n] for why, wrong in mistakes.items()})
        for n in range(3)
    ]
    score_mistakes = {
        "This is the score before the last update.": K[2] @ history[-2],
        "This is $y_3 s_3$. The score does not have the factor $y_3$.": y[2] * s[2],
    }
    labels = ", ".join(signed(y))
    return Version(
        rf"""Three training points have the following Gram matrix and labels:
        $$K = {latex(K)}, \quad y = ({labels}).$$
        The kernel perceptron has the scores $s = K\beta$, and starts at $\beta = 0$. In each update, it finds
        the smallest $n$ with $y_n s_n \le 0$, and adds $y_n$ to $\beta_n$.
        Find $\beta$ and the score $s_3$ after three updates.""",
        *coefficients,
        Answer("$s_3$", s[2], score_mistakes),
        solution="\n\n".join(
            [
                "At the start, every score is 0. An update adds $y_n$ times column $n$ of $K$ to $s$.",
                *sentences,
            ]
        ),
        given={"K": K, "y": y},
    )


decomposition = Problem("The orthogonal decomposition of a weight vector", _decomposition)
norm_from_coefficients = Problem("A score and the norm from the Gram matrix", _norm_from_coefficients)
kernel_perceptron = Problem("Three updates of the kernel perceptron", _kernel_perceptron)
