"""The Python that runs inside a live site: that of a lesson page, and the start of a live notebook."""
