"""Python in the browser: building Pyodide and JupyterLite for a live site, and the code that runs there."""
