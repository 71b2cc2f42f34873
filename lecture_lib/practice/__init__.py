"""The quizzes and exercises of the lessons: a package for each notebook, whose `__all__` lists them."""
