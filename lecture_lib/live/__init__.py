"""Controls in, picture out: the one panel mechanism. Nothing here knows an SVM."""
