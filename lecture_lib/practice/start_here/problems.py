"""The problems of lesson 00, to solve on paper."""

import numpy as np

from ...feedback import Answer, Problem, Version, latex
from .._by_hand import equations, numbered, pick, products, squares


def _polynomial_mistakes(constant: float, product: float) -> dict[str, float]:
    return {
        "You left out the exponent of the kernel.": constant + product,
        "Add the constant first, and then square the whole sum.": constant + product**2,
    }


def _gram_entries(rng: np.random.Generator) -> Version | None:
    X = rng.integers(-2, 3, size=(3, 2))
    constant = pick(rng, [1, 2, 3])
    inner = X[0] @ X[1]
    own = X[2] @ X[2]
    difference = X[1] - X[2]
    squared_distance = difference @ difference
    are_distinct = len(set(map(tuple, X))) == 3
    if not are_distinct or inner == 0 or own == 0 or squared_distance not in (2, 4, 5):
        return None
    P_12 = (constant + inner) ** 2
    P_33 = (constant + own) ** 2
    R_23 = 0.5**squared_distance

    diagonal_mistakes = _polynomial_mistakes(constant, own) | {
        "The RBF kernel has 1 on the diagonal, but the polynomial kernel does not.": 1
    }
    rbf_mistakes = {
        "The exponent has the squared distance, so take no square root.": 0.5 ** np.sqrt(squared_distance),
        "You left out the minus sign in the exponent.": 1 / R_23,
        r"You left out the factor $\gamma$.": np.exp(-squared_distance),
    }
    polynomial_steps = equations(
        rf"x_1^\top x_2 = {products(X[0], X[1])} = {latex(inner)}",
        rf"P_{{12}} = ({constant} + {latex(inner)})^2 = {P_12}",
        rf"x_3^\top x_3 = {squares(X[2])} = {own}",
        rf"P_{{33}} = ({constant} + {own})^2 = {P_33}",
    )
    rbf_steps = equations(
        rf"\|x_2 - x_3\|^2 = {squares(difference)} = {squared_distance}",
        rf"R_{{23}} = e^{{-{squared_distance}\ln 2}} = 2^{{-{squared_distance}}} = {latex(R_23)}",
    )
    return Version(
        rf"""A training set has three points. {numbered({"x_n": X})}
        The Gram matrix of a kernel $K$ has the entry $K(x_n, x_m)$ in row $n$ and column $m$.
        Let $P$ be the Gram matrix of the polynomial kernel $({constant} + x^\top x')^2$.
        Let $R$ be the Gram matrix of the RBF kernel $\exp(-\gamma\|x - x'\|^2)$ with $\gamma = \ln 2$.
        Find the following entries.""",
        Answer("$P_{12}$", P_12, _polynomial_mistakes(constant, inner)),
        Answer("$P_{33}$", P_33, diagonal_mistakes),
        Answer("$R_{23}$", R_23, rbf_mistakes),
        solution=f"""The polynomial kernel needs the inner product of two points: {polynomial_steps}
        The RBF kernel needs their squared distance: {rbf_steps}""",
        given={"X": X, "constant": constant},
    )


def _polynomial_features(rng: np.random.Generator) -> Version | None:
    constant = int(rng.integers(2, 6))
    gamma = rng.integers(2, 6)
    x, other = rng.choice([-2, -1, 1, 2, 3], size=(2, 2))
    inner = x @ other
    total = constant + gamma * inner
    if inner == 0 or not 2 <= abs(total) <= 12:
        return None
    linear = 2 * constant * gamma

    root = "This is the factor in the feature transform. The question asks for the number under the root."
    twice = "The square of a sum has each product of two different terms twice."
    no_square = rf"The factor {gamma} is inside the parentheses, so it is squared too."
    kernel_steps = equations(
        rf"x^\top x' = {products(x, other)} = {latex(inner)}",
        rf"K(x, x') = ({constant} + {gamma} \cdot {latex(inner)})^2 = {total**2}",
    )
    return Version(
        rf"""An input $x = (u, v)$ has two features. The polynomial kernel
        $K(x, x') = ({constant} + {gamma}\,x^\top x')^2$ equals $\Phi(x)^\top\Phi(x')$ for a feature transform
        $$\Phi(x) = ({constant},\ \sqrt{{p}}\,u,\ \sqrt{{p}}\,v,\ \sqrt{{q}}\,u^2,\ \sqrt{{q}}\,v^2,
        \ \sqrt{{r}}\,uv).$$
        Find the numbers $p$, $q$ and $r$. Then compute $\Phi(x)^\top\Phi(x')$ for $x = {latex(x)}$ and
        $x' = {latex(other)}$.""",
        Answer("$p$", linear, {twice: linear / 2, root: np.sqrt(linear)}),
        Answer("$q$", gamma**2, {f"{no_square} Give the number under the root.": gamma}),
        Answer("$r$", 2 * gamma**2, {twice: gamma**2, no_square: 2 * gamma, root: np.sqrt(2) * gamma}),
        Answer(r"$\Phi(x)^\top\Phi(x')$", total**2, _polynomial_mistakes(constant, gamma * inner)),
        solution=rf"""We multiply out the square $({constant} + {gamma}uu' + {gamma}vv')^2$, and compare each
        term with the same term of the inner product $\Phi(x)^\top\Phi(x')$:
        $$\begin{{aligned}}
        2 \cdot {constant} \cdot {gamma}\,(uu' + vv') &= p\,(uu' + vv') \\
        ({gamma}uu')^2 + ({gamma}vv')^2 &= q\,(uu')^2 + q\,(vv')^2 \\
        2 \cdot {gamma}uu' \cdot {gamma}vv' &= r\,uv\,u'v'
        \end{{aligned}}$$
        So $p = {linear}$, $q = {gamma**2}$ and $r = {2 * gamma**2}$.
        The kernel gives the inner product without the feature vectors: {kernel_steps}""",
        given={"constant": constant, "gamma": gamma, "x": x, "other": other},
    )


gram_entries = Problem("The entries of a Gram matrix", _gram_entries)
polynomial_features = Problem("The feature transform of a polynomial kernel", _polynomial_features)
