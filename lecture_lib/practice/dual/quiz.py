"""The quiz questions and the predictions of notebook 06."""

from ...feedback import Prediction, Quiz, Right, Wrong

two_bounds = Quiz(
    r"Some $\alpha \ge 0$ has $D(\alpha) = 7$. A feasible solution of the primal problem has the "
    "objective 9. What do you know about the optimal value?",
    Wrong(
        "It is at most 7.",
        r"The dual problem is a maximization. So $D(\alpha)$ is a lower bound on the optimal value.",
    ),
    Wrong(
        "It is exactly 8.", "The two values are bounds, but they need not be equally far from the optimum."
    ),
    Right(
        "It is between 7 and 9.",
        r"By weak duality, $D(\alpha)$ is a lower bound. A feasible primal solution gives an upper bound.",
    ),
    Wrong(
        "It does not exist, because the two values should be equal.",
        "They are equal only at the optimum. Here at least one of the two solutions is not optimal.",
    ),
)

without_b = Quiz(
    "You fix $b = 0$ and derive the dual problem again. What changes?",
    Right(
        r"$\sum_n \alpha_n y_n = 0$ is no longer required.",
        "This constraint came from minimizing over $b$. Without $b$, only the box constraint remains.",
    ),
    Wrong(
        r"$\alpha_n \le C$ is no longer required.",
        r"This bound came from minimizing over the slack variables $\xi_n$, which are still in the problem.",
    ),
    Wrong(
        r"The optimal $w$ is no longer $\sum_n \alpha_n y_n z_n$.",
        "This formula came from minimizing over $w$. That step does not use $b$.",
    ),
    Wrong(
        "Nothing changes, because $b$ does not appear in the dual problem.",
        "The variable $b$ does not appear, but minimizing over $b$ produced one of the constraints.",
    ),
)

at_the_cap = Quiz(
    r"At the optimum, a training point has $\alpha = C$. Which statement must be true?",
    Wrong(
        "The point is misclassified.",
        r"Every misclassified point has $\alpha = C$. But a correctly classified point inside the margin, "
        r"for example with $ys = 0.9$, also has $\alpha = C$.",
    ),
    Wrong(
        "The point lies exactly on its margin boundary.",
        r"This must be true when $0 < \alpha < C$. A bounded support vector can also have $ys < 1$.",
    ),
    Wrong(
        "The point has the largest slack variable.",
        r"Every point with $\xi > 0$ has $\alpha = C$, whether $\xi$ is large or small.",
    ),
    Right(
        r"The point has $ys \le 1$.",
        r"Since $\alpha > 0$, complementary slackness gives $ys = 1 - \xi$. And $\xi$ is never negative.",
    ),
)

far_away = Quiz(
    "An SVM uses the RBF kernel. What score does it give to a point very far from all training points?",
    Wrong(
        "The score is about 0, for any training set.",
        "Every Gaussian term is almost zero there. But the score also has a constant term.",
    ),
    Right(
        "The score is about $b$.",
        "Every Gaussian term is almost zero there, so only the bias remains.",
    ),
    Wrong(
        "The score is very large, with the sign of the nearer class.",
        "The score of a linear SVM can grow with the distance. A Gaussian term decreases to zero.",
    ),
    Wrong(
        "The score is the label of the nearest support vector.",
        "The term of the nearest support vector is also almost zero at such a large distance.",
    ),
)

removed_points = Prediction(
    r"You remove all the points with $\alpha = 0$, and train the SVM again. What will happen to $w$?",
    "It will change a lot, because most of the points are gone.",
    "It will change a little.",
    "It will stay exactly the same.",
)

larger_alpha = Prediction(
    r"You increase $\alpha$ from 2 to 8. What will happen to the minimum $D(\alpha)$?",
    "It will rise above the primal optimum.",
    "It will rise to the primal optimum, and then fall.",
    "It will rise to the primal optimum, and stay there.",
)

larger_gamma = Prediction(
    r"You increase $\gamma$ from 1 to 20. What will happen to the number of support vectors?",
    "It will increase.",
    "It will decrease.",
    "It will stay the same.",
)

one_multiplier_each = Quiz(
    "A soft-margin SVM has 100 training points and 5 features. "
    "How many multipliers are in its Lagrangian $L$?",
    Wrong("5", "This is the number of entries of $w$. The multipliers belong to the constraints."),
    Wrong("100", r"This counts only the $\alpha_n$. Each constraint $\xi_n \ge 0$ has a multiplier too."),
    Wrong("106", r"This is the number of primal variables, which are $w$, $b$ and the $\xi_n$."),
    Right("200", r"Each point has two constraints, with the multipliers $\alpha_n$ and $\mu_n$."),
)

slack_and_force = Quiz(
    r"At the optimum, a point has the slack $\xi_n = 0.3$. "
    r"What does the equation $\mu_n \xi_n = 0$ say about its $\alpha_n$?",
    Wrong(r"$\alpha_n = 0$", r"The equation gives $\mu_n = 0$, and $\alpha_n$ equals $C - \mu_n$."),
    Wrong(r"$\alpha_n = 0.3\,C$", "The size of the slack does not matter, as long as the slack is positive."),
    Wrong(
        r"It says nothing about $\alpha_n$.", r"The two multipliers are related by $\mu_n = C - \alpha_n$."
    ),
    Right(
        r"$\alpha_n = C$",
        r"Since $\xi_n > 0$, we need $\mu_n = 0$. So $\alpha_n = C - \mu_n = C$: "
        "a point that violates the margin pushes with the largest force.",
    ),
)
