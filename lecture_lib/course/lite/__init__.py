"""Building the live part of an export: Pyodide with its packages, and JupyterLite."""
