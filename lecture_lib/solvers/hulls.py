"""Convex hulls, reduced hulls, and the nearest points of two of them.

The hull of some points holds every Σ uₙxₙ with Σ uₙ = 1 and 0 ≤ uₙ ≤ cap. At cap = 1 that is the convex
hull. All that follows rests on one easy question: which point of it lies furthest in a given direction?
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array

TOUCHING = 1e-9  # hulls this close, as a share of the size of the data, count as meeting


class NearestPoints(NamedTuple):
    p: Array  # in the hull of the class +1
    q: Array  # in the hull of the class −1
    u: Array  # the weights that give them: they add up to 1 in each class
    distance: float  # exactly 0 where the hulls meet


def least_cap(y: Array) -> float:
    """Below this cap the weights of the smaller class cannot add up to 1."""
    smaller = min(np.count_nonzero(y > 0), np.count_nonzero(y < 0))
    if not smaller:
        raise ValueError("y must hold both labels, +1 and −1.")
    return 1 / int(smaller)


def furthest(X: Array, directions: Array, cap: float = 1.0) -> Array:
    """For each direction, the weights of the hull's furthest point: the leaders get the cap, up to 1."""
    if not len(X) * cap >= 1 - 1e-9:
        raise ValueError(f"{len(X)} weights of at most {cap:g} cannot add up to 1. Use a larger upper bound.")
    cap = min(cap, 1.0)
    full = min(int(1 / cap), len(X) - 1)
    order = np.argpartition(-directions @ X.T, full, axis=-1)[..., : full + 1]
    u = np.zeros((*directions.shape[:-1], len(X)))
    np.put_along_axis(u, order, np.append(np.full(full, cap), 1 - full * cap), axis=-1)
    return u


def hull(X: Array, cap: float = 1.0) -> Array:
    """The outline of a hull in the plane, anticlockwise. It may be a segment, or a single point."""
    center = X.mean(axis=0)
    X = X - center
    noise = 1e-13 * abs(X).max()
    outline = furthest(X, np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1], [1, 0]]), cap) @ X
    unsure = np.arange(4)
    while len(unsure):  # push each edge outwards, until none has anything beyond it
        outwards = (outline[unsure + 1] - outline[unsure])[:, ::-1] * [1, -1]
        found = furthest(X, outwards, cap) @ X
        beyond = ((found - outline[unsure]) * outwards).sum(axis=1) > noise * abs(X).max()
        outline = np.insert(outline, unsure[beyond] + 1, found[beyond], axis=0)
        split = unsure[beyond] + np.arange(np.count_nonzero(beyond))
        unsure = np.column_stack([split, split + 1]).ravel()
    distinct = abs(np.diff(outline, axis=0)).max(axis=1) > noise
    return center + (outline[:-1][distinct] if distinct.any() else outline[:1])


def nearest_points(X: Array, y: Array, cap: float = 1.0) -> NearestPoints:
    """The nearest points of the two classes' hulls, in any dimension, without solving an SVM.

    The differences p − q fill a polytope, and we want its point nearest to 0. As in Wolfe's method (1976),
    keep a few corners, find their shortest mixture, and add the corner that leads furthest back from it.
    """
    least_cap(y)
    Z = (X - X.mean(axis=0)) * y[:, None]
    Z /= abs(Z).max() or 1  # u @ Z is p − q, in units of the data's size
    classes = [(own, Z[own]) for own in (y > 0, y < 0)]

    def corner(direction: Array) -> Array:
        u = np.empty(len(y))
        for own, rows in classes:
            u[own] = furthest(rows, direction, cap)
        return u

    u = corner(-Z.sum(axis=0))
    corners = u[None]
    mix = np.ones(1)
    while (length := np.linalg.norm(u @ Z)) > TOUCHING:
        new = corner(-u @ Z)
        if (u - new) @ Z @ (u @ Z) <= 1e-14 * length:
            break
        corners = np.vstack([corners, new])
        corners, mix = _shortest_mixture(corners, np.append(mix, 0), Z)
        shorter = mix @ corners
        if np.linalg.norm(shorter @ Z) >= length:  # only rounding is left
            break
        u = shorter
    p = u[y > 0] @ X[y > 0]
    q = u[y < 0] @ X[y < 0]
    return NearestPoints(p, q, u, float(np.linalg.norm(p - q)) if length > TOUCHING else 0.0)


def _shortest_mixture(corners: Array, mix: Array, Z: Array) -> tuple[Array, Array]:
    """The corners that stay, and their shares. From `mix`, go towards the best shares of any sign.

    A corner whose share reaches 0 on the way is dropped. SciPy's `nnls` would do this, but a page would
    then have to load all of `scipy.optimize`.
    """
    target = np.zeros(Z.shape[1] + 1)
    target[-1] = 1
    while True:
        # Asking only that the sum be near 1 shrinks the best mixture, but keeps its proportions.
        system = np.ones((len(target), len(corners)))
        system[:-1] = (corners @ Z).T
        best = np.linalg.lstsq(system, target, rcond=None)[0].astype(float)
        best /= best.sum()
        (negative,) = np.nonzero(best < 0)
        if not len(negative):
            return corners, best
        fractions = mix[negative] / (mix[negative] - best[negative])
        stays = np.arange(len(mix)) != negative[fractions.argmin()]
        mix = (mix + fractions.min() * (best - mix))[stays].clip(0)
        corners = corners[stays]
