"""What `split_table` notices in a table: copies, an order of the rows, and revealing columns."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import load_iris, load_wine

from lecture_lib import TableError, breast_cancer, clinic, load_table, split_table
from lecture_lib.evaluation.order import neighbour_ratio
from tests.evaluation.populations import copies, independent_rows, table_of, time_order
from tests.evaluation.reading import says


def passengers(rng, rows=2201):
    frame = pd.DataFrame({"class": rng.choice(["first", "second", "third", "crew"], rows)})
    frame["sex"] = rng.choice(["male", "female"], rows, p=[0.8, 0.2])
    frame["age"] = rng.choice(["adult", "child"], rows, p=[0.95, 0.05])
    return frame.assign(survived=rng.random(rows) < np.where(frame.sex == "female", 0.73, 0.2))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "saved",
    [
        lambda frame: frame,
        lambda frame: frame.sort_values(["survived", "age", "sex", "class"]),
        lambda frame: frame.sort_values(["class", "sex"]),
        lambda frame: pd.get_dummies(frame, dtype=int),
    ],
)
def test_people_with_equal_answers_are_no_copies_even_if_the_table_is_sorted(saved, seed):
    table = load_table(saved(passengers(np.random.default_rng(seed))), label="survived")
    split = split_table(table)
    assert len(set(split.test.groups)) == len(split.test.y) == 1601 and split.blocks is None
    finding = "Chance can explain this, so equal rows count as different examples."
    assert finding in repr(table) and finding in says(split)


@pytest.mark.parametrize(("questions", "strength"), [(8, 1), (12, 1), (20, 1.5), (40, 3)])
def test_strongly_related_answers_are_no_copies(questions, strength):
    rng = np.random.default_rng(0)
    illness = rng.normal(size=(1000, 1))
    X = strength * illness + rng.normal(size=(1000, questions)) > 0.5
    y = np.where(illness[:, 0] + rng.normal(size=1000) > 0, 1, -1)
    assert "count as different examples" in says(split_table(table_of(X, y)))


@pytest.mark.parametrize("seed", range(5))
def test_copies_are_noticed_in_measurements_and_in_answers_and_the_summary_agrees(seed):
    rng = np.random.default_rng(seed)
    measured, _ = copies(rng)
    answers = np.tile(rng.integers(2, size=(300, 15)), (3, 1))
    for cells in np.column_stack([measured.X, measured.y]), answers:
        table = load_table(pd.DataFrame(cells))
        split = split_table(table)
        assert "count as copies" in repr(table) and "count as copies" in says(split)
        assert not set(map(tuple, split.train.X)) & set(map(tuple, split.test.X))
        unjoined = split_table(table, join_equal_rows=False)
        assert len(set(unjoined.test.groups)) == len(unjoined.test.y)


def test_the_ratio_of_neighbours_on_paper():
    X = np.array([[0.0], [1], [2], [3], [10], [30]])
    # Neighbours: 1 + 1 + 1 and 400. Twice the squared deviations from each class's mean: 10 and 400.
    assert neighbour_ratio(X, np.array([1, 1, 1, 1, -1, -1])) == approx(403 / 410)


@pytest.mark.parametrize("rows", [12, 30, 100, 1000])
def test_independent_rows_are_split_at_random_however_they_are_sorted(rows):
    for seed in range(10):
        rng = np.random.default_rng(seed)
        y = np.resize([1, -1], rows)
        X = rng.normal(size=(rows, 1 + seed % 3)) + 2 * y[:, None]
        for order in np.arange(rows), np.argsort(y), np.argsort(-X[:, 0]):
            assert split_table(table_of(X[order], y[order])).blocks is None


def test_public_tables_that_are_sorted_by_their_classes_are_split_at_random():
    tables = [load_table(load(as_frame=True).frame, positive=1) for load in (load_iris, load_wine)]
    for table in [*tables, tables[1].sample(150), breast_cancer(), clinic()]:
        assert "so the split is random" in says(split_table(table))


@pytest.mark.parametrize("rows", [300, 30_000])
def test_rows_in_time_order_are_tested_on_the_last_ones_and_folded_in_blocks(rows):
    sensors, _ = time_order(np.random.default_rng(1), rows)
    split = split_table(table_of(np.column_stack([np.arange(rows), sensors.X]), sensors.y))
    time = split.train.X[:, 0]
    assert "Neighbouring rows resemble each other" in says(split)
    assert time.max() < split.test.X[:, 0].min() and 0.3 <= len(split.test.y) / rows <= 0.5
    assert len(time) <= 600 and np.ptp(time) > 0.48 * rows
    for (_, earlier), (_, later) in zip(split.folds, split.folds[1:], strict=False):
        for in_class in split.train.y > 0, split.train.y < 0:
            assert time[earlier][in_class[earlier]].max() < time[later][in_class[later]].min()
            assert np.all(np.diff(split.train.groups[in_class]) >= 0)
    assert len(set(split.train.groups)) == 9


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("by_label", [False, True])
def test_the_cut_does_not_divide_a_person_whom_the_table_does_not_name(by_label, seed):
    visits = clinic(30, visits=20, seed=seed)
    order = np.argsort(visits.y * by_label, kind="stable")
    split = split_table(table_of(visits.X[order], visits.y[order]))
    tested = set(visits.groups[np.isin(visits.X[:, 0], split.test.X[:, 0])])
    assert len(split.test.y) == 20 * len(tested)
    for training, validation in split.folds:
        assert set(split.train.y[training]) == set(split.train.y[validation]) == {-1, 1}


@pytest.mark.parametrize("seed", range(30))
def test_a_rare_class_in_ordered_rows_reaches_every_part(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.choice([40, 200, 3000]), 4)).cumsum(axis=0)
    y = np.full(len(X), -1)
    rare = rng.integers(5, 12)
    y[np.arange(rare) + rng.integers(len(X) - rare) if seed % 2 else rng.permutation(len(X))[:rare]] = 1
    split = split_table(table_of(X, y))
    assert np.sum(split.test.y > 0) >= 2
    for _, validation in split.folds:
        assert set(split.train.y[validation]) == {-1, 1}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("spelling", ["Person {}", "{}"])
def test_a_column_that_names_the_people_of_a_shuffled_table_keeps_them_together(spelling, seed):
    visits = clinic(60, visits=6, seed=seed)
    frame = pd.DataFrame(visits.X).assign(who=list(map(spelling.format, visits.groups)), ill=visits.y)
    frame = frame.sample(frac=1, random_state=seed)
    split = split_table(load_table(frame))
    people = [set(visits.groups[np.isin(visits.X[:, 0], part.X[:, 0])]) for part in (split.train, split.test)]
    assert not people[0] & people[1] and "Rows with the same value in 'who' resemble" in says(split)
    assert "names no groups" in says(split_table(load_table(frame, categories="who")))


@pytest.mark.parametrize("seed", range(10))
def test_neither_an_age_nor_an_unrelated_town_names_groups(seed):
    rng = np.random.default_rng(seed)
    age = rng.integers(1, 80, 600)
    frame = pd.DataFrame({"age": age, "income": age + rng.normal(size=600), "days": 365 * age})
    frame = frame.assign(town=[f"town {k}" for k in rng.integers(50, size=600)], y=rng.random(600) < age / 80)
    for table in load_table(frame), load_table(frame.drop(columns="days")), load_table(frame[["age", "y"]]):
        assert "names no groups" in says(split_table(table))


def test_towns_with_similar_customers_of_both_classes_are_no_groups():
    rng = np.random.default_rng(0)
    town = rng.integers(25, size=600)
    X = rng.normal(size=(25, 2))[town] + 0.4 * rng.normal(size=(600, 2))
    frame = pd.DataFrame(X).assign(town=[f"town {k}" for k in town], y=X[:, 0] > 2 * rng.normal(size=600))
    assert "names no groups" in says(split_table(load_table(frame)))


def test_groups_that_join_no_rows_are_pointed_out():
    frame = pd.DataFrame({"visit": range(7, 47), "x": np.cos(np.arange(40) ** 2), "ill": [0, 1] * 20})
    table = load_table(frame, groups="visit")
    assert "groups= joins no rows" in repr(table) and "groups= joins no rows" in says(split_table(table))


def test_codes_of_categories_that_give_the_label_away_are_named():
    rng = np.random.default_rng(0)
    ward = rng.integers(6, size=200)
    table = table_of(np.column_stack([rng.normal(size=200), ward]), np.where(ward % 2, 1, -1))
    assert "The column 'x1' alone separates" in says(split_table(table))


def test_ordinary_tables_get_no_warning():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        table, _ = independent_rows(rng, 200)
        flags = rng.random((200, 30)) < np.geomspace(0.005, 0.5, 30)
        sparse = table.X * (rng.random(table.X.shape) < np.where(table.y > 0, 0.6, 0.4)[:, None])
        for X in np.hstack([table.X, flags]), table.X[:, :2], table.X.round(), sparse:
            assert "WARNING" not in says(split_table(table_of(X, table.y)))


def test_a_class_in_too_few_groups_is_refused():
    visits = clinic(8, visits=30)
    with pytest.raises(TableError, match="Too few groups"):
        split_table(visits)
