"""The quizzes and the problems of a course, as files that Moodle and Canvas import."""
