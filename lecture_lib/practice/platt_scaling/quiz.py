"""The questions of notebook 03."""

from ...feedback import Prediction, Quiz, Right, Wrong

disagreement = Quiz(
    "Platt scaling gives $A = 2$ and $B = -1$. A new point has the SVM score $s = 0.3$. "
    "Which class does each model predict?",
    Wrong(
        "Both models predict $+1$.",
        r"This would be true for $B = 0$. Here Platt's probability is $\theta(-0.4)$, "
        r"which is below $\frac12$.",
    ),
    Wrong("Both models predict $-1$.", "The SVM predicts $+1$ for every point with $s > 0$."),
    Wrong(
        "The SVM predicts $-1$, and Platt's model predicts $+1$.",
        "A negative $B$ decreases the probability of class $+1$. It moves Platt's boundary to $s = 0.5$.",
    ),
    Right(
        "The SVM predicts $+1$, and Platt's model predicts $-1$.",
        "The score is positive, but $As + B = -0.4$ is negative. The point lies between the SVM's boundary "
        "$s = 0$ and Platt's boundary $s = -B/A = 0.5$.",
    ),
)

ranking = Quiz(
    r"You replace the naive probabilities $\theta(s)$ by Platt's probabilities, with $A > 0$. "
    "What must stay the same on the test set?",
    Wrong(
        "The number of misclassified points",
        "The decision boundary moves to $s = -B/A$, so the predicted class of some points can change.",
    ),
    Right(
        "The order of the probabilities",
        r"Both $\theta(s)$ and $\theta(As + B)$ increase with $s$. "
        "So if the SVM puts two points in the wrong "
        "order, Platt scaling cannot correct this.",
    ),
    Wrong(
        "The mean of the probabilities",
        "A larger $B$ increases every probability, so it also increases their mean.",
    ),
    Wrong("The log-loss", "The log-loss is computed from the probabilities, and the probabilities change."),
)

tenfold = Quiz(
    "You multiply every SVM score by 10, and fit $A$ and $B$ again. What happens to Platt's probabilities?",
    Right(
        "They stay the same.",
        "The new $A$ is one tenth of the old $A$, and $B$ stays the same. So $As + B$ does not change.",
    ),
    Wrong(
        "They move towards 0 and 1.",
        r"This is true of the naive probabilities $\theta(s)$. But $A$ is fitted again, "
        "and the new $A$ is one tenth of the old $A$.",
    ),
    Wrong(
        r"They move towards $\frac12$.",
        "$A$ is divided by 10, but the scores are multiplied by 10. So the product $As$ does not change.",
    ),
    Wrong(
        r"The set of points that have the probability $\frac12$ changes.",
        "The value $-B/A$ is multiplied by 10, and so is every score. So the same points have $s = -B/A$.",
    ),
)

lazy_forecaster = Quiz(
    "In a data set, 30% of the points are positive. A model ignores $x$, and always predicts the "
    "probability 0.3. What does its reliability diagram show, if points with equal probabilities are "
    "kept in one group?",
    Wrong(
        "A horizontal line across the diagram",
        "A line needs several different predicted probabilities. This model predicts only one value.",
    ),
    Wrong(
        "One dot, far from the diagonal",
        "Among the points with the predicted probability 0.3, the fraction of positive points is 0.3. "
        "So the model is calibrated.",
    ),
    Right(
        "One dot, on the diagonal",
        "The model is calibrated, but it does not distinguish the classes. So you should also check the "
        "log-loss. A calibrated model that distinguishes the classes has a lower log-loss.",
    ),
    Wrong(
        "Two dots, one for each class",
        "The diagram groups the points by their predicted probability, and not by their label.",
    ),
)

smaller_C = Prediction(
    r"You decrease $C$ from 10 to 0.1. What will happen to the naive probabilities $\theta(s)$?",
    "They will move closer to 0 and 1.",
    "They will move closer to 0.5.",
    "They will stay about the same.",
)

scale_A = Prediction(
    "You decrease $C$ from 10 to 0.1 again. What will happen to the fitted scale $A$?",
    "It will increase.",
    "It will decrease.",
    "It will stay the same.",
)
