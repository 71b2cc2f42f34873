"""The mechanism of quizzes and exercises. Nothing here knows a lesson."""

from ..lazy import names_in_stub

__all__, __getattr__ = names_in_stub(__name__, __file__)
