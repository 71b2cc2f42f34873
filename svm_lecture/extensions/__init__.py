"""IPython extensions, which run in a notebook's kernel. They display our objects as a command needs them."""
