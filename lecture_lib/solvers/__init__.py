"""The mathematics on plain arrays: losses, kernels, solvers, and the quick fits of the panels."""

from ..lazy import names_in_stub

__all__, __getattr__ = names_in_stub(__name__, __file__)
