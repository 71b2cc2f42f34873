"""The questions of notebook 02."""

from ...feedback import Prediction, Quiz, Right, Wrong

bound = Quiz(
    r"The mean of the scaled logistic loss $\log_2(1 + e^{-ys})$ on the training set is 0.2. "
    "What do you know about the training error?",
    Wrong(
        "It is 20%",
        "The two losses are not equal. A correctly classified point has a positive scaled logistic loss, "
        "and a misclassified point can have a loss far above 1.",
    ),
    Wrong(
        "It is at least 20%",
        "The scaled logistic loss is an upper bound on the 0/1 loss. The training error can even be 0.",
    ),
    Right(
        "It is at most 20%",
        "At every point, the 0/1 loss is at most the scaled logistic loss. So the same is true of the means.",
    ),
    Wrong(
        "Nothing, because the two quantities are unrelated",
        "The scaled logistic loss is never below the 0/1 loss. So its mean limits the training error.",
    ),
)

two_mistakes = Quiz(
    "An SVM misclassifies two points. The first has $ys = -1$, and the second has $ys = -9$. "
    "Compare the sizes of the derivative of the hinge loss at these two points.",
    Right("They are equal", "For every $ys < 1$ the hinge loss is $1 - ys$, so its derivative is $-1$."),
    Wrong(
        "The second is five times as large",
        "The loss itself is five times as large: the two losses are 2 and 10. But the question is about "
        "the derivative.",
    ),
    Wrong(
        "The second is nine times as large",
        "The hinge loss is a linear function for $ys < 1$. So its derivative does not grow with $|ys|$.",
    ),
    Wrong(
        "The second is zero, and the first is not",
        "The derivative of the hinge loss is zero only for $ys > 1$. Both of these points have $ys < 1$.",
    ),
)

deleted_point = Quiz(
    "A training point has $ys = 2$ in an SVM, and also in a logistic regression model. You delete the point "
    r"and train both models again, with the same $C$ and $\lambda$. Which model changes?",
    Wrong(
        "Neither of the two models",
        r"The derivative of the logistic loss is never zero. Here its size is $\theta(-2) \approx 0.12$.",
    ),
    Wrong(
        "Both models",
        "The hinge loss is constant for $ys > 1$. So this point contributes nothing to the $w$ of the SVM.",
    ),
    Wrong(
        "Only the SVM",
        "The SVM depends only on its support vectors. A point with $ys > 1$ is not a support vector.",
    ),
    Right(
        "Only logistic regression",
        r"At $ys = 2$, the size of the derivative is $\theta(-2) \approx 0.12$ for the logistic loss. "
        "For the hinge loss it is exactly 0.",
    ),
)

two_spots = Quiz(
    "The true probability of the label $+1$ is 0.7 at one input, and 0.95 at another input. A model can give "
    "any score to each input. Which two scores minimize the expected hinge loss?",
    Wrong(
        "0.7 and 0.95", "These are the probabilities. The hinge loss does not make the score equal to $p$."
    ),
    Right(
        "1 and 1", r"The expected hinge loss is smallest at $s = 1$ for every $p$ between $\frac12$ and 1."
    ),
    Wrong(
        "0.85 and 2.94",
        r"These are the log-odds $\ln\frac{p}{1-p}$. They minimize the expected logistic loss.",
    ),
    Wrong(
        "0.4 and 0.9",
        "These are the mean labels $2p - 1$. They minimize the expected squared error $(y - s)^2$.",
    ),
)

support_vectors = Prediction(
    "You increase $C$ from 0.1 to 10. What will happen to the number of support vectors of the SVM?",
    "It will increase.",
    "It will stay the same.",
    "It will decrease.",
)

larger_p = Prediction(
    "You increase $p$ from 0.6 to 0.9. Which of the two optimal scores will increase?",
    "Both will increase.",
    "Only that of the hinge loss will increase.",
    "Only that of the logistic loss will increase.",
)
