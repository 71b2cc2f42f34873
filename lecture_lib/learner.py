"""The worked solutions of the tasks in notebooks 00 to 08. Together they train every model of the lecture.

A notebook imports from here what the student wrote in an earlier notebook. Students read these functions,
so each is written as its formula.
"""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from .arrays import Array

Curve = Callable[[Array], Array]  # a loss or its slope, as a function of ys
Number = Any  # NumPy's annotations do not show that a sum or an inner product is one number


# Notebook 00


def score(w: Array, b: float, X: Array) -> Array:
    return X @ w + b


def rbf_kernel(X_new: Array, X: Array, gamma: float) -> Array:
    differences = X_new[:, None] - X
    squared_distances = np.sum(differences**2, axis=2)
    return np.exp(-gamma * squared_distances)


# Notebook 01


def hinge(ys: Array) -> Array:
    return np.maximum(1 - ys, 0)


def objective(w: Array, b: float, X: Array, y: Array, lam: float, loss: Curve) -> Number:
    s = X @ w + b
    return (lam * (w @ w) + np.sum(loss(y * s))) / len(y)


def hinge_slope(ys: Array) -> Array:
    return np.where(ys < 1, -1.0, 0.0)


def gradient(w: Array, b: float, X: Array, y: Array, lam: float, slope: Curve) -> tuple[Array, Number]:
    s = X @ w + b
    d = y * slope(y * s)
    return (2 * lam * w + d @ X) / len(y), np.mean(d)


def train(X: Array, y: Array, lam: float, slope: Curve, steps: int = 2000) -> tuple[Array, float]:
    w = np.zeros(X.shape[1])
    b = 0.0
    for k in range(steps):
        eta = 2 / (1 + k / 200)
        for_w, for_b = gradient(w, b, X, y, lam, slope)
        w = w - eta * for_w
        b = b - eta * for_b
    return w, b


# Notebook 02


def theta(s: Array) -> Array:
    return 1 / (1 + np.exp(-s))


def logistic(ys: Array) -> Array:
    return np.log(1 + np.exp(-ys))


def logistic_slope(ys: Array) -> Array:
    return -1 / (1 + np.exp(ys))


def log_odds(p: Array) -> Array:
    return np.log(p / (1 - p))


# Notebook 03


def log_loss(g: Array, y: Array) -> Number:
    of_true_label = np.where(y > 0, g, 1 - g)
    return -np.mean(np.log(of_true_label))


def platt(s: Array, y: Array) -> tuple[float, float]:
    one_feature = s[:, None]
    w, b = train(one_feature, y, 0, logistic_slope)
    return w[0], b


def reliability(g: Array, y: Array, groups: int) -> tuple[Array, Array]:
    members = np.argsort(g).reshape(groups, -1)
    predicted = np.mean(g[members], axis=1)
    observed = np.mean(y[members] > 0, axis=1)
    return predicted, observed


def threshold(cost_fp: float, cost_fn: float) -> Number:
    return cost_fp / (cost_fp + cost_fn)


# Notebook 04


def weight_vector(beta: Array, Z: Array) -> Array:
    return beta @ Z


def coefficient_step(beta: Array, d: Array, lam: float, eta: float) -> Array:
    return beta - eta * (2 * lam * beta + d) / len(beta)


def train_coefficients(
    Z: Array, y: Array, lam: float, slope: Curve, steps: int = 2000
) -> tuple[Array, float]:
    beta = np.zeros(len(y))
    b = 0.0
    for k in range(steps):
        eta = 2 / (1 + k / 200)
        s = Z @ weight_vector(beta, Z) + b
        d = y * slope(y * s)
        beta = coefficient_step(beta, d, lam, eta)
        b = b - eta * np.mean(d)
    return beta, b


def squared_norm(beta: Array, K: Array) -> Number:
    return beta @ K @ beta


# Notebook 05


def kernel_objective(beta: Array, b: float, K: Array, y: Array, lam: float, loss: Curve) -> Number:
    s = K @ beta + b
    return (lam * squared_norm(beta, K) + np.sum(loss(y * s))) / len(y)


def train_kernel(K: Array, y: Array, lam: float, slope: Curve, steps: int = 2000) -> tuple[Array, float]:
    beta = np.zeros(len(y))
    b = 0.0
    for k in range(steps):
        eta = 2 / (1 + k / 200)
        s = K @ beta + b
        d = y * slope(y * s)
        beta = coefficient_step(beta, d, lam, eta)
        b = b - eta * np.mean(d)
    return beta, b


def klr_probability(X_new: Array, X: Array, beta: Array, b: float, gamma: float) -> Array:
    s = rbf_kernel(X_new, X, gamma) @ beta + b
    return theta(s)


def optimal_coefficients(s: Array, y: Array, lam: float, slope: Curve) -> Array:
    d = y * slope(y * s)
    return -d / (2 * lam)


# Notebook 06


def q_matrix(K: Array, y: Array) -> Array:
    return np.outer(y, y) * K


def dual(alpha: Array, Q: Array) -> Number:
    return np.sum(alpha) - alpha @ Q @ alpha / 2


def kkt_violation(alpha_n: float, ys: float, C: float) -> Number:
    if alpha_n == 0:
        return max(1 - ys, 0)
    if alpha_n == C:
        return max(ys - 1, 0)
    return abs(ys - 1)


def estimates_of_b(alpha: Array, K: Array, y: Array) -> Array:
    return y - K @ (alpha * y)


def bias(alpha: Array, K: Array, y: Array, C: float) -> Number:
    free = (alpha > 0) & (alpha < C)
    return np.mean(estimates_of_b(alpha, K, y)[free])


# Notebook 07


def update_one(alpha: Array, n: int, Q: Array, C: float) -> Number:
    slope = 1 - Q[n] @ alpha
    return np.clip(alpha[n] + slope / Q[n, n], 0, C)


def update_pair(
    alpha_i: Number, alpha_j: Number, y_i: Number, y_j: Number, slope: Number, curvature: Number, C: float
) -> tuple[Number, Number]:
    limit_i = C - alpha_i if y_i > 0 else alpha_i
    limit_j = alpha_j if y_j > 0 else C - alpha_j
    delta = min(slope / curvature, limit_i, limit_j)
    return alpha_i + y_i * delta, alpha_j - y_j * delta


def choose_pair(alpha: Array, y: Array, estimates: Array, C: float) -> tuple[Number, Number]:
    gives_lower = np.where(y > 0, alpha < C, alpha > 0)
    gives_upper = np.where(y > 0, alpha > 0, alpha < C)
    i = np.argmax(np.where(gives_lower, estimates, -np.inf))
    j = np.argmin(np.where(gives_upper, estimates, np.inf))
    return i, j


def train_smo(K: Array, y: Array, C: float, tol: float = 1e-3, steps: int = 100_000) -> tuple[Array, Number]:
    alpha = np.zeros(len(y))
    for _ in range(steps):
        estimates = estimates_of_b(alpha, K, y)
        i, j = choose_pair(alpha, y, estimates, C)
        slope = estimates[i] - estimates[j]
        if slope < tol:
            break
        curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        alpha[i], alpha[j] = update_pair(alpha[i], alpha[j], y[i], y[j], slope, curvature, C)
    else:
        warnings.warn("SMO reached its limit on the steps.", stacklevel=2)
    return alpha, (estimates[i] + estimates[j]) / 2


# Notebook 08


def nearest_points(alpha: Array, X: Array, y: Array) -> tuple[Array, Array]:
    u = 2 * alpha / np.sum(alpha)
    p = u[y > 0] @ X[y > 0]
    q = u[y < 0] @ X[y < 0]
    return p, q


def bisector(p: Array, q: Array) -> tuple[Array, Number]:
    w = 2 * (p - q) / np.sum((p - q) ** 2)
    b = -w @ (p + q) / 2
    return w, b


def extreme_point(X: Array, tau: float, direction: Array) -> Array:
    order = np.argsort(-X @ direction)
    u = np.clip(1 - tau * np.arange(len(X)), 0, tau)
    return u @ X[order]


def upper_bound(alpha: Array, C: float) -> Number:
    t = np.sum(alpha) / 2
    return C / t
