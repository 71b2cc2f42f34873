"""The quiz questions of a course, as files that Moodle and Canvas import."""
