"""The course's small data sets, and reading a student's file."""
