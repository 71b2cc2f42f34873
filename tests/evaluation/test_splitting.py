"""No split divides a group, a rare class is kept, and a feature that gives the label away is named."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import roc_curve

from lecture_lib import PlattSVM, SoftMarginSVM, TableError, clinic, report, split_table
from lecture_lib.evaluation.leaks import lowest_balanced_error
from lecture_lib.practice.own_data.solutions import costs, interval
from tests.evaluation.populations import table_of
from tests.evaluation.reading import estimates, says


@pytest.mark.parametrize("seed", range(20))
def test_neither_a_named_group_nor_a_copy_in_another_group_crosses_a_split(seed):
    rng = np.random.default_rng(seed)
    person = rng.integers(80, size=300)
    X = rng.normal(size=(300, 2))
    X[:15] = X[-15:]
    y = np.where(rng.random(300) < 0.2, 1, -1)
    split = split_table(table_of(X, y, person), seed)

    def people(rows):
        return set(person[np.isin(X[:, 0], rows[:, 0])])

    assert len(split.train.y) + len(split.test.y) == 300
    assert not people(split.train.X) & people(split.test.X)
    for training, validation in split.folds:
        assert not people(split.train.X[training]) & people(split.train.X[validation])
        assert set(split.train.y[validation]) == {-1, 1}
    assert sorted(np.concatenate([rows for _, rows in split.folds])) == list(range(len(split.train.y)))


def test_another_seed_gives_another_split():
    first, same, other = (split_table(clinic(), seed).test.X for seed in (0, 0, 1))
    assert np.array_equal(first, same) and not np.array_equal(first, other)


@pytest.mark.parametrize("rare", [1, -1])
@pytest.mark.parametrize("rows, trained", [(5, 3), (160, 96), (1000, 100)])
def test_a_rare_class_is_kept_and_the_weights_restore_its_proportion(rare, rows, trained):
    y = np.where(np.arange(20_000) < rows, rare, -rare)
    split = split_table(table_of(np.random.default_rng(0).normal(size=(20_000, 2)), y))
    assert (len(split.train.y), len(split.test.y), np.sum(split.train.y == rare)) == (600, 19_400, trained)
    assert np.average(split.test.y == rare, weights=split.weights) == approx(rows / 20_000)
    assert split.corrected(np.mean(split.train.y > 0)) == approx(np.mean(y > 0))


def test_a_few_large_groups_are_thinned_and_keep_their_rare_rows():
    rng = np.random.default_rng(0)
    person = np.repeat(np.arange(20), 1000)
    y = np.where(np.arange(20_000) % 125 == 0, 1, -1)
    split = split_table(table_of(rng.normal(size=(20_000, 2)), y, person))
    assert (len(split.train.y), np.sum(split.train.y > 0), len(split.test.y)) == (600, 12 * 8, 8000)
    assert not set(split.train.groups) & set(split.test.groups)
    assert "leaves out 11,400 rows" in says(split)


def test_joining_the_equal_rows_of_a_table_with_few_different_rows_is_refused():
    rng = np.random.default_rng(0)
    table = table_of(rng.integers(2, size=(200, 2)), rng.choice([1, -1], 200))
    with pytest.raises(TableError, match="only 4 groups.*join_equal_rows=False"):
        split_table(table, join_equal_rows=True)
    assert len(split_table(table).train.y) == 120


def test_the_limit_on_the_training_rows_can_be_raised():
    table = clinic(3000, visits=1)
    assert len(split_table(table, max_training_rows=1500).train.y) == 1500
    with pytest.raises(ValueError, match="at least 100"):
        split_table(table, max_training_rows=10)


@pytest.mark.parametrize("seed", range(5))
def test_the_error_of_one_feature_is_that_of_the_best_point_of_its_ROC_curve(seed):
    rng = np.random.default_rng(seed)
    y = np.where(rng.random(200) < 0.2, 1.0, -1.0)
    feature = (rng.normal(size=200) + (-1) ** seed * y).round()
    false_rate, true_rate, _ = roc_curve(y, (-1) ** seed * feature)
    assert lowest_balanced_error(feature, y) == approx(np.min(false_rate + 1 - true_rate) / 2)


@pytest.mark.parametrize("flipped, words", [(0, "alone separates"), (12, "alone almost separates")])
def test_a_feature_whose_sign_is_the_label_is_named(flipped, words):
    X = np.random.default_rng(0).normal(size=(1250, 6))
    y = np.where(X[:, 4] < 0, 1, -1)
    y[:flipped] *= -1
    assert f"The column 'x4' {words}" in says(split_table(table_of(X, y)))
    assert "WARNING" not in says(split_table(table_of(X[:, :4], y)))


def test_copying_every_row_does_not_shorten_an_interval():
    table = clinic(200, visits=1)
    results = []
    for copies in 1, 3:
        split = split_table(table_of(np.tile(table.X, (copies, 1)), np.tile(table.y, copies)))
        g = stats.norm.cdf(split.test.X[:, 0])
        results.append(estimates(report(split, {"model": g}, "model", {}, 5, costs, interval)))
    assert results[0] == results[1]

    errors = np.sum((g > 0.5) != (split.test.y > 0)) // 3
    wilson = stats.binomtest(errors, 80).proportion_ci(method="wilson")
    assert results[0]["Error rate"] == approx((errors / 80, *wilson), abs=0.005)


@pytest.mark.filterwarnings("ignore:A is negative")
def test_Platts_folds_need_the_groups_or_the_probabilities_are_overconfident():
    visits, new = clinic(100), clinic(2000, visits=1, seed=1)
    model = PlattSVM(SoftMarginSVM(C=10, kernel="rbf", gamma=0.3))
    losses = []
    for groups in None, [f"patient {k}" for k in visits.groups]:
        log_odds = model.fit(visits.X, visits.y, groups=groups).decision_function(new.X)
        losses.append(np.logaddexp(0, -new.y * log_odds).mean())
    assert losses[1] < np.log(2) < losses[0]
    with pytest.raises(ValueError, match="one value for each of the 500 rows"):
        model.fit(visits.X, visits.y, groups=[1, 2])
    with pytest.warns(UserWarning, match=r"only 2 group\(s\)"):
        model.fit(visits.X, visits.y, groups=visits.groups % 2)
