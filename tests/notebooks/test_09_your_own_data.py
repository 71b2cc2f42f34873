"""What notebook 09 claims, and files of every kind taken through its own cells."""

import ast
import contextlib
import io
import os
import re
from pathlib import Path
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn.calibration import calibration_curve
from sklearn.datasets import load_breast_cancer, make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss, roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from lecture_lib import Panel
from lecture_lib.course.notebooks import ORIGINALS
from lecture_lib.data.table import TableError
from lecture_lib.data.upload import upload_button
from lecture_lib.panels import own_data as panels
from tests.data.uploading import send

CELLS = nbformat.read(ORIGINALS / "09_your_own_data.ipynb", 4).cells
THE_LINE = "data = upload.table or breast_cancer()"
FILES = Path(__file__).parents[1] / "data" / "files"
REFERENCE = os.environ.get("LECTURE_REFERENCE_DATA")
needs_reference = pytest.mark.skipif(not REFERENCE, reason="LECTURE_REFERENCE_DATA is not set")


def run(line=THE_LINE):
    """Run All, with that line in place of the one to change. Each panel is drawn at both ends."""
    sources = [cell.source for cell in CELLS if cell.cell_type == "code"]
    assert sources.count(THE_LINE) == 1
    names, printed, shown = {}, io.StringIO(), []
    with contextlib.redirect_stdout(printed):
        for source in sources:
            cell = ast.parse(line if source == THE_LINE else source)
            last = cell.body.pop().value if isinstance(cell.body[-1], ast.Expr) else ast.Constant(None)
            exec(compile(cell, "<cell>", "exec"), names)
            shown.append(eval(ast.unparse(last), names))
        live = [panel for panel in shown if isinstance(panel, Panel) and panel.controls]
        for panel in live:
            first = next(iter(panel.controls))
            for value in panel._sweep(first, 2):
                print(panel.render(**{first: value}).readout)
    assert len(live) == 4
    assert not re.search(r"\b(nan|inf)\b|Not exact", printed.getvalue())
    return SimpleNamespace(**names, printed=printed.getvalue(), live=live)


def run_on(path, **options):
    return run(f"data = load_table({str(path)!r}, **{options!r})")


@pytest.fixture(autouse=True)
def nothing_uploaded():
    yield
    upload_button().forget.click()


@pytest.fixture(scope="module")
def nb():
    return run()


def test_malignant_is_positive(nb):
    assert np.array_equal(nb.table.y > 0, load_breast_cancer().target == 0)
    assert "not a file of yours" in nb.printed


def test_each_feature_adds_twice_its_variance_to_the_squared_distance(nb):
    standard = (nb.X_train - nb.X_train.mean(axis=0)) / nb.X_train.std(axis=0)
    assert cdist(nb.X_train, nb.X_train, "sqeuclidean").mean() == approx(2 * nb.variance.sum())
    assert cdist(standard, standard, "sqeuclidean").mean() == approx(2 * 30)


def test_no_scaler_sees_the_held_out_rows(nb):
    for pipeline in (nb.platt.svm_, nb.klr, nb.linear):
        assert pipeline[0].mean_ == approx(nb.X_train.mean(axis=0))
    assert not set(map(tuple, nb.X_train)) & set(map(tuple, nb.X_test))


def test_tuning_agrees_with_GridSearchCV_on_LIBSVM(nb):
    grid = {"svc__C": [1, 10, 100], "svc__gamma": nb.gammas}
    search = GridSearchCV(nb.scaled(SVC(tol=1e-8)), grid, cv=nb.folds, scoring="roc_auc")
    search.fit(nb.X_train, nb.y_train)
    assert search.best_params_ == {"svc__C": nb.svm[-1].C, "svc__gamma": nb.svm[-1].gamma}
    assert np.ptp(search.cv_results_["mean_test_score"]) < 0.002
    assert nb.p["θ(SVM)"] == approx(nb.theta(search.decision_function(nb.X_test)), abs=1e-5)


def test_linear_is_ordinary_logistic_regression(nb):
    theirs = LogisticRegression(C=1 / (2 * nb.linear[-1].lam), solver="newton-cholesky", tol=1e-10)
    p = nb.scaled(theirs).fit(nb.X_train, nb.y_train).predict_proba(nb.X_test)[:, 1]
    assert nb.p["linear"] == approx(p, abs=1e-6)


def test_AUC_is_the_chance_of_outscoring_and_Platt_keeps_it(nb):
    s = nb.p["θ(SVM)"]
    assert np.mean(s[nb.y_test > 0][:, None] > s[nb.y_test < 0]) == approx(roc_auc_score(nb.y_test, s))
    assert np.array_equal(s.argsort(), nb.p["Platt"].argsort())


def test_only_the_raw_score_is_off_the_diagonal(nb):
    seen, said = calibration_curve(nb.y_test, nb.p["θ(SVM)"], n_bins=10, strategy="quantile")
    assert said[seen == 0].min() > 0.1 and np.sum(seen == 0) >= 3
    for groups in range(2, 21):
        readout = nb.live[0].render(groups=groups).readout
        strays = {name: int(readout[name].split()[0]) for name in nb.p}
        assert strays.pop("θ(SVM)") >= 1 and max(strays.values()) <= groups / 4


def test_honest_dots_leave_their_bars_at_most_one_time_in_twenty():
    rng = np.random.default_rng(0)
    p, strays = rng.random(2000), 0
    for _ in range(4):
        y = rng.random(2000) < p
        readout = panels.honest_probabilities({"honest": p, "bold": p**4}, y).render(groups=20).readout
        strays += int(readout["honest"].split()[0])
        assert int(readout["bold"].split()[0]) > 12
    assert strays <= 8


def test_log_loss_and_its_error_bar(nb):
    for p in nb.p.values():
        assert nb.with_error(nb.log_losses(p)) == (
            f"{log_loss(nb.y_test, p):.3f} ± {2 * stats.sem(nb.log_losses(p)):.3f}"
        )


def test_pairing_tells_apart_models_whose_bars_overlap(nb):
    loss = {name: nb.log_losses(p) for name, p in nb.p.items()}
    t = {(a, b): stats.ttest_rel(loss[a], loss[b]).statistic for a in loss for b in loss if a < b}
    overlap = 2 * (stats.sem(loss["Platt"]) + stats.sem(loss["KLR"]))
    assert abs(loss["Platt"].mean() - loss["KLR"].mean()) < overlap and t["KLR", "Platt"] < -2
    assert t["linear", "θ(SVM)"] < -2 and abs(t["KLR", "linear"]) < 2 and abs(t["Platt", "linear"]) < 2
    apart = sum(abs(value) > 2 for value in t.values())
    assert nb.live[1].render().readout["pairs told apart (green)"] == f"{apart} of 6"


@pytest.mark.parametrize("c", [0.25, 1, 10])
def test_the_threshold_minimizes_the_expected_cost(c):
    p = np.linspace(0, 1, 2001)
    expected = [np.where(p > threshold, 1 - p, c * p).sum() for threshold in p]
    assert p[np.argmin(expected)] == approx(1 / (1 + c), abs=1e-3)


def test_costs_on_the_bundled_data(nb):
    for name, p in nb.p.items():
        (_, alarms), (misses, _) = confusion_matrix(nb.y_test > 0, p > 1 / 11)
        readout = nb.live[2].render(model=name).readout
        assert nb.at_rule[name].sum() == 10 * misses + alarms == float(readout["cost"])
        assert (nb.at_rule[name].sum() < nb.at_half[name].sum()) == (name != "θ(SVM)")
    assert nb.p["θ(SVM)"].min() > 1 / 11
    for name in ("Platt", "KLR"):
        assert abs(stats.ttest_rel(nb.at_rule[name], nb.at_rule["linear"]).statistic) < 2


def test_a_new_base_rate_multiplies_the_odds():
    def posterior(share):
        positive, negative = share * stats.norm.pdf(0.3, 1), (1 - share) * stats.norm.pdf(0.3, -1)
        return positive / (positive + negative)

    odds = posterior(0.4) / (1 - posterior(0.4)) * (0.01 / 0.99) / (0.4 / 0.6)
    assert odds / (1 + odds) == approx(posterior(0.01))


def test_the_panels_own_example_is_the_notebooks(nb):
    p, y = panels._example()
    assert np.array_equal(y, nb.y_test) and list(p) == list(nb.p)
    assert np.array(list(p.values())) == approx(np.array(list(nb.p.values())))


def test_two_features_name_the_axes_and_overlap(nb):
    margin = nb.live[3]
    widths = [float(margin.render(C=C).readout["margin 1/‖w‖"]) for C in (0.001, 0.1, 100, 1000)]
    assert widths[0] > widths[1] > widths[2] == widths[3]
    plane = margin._canvas.figure.axes[0]
    assert (plane.get_xlabel(), plane.get_ylabel()) == ("mean radius", "mean texture")


def test_a_model_of_your_own_joins_every_panel(nb):
    (recipe,) = re.findall(r"```python\n(from sklearn.*?)```", "".join(cell.source for cell in CELLS), re.S)
    names = vars(nb) | {"p": dict(nb.p)}
    exec(recipe, names)
    p = names["p"]
    assert "forest" in panels.honest_probabilities(p, nb.y_test).render().readout
    assert "of 10" in panels.real_differences(p, nb.y_test).render().readout["pairs told apart (green)"]
    cost = panels.cost_of_mistakes(p, nb.y_test).render(model="forest").readout["cost"]
    assert float(cost) == nb.costs(p["forest"], 1 / 11).sum()


@pytest.mark.parametrize(
    "p, message", [([0.5] * 4, "two or more models"), ({"a": [0.5] * 4, "b": [-1, 2, 0, 0]}, "'b' needs")]
)
def test_panels_refuse_what_is_not_probabilities(p, message):
    with pytest.raises(ValueError, match=message):
        panels.real_differences(p, [1, 1, -1, -1])


@pytest.mark.parametrize("path", sorted(FILES.glob("[!.]*")), ids=lambda path: path.name)
@pytest.mark.parametrize("route", ["line", "upload"])
def test_each_small_file_gets_its_message(path, route):
    message = "has 3 classes.*positive=" if "three" in path.name else "Too few rows.*at least 10"
    if route == "upload":
        send(upload_button(), path.name, path.read_bytes())
    with pytest.raises(TableError, match=f"^{path.name}: .*{message}"):
        run() if route == "upload" else run_on(path)


def test_an_upload_of_the_fewest_rows_and_one_feature_survives_run_all():
    rows = "".join(f"{k % 10 + 8 * (k < 10)},{'$x^$ <b>' if k < 10 else 'well'}\n" for k in range(20))
    send(upload_button(), "few.csv", f"cost $^$,state\n{rows}".encode())
    upload_button().positive.value = "$x^$ <b>"
    nb = run()
    assert "few.csv: 20 rows, 1 feature" in nb.printed and nb.table.class_names == ("well", "$x^$ <b>")
    assert np.array_equal(nb.upload.table.X, nb.table.X)


def test_a_large_file_is_sampled_and_a_kernel_can_win(tmp_path):
    X, y = make_moons(5000, noise=0.2, random_state=0)
    pd.DataFrame({"y": y, "a": 1e6 * X[:, 0], "b": X[:, 1], "same": 1}).to_csv(tmp_path / "m", index=False)
    nb = run_on(tmp_path / "m", label="y")
    assert "stratified sample of 1,000 of the 5,000 rows" in nb.printed
    assert stats.ttest_rel(nb.log_losses(nb.p["KLR"]), nb.log_losses(nb.p["linear"])).statistic < -2


@needs_reference
@pytest.mark.parametrize(
    "name, options, rows, least_auc",
    [
        ("heart_scale", {}, 270, 0.8),
        ("esl_mixture.csv", {}, 200, 0.7),
        ("svmguide1", {}, 3089, 0.95),
        ("svmguide1.t", {}, 4000, 0.95),
        ("usps_features.train", {"label": 0, "positive": 1}, 7291, 0.95),
        ("usps_features.test", {"label": 0, "positive": 1}, 2007, 0.9),
    ],
)
def test_each_reference_file_goes_through(name, options, rows, least_auc):
    nb = run_on(Path(REFERENCE, name), **options)
    assert (len(nb.data.y), len(nb.table.y)) == (rows, min(rows, 1000))
    assert ("stratified sample" in nb.printed) == (rows > 1000)
    assert min(roc_auc_score(nb.y_test, p) for p in nb.p.values()) > least_auc


@needs_reference
@pytest.mark.parametrize(
    "name, options, message",
    [
        ("usps_features.train", {}, "does not look like classes.*label=0"),
        ("usps_features.test", {"label": 0}, "has 10 classes.*positive="),
        ("esl_mixture_grid.csv", {}, "does not look like classes"),
    ],
)
def test_reference_files_that_need_a_choice_say_so(name, options, message):
    with pytest.raises(TableError, match=message):
        run_on(Path(REFERENCE, name), **options)
