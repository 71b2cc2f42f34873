"""Markdown as JupyterLab shows it."""
