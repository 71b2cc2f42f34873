"""The controls of a panel. Each describes a value, and `page/controls.js` shows it."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import numpy as np

LAST_STEP = sys.maxsize  # a step beyond the end of every run, which is shown as the run's last step


def as_text(value: object) -> str:
    """Three significant digits, without an exponent where that is short."""
    if not isinstance(value, float):
        return str(value)
    text = f"{value:,.0f}" if 999.5 <= abs(value) < 1e10 else f"{value + 0.0:.3g}"
    return text.replace("-", "−")


@dataclass
class BaseControl:
    """`main=True` marks the one control of a panel for which the site has pictures in advance."""

    main: bool = field(default=False, kw_only=True)
    version: object = field(init=False, repr=False, compare=False)

    def __setattr__(self, name: str, value: object) -> None:
        """By the new `version`, a panel knows that its author has set the control again."""
        super().__setattr__(name, value)
        if name not in ("label", "main"):
            super().__setattr__("version", object())

    def check(self) -> None:
        """Raise a ValueError if the settings contradict each other."""


@dataclass
class Slider(BaseControl):
    """A number from `low` to `high`, in 30 to 300 steps unless `step` is given."""

    value: float
    low: float
    high: float
    step: float | None = None
    label: str = ""

    def __post_init__(self) -> None:
        self.check()

    def check(self) -> None:
        if not (self.low <= self.value <= self.high and self.low < self.high):
            raise ValueError(f"A slider needs low ≤ value ≤ high, not {self.low}, {self.value}, {self.high}.")

    def sweep(self, n: int) -> list[Any]:
        """About n positions from one end to the other."""
        values = np.linspace(self.low, self.high, n)
        if self.step:
            values = np.unique(self.low + np.round((values - self.low) / self.step) * self.step)
        return [self.from_page(value) for value in values.clip(self.low, self.high).round(12)]

    def for_page(self) -> dict[str, Any]:
        step = float(self.step or 10 ** np.floor(np.log10((self.high - self.low) / 30)))
        _, _, decimals = np.format_float_positional(step, precision=6, fractional=False).partition(".")
        return {
            "kind": "slider",
            "low": float(self.low),
            "high": float(self.high),
            "step": step,
            "decimals": 0 if self._is_whole else max(len(decimals), 1),
            "whole": self._is_whole,
        }

    def to_page(self, value: float) -> float:
        return float(value)

    def from_page(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        return round(value) if self._is_whole else float(value)

    @property
    def _is_whole(self) -> bool:
        return all(isinstance(number, Integral) for number in (self.value, self.low, self.high, self.step))


@dataclass
class LogSlider(Slider):
    """A positive number on a logarithmic scale. `step` is in decades.

    `twin=("λ", 0.5)` adds a linked slider that shows 0.5 / value.
    """

    twin: tuple[str, float] | None = None

    def check(self) -> None:
        super().check()
        if self.low <= 0:
            raise ValueError(f"A LogSlider needs low > 0, not {self.low}.")

    @property
    def positions(self) -> list[float]:
        """Round numbers, about ten to a decade, with the ends and the default among them."""
        step = self.step or (0.1 if self.high / self.low > 500 else 0.05)
        exponents = np.arange(np.ceil(np.log10(self.low) / step), np.log10(self.high) / step) * step
        fixed = {float(self.low), float(self.value), float(self.high)}
        rounded = {float(f"{10**exponent:.1e}".replace("3.2e", "3e")) for exponent in exponents}
        apart = {value for value in rounded if all(abs(np.log10(value / each)) > step / 2 for each in fixed)}
        return sorted(fixed | apart)

    def sweep(self, n: int) -> list[Any]:
        positions = self.positions
        return [positions[k] for k in np.unique(np.linspace(0, len(positions) - 1, n).round().astype(int))]

    def for_page(self) -> dict[str, Any]:
        return {"kind": "list", "positions": self.positions, "twin": self.twin}

    @property
    def _is_whole(self) -> bool:
        return False


@dataclass
class Choice(BaseControl):
    """One of a few named options. The panel starts with the first, unless `value` is set."""

    options: Sequence[str]
    label: str = ""
    _chosen: str | None = field(default=None, init=False, repr=False)

    @property
    def value(self) -> str:
        return self.options[0] if self._chosen is None else self._chosen

    @value.setter
    def value(self, option: str) -> None:
        self._chosen = option

    def check(self) -> None:
        if self.value not in self.options:
            raise ValueError(f"The value of a Choice must be in {list(self.options)}, not {self.value!r}.")

    def sweep(self, n: int) -> list[Any]:
        return list(self.options)

    def for_page(self) -> dict[str, Any]:
        return {"kind": "choice", "options": [str(option) for option in self.options]}

    def to_page(self, value: str) -> str:
        return str(value)

    def from_page(self, value: str) -> str:
        return {str(option): option for option in self.options}[value]


@dataclass
class Steps(BaseControl):
    """A position in a recorded run, with buttons to step through it and to play it.

    `last` is called like `update`, with the other values, and returns the run's last step.
    """

    last: Callable[..., int]
    value: int = 0
    label: str = ""

    def for_page(self) -> dict[str, Any]:
        return {"kind": "steps", "start": int(self.value)}

    def to_page(self, value: int) -> int | None:
        return None if value == LAST_STEP else int(value)

    def from_page(self, value: int | None) -> int:
        return LAST_STEP if value is None else round(value)


Control = Slider | Choice | Steps
