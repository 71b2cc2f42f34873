"""Controls in, picture out: the one panel mechanism. Nothing here knows an SVM."""

from ..lazy import names_in_stub

__all__, __getattr__ = names_in_stub(__name__, __file__)
