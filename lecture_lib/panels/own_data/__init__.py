"""The pictures of notebook 09, and its progress bar.

`cost_of_mistakes` and `honest_probabilities` take a dict from each model's name to its predicted
probabilities for the test rows, and the labels `y` of those rows. Without these arguments they show the
breast-cancer data.
"""

from .another_split import another_split
from .best_of_many import best_of_many
from .cost_of_mistakes import cost_of_mistakes
from .honest_probabilities import honest_probabilities
from .many_intervals import many_intervals
from .new_patients import new_patients
from .progress import progress as progress  # it is public, but `__all__` lists only panels
from .split_by_time import split_by_time
from .two_splits import two_splits
from .where_the_rows_go import where_the_rows_go

__all__ = [
    "another_split",
    "best_of_many",
    "cost_of_mistakes",
    "honest_probabilities",
    "many_intervals",
    "new_patients",
    "split_by_time",
    "two_splits",
    "where_the_rows_go",
]
