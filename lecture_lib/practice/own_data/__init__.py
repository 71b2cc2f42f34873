"""The tasks, the questions and the three tables of notebook 09."""

from .quiz import (
    contains_zero,
    in_use,
    known_in_time,
    many_models,
    new_split,
    no_errors,
    rare_class,
    second_try,
    selected_features,
    the_leak,
)
from .tables import table_a, table_b, table_c
from .tasks import best_model, costs, interval, paired_interval, split_by_group

__all__ = [
    "best_model",
    "contains_zero",
    "costs",
    "in_use",
    "interval",
    "known_in_time",
    "many_models",
    "new_split",
    "no_errors",
    "paired_interval",
    "rare_class",
    "second_try",
    "selected_features",
    "split_by_group",
    "table_a",
    "table_b",
    "table_c",
    "the_leak",
]
