"""The problems of a course, as exam papers and their keys."""
