"""Where each task of notebooks 00 to 08 stands, so that a later lesson can find it and link to it."""

from dataclasses import dataclass
from importlib import import_module
from urllib.parse import quote

from .. import learner
from ..feedback import Exercise, Function

# For each notebook and its package in `practice`: the function and the heading of each task, in order.
HEADINGS = {
    ("00_start_here", "start_here"): {
        "score": "Task 1: the score",
        "rbf_kernel": "Task 2: the RBF kernel",
    },
    ("01_regularization", "regularization"): {
        "hinge": "Task 1: the hinge loss",
        "objective": "Task 2: the objective",
        "hinge_slope": "Task 3: the slope",
        "gradient": "Task 4: the gradient",
        "train": "Task 5: the training loop",
    },
    ("02_hinge_vs_logistic", "hinge_vs_logistic"): {
        "theta": "Task 1: the sigmoid function",
        "logistic": "Task 2: the logistic loss",
        "logistic_slope": "Task 3: the slope",
        "log_odds": "Task 4: the optimal score",
    },
    ("03_platt_scaling", "platt_scaling"): {
        "log_loss": "Task 1: the log-loss",
        "platt": "Task 2: Platt scaling",
        "reliability": "Task 3: the numbers of a reliability diagram",
        "threshold": "Task 4: the decision threshold",
    },
    ("04_representer_theorem", "representer"): {
        "weight_vector": "Task 1: the weight vector from the coefficients",
        "coefficient_step": "Task 2: one step for the coefficients",
        "train_coefficients": "Task 3: the training loop for the coefficients",
        "squared_norm": "Task 4: the regularizer without $w$",
    },
    ("05_kernel_logistic_regression", "kernel_logistic"): {
        "kernel_objective": "Task 1: the kernelized objective",
        "train_kernel": "Task 2: the training loop with a kernel",
        "klr_probability": "Task 3: the probability of a new point",
        "optimal_coefficients": "Task 4: the coefficients from the scores",
    },
    ("06_dual", "dual"): {
        "q_matrix": "Task 1: the matrix $Q$",
        "dual": "Task 2: the dual function",
        "kkt_violation": "Task 3: the three KKT cases",
        "estimates_of_b": "Task 4: the estimates of $b$",
        "bias": "Task 5: the bias",
    },
    ("07_smo", "smo"): {
        "update_one": "Task 1: the update of one variable",
        "update_pair": "Task 2: the update of a pair",
        "choose_pair": "Task 3: the most violating pair",
        "train_smo": "Task 4: the SMO loop",
    },
    ("08_dual_geometry", "geometry"): {
        "nearest_points": "Task 1: the two points from the dual variables",
        "bisector": "Task 2: the SVM from the nearest points",
        "extreme_point": "Task 3: the extreme point of a reduced hull",
        "upper_bound": "Task 4: the upper bound of a trained SVM",
    },
}


@dataclass(frozen=True)
class Task:
    name: str
    notebook: str  # without its extension
    package: str
    heading: str

    def __str__(self) -> str:
        return f"{self.heading.partition(':')[0]} of lesson {self.notebook[:2]}"

    @property
    def anchor(self) -> str:
        """The id of its heading, in a page and in Jupyter."""
        return quote(self.heading.replace("$", "").replace(" ", "-"), safe=":")

    @property
    def worked(self) -> Function:
        return getattr(learner, self.name)

    @property
    def exercise(self) -> Exercise:
        return getattr(import_module(f"..practice.{self.package}", __package__), self.name)

    @property
    def earlier(self) -> list[str]:
        """The functions that it may call."""
        names = list(TASKS)
        return names[: names.index(self.name)]


TASKS = {
    name: Task(name, notebook, package, heading)
    for (notebook, package), headings in HEADINGS.items()
    for name, heading in headings.items()
}


def task_named(name: str) -> Task:
    if not isinstance(name, str) or name not in TASKS:
        raise ValueError(
            f"Give the name of a task in quotes, and not {name!r}. The tasks are: {', '.join(TASKS)}."
        )
    return TASKS[name]
