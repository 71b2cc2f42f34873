"""Finding the course's notebooks."""

import re
from contextlib import suppress
from pathlib import Path

from .faults import Refusal
from .folder import SETTINGS, listed, read_course

PACKAGE = Path(__file__).resolve().parent.parent
IN_CHECKOUT = not (PACKAGE / "notebooks").is_dir()
ORIGINALS = (PACKAGE.parent if IN_CHECKOUT else PACKAGE) / "notebooks"
# In a clone, ORIGINALS is also where an instructor works, so its contents do not tell what is ours.
LESSONS = (
    "00_start_here.ipynb",
    "01_regularization.ipynb",
    "02_hinge_vs_logistic.ipynb",
    "03_platt_scaling.ipynb",
    "04_representer_theorem.ipynb",
    "05_kernel_logistic_regression.ipynb",
    "06_dual.ipynb",
    "07_smo.ipynb",
    "08_dual_geometry.ipynb",
    "09_your_own_data.ipynb",
    "10_glossary.ipynb",
    "11_optimizers.ipynb",
    "12_review.ipynb",
)


def course_folder(chosen: Path | None) -> Path:
    """The folder that every command works on. It may not exist yet."""
    if chosen is not None:
        return chosen.expanduser().resolve()
    if Path(SETTINGS).is_file():
        return Path.cwd().resolve()
    return ORIGINALS if IN_CHECKOUT else Path("svm-lecture").resolve()


def find(name: str, folder: Path) -> Path:
    """The notebook with this path, name or number. By number, the course's own comes before any copy."""
    for path in (Path(name).expanduser(), folder / name, folder / f"{name}.ipynb"):
        if path.is_file() and path.suffix == ".ipynb":
            return path.resolve()
    if re.fullmatch(r"\d\d?", name):
        found = [path for path in listed(folder) if path.name.startswith(f"{int(name):02}_")]
        if found:
            return min(
                found, key=lambda path: (path.name not in LESSONS, not (ORIGINALS / path.name).exists())
            )
    choices = "".join(f"\n  {path.name}" for path in listed(folder))
    raise Refusal(f"There is no notebook {name}. Give a path, or the number of one of these:{choices}")


def first_notebook(folder: Path) -> Path | None:
    """The notebook that JupyterLab opens. There may be none, as after an update on a full disk."""
    course = read_course(folder)
    expected = course.notebooks or [path.name for path in read_course(ORIGINALS).notebook_paths()]
    return next((folder / name for name in expected if (folder / name).is_file()), None)


def notebooks_around(folder: Path, name: str) -> tuple[list[str], list[str]]:
    """The notebooks before this one and those after it, each with the nearest first.

    The order is that of course.toml. Otherwise it is by name, without the copies of this notebook.
    """
    with suppress(Refusal):  # settings that are being edited must not stop a deck
        order = read_course(folder).notebooks
        if order and name in order:
            place = order.index(name)
            return list(reversed(order[:place])), list(order[place + 1 :])
    names = [path.name for path in listed(folder)]
    others = [other for other in names if not (name[:2].isdigit() and other[:2] == name[:2])]
    return [other for other in reversed(others) if other < name], [other for other in others if other > name]
