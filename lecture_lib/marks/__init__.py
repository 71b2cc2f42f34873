"""The drawing vocabulary of the lessons. Nothing here trains a model or knows a lesson.

A mark is made once on an axes, in a panel's `draw`. Its method `show` then gives it new data for each
frame. The `gid` of an artist names what it shows, so that a test can find it.
"""

from ..lazy import names_in_stub

__all__, __getattr__ = names_in_stub(__name__, __file__)
