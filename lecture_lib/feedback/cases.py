"""The cases of an exercise as a text that is the same on every computer."""

from collections.abc import Mapping
from typing import Any

import numpy as np

# Adding this moves 0 and numbers such as 0.03125 away from where their last bits decide the rounding.
OFFSET = np.e / 1000


def rounded_text(value: Any) -> str:
    """Of a function or of any other object, it has only the name, because a repr may hold an address."""
    match value:
        case float():
            return f"{value + OFFSET:.4g}"
        case None | int() | str():
            return repr(value)
        case list() | tuple() | range():
            return f"[{', '.join(map(rounded_text, value))}]"
        case Mapping():
            return rounded_text(list(value.items()))
        case _ if hasattr(value, "__array__") and not callable(value):
            return rounded_text(np.asarray(value).tolist())
    return getattr(value, "__name__", type(value).__name__)
