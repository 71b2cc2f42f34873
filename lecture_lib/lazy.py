"""Lazy imports: a package lists its names in `__init__.pyi`, and imports each of them on first use.

So `Panel` does not import scikit-learn, although `SoftMarginSVM` in the same package needs it.
"""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

IMPORT = re.compile(r"^from (\S+) import (\w+)", re.MULTILINE)


def names_in_stub(package: str, file: str) -> tuple[list[str], Callable[[str], Any]]:
    """The `__all__` and the `__getattr__` of the package with this `__name__` and this `__file__`."""
    stub = Path(file).with_suffix(".pyi").read_text(encoding="utf-8")
    homes = {name: module for module, name in IMPORT.findall(stub)}

    def imported(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(homes[name], package), name)

    return list(homes), imported
