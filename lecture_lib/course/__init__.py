"""The command line: open, present and export the notebooks, which it knows only as files."""
