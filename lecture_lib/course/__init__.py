"""The course folder, its updates and its server."""
