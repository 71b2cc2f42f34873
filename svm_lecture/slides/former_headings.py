"""Headings that a slide had in a release, and that an instructor's `[short]` may therefore still list."""

# For each former heading, that of the slide which now teaches its topic.
FORMER_HEADINGS = {
    "Your SVM": "The SVM from gradient descent",
    "Your logistic regression": "The probability map from the worked loop",
    "The true probability of the label +1 is 0.7 at one input, and 0.95 at another input. A model can give "
    "any score to each input. Which two scores minimize the expected hinge loss?": (
        "An SVM score is not a probability"
    ),
    "The coefficients of the SVM": "The coefficients of the SVM, PLA and SGD",
    "The RBF kernel and its Gram matrix": "The scores and the regularizer from the Gram matrix",
    "The last box of the map": "The complete map",
    "Platt scaling and KLR beside the truth": "Platt scaling and KLR against the truth",
    "The primal problem as a min-max problem": "Weak duality",
    "The results of the three steps": "Minimizing the Lagrangian",
    "What alpha_n says about a training point": "Support vectors: free and bounded",
    "Computing b from a free support vector": "The estimates of the bias",
    "Your SMO": "SMO and the exact solution",
    "Your solver and scikit-learn on real data": "SMO and the exact solution",
    "Looking for the cause": "Data leakage",
}
