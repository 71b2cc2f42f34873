"""Points with no classes, as for regression or clustering."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lecture_lib import Dots, Panel, Plane, Points, dataset
from lecture_lib.live.recording import site_frames
from lecture_lib.panels.regularization import margin_and_slack
from tests.catalogue import Page
from tests.drawn import Drawn

HOUSES = np.array([[50.0, 200_000], [80, 310_000], [150, 400_000]])


def panel_of(points, **settings):
    def draw(figure):
        ax = figure.subplots()
        ax.set(**settings)
        dots = Dots(ax)

        def update(X):
            dots.show(X)
            return {"N": len(X)}

        return update

    return Panel("Houses", draw, points=points)


def test_they_keep_their_units_and_each_axis_has_its_own_scale():
    drawn = Drawn(panel_of(Points(pd.DataFrame(HOUSES, columns=["area", "price"]))))[0]
    assert drawn.vertices("dots") == approx(HOUSES)
    assert (*drawn.ax.get_xlim(), *drawn.ax.get_ylim()) == approx((40, 160, 180_000, 420_000))
    assert (drawn.ax.get_xlabel(), drawn.ax.get_ylabel()) == ("area", "price")


def test_an_equal_aspect_is_kept_and_fills_the_picture():
    ax = Drawn(panel_of(Points([[0, 0], [1, 5]]), aspect="equal"))[0].ax
    across, up = ax.bbox.size / ax.viewLim.size
    assert across == approx(up, rel=0.01) and ax.get_position().width > 0.8


def test_no_message_has_labels_and_the_reader_can_change_the_points(tmp_path):
    panel = panel_of(Points(HOUSES))
    page = Page(panel)
    (data_set,) = page.opening["dataSets"]
    assert (data_set["points"], data_set["classes"]) == ({"X": HOUSES.tolist(), "ringed": None}, [])
    assert site_frames(panel.painter)["frames"][0]["readout"] == [("N", "3")]
    page.ask(points={"X": [[60, 250_000]], "ringed": 0})
    assert (page.frame["error"], page.readout, panel.X.tolist()) == ("", {"N": "1"}, [[60, 250_000]])
    panel.save(tmp_path / "houses.pdf", X=HOUSES)
    assert (tmp_path / "houses.pdf").read_bytes().startswith(b"%PDF")


def test_the_reader_can_choose_among_data_sets():
    page = Page(panel_of(Points(choices={"three": HOUSES, "two": HOUSES[:2].tolist()})))
    page.move(data="two")
    assert page.readout == {"N": "2"}


def test_a_plane_needs_no_labels_and_no_model():
    def draw(figure):
        plane = Plane(figure.subplots())
        return lambda X, ringed: plane.show(X, ringed=ringed)

    drawn = Drawn(Panel("Houses", draw, points=Points(HOUSES)), ringed=1)[0]
    assert drawn.vertices("dots") == approx(HOUSES) and drawn.vertices("ring") == approx(HOUSES[1:2])
    assert drawn.is_empty("boundary")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Points(HOUSES[:, :1], HOUSES[:, 1]), "For regression.*column_stack"),
        (lambda: Points(HOUSES[:0]), "at least one point"),
        (lambda: Points(np.zeros((1001, 2))), r"resample\(X, n_samples"),
        (lambda: Points(choices={"a": HOUSES, "b": dataset("moons")}), "all must have them"),
        (lambda: margin_and_slack(HOUSES), "both X and y"),
        (lambda: margin_and_slack().render(y=None), "both X and y"),
        (lambda: panel_of(Points(HOUSES)).y, "no classes"),
        (lambda: Panel("Houses", lambda _: lambda X, y: "", points=Points(HOUSES)).render(), "no classes"),
    ],
)
def test_a_mistake_is_explained(mistake, cause):
    with pytest.raises((AttributeError, TypeError, ValueError), match=cause):
        mistake()
