"""What the author of a panel sets is kept: the value of a control, and the limits and labels of the axes."""

import numpy as np
import pytest

from lecture_lib import Choice, LogSlider, Panel, Plane, Points, Slider, Steps, dataset
from lecture_lib.live.recording import site_frames
from tests.catalogue import Page


def echo(**controls):
    return Panel("Echo", lambda _: lambda k: {"k": str(k)}, **controls)


@pytest.mark.parametrize(
    ("control", "value"),
    [
        (LogSlider(0.1, 0.01, 100), 1.0),
        (Slider(1, 0, 9, step=1), 7),
        (Choice(["a", "b"]), "b"),
        (Steps(lambda: 9), 4),
    ],
)
def test_a_panel_opens_everywhere_at_a_value_that_was_set_later(control, value):
    panel = echo(k=control)
    panel.controls["k"].value = value
    assert panel.values["k"] == value
    site = site_frames(panel.painter)
    page = Page(panel)
    assert page.opening["defaults"] == page.frame["request"]["values"] == {"k": value}
    assert panel.render().readout == page.readout == {"k": str(value)}
    assert dict(site["frames"][site["start"]]["readout"]) == {"k": str(value)}


def test_setting_a_control_again_overrides_only_what_the_reader_did_with_that_control():
    panel = echo(k=Slider(1, 0, 9, step=1), n=Slider(1, 0, 9, step=1))
    Page(panel).move(k=5, n=6)
    panel.controls["k"].value = 1
    panel.controls["n"].label = "count"
    assert panel.values == {"k": 1, "n": 6}
    panel.controls["n"] = Slider(20, 10, 30, step=1)
    assert panel.values == {"k": 1, "n": 20}


@pytest.mark.parametrize("control", [Slider(1, 0, 9), LogSlider(1, 1, 9), Choice(["a", "b"])])
def test_a_value_that_the_control_cannot_show_is_refused(control):
    panel = echo(k=control)
    control.value = 50
    for use in (panel.render, lambda: panel.values, lambda: Page(panel)):
        with pytest.raises(ValueError, match="not .*50"):
            use()


def with_plane(points, **settings):
    def draw(figure):
        ax = figure.subplots()
        Plane(ax)
        ax.set(**settings)
        return lambda y: {"N": len(y)}

    return Panel("Plane", draw, points=points)


def two_sets():
    return Points(choices={name: dataset(name) for name in ("outlier", "moons")})


def test_a_data_set_that_was_set_later_brings_its_points():
    panel = with_plane(two_sets())
    panel.controls["data"].value = "moons"
    X, _ = dataset("moons")
    assert np.array_equal(panel.X, X)
    assert panel.render().readout == Page(panel).readout == {"N": str(len(X))}


@pytest.mark.parametrize("data", ["outlier", "moons"])
def test_the_labels_and_limits_of_the_author_are_kept_and_the_others_are_fitted(data):
    panel = with_plane(two_sets(), xlabel="x", ylim=(-2, 2))
    panel.render()
    panel.render(data=data)
    (ax,) = panel.painter.figure.axes
    assert (ax.get_xlabel(), ax.get_ylabel(), ax.get_ylim()) == ("x", "feature 2", (-2, 2))
    x = dataset(data)[0][:, 0]
    assert ax.get_xlim()[0] < x.min() and x.max() < ax.get_xlim()[1]
    pixels_per_unit = ax.bbox.size / ax.viewLim.size
    assert pixels_per_unit[0] == pytest.approx(pixels_per_unit[1])


def test_an_inverted_axis_stays_inverted():
    panel = with_plane(two_sets(), yinverted=True)
    panel.render()
    assert panel.painter.figure.axes[0].yaxis_inverted()


def test_the_label_of_the_author_says_that_the_points_are_standardized():
    X, y = dataset("outlier")
    panel = with_plane(Points(100 * X, y), xlabel="age")
    panel.render()
    assert panel.painter.figure.axes[0].get_xlabel() == "age (standardized)"
