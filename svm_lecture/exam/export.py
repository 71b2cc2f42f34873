"""The command `exam`: it runs the notebooks, and writes a paper and a key for each version."""

import secrets
from pathlib import Path
from string import ascii_uppercase

from lecture_lib.course.faults import Refusal
from lecture_lib.mime import Description

from ..edition.edition import Edition
from ..private import check_private, write_new
from ..problems import FOR_AN_EXAM, run_for_problems
from ..rendering import plain_text
from .pages import Paper, key_html, paper_html

CANDIDATES = 6  # each paper gets the best of so many versions of a problem
SEEDS = 10**12  # too many for a student to try


def export_exam(out: Path, edition: Edition, versions: int, seed: int | None) -> None:
    if not 1 <= versions <= len(ascii_uppercase):
        raise Refusal(f"--versions must be from 1 to {len(ascii_uppercase)}, but it is {versions}.")
    if seed is None:
        seed = secrets.randbelow(SEEDS)
    elif seed < 0:
        raise Refusal(f"--seed must not be negative, but it is {seed}.")
    _check_destination(out, edition)
    problems = _problems(edition, versions, seed)
    chosen = [_with_different_answers(problem, versions) for problem in problems]
    files = {}
    for letter, *drawn in zip(ascii_uppercase, *chosen, strict=False):
        paper = Paper(edition.course.title, letter, list(zip(problems, drawn, strict=True)))
        files[f"paper-{letter}.html"] = paper_html(paper).encode()
        files[f"key-{letter}.html"] = key_html(paper, seed).encode()
    _check_destination(out, edition)  # a file may have appeared while the notebooks ran
    write_new(out, files)
    print(f"Done. Each paper has {len(problems)} problem(s). Open these files in a browser, and print them:")
    print("\n".join(f"  {out / name}" for name in files))
    print(f"The seed is {seed}. Keep it secret. With --seed {seed}, this command writes the same exam again.")


def _check_destination(out: Path, edition: Edition) -> None:
    """Any file of an earlier exam counts, so that no paper lies beside the key of another exam."""
    check_private(out, edition.course.folder)
    if earlier := sorted([*out.glob("paper-?.html"), *out.glob("key-?.html")]):
        raise Refusal(
            f"{earlier[0]} already exists, so nothing was written. "
            "You need the keys of an earlier exam to mark it. Choose another folder for the new one."
        )


def _problems(edition: Edition, versions: int, seed: int) -> list[Description]:
    problems = []
    too_few = []
    for path, _, found in run_for_problems(edition, FOR_AN_EXAM, versions + CANDIDATES, seed):
        print(f"  It adds {len(found)} problem(s).", flush=True)
        problems += found
        too_few += [
            f'\n  "{plain_text(problem["name"])}" in {path.name} has {len(problem["versions"])}.'
            for problem in found
            if len(problem["versions"]) < versions
        ]
    if not problems:
        raise Refusal("None of these notebooks shows a Problem, so nothing was written.")
    if too_few:
        raise Refusal(
            f"Nothing was written, because each problem needs {versions} version(s) that students cannot see "
            f"in a notebook or in an LMS.{''.join(too_few)}\n"
            "Let these problems draw from more numbers, or leave out their notebooks."
        )
    return problems


def _with_different_answers(problem: Description, count: int) -> list[Description]:
    """Other numbers can give the same answer, which a student could then copy from a neighbour."""
    remaining = list(problem["versions"])
    chosen: list[Description] = []
    for _ in range(count):
        best = min(remaining[:CANDIDATES], key=lambda version: _equal_answers(version, chosen))
        remaining.remove(best)
        chosen.append(best)
    return chosen


def _equal_answers(version: Description, others: list[Description]) -> int:
    pairs = [pair for other in others for pair in zip(version["answers"], other["answers"], strict=False)]
    return sum(first["value"] == second["value"] for first, second in pairs)
