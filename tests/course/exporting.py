"""Exporting some notebooks, with the settings of their folder."""

from lecture_lib.course.folder import read_course
from svm_lecture.edition.edition import Edition
from svm_lecture.site import export as site


def export(out, notebooks, **options):
    site.export(out, Edition(read_course(notebooks[0].parent), notebooks), **options)
