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
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.datasets import load_breast_cancer, make_moons
from sklearn.metrics import confusion_matrix, log_loss, roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from lecture_lib import Panel, Table, clinic, dataset, fit_platt, load_table
from lecture_lib.course.notebooks import ORIGINALS
from lecture_lib.panels import own_data as panels
from lecture_lib.panels.own_data.best_of_many import TEST, VALIDATION, noise_contest
from lecture_lib.panels.own_data.common import bundled_example
from lecture_lib.panels.own_data.honest_probabilities import calibrated_range, equal_groups
from lecture_lib.tables.loading import TableError
from lecture_lib.tables.upload import upload_button
from tests import oracle
from tests.evaluation.reading import estimates
from tests.tables.results import RESULTS
from tests.tables.uploading import send

CELLS = nbformat.read(ORIGINALS / "09_your_own_data.ipynb", 4).cells
THE_LINE = "data = upload.table or breast_cancer()"
FILES = Path(__file__).parents[1] / "tables" / "files"
CASES = Path(__file__).parents[1] / "evaluation" / "files"
SOURCES = [cell.source for cell in CELLS if cell.cell_type == "code"]
REFERENCE = os.environ.get("LECTURE_REFERENCE_DATA")
needs_reference = pytest.mark.skipif(not REFERENCE, reason="LECTURE_REFERENCE_DATA is not set")


def execute(source, names):
    """What the cell prints, and the value of its last line."""
    cell = ast.parse(source)
    last = cell.body.pop().value if isinstance(cell.body[-1], ast.Expr) else ast.Constant(None)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(cell, "<cell>", "exec"), names)
        value = eval(ast.unparse(last), names)
    return printed.getvalue(), value


def run(line=None, **variables):
    """Run All. With a line in place of the one to change, only the cells that a table needs are run."""
    sources = SOURCES
    if line:
        tasks = [cell.source for cell in CELLS if "task" in cell.metadata.get("tags", [])]
        sources = [
            SOURCES[0],
            *tasks,
            "upload = upload_button()",
            line,
            *SOURCES[SOURCES.index(THE_LINE) + 1 :],
        ]
    outputs, shown = zip(*(execute(source, variables) for source in sources), strict=True)
    printed = "".join(outputs)
    live = [panel for panel in shown if isinstance(panel, Panel) and panel.controls]
    for panel in live:
        first = next(iter(panel.controls))
        for value in panel.painter.positions(first, 2):
            printed += str(panel.render(**{first: value}).readout)
    assert len(live) == (2 if line else 5)
    assert not re.search(r"\b(nan|inf)\b|Not exact", printed)
    (text,) = (output for output in outputs if output.startswith("Report on"))
    results = {"printed": printed, "outputs": outputs, "live": live, "results": estimates(text)}
    return SimpleNamespace(**variables, **results, says=" ".join(text.split()), names=variables)


def run_on(path, **options):
    return run(f"data = load_table({str(path)!r}, **{options!r})")


@pytest.fixture(autouse=True)
def nothing_uploaded():
    yield
    upload_button().forget.click()


@pytest.fixture(scope="module")
def nb():
    return run()


def test_a_cell_prints_the_same_when_the_student_goes_back_to_it_after_run_all(nb):
    for source, output in reversed(list(zip(SOURCES, nb.outputs, strict=True))):
        if "print(" in source:
            assert execute(source, dict(nb.names))[0] == output, source


@pytest.mark.integration
def test_a_split_by_row_flatters_the_SVM_and_a_split_by_patient_does_not(nb):
    new = clinic(2000, visits=1, seed=99)
    holds = 0
    for seed in range(20):
        visits = clinic(seed=seed)
        svm = SVC(C=10, gamma=1)
        X, X_test, y, y_test = train_test_split(visits.X, visits.y, random_state=seed)
        by_row = 1 - svm.fit(X, y).score(X_test, y_test)
        in_use = 1 - svm.score(new.X, new.y)
        train, test = nb.split_by_group(visits.groups, np.arange(50))
        by_patient = 1 - svm.fit(visits.X[train], visits.y[train]).score(visits.X[test], visits.y[test])
        holds += by_row < 0.05 and 0.3 < in_use < 0.42 and by_patient > 0.2
    assert holds >= 18
    assert nb.test_error == 0
    assert np.mean(nb.patient[nb.nearest] == nb.patient[nb.test]) > 0.97


def test_the_tablets_give_the_label_away_on_every_split(nb):
    for seed in range(20):
        assert nb.error_by_patient(SVC(kernel="linear"), nb.with_tablets, seed) == 0


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.integration
def test_the_best_of_many_models_on_noise_looks_good_and_is_not(nb, seed):
    predictions, y = noise_contest(seed)
    best = nb.best_model(predictions[:, VALIDATION], y[VALIDATION])
    assert np.mean(predictions[best, VALIDATION] != y[VALIDATION]) <= 0.4
    assert np.mean(predictions[best, TEST] != y[TEST]) == approx(0.5, abs=0.04)


def test_each_model_wins_on_one_of_the_first_ten_splits(nb):
    winners = {nb.live[2].render(split=split).readout["winner"] for split in range(1, 11)}
    assert winners == {"Platt", "KLR", "linear"}


def test_the_exact_coverage_of_both_intervals_on_100_rows(nb):
    def coverage(method, truth):
        ends = np.array([method(np.arange(100) < errors, 0, 1) for errors in range(101)])
        covers = (ends[:, 0] <= truth) & (truth <= ends[:, 1])
        return stats.binom.pmf(np.arange(101), 100, truth) @ covers

    assert min(coverage(nb.interval, truth) for truth in np.arange(0.005, 0.5, 0.005)) > 0.94
    assert coverage(nb.simple_interval, 0.01) < 0.65


def test_the_numbers_of_the_quiz_on_no_errors(nb):
    assert nb.interval(np.zeros(20), 0, 1) == approx((0.083 - 0.113, 0.083 + 0.113), abs=1e-3)
    assert stats.binom.pmf(0, 20, 0.1) == approx(1 / 8, abs=0.005)
    assert stats.binom.pmf(0, 20, 0.05) > 1 / 3


def test_twenty_rows_do_not_show_that_KLR_is_better_and_2000_do(nb):
    holds = 0
    for seed in range(20):
        X, y = dataset("screening", seed=seed)
        first, second = (nb.clone(model).fit(X, y).predict(nb.X_test) for model in (nb.klr, nb.linear))
        few = np.random.default_rng(seed).permutation(2000)[:20]
        low, high = nb.paired_interval(first[few], second[few], nb.y_test[few])
        holds += low < 0 < high and nb.paired_interval(first, second, nb.y_test)[1] < 0
    assert holds >= 16


def test_malignant_is_positive(nb):
    assert np.array_equal(nb.data.y > 0, load_breast_cancer().target == 0)
    assert "not a file of yours" in nb.printed and "WARNING" not in nb.printed


def test_no_scaler_uses_the_test_rows(nb):
    for pipeline in (nb.models["Platt"].svm_, nb.models["KLR"], nb.models["linear"]):
        assert pipeline[0].mean_ == approx(nb.split.train.X.mean(axis=0))


def test_Platt_is_tuned_by_log_loss_as_GridSearchCV_does_with_LIBSVM(nb):
    platt = CalibratedClassifierCV(nb.scaled(SVC(tol=1e-8)), cv=3, ensemble=False)
    grid = {"estimator__svc__C": [1, 10, 100], "estimator__svc__gamma": nb.gammas}
    search = GridSearchCV(platt, grid, cv=nb.split.folds, scoring="neg_log_loss")
    search.fit(nb.split.train.X, nb.split.train.y)
    assert nb.cv_loss["Platt"] == approx(-search.best_score_, abs=0.01)  # Platt's own folds differ


def test_Platt_scaling_corrects_scale_and_shift_but_not_every_change_that_keeps_the_order(nb):
    losses = []
    for scores in (nb.s, 10 * nb.s + 3, nb.s**3):
        assert roc_auc_score(nb.labels, scores) == roc_auc_score(nb.labels, nb.s)
        A, B = fit_platt(scores, nb.labels)
        losses.append(log_loss(nb.labels, nb.theta(A * scores + B)))
        best = logistic_regression(lam=1e-9).fit(scores[:, None], nb.labels)
        assert losses[-1] == approx(log_loss(nb.labels, best.predict_proba(scores[:, None])), abs=1e-3)
    assert losses[0] == approx(losses[1]) and losses[2] > losses[0] + 0.04


def logistic_regression(lam):
    return oracle.sklearn_logistic(C=1 / (2 * lam), solver="newton-cholesky", tol=1e-10)


def test_linear_is_ordinary_logistic_regression(nb):
    X, y = nb.split.train.X, nb.split.train.y
    theirs = nb.scaled(logistic_regression(**nb.best["linear"]))
    results = cross_val_score(theirs, X, y, cv=nb.split.folds, scoring="neg_log_loss")
    assert nb.cv_loss["linear"] == approx(-results.mean(), abs=1e-6)
    assert nb.g["linear"] == approx(theirs.fit(X, y).predict_proba(nb.split.test.X)[:, 1], abs=1e-6)


def test_the_report_agrees_with_the_confusion_matrix(nb):
    ill, g = nb.split.test.y > 0, nb.g[nb.chosen]
    (true_negatives, false_positives), (missed, found) = confusion_matrix(ill, g > 1 / 6)
    expected = {
        "Error rate": np.mean((g > 0.5) != ill),
        "Positive rows that are missed": missed / (missed + found),
        "Negative rows that are predicted positive": false_positives / (false_positives + true_negatives),
        "Mean cost": (5 * missed + false_positives) / len(g),
    }
    assert {name: nb.results[name].mean for name in expected} == approx(expected, abs=5e-4)
    assert "threshold 0.167" in nb.says and f"Model: {nb.chosen} (" in nb.says


def test_changing_the_test_rows_changes_no_choice(nb):
    test_rows = set(map(tuple, nb.split.test.X))
    in_test_set = np.array([tuple(row) in test_rows for row in nb.data.X])
    X = nb.data.X.copy()
    X[in_test_set] = np.random.default_rng(0).permutation(X[in_test_set])
    table = Table(X, nb.data.y, nb.data.feature_names, nb.data.class_names)
    changed = run("data = changed_table", changed_table=table)
    assert changed.results["Error rate"].low > 0.3
    assert (changed.chosen, changed.best, changed.cv_loss) == (nb.chosen, nb.best, approx(nb.cv_loss))


@pytest.mark.parametrize("rows", [4, 8, 80, 228])
def test_the_slider_gives_the_number_of_groups_that_are_drawn(rows):
    p = np.random.default_rng(0).random(rows)
    y = np.resize([1, -1], rows)
    panel = panels.honest_probabilities({"distinct": p, "tied": p.round()}, y)
    slider = panel.controls["groups"]
    for groups in (slider.value, slider.low, slider.high):
        readout = panel.render(groups=groups).readout
        assert readout["distinct"].endswith(f" of {groups}") and readout["tied"].endswith(f" of {groups}")
        for ax in panel.painter.figure.axes:
            (dots,) = (line for line in ax.lines if line.get_markerfacecolor() == "white")
            assert len(dots.get_xdata()) == groups


def test_the_groups_are_scikit_learns_and_the_bars_are_binomial_quantiles():
    g, y = bundled_example()
    sizes, predicted, observed = equal_groups(g["KLR"], y, 12)
    theirs = calibration_curve(y, g["KLR"], n_bins=12, strategy="quantile")
    assert np.array([observed, predicted]) == approx(np.array(theirs))
    sizes, predicted, _ = equal_groups(g["θ(SVM)"], y, 26)
    assert set(sizes) == {8, 9}
    expected = np.array(stats.binom.interval(0.95, sizes, predicted)) / sizes
    assert np.array(calibrated_range(sizes, predicted)) == approx(expected)


def test_calibrated_dots_leave_their_bars_at_most_one_time_in_twenty():
    rng = np.random.default_rng(0)
    p, outside = rng.random(2000), 0
    for _ in range(4):
        y = rng.random(2000) < p
        panel = panels.honest_probabilities({"calibrated": p, "too low": p**4}, y)
        readout = panel.render(groups=20).readout
        outside += int(readout["calibrated"].split()[0])
        assert int(readout["too low"].split()[0]) > 12
    assert outside <= 8


@pytest.mark.parametrize("c", [0.25, 1, 10])
def test_the_threshold_minimizes_the_expected_cost(c):
    p = np.linspace(0, 1, 2001)
    expected = [np.where(p > threshold, 1 - p, c * p).sum() for threshold in p]
    assert p[np.argmin(expected)] == approx(1 / (1 + c), abs=1e-3)


@pytest.mark.integration
def test_another_model_joins_the_selection_the_report_and_the_panels(nb):
    (recipe,) = re.findall(r"```python\n(from sklearn.*?)```", "".join(cell.source for cell in CELLS), re.S)
    names = dict(nb.names)
    start = next(k for k, source in enumerate(SOURCES) if "\nbest, cv_loss" in source)
    sources = [SOURCES[start].replace("\nbest, cv_loss", f"\n{recipe}\nbest, cv_loss"), *SOURCES[start + 1 :]]
    outputs, shown = zip(*(execute(source, names) for source in sources), strict=True)
    assert "Minus forest" in "".join(outputs)
    cost_panel, reliability_panel = (panel for panel in shown if isinstance(panel, Panel))
    assert "forest" in reliability_panel.render().readout
    cost = cost_panel.render(model="forest").readout["total cost"]
    assert float(cost) == nb.costs(names["g"]["forest"], nb.split.test.y, 5).sum()


@pytest.mark.parametrize(
    "p, message", [([0.5] * 4, "two or more models"), ({"a": [0.5] * 4, "b": [-1, 2, 0, 0]}, "'b' needs")]
)
def test_panels_refuse_what_is_not_probabilities(p, message):
    with pytest.raises(ValueError, match=message):
        panels.real_differences(p, [1, 1, -1, -1])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_repeated_noise_is_no_better_than_chance():
    nb = run_on(CASES / "repeated_noise.csv")
    assert not set(map(tuple, nb.split.train.X)) & set(map(tuple, nb.split.test.X))
    assert "repeated in 96 rows" in nb.says and "significantly better" not in nb.says
    assert nb.results["Error rate"].low < 0.5 < nb.results["Error rate"].high


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_label_in_a_feature_is_pointed_out():
    nb = run_on(CASES / "label_in_a_feature.csv")
    assert "The feature 'change' alone separates the classes. Is its value known before the label" in nb.says


@pytest.mark.integration
def test_no_SVM_of_any_round_sees_a_part_of_a_named_group(tmp_path, monkeypatch):
    visits = clinic(100)
    frame = pd.DataFrame(visits.X, columns=visits.feature_names)
    frame.assign(person=[f"P{k}" for k in visits.groups], ill=visits.y).to_csv(
        tmp_path / "v.csv", index=False
    )
    patient_of = dict(zip(load_table(tmp_path / "v.csv").X[:, 0], visits.groups, strict=True))
    rows_per_patient = []
    fit = StandardScaler.fit

    def recorded(self, X, *arguments, **options):
        rows_per_patient.append(set(np.unique([patient_of[x] for x in X[:, 0]], return_counts=True)[1]))
        return fit(self, X, *arguments, **options)

    monkeypatch.setattr(StandardScaler, "fit", recorded)
    nb = run_on(tmp_path / "v.csv", groups="person")
    # 16 candidates in 3 rounds and 3 final models. Each Platt model trains 3 more SVMs.
    assert rows_per_patient == [{5}] * (16 * 3 + 3 + 3 * (6 * 3 + 1))
    new = clinic(5000, visits=1, seed=1)
    truth = 1 - nb.models[nb.chosen].score(new.X, new.y)
    assert nb.results["Error rate"].low < truth < nb.results["Error rate"].high


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_fewest_groups_with_both_classes_in_each_give_a_report():
    X = np.random.default_rng(0).normal(size=(40, 2))
    table = Table(X, np.resize([1, -1], 40), "ab", ("no", "yes"), groups=np.arange(40) // 8)
    nb = run("data = given", given=table)
    assert "16 rows in 2 groups" in nb.says and "significantly" not in nb.says


def test_a_rare_class_is_kept_and_its_probabilities_are_corrected():
    y = np.where(np.arange(20_000) < 160, 1, -1)
    X = np.random.default_rng(0).normal(size=(20_000, 3)) + np.outer(y > 0, [2, 2, 0])
    nb = run("data = rare", rare=Table(X, y, "abc", ("no", "yes")))
    assert (len(nb.split.train.y), len(nb.split.test.y), np.sum(nb.split.train.y > 0)) == (600, 19_400, 96)
    truth = nb.theta(2 * nb.split.test.X[:, :2].sum(axis=1) - 4 + np.log(160 / 19_840))
    assert nb.g[nb.chosen].mean() == approx(truth.mean(), rel=0.35)
    assert np.mean(nb.y_shown > 0) == approx(0.008, abs=0.001)


@pytest.mark.parametrize("path", sorted(FILES.glob("[!.]*")), ids=lambda path: path.name)
@pytest.mark.parametrize("route", ["line", "upload"])
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.integration
def test_each_small_file_gets_its_message_or_a_report_that_claims_little(path, route):
    results = [result for result in RESULTS if result.file == path.name]
    refusals = [result.says for result in results if result.X is None and not result.options]
    if any("encoding" in result.options for result in results):
        refusals = ["encoding="]
    if route == "upload":
        send(upload_button(), path.name, path.read_bytes())
    line = THE_LINE if route == "upload" else f"data = load_table({str(path)!r})"
    if not refusals:
        table = load_table(path)
        if min(len(np.unique(table.X[table.y == sign], axis=0)) for sign in (-1, 1)) >= 5:
            assert run(line).results["Error rate"].high > 0.4
            return
    message = refusals[0] if refusals else "Too few (rows|groups).*at least 5"
    with pytest.raises(TableError, match=f"^(?={path.name}: ).*{message}"):
        run(line)


@pytest.mark.integration
def test_an_upload_of_the_fewest_rows_and_one_feature_works_with_run_all():
    rows = "".join(f"{k % 5 + 3.5 * (k < 5)},{'$x^$ <b>' if k < 5 else 'well'}\n" for k in range(10))
    send(upload_button(), "few.csv", f"cost $^$,state\n{rows}".encode())
    upload_button().boxes["positive"].value = "$x^$ <b>"
    nb = run()
    assert "few.csv: 10 rows, 1 feature" in nb.printed and nb.data.class_names == ("well", "$x^$ <b>")
    assert np.array_equal(nb.upload.table.X, nb.data.X)


@pytest.mark.integration
def test_a_large_file_gives_a_large_test_set_and_a_kernel_model_is_chosen(tmp_path):
    X, y = make_moons(5000, noise=0.2, random_state=0)
    pd.DataFrame({"y": y, "a": 1e6 * X[:, 0], "b": X[:, 1], "same": 1}).to_csv(tmp_path / "m", index=False)
    nb = run_on(tmp_path / "m", label="y")
    assert "Training set: 600 rows" in nb.says and "Test set: 4,400 rows" in nb.says
    assert nb.results["Minus linear"].high < 0


@needs_reference
@pytest.mark.integration
def test_copies_of_the_heart_data_do_not_lower_the_error():
    heart = load_table(Path(REFERENCE, "heart_scale"))
    rows = np.resize(np.arange(270), 1025)
    copied = Table(heart.X[rows], heart.y[rows], heart.feature_names, heart.class_names)
    with_copies, without = (
        run("data = given", given=table).results["Error rate"] for table in (copied, heart)
    )
    assert without.low < with_copies.mean < without.high and with_copies.mean > 0.1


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
@pytest.mark.integration
def test_each_reference_file_goes_through(name, options, rows, least_auc):
    nb = run_on(Path(REFERENCE, name), **options)
    assert len(nb.data.y) == rows and len(nb.split.train.y) == approx(min(0.6 * rows, 600), abs=2)
    assert nb.results["Minus the baseline"].high < 0
    assert min(roc_auc_score(nb.split.test.y, g) for g in nb.g.values()) > least_auc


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
