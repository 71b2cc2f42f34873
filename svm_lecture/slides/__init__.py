"""A notebook as live slides: an extension of the Jupyter server."""
