"""Quizzes and exercises: a module for each notebook, whose `__all__` lists them."""
