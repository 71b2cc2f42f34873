"""The students' edition of a course: what they get of it, and running it as they would."""
