"""The library behind the svm-lecture notebooks. docs/library.md describes what is public."""

from .lazy import names_in_stub

# Each name is imported on first use, so that the command starts without NumPy.
__all__, __getattr__ = names_in_stub(__name__, __file__)


def __dir__() -> list[str]:
    return __all__
