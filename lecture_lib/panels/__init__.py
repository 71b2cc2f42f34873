"""The pictures: a module for each notebook, whose `__all__` lists its panels."""
