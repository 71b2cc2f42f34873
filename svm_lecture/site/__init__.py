"""The export: the course as a static site, with a zip file of its notebooks."""
