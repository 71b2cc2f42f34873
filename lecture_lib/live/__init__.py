"""Controls in, picture out: the one panel mechanism and the one plot style. Nothing here knows an SVM."""
