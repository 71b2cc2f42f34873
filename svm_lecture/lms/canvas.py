"""The questions as a QTI 1.2 package for Canvas, with a practice quiz for each notebook."""

from hashlib import sha256
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from ..rendering import Templates
from .questions import Lesson


def canvas_zip(lessons: list[Lesson]) -> bytes:
    templates = Templates(__file__)
    quizzes = {_identifier(lesson): lesson for lesson in lessons}
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as package:
        manifest = templates.plain("manifest.xml.j2").render(identifiers=list(quizzes))
        package.writestr("imsmanifest.xml", manifest)
        for identifier, lesson in quizzes.items():
            quiz = templates.plain("qti.xml.j2").render(identifier=identifier, lesson=lesson)
            package.writestr(f"{identifier}/{identifier}.xml", quiz)
            settings = templates.plain("assessment_meta.xml.j2").render(identifier=identifier, lesson=lesson)
            package.writestr(f"{identifier}/assessment_meta.xml", settings)  # Canvas looks only at this path
    return content.getvalue()


def _identifier(lesson: Lesson) -> str:
    """It depends on the content, so that Canvas never takes two different quizzes for the same one."""
    return f"quiz_{sha256(repr(lesson).encode()).hexdigest()[:16]}"
