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
from scipy.special import expit
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.datasets import load_breast_cancer, make_moons
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from lecture_lib import Panel, SoftMarginSVM, Table, clinic, dataset, load_table
from lecture_lib.course.notebooks import ORIGINALS
from lecture_lib.panels import own_data as panels
from lecture_lib.panels.own_data.best_of_many import TEST, VALIDATION, noise_contest
from lecture_lib.panels.own_data.common import bundled_example
from lecture_lib.panels.own_data.honest_probabilities import calibrated_range, equal_groups
from lecture_lib.practice import own_data as practice
from lecture_lib.practice.own_data import tables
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


HUNTS = {"a": tables.repeated_patients, "b": tables.late_feature, "c": tables.time_order}


def hunted(letter, change="", table=None):
    """The feedback of a table's second cell, after the student has put `change` before its last line."""
    *start, last = next(cell for cell in CELLS if cell.id == f"table-{letter}-repair").source.splitlines()
    given = SimpleNamespace(**{f"table_{letter}": table or getattr(practice, f"table_{letter}")})
    return execute("\n".join([*start, change, last]), {"np": np, "practice": given})[1]


def printed_errors(feedback):
    return [float(number) / 100 for number in re.findall(r"([\d.]+)%", feedback.detail)]


@pytest.mark.parametrize("letter", HUNTS)
@pytest.mark.integration
def test_each_leak_flatters_the_model_and_the_solution_in_the_text_repairs_it(letter):
    hints = next(cell for cell in CELLS if cell.id == f"table-{letter}-hints").source
    (solution,) = re.findall(r"`(\w+ = [^`]+)`", hints)
    differences = []
    for seed in range(20):
        table = HUNTS[letter](seed)
        before, after = hunted(letter, table=table), hunted(letter, solution, table)
        assert "far too low" in before.message and not before.passed and after.passed
        differences.append(np.subtract(*printed_errors(after)))
    assert abs(np.mean(differences)) < 0.04


@pytest.mark.parametrize(
    ("letter", "change", "message"),
    [
        ("a", "in_test = table['patient'] % 3 == 0", "You have repaired"),
        (
            "a",
            "in_test = list(np.isin(table['patient'], np.unique(table['patient'])[:60]))",
            "You have repaired",
        ),
        ("b", "features.remove('tablets')", "You have repaired"),
        ("b", "features = ('pulse',); in_test = table['day'] > 250", "You have repaired"),
        ("c", "in_test = table['hour'] <= 300", "repaired the leak. Chance can explain"),
        ("b", "in_test = table['tablets'] > 10", "not far too low this time, but the leak is still there"),
        ("c", "in_test = table['hour'] > 100", "Usual causes are a small training set"),
        ("c", "in_test = table['hour'] // 168 % 3 == 1", "You have repaired"),
        ("a", "in_test = table['day'] > 270", "far too low"),
        ("b", "in_test = table['patient'] > 7750", "far too low"),
        ("c", "in_test = table['worker'] > 15", "far too low"),
        ("c", "in_test = np.arange(1000) >= 750", "far too low"),
        ("a", "features = ['m1']", "the leak is still there"),
        (
            "b",
            "features.remove('tablets'); in_test = (table['ill'] > 0) & (table['day'] > 40)",
            "more than chance",
        ),
        ("a", "features = []", "must be a list"),
        ("a", "features = features.remove('m1')", "must be a list"),
        ("a", "features.append('ill')", "'ill' is not a feature"),
        ("a", "in_test = np.flatnonzero(in_test)", "`True` or `False`"),
        ("c", "in_test = table['hour'] > 990", "has 10 of the 1,000 rows"),
        ("b", "in_test = table['ill'] > 0", "only one class"),
    ],
)
def test_other_repairs_pass_and_each_failed_one_gets_its_reason(letter, change, message):
    feedback = hunted(letter, change)
    assert message in feedback.message and feedback.passed == ("repaired" in message)
    assert ("safer to test on the latest rows" in feedback.message) == (letter == "c" and feedback.passed)


def test_the_errors_of_a_table_are_those_of_our_own_SVM_on_its_rows():
    table = practice.table_a
    X = np.column_stack([table[name] for name in table.features])
    in_test = table["patient"] > 7750
    svm = make_pipeline(StandardScaler(), SoftMarginSVM(10, "rbf", gamma=1))
    svm.fit(X[~in_test], table["ill"][~in_test])
    new = clinic(5000, visits=1, seed=5)
    expected = 1 - svm.score(X[in_test], table["ill"][in_test]), 1 - svm.score(new.X, new.y)
    assert printed_errors(table.evaluate(table.features, in_test)) == approx(expected, abs=0.03)
    assert sorted(X[:, 0]) == sorted(clinic().X[:, 0])  # the text calls it the table of the first SVM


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
        panels.honest_probabilities(p, [1, 1, -1, -1])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_repeated_noise_is_no_better_than_chance():
    nb = run_on(CASES / "repeated_noise.csv")
    assert not set(map(tuple, nb.split.train.X)) & set(map(tuple, nb.split.test.X))
    assert "repeated in 96 rows" in nb.says and "significantly better" not in nb.says
    assert nb.results["Error rate"].low < 0.5 < nb.results["Error rate"].high


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_label_in_a_feature_is_pointed_out():
    nb = run_on(CASES / "label_in_a_feature.csv")
    assert "The column 'change' alone separates the classes. Is this known before the label" in nb.says


@pytest.mark.integration
def test_people_with_equal_answers_are_no_copies():
    nb = run_on(CASES / "symptoms.csv")
    finding = "Chance can explain this, so equal rows count as different examples."
    assert finding in nb.says and finding in repr(nb.data)
    assert nb.results["Negative rows that are predicted positive"].mean == approx(0.11, abs=0.05)
    assert nb.results["Minus the baseline"].mean == approx(-0.13, abs=0.05)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["ordered_in_time", "group_in_the_name"])
@pytest.mark.integration
def test_ordered_noise_is_no_better_than_chance(name):
    nb = run_on(CASES / f"{name}.csv")
    assert "Neighbouring rows resemble each other" in nb.says and "significantly" not in nb.says
    assert nb.results["Error rate"].low < 0.5 < nb.results["Error rate"].high
    assert nb.results["Error rate"].mean > 0.3


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.integration
def test_a_column_of_patient_numbers_that_is_not_named_gives_an_honest_error():
    visits = clinic(100)
    nb = run(
        "data = load_table(frame)", frame=pd.DataFrame(visits.X).assign(patient=visits.groups, ill=visits.y)
    )
    new = clinic(5000, visits=1, seed=1)
    truth = 1 - nb.models[nb.chosen].score(np.column_stack([new.X, 100 + new.groups % 100]), new.y)
    assert nb.results["Error rate"].low < truth < nb.results["Error rate"].high
    assert nb.results["Error rate"].mean > 0.2


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("label_in_a_text_column", "The column 'ward' alone separates"),
        ("label_in_three_flags", "Each of the 0/1 features 'cracked', 'bent', 'burnt' has a value"),
        ("oversampled", "Many rows of the class 'yes' lie exactly between two other rows"),
    ],
)
@pytest.mark.integration
def test_the_report_warns_of_a_leak_that_no_split_repairs(name, warning):
    nb = run_on(CASES / f"{name}.csv")
    assert f"WARNING: {warning}" in nb.says
    assert ("significantly" in nb.says) == (name != "oversampled")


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
    truth = expit(2 * nb.split.test.X[:, :2].sum(axis=1) - 4 + np.log(160 / 19_840))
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
        classes = [table.X[table.y == sign] for sign in (-1, 1)]
        if "count as copies" in repr(table):
            classes = [np.unique(rows, axis=0) for rows in classes]
        if min(map(len, classes)) >= 5:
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
