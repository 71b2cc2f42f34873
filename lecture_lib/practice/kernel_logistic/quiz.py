"""The questions of lesson 05."""

from ...feedback import Prediction, Quiz, Right, Wrong

the_penalty = Quiz(
    r"A model with the RBF kernel has two training points, with the coefficients $\beta = (1, -1)$. You "
    r"keep $\beta$ fixed, and move the points together until they coincide. What happens to $\|w\|^2$?",
    Wrong(
        r"It stays at 2, because $\beta$ has not changed.",
        r"The value 2 is $\beta^\top\beta$. But $\|w\|^2 = \beta^\top K\beta$, "
        "and $K$ changes when the points move.",
    ),
    Right(
        "It falls to 0.",
        r"Here $\beta^\top K\beta = 2 - 2K(x_1, x_2)$. When the points coincide, $K(x_1, x_2) = 1$, "
        "and $w = z_1 - z_2 = 0$.",
    ),
    Wrong(
        "It rises to 4.",
        r"This would be true for $\beta = (1, 1)$. With opposite signs, the term "
        r"$2\beta_1\beta_2 K(x_1, x_2)$ is negative.",
    ),
    Wrong(
        "It grows without limit.",
        r"The coefficients are fixed, and every entry of $K$ is between 0 and 1. So $\beta^\top K\beta$ "
        "is bounded.",
    ),
)

largest_beta = Quiz(
    r"You have trained KLR. Which training point always has the largest $|\beta_n|$?",
    Wrong(
        "The point that is nearest to the decision boundary.",
        r"A point on the decision boundary has $ys = 0$, so $|\beta| = C/2$. "
        r"A point with $ys < 0$ has a larger $|\beta|$.",
    ),
    Wrong(
        "The point whose own label gets the highest probability.",
        r"This point has the largest $ys$. So it has the smallest $|\beta| = C\,\theta(-ys)$.",
    ),
    Wrong(
        "The point that has the largest number of close neighbours.",
        r"Neighbours affect $\beta_n$ only through the score $s_n$. "
        r"Neighbours of the same class usually increase $y_n s_n$, which decreases $|\beta_n|$.",
    ),
    Right(
        "The point whose own label gets the lowest probability.",
        r"We have $|\beta_n| = C\,\theta(-y_n s_n)$. This is $C$ times the probability of the wrong label.",
    ),
)

far_away = Quiz(
    "You train KLR with the RBF kernel, and keep the bias at $b = 0$. Of the training points, 90% are "
    "positive. What is $P(y = +1)$ at a point that is very far from all training points?",
    Wrong(
        "It is about 0.9.",
        "This is the fraction of positive points. But far from the data, the score contains only the bias, "
        "and this model has no bias.",
    ),
    Wrong(
        "It is almost 0 or almost 1.",
        "With the linear kernel, the score can grow with the distance from the data. "
        "But with the RBF kernel, the score is a sum of Gaussian terms, and each term approaches 0.",
    ),
    Right(
        "It is about 0.5.",
        r"Every $K(x_n, x)$ is almost 0 there. So the score is almost 0, and $\theta(0) = \frac12$.",
    ),
    Wrong(
        "It is the same as at the nearest training point.",
        "The Gaussian term of the nearest training point is also almost zero at such a large distance.",
    ),
)

cost_of_a_prediction = Quiz(
    "An SVM with the RBF kernel has 1,000 training points and 80 support vectors. You add Platt scaling. "
    "You also train KLR on the same points. How many kernel values does each model need for one exact "
    "prediction?",
    Right(
        "The SVM needs 80, and KLR needs 1,000.",
        r"Platt scaling adds only the two numbers $A$ and $B$ to the SVM. In KLR, no $\beta_n$ is 0.",
    ),
    Wrong(
        "The SVM needs 80, and KLR needs 80.",
        "The decision boundaries can be similar, but the coefficients of KLR are dense. "
        "The reason is that the derivative of the logistic loss is never 0.",
    ),
    Wrong(
        "The SVM needs 1,000, and KLR needs 1,000.",
        "Platt's $A$ and $B$ are fitted on all the training points. "
        "But a prediction needs only the SVM's score, which is a sum over the support vectors.",
    ),
    Wrong(
        "The SVM needs 80, and KLR needs 1,000,000.",
        "Training uses the whole Gram matrix. A prediction needs one kernel value for each training point.",
    ),
)

loss_or_kernel = Prediction(
    "You start from the linear SVM. Which change will move the decision boundary more?",
    "Replacing the linear kernel by the RBF kernel will move it more.",
    "Replacing the hinge loss by the logistic loss will move it more.",
    "Both changes will move it by about the same amount.",
)

larger_lambda = Prediction(
    r"You increase $\lambda$ to 100. Which model will give almost the same probability to every point?",
    "Only KLR will.",
    "Only Platt scaling will.",
    "Both will.",
    "Neither will.",
)
