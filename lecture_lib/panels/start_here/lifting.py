"""A linear SVM on the features (x, ‖x‖²), in the input space and in the feature space."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from ...arrays import Array
from ...live import Features, Panel, Readout, Slider, Update
from ...marks import Boundary, Dots, Grid, is_constant, line, misclassified, no_boundary_note, score_grid
from ...solvers import Fit, fit_svm
from ...style import GREY, INK
from .._datasets import points_from
from .common import view_center, view_height

HOW_TO_READ = "The black curve is the decision boundary. On the right, it lies in the grey plane s = 0."
RESOLUTION = 48
DISC_SCALE = 1.2  # the grey disc is a little wider than the paraboloid


def lifting(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """Φ adds the feature ‖x‖². A plane in the feature space is a circle in the input space."""
    alt = (
        "A ring of negative points surrounds the positive points. In the feature space the ring lies higher, "
        "and a plane separates the classes. In the input space the decision boundary is a circle."
    )
    return Panel(
        "A feature transform",
        _draw,
        alt=alt,
        points=points_from(("rings",), X, y),
        lift=Slider(1.0, 0, 1, step=0.02, label="third feature ×"),
        turn=Slider(20, -180, 180, step=5, label="rotate view"),
        tip=Slider(8, 0, 16, step=1, label="view from above"),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2)
    left.set_title("Input space")
    boundary = Boundary(left, margin=True)
    dots = Dots(left)
    feature_space = _FeatureSpace(right)

    def update(lift: float, turn: int, tip: int, X: Array, y: Array) -> Readout:
        center = view_center(left).round()  # the origin, unless the points are far from it
        largest_distance = np.linalg.norm(X - center, axis=1).max()
        view = _View(turn, tip, radius=max(largest_distance, view_height(left) / 2))
        phi = _FeatureTransform(center, lift)
        svm = fit_svm(phi(X), y, C=1.0)
        scores = score_grid(left, lambda points: svm.decision_function(phi(points)), RESOLUTION)
        errors = misclassified(y, svm.scores).sum()

        boundary.show(scores)
        dots.show(X, y)
        feature_space.show_paraboloid(view, phi)
        feature_space.show_points(view, phi(X), y, svm)
        if is_constant(svm.scores):
            feature_space.hide_boundary()
        else:
            feature_space.show_boundary(view, phi, svm, scores)
        return {
            "Φ(x)": phi.formula(),
            "training errors": f"{errors} of {len(y)}",
            "note": no_boundary_note(svm.scores) if is_constant(svm.scores) else HOW_TO_READ,
        }

    return update


class _FeatureTransform(NamedTuple):
    """Φ(x) = (x − c, lift·‖x − c‖²), where c is the center."""

    center: Array
    lift: float

    def __call__(self, X: Array) -> Array:
        centered = X - self.center
        third_feature = self.lift * (centered**2).sum(axis=1)
        return np.column_stack([centered, third_feature])

    def formula(self) -> str:
        vector = "x − c" if self.center.any() else "x"
        return f"({vector}, {self.lift:.2f}·‖{vector}‖²)"


class _View(NamedTuple):
    """How we look at the feature space. The angles are in degrees."""

    azimuth: float
    elevation: float
    radius: float  # of the part of the input space that is shown

    def project(self, Z: Array) -> Array:
        """Where each point of the feature space appears in the picture."""
        azimuth = np.radians(self.azimuth)
        elevation = np.radians(self.elevation)
        rightwards = np.array([np.cos(azimuth), -np.sin(azimuth), 0])
        backwards = np.array([np.sin(azimuth), np.cos(azimuth), 0])
        # Seen from above, a point that is further back appears higher.
        upwards = np.array([0, 0, 1]) + np.sin(elevation) * backwards
        scaled = Z / [self.radius, self.radius, self.radius**2]
        return scaled @ np.array([rightwards, upwards]).T


class _FeatureSpace:
    """The points on the paraboloid, and the plane s = 0 that cuts it."""

    def __init__(self, ax: Axes) -> None:
        ax.set(xlim=(-1.35, 1.35), ylim=(-0.3, 1.3), title="Feature space (height: the third feature)")
        ax.set_axis_off()
        self._unit_circle = _unit_vectors(np.linspace(0, 2 * np.pi, 61))
        self._wireframe = _circle_and_diameters(self._unit_circle)

        self._paraboloid = line(ax, "#B4BDC7", lw=1, gid="paraboloid")
        # The zorders put the translucent disc between the points below it and the points above it.
        self._dots_below = Dots(ax, zorder=2.5, gid="dots below")
        self._dots_above = Dots(ax, gid="dots above")
        self._disc = Polygon(
            np.zeros((1, 2)), facecolor=(GREY, 0.25), edgecolor=GREY, lw=1.2, zorder=3, gid="plane s = 0"
        )
        ax.add_artist(self._disc)
        self._boundary = line(ax, INK, zorder=3.5, gid="boundary")

    def show_paraboloid(self, view: _View, phi: _FeatureTransform) -> None:
        inputs = phi.center + view.radius * self._wireframe
        self._paraboloid.set_data(view.project(phi(inputs)).T)

    def show_points(self, view: _View, Z: Array, y: Array, svm: Fit) -> None:
        positions = view.project(Z)
        below = svm.scores * svm.w[2] < 0  # a point's height above the plane is s / w₃
        self._dots_below.show(positions[below], y[below])
        self._dots_above.show(positions[~below], y[~below])

    def show_boundary(self, view: _View, phi: _FeatureTransform, svm: Fit, scores: Grid) -> None:
        """The plane s = 0, and the curve in which it meets the paraboloid."""
        disc = _into_plane(DISC_SCALE * view.radius * self._unit_circle, svm.w, svm.b)
        curve = scores.contour_lines(0).T
        beyond_paraboloid = np.linalg.norm(curve - phi.center, axis=1) > view.radius
        curve[beyond_paraboloid] = np.nan

        self._disc.set_visible(True)
        self._disc.set_xy(view.project(disc))
        self._boundary.set_data(view.project(phi(curve)).T)

    def hide_boundary(self) -> None:
        self._disc.set_visible(False)
        self._boundary.set_data([], [])


def _unit_vectors(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _circle_and_diameters(circle: Array) -> Array:
    """The unit circle and three diameters, as one line with gaps. Φ bends each diameter into a parabola."""
    gap = np.full((1, 2), np.nan)
    pieces = [circle, gap]
    for direction in _unit_vectors(np.radians([0, 60, 120])):
        diameter = np.outer(np.linspace(-1, 1, 21), direction)
        pieces += [diameter, gap]
    return np.vstack(pieces)


def _into_plane(circle: Array, w: Array, b: float) -> Array:
    """The circle, laid into the plane w·z + b = 0 around that plane's point nearest the origin."""
    nearest_point = -b * w / (w @ w)
    _, _, basis = np.linalg.svd([w])  # the first row is parallel to w, and the others are perpendicular to it
    return nearest_point + circle @ basis[1:]
