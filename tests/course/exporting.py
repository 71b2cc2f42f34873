"""Exporting some notebooks, with the settings of their folder."""

from lecture_lib.course.edition.edition import Edition
from lecture_lib.course.folder import read_course
from lecture_lib.course.site import export as site


def export(out, notebooks, **options):
    site.export(out, Edition(read_course(notebooks[0].parent), notebooks), **options)
