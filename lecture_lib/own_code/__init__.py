"""A student's solved tasks, in the lessons that come after them."""
