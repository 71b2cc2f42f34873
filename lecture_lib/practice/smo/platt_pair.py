"""Exercise 1: the update of a pair of dual variables, in Platt's form."""

from collections.abc import Callable, Iterator
from itertools import product
from math import copysign, inf

import numpy as np

from ...feedback import Case, Exercise, Function
from ...live import Panel
from ...panels.smo import two_at_a_time

Pair = tuple[float, float]


def _platt_update(a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float) -> Pair:
    if y_i == y_j:  # a_i + a_j stays the same
        L = max(0, a_i + a_j - C)
        H = min(C, a_i + a_j)
    else:  # a_j - a_i stays the same
        L = max(0, a_j - a_i)
        H = min(C, C + a_j - a_i)
    best_end = H if slope > 0 else L  # if eta is 0, D is linear along the line
    new_j = min(max(a_j + slope / eta, L), H) if eta > 0 else best_end
    return a_i - y_i * y_j * (new_j - a_j), new_j


def _cases(_: np.random.Generator) -> Iterator[Case]:
    """An unclipped step, and then each edge of the box for all labels: first with η > 0, then with η = 0."""
    yield 0.5, 0.25, 1.0, 1.0, 0.5, 2.0, 1.0
    starts = ((0.5, 0.25, 1.0), (1.25, 1.5, 2.0))
    label_pairs = ((1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0))
    slopes_and_etas = ((8.0, 4.0), (-8.0, 4.0), (0.5, 4.0), (2.0, 0.0), (-2.0, 0.0))
    for (slope, eta), (a_i, a_j, C), (y_i, y_j) in product(slopes_and_etas, starts, label_pairs):
        yield a_i, a_j, y_i, y_j, slope, eta, C
    # Small steps, and starts on an edge of the box. Each exposes a wrong formula that the cases above miss.
    yield 0.0, 0.0, 1.0, -1.0, -0.125, 0.125, 0.5
    yield 0.0, 0.0, 1.0, -1.0, 0.125, 0.0, 1.0
    yield 0.0, 0.0, 1.0, -1.0, 0.125, 1.0, 1.0
    yield 0.0, 0.0, 1.0, -1.0, 1.0, 4.0, 1.0
    yield 0.0, 0.125, 1.0, 1.0, -0.125, 0.0, 0.5
    yield 0.0, 0.25, -1.0, -1.0, 0.125, 0.0, 0.5
    yield 0.0, 0.25, -1.0, 1.0, -0.125, 0.0, 1.0
    yield 0.0, 1.0, -1.0, 1.0, 1.0, 0.0, 2.0
    yield 0.0, 1.0, 1.0, -1.0, -1.0, 1.0, 1.0
    yield 0.0, 1.0, 1.0, -1.0, 1.0, 0.125, 2.0
    yield 0.0, 1.5, -1.0, -1.0, -0.125, 0.5, 2.0
    yield 0.125, 0.0, 1.0, 1.0, 0.125, 0.0, 0.5
    yield 0.5, 0.25, -1.0, 1.0, -0.125, 1.0, 0.5
    yield 0.5, 0.25, 1.0, 1.0, 1.0, 8.0, 1.0
    yield 1.0, 0.0, -1.0, -1.0, 0.125, 0.5, 1.0
    yield 1.0, 0.0, -1.0, 1.0, 1.0, 1.0, 1.0
    yield 1.0, 0.0, 1.0, -1.0, 1.0, 0.0, 1.0
    yield 1.0, 1.0, -1.0, 1.0, -1.0, 0.125, 1.0
    yield 1.0, 1.0, 1.0, -1.0, -0.125, 0.0, 1.0
    yield 1.5, 2.0, 1.0, -1.0, -0.125, 0.5, 2.0
    yield 0.5, 0.25, 1.0, 1.0, 1.0, 7.0, 1.0  # its result is not round


def _picture(platt_update: Function) -> Panel:
    def update(*case: float) -> Pair:
        a_i, a_j, y_i, y_j, slope_in_t, eta, C = map(float, case)
        slope_in_a_j = -y_j * slope_in_t  # the solver changes αⱼ by −yⱼt
        eta = max(eta, 0.0)  # rounding can make it negative
        return platt_update(a_i, a_j, y_i, y_j, slope_in_a_j, eta, C)

    panel = two_at_a_time(update=update)
    panel.title = "SMO, with your pair update"
    return panel


platt_pair = Exercise(
    _platt_update,
    cases=_cases,
    hints=[
        r"If $\alpha_j$ changes by an amount $d$, then $\alpha_i$ must change by $-y_i y_j d$. "
        "Draw the box and the constraint line, once for equal labels and once for opposite labels.",
        r"With equal labels, the new values satisfy $\alpha_i^\text{new} = \alpha_i + \alpha_j - "
        r"\alpha_j^\text{new}$. Both new values must lie in $[0, C]$. "
        r"This gives $L = \max(0,\ \alpha_i + \alpha_j - C)$. Find $H$ in the same way.",
        r"With opposite labels, $L = \max(0,\ \alpha_j - \alpha_i)$. When $\eta = 0$, the new $\alpha_j$ is "
        "$H$ if the slope is positive, and $L$ if the slope is negative.",
    ],
    picture=_picture,
)

DIVIDES_BY_ZERO = (
    r"When $\eta = 0$, you divide by zero. $D$ is then linear along the constraint line, "
    "so choose the end of $[L, H]$ at which $D$ is larger."
)
CHANGES_NOTHING = (
    r"When $\eta = 0$, you change nothing, so SMO would choose the same pair in every step. "
    "Use the sign of `slope` to choose $L$ or $H$."
)
OTHERWISE_CORRECT = r"Your update is correct whenever $\eta > 0$."


def _dividing_by_zero(update: Function) -> Function:
    """The same update, except that it always computes slope / eta."""

    def changed(a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float) -> Pair:
        step = slope / eta
        return update(a_i, a_j, y_i, y_j, step, 1.0, C)  # with η = 1, the step equals the slope

    return changed


def _skipping_zero_eta(update: Function) -> Function:
    """The same update, except that it changes nothing when η = 0."""

    def changed(a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float) -> Pair:
        if eta == 0:
            return a_i, a_j
        return update(a_i, a_j, y_i, y_j, slope, eta, C)

    return changed


def _add_mistakes_at_zero_eta(message: str, update: Function) -> None:
    platt_pair.mistake(f"{message} {DIVIDES_BY_ZERO}")(_dividing_by_zero(update))
    platt_pair.mistake(f"{message} {CHANGES_NOTHING}")(_skipping_zero_eta(update))


def _mistake(message: str) -> Callable[[Function], Function]:
    """`platt_pair.mistake`, alone and with each mistake at η = 0, since a first attempt often has both."""

    def register(update: Function) -> Function:
        platt_pair.mistake(message)(update)
        _add_mistakes_at_zero_eta(message, update)
        return update

    return register


_add_mistakes_at_zero_eta(OTHERWISE_CORRECT, _platt_update)


# The correct parts of the update. Each mistake below replaces or misuses one of them.


def _unclipped_step(slope: float, eta: float) -> float:
    """The change of αⱼ that maximizes D on the constraint line. It is infinite if D is linear."""
    return slope / eta if eta > 0 else copysign(inf, slope)


def _limits_for_equal_labels(a_i: float, a_j: float, C: float) -> Pair:
    return max(0, a_i + a_j - C), min(C, a_i + a_j)


def _limits_for_opposite_labels(a_i: float, a_j: float, C: float) -> Pair:
    return max(0, a_j - a_i), min(C, C + a_j - a_i)


def _limits(a_i: float, a_j: float, y_i: float, y_j: float, C: float) -> Pair:
    """L and H."""
    if y_i == y_j:
        return _limits_for_equal_labels(a_i, a_j, C)
    return _limits_for_opposite_labels(a_i, a_j, C)


def _clip(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@_mistake(
    r"You clip $\alpha_j$ to $[0, C]$, and then $\alpha_i$ can leave the box. "
    "The interval $[L, H]$ must keep both variables between 0 and $C$."
)
def _clips_to_0_and_C(
    a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float
) -> Pair:
    new_j = _clip(a_j + _unclipped_step(slope, eta), 0, C)
    return a_i - y_i * y_j * (new_j - a_j), new_j


@_mistake(
    "You clip each variable to $[0, C]$ separately, which violates the equality constraint. "
    r"Clip $\alpha_j$ to $[L, H]$, and then compute $\alpha_i$ from the change of $\alpha_j$."
)
def _clips_each_separately(
    a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float
) -> Pair:
    step = _unclipped_step(slope, eta)
    new_i = _clip(a_i - y_i * y_j * step, 0, C)
    new_j = _clip(a_j + step, 0, C)
    return new_i, new_j


@_mistake(r"Your new $\alpha_j$ always equals $L$. Check whether you swapped $L$ and $H$.")
def _always_L(a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float) -> Pair:
    L, H = _limits(a_i, a_j, y_i, y_j, C)
    new_j = _clip(a_j + _unclipped_step(slope, eta), H, L)
    return a_i - y_i * y_j * (new_j - a_j), new_j


@_mistake(
    r"Your new $\alpha_j$ always equals $H$. "
    "Check whether you swapped $L$ and $H$, or swapped `min` and `max`."
)
def _always_H(a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float) -> Pair:
    L, H = _limits(a_i, a_j, y_i, y_j, C)
    new_j = max(min(a_j + _unclipped_step(slope, eta), L), H)
    return a_i - y_i * y_j * (new_j - a_j), new_j


@_mistake(
    r"Your two cases are swapped. With equal labels, $\alpha_i + \alpha_j$ stays the same. "
    r"With opposite labels, $\alpha_j - \alpha_i$ stays the same."
)
def _swaps_the_cases(
    a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float
) -> Pair:
    if y_i == y_j:
        L, H = _limits_for_opposite_labels(a_i, a_j, C)
    else:
        L, H = _limits_for_equal_labels(a_i, a_j, C)
    new_j = _clip(a_j + _unclipped_step(slope, eta), L, H)
    return a_i - y_i * y_j * (new_j - a_j), new_j


@_mistake(
    r"With opposite labels, your $L$ and $H$ are the limits for $\alpha_i$. "
    r"You need the limits for $\alpha_j$."
)
def _uses_the_limits_of_a_i(
    a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float
) -> Pair:
    L, H = _limits(a_j, a_i, y_j, y_i, C)
    new_j = _clip(a_j + _unclipped_step(slope, eta), L, H)
    return a_i - y_i * y_j * (new_j - a_j), new_j


@_mistake("Your two results are in the wrong order. Return the new `a_i` first.")
def _returns_a_j_first(
    a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float
) -> Pair:
    new_i, new_j = _platt_update(a_i, a_j, y_i, y_j, slope, eta, C)
    return new_j, new_i


@_mistake("Your update decreases $D$. We maximize $D$, so add `slope / eta` to `a_j`.")
def _subtracts_the_step(
    a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float
) -> Pair:
    L, H = _limits(a_i, a_j, y_i, y_j, C)
    new_j = _clip(a_j - _unclipped_step(slope, eta), L, H)
    return a_i - y_i * y_j * (new_j - a_j), new_j


@_mistake(r"You compute $\alpha_i$ from the unclipped $\alpha_j$. Use $\alpha_j$ after clipping.")
def _a_i_from_the_unclipped_step(
    a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float
) -> Pair:
    L, H = _limits(a_i, a_j, y_i, y_j, C)
    step = _unclipped_step(slope, eta)
    new_j = _clip(a_j + step, L, H)
    return a_i - y_i * y_j * step, new_j


@_mistake(
    r"Your $\alpha_i$ changes in the wrong direction. "
    r"Its change must be $-y_i y_j$ times the change of $\alpha_j$."
)
def _a_i_in_the_wrong_direction(
    a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float
) -> Pair:
    _, new_j = _platt_update(a_i, a_j, y_i, y_j, slope, eta, C)
    return a_i + y_i * y_j * (new_j - a_j), new_j


@_mistake(
    r"Your $\alpha_i$ and $\alpha_j$ always change in opposite directions. "
    "With opposite labels, they must change in the same direction."
)
def _a_i_without_the_labels(
    a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float
) -> Pair:
    _, new_j = _platt_update(a_i, a_j, y_i, y_j, slope, eta, C)
    return a_i - (new_j - a_j), new_j
