"""The questions as a QTI 1.2 package for Canvas. A notebook gives a practice quiz and a graded quiz."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from ..rendering import Templates
from .pools import Answer, Pool, Version, written
from .questions import Lesson, Question


@dataclass(frozen=True)
class Group:
    """Canvas draws one question from a group. It has no question with several numbers and a tolerance."""

    name: str
    pool: Pool
    questions: list[tuple[Version, Answer]]


@dataclass(frozen=True)
class Quiz:
    """A quiz with groups is graded."""

    title: str
    questions: list[Question]
    groups: list[Group]


def canvas_zip(lessons: list[Lesson]) -> bytes:
    templates = Templates(__file__)
    quizzes = {_identifier(quiz): quiz for lesson in lessons for quiz in _quizzes(lesson)}
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as package:
        manifest = templates.plain("manifest.xml.j2").render(identifiers=list(quizzes))
        package.writestr("imsmanifest.xml", manifest)
        for identifier, quiz in quizzes.items():
            items = templates.plain("qti.xml.j2").render(identifier=identifier, quiz=quiz, written=written)
            package.writestr(f"{identifier}/{identifier}.xml", items)
            settings = templates.plain("assessment_meta.xml.j2").render(identifier=identifier, quiz=quiz)
            package.writestr(f"{identifier}/assessment_meta.xml", settings)  # Canvas looks only at this path
    return content.getvalue()


def _quizzes(lesson: Lesson) -> Iterator[Quiz]:
    if lesson.questions:
        yield Quiz(lesson.title, lesson.questions, [])
    if lesson.pools:
        yield Quiz(
            f"{lesson.title} (problems)", [], [group for pool in lesson.pools for group in _groups(pool)]
        )


def _groups(pool: Pool) -> Iterator[Group]:
    """One for the first answer of each version, one for the second, and so on."""
    parts = max(len(version.answers) for version in pool.versions)
    for part in range(parts):
        questions = [(each, each.answers[part]) for each in pool.versions if part < len(each.answers)]
        yield Group(f"{pool.name}, part {part + 1}" if parts > 1 else pool.name, pool, questions)


def _identifier(quiz: Quiz) -> str:
    """It depends on the content, so that Canvas never takes two different quizzes for the same one."""
    return f"quiz_{sha256(repr(quiz).encode()).hexdigest()[:16]}"
