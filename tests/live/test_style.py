"""The colours, as readers with a colour vision deficiency see them."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from lecture_lib import style

# For linear RGB, at full severity (Machado, Oliveira and Fernandes, 2009).
VISION = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(color):
    rgb = np.array(to_rgb(color))
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def cielab(color, vision):
    xyz = TO_XYZ @ np.clip(VISION[vision] @ linear(color), 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz / (3 * (6 / 29) ** 2) + 4 / 29)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISION)
def test_the_colours_of_curves_and_of_classes_can_be_told_apart(vision):
    curves = [style.INK, style.GREEN, style.PURPLE, style.GREY]
    for first, second in [*combinations(curves, 2), (style.BLUE, style.ORANGE)]:
        assert np.linalg.norm(cielab(first, vision) - cielab(second, vision)) > 20, (first, second)


def test_every_colour_has_enough_contrast_with_white():
    def contrast(color):
        return 1.05 / (TO_XYZ[1] @ linear(color) + 0.05)

    for color in (style.INK, style.GREEN, style.PURPLE, style.GREY, style.BLUE):
        assert contrast(color) >= 4.5, color
    assert contrast(style.ORANGE) >= 3  # it is used for markers and for large, bold words
