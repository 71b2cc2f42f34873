import warnings
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import matplotlib
import numpy as np
import pytest
from PIL import Image

from lecture_lib import Choice, LogSlider, Panel, Points, Slider, breast_cancer, dataset
from lecture_lib.live.recording import site_frames
from lecture_lib.panels import regularization
from tests.catalogue import Page, all_panels


def wave(calls=None, **controls):
    def draw(figure):
        ax = figure.subplots()
        x = np.linspace(0, 6, 50)
        (line,) = ax.plot(x, np.sin(x))

        def update(k):
            if calls is not None:
                calls.append(k)
            line.set_ydata(np.sin(k * x))
            if k == 2:
                warnings.warn("even", stacklevel=1)
            return {"1/(k − 3)": 1 / (k - 3)}

        return update

    return Panel("Wave", draw, **(controls or {"k": Slider(1, 0, 300, step=1)}))


def dots(**options):
    def draw(figure):
        marks = figure.subplots().scatter([], [])

        def update(X, y):
            marks.set_offsets(X)
            return {"N": len(y)}

        return update

    return Panel("Dots", draw, points=Points(**options))


def test_render_gives_a_picture_and_a_readout():
    frame = wave().render(k=5)
    assert Image.open(BytesIO(frame.picture)).size == (1100, 420)
    assert frame.readout == {"1/(k − 3)": "0.5"}
    with pytest.raises(TypeError, match="no control 'c'. It has k"):
        wave().render(c=1)


@pytest.mark.parametrize("style", ["new data", "cleared", "image", "new limits"])
def test_a_frame_is_what_a_full_redraw_gives(style):
    def draw(figure):
        ax = figure.subplots()
        (line,), image = (
            ax.plot([0, 1], [0, 1]),
            ax.imshow([[0, 1]], extent=(0.2, 0.8, 0.2, 0.8), aspect="auto"),
        )
        ax.plot([0.1, 0.9], [0.5, 0.5], lw=9)  # never moves, yet lies on top
        ax.set(xlim=(-0.1, 1.1), ylim=(-0.1, 1.1))

        def update(k):
            line.set_ydata([0, k])
            if style == "cleared":
                ax.clear()
                ax.bar(["a", "b"], [k, 1])
            elif style == "image":
                image.set(data=[[k, 0]], extent=(0.2, 0.3 + k / 2, 0.2, 0.8))
            elif style == "new limits":
                ax.set_ylim(-k, 2)

        return update

    panel = Panel("Styles", draw, k=Slider(0.5, 0, 1))
    for k in (1.0, 0.9, 0.2):
        with panel.painter.painted({"k": k}, 100) as (image, _):
            fast = np.array(image, dtype=int)
    canvas = panel.painter.figure.canvas
    canvas.draw()
    differing = np.abs(fast - np.asarray(canvas.buffer_rgba())).max(axis=-1) > 8
    assert differing.sum() < 300 * (style == "cleared") + 1  # bars meet the axis, which a frame paints first


def twin(ax):
    return ax.twinx()


def twin_below(ax):
    other = ax.twinx()
    ax.set_zorder(1)
    ax.patch.set_visible(False)
    return other


def small_axes(ax):
    return ax.figure.add_axes((0.3, 0.3, 0.4, 0.4))


def inset(ax):
    return ax.inset_axes((0.3, 0.3, 0.4, 0.4))


@pytest.mark.parametrize("moving", [[0], [1], [0, 1]])
@pytest.mark.parametrize("second_axes", [twin, twin_below, small_axes, inset])
def test_axes_that_overlap_are_stacked_as_in_a_saved_picture(second_axes, moving):
    def draw(figure):
        first = figure.subplots()
        figure.legend(first.plot([], label="A legend"), ["A legend"], loc="center")
        lines = []
        for ax, color in ((first, "red"), (second_axes(first), "blue")):
            ax.set(xlim=(0, 1), ylim=(0, 1))
            lines += ax.plot([0.1, 0.9], [0.45, 0.55], color=color, lw=30)

        def update(k):
            for index in moving:
                lines[index].set_ydata([k, 1 - k])

        return update

    panel = Panel("Two axes", draw, k=Slider(0.5, 0, 1))
    for k in (0.3, 0.4, 0.6):
        with panel.painter.painted({"k": k}, 100) as (image, _):
            live = np.array(image, dtype=int)
    canvas = panel.painter.figure.canvas
    with panel.painter.updated({"k": k}):
        canvas.draw()
    assert np.abs(live - np.asarray(canvas.buffer_rgba())).max() <= 8


def test_a_warning_reaches_the_readout():
    assert wave().render(k=2).readout["note"] == "even"


def test_a_log_slider_offers_round_values_and_its_default():
    assert {0.001, 0.03, 0.07, 1, 100, 1000} <= set(LogSlider(0.07, 1e-3, 1e3).positions)


def test_a_panel_owns_its_points():
    X, y = dataset("outlier")
    panel = regularization.margin_and_slack(X, y)
    before = panel.render()
    X[:] = 0
    panel.X[:] = 0
    assert panel.render() == before


@pytest.mark.parametrize(
    "X, y, cause",
    [
        (np.eye(3), [1, 1, -1], "two features"),
        (np.eye(2), [1], "2 labels"),
        (np.eye(2), [1, 1], "two classes"),
        (np.eye(2) * np.nan, [1, -1], "NaN"),
        (None, [1, -1], "both X and y"),
        (np.zeros((1002, 2)), [1, -1] * 501, "Take a sample"),
    ],
)
def test_bad_points(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        Points(X, y)


@pytest.mark.parametrize("name", ["hurry", "alt", "X", "y", "ringed", "data"])
def test_a_control_cannot_take_a_name_that_the_panel_uses(name):
    with pytest.raises(ValueError, match=f"uses the name '{name}' itself"):
        Panel("Clash", lambda _: None, points=Points(*dataset("outlier")), **{name: Slider(0, 0, 1)})


@pytest.mark.parametrize("name", ["X", "y", "ringed", "data"])
def test_without_points_a_control_may_have_the_name_of_one_of_their_values(name, tmp_path):
    received = []
    controls = {name: Slider(1, 0, 2, step=1), "other": Slider(0, 0, 9, step=1)}
    panel = Panel("No points", lambda _: lambda **values: received.append(values), **controls)
    site = site_frames(panel.painter)
    assert (site["label"], len(site["frames"])) == (name, 3)
    Page(panel).move(other=5)
    panel.save(tmp_path / "picture.svg", **{name: 2})
    assert received[-1] == {name: 2, "other": 5}


@pytest.mark.parametrize(("main", "label", "count"), [("", "k", 3), ("n", "n", 4), ("kind", "kind", 2)])
def test_the_site_keeps_the_main_control_or_else_the_first_slider(main, label, count):
    controls = {
        "kind": Choice(["a", "b"], main=main == "kind"),
        "k": Slider(0, 0, 2, step=1),
        "n": Slider(0, 0, 3, step=1, main=main == "n"),
    }
    site = site_frames(Panel("Three", lambda _: lambda: "", **controls).painter)
    assert (site["label"], len(site["frames"]), len(site["fixed"])) == (label, count, 2)


def test_a_warning_is_shown_in_every_frame_and_not_only_in_the_first():
    with warnings.catch_warnings(action="default"):
        panel = wave()
        assert [panel.render(k=2).readout.get("note") for _ in range(2)] == ["even", "even"]


def test_a_warning_of_a_running_cell_stays_out_of_the_readout():
    def update():
        with ThreadPoolExecutor() as cell:
            cell.submit(warnings.warn, "from the cell").result()
        return "ours"

    with pytest.warns(UserWarning, match="from the cell"):
        assert Panel("Quiet", lambda _: update, k=Slider(0, 0, 1)).render().readout == {"note": "ours"}


@pytest.mark.integration
@pytest.mark.parametrize("name", all_panels())
def test_a_students_plot_settings_change_no_panel_and_are_kept(name):
    theirs = {"font.size": 30, "xtick.labelsize": 30, "lines.linewidth": 9, "path.sketch": (1, 100, 2)}
    expected = all_panels()[name]().render()
    with matplotlib.rc_context(theirs):
        assert all_panels()[name]().render() == expected
        assert matplotlib.rcParams["font.size"] == 30


def test_the_names_of_a_students_classes_are_shown_beside_their_markers():
    table = breast_cancer().sample(40)
    for X, y in [
        (table.columns("mean radius", "mean texture"), table.y),
        (table.select("mean radius", "mean texture"), None),
        (table.X[:, :2], np.where(table.y > 0, "malignant", "benign")),
    ]:
        panel = regularization.margin_and_slack(X, y)
        assert site_frames(panel.painter)["frames"][0]["readout"][0] == ("circles", "malignant")
        own, outlier, *_ = Page(panel).opening["dataSets"]
        assert (own["classes"], outlier["classes"]) == (["benign", "malignant"], ["−1", "+1"])
