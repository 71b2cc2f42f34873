"""The questions of lesson 04."""

from ...feedback import Prediction, Quiz, Right, Wrong

how_many_numbers = Quiz(
    "You train an L2-regularized linear model without a bias on 50 points. Each point has 1,000 features. "
    "What is the smallest number of coefficients that is always enough to describe the optimal $w$?",
    Wrong(
        "1,000",
        "The vector $w$ has 1,000 entries. But it lies in the span of 50 vectors, "
        "so fewer numbers are enough.",
    ),
    Wrong(
        "2,500",
        "This is the number of entries of the Gram matrix, which is computed from the data. "
        r"The unknowns are the coefficients $\beta_n$.",
    ),
    Right("50", r"There is one coefficient $\beta_n$ for each training point, for any number of features."),
    Wrong(
        "Fewer than 50, because most coefficients are zero",
        "The theorem does not say that any coefficient is zero. "
        "The SVM has zero coefficients because the hinge loss is constant for $ys > 1$.",
    ),
)

what_w_perp_does = Quiz(
    "You add a non-zero vector $v$ to the optimal $w$. The vector $v$ is orthogonal to the feature vector "
    "of every training point. What can change?",
    Wrong(
        "Nothing can change.",
        r"The scores of the training points do not change. But $\|w\|^2$ increases by $\|v\|^2$.",
    ),
    Wrong(
        "The mean loss on the training set can change.",
        r"The score of training point $n$ changes by $v^\top z_n = 0$. So every loss stays the same.",
    ),
    Wrong(
        "The regularizer can change, but the score of every possible point stays the same.",
        r"The vector $v$ is orthogonal to the training points. A new point $z$ can have $v^\top z \ne 0$.",
    ),
    Right(
        "The regularizer and the scores of new points can change.",
        r"The regularizer increases by $\frac{\lambda}{N}\|v\|^2$. "
        r"The score of a new point $z$ changes by $v^\top z$, "
        "which can be non-zero if $z$ lies outside the span.",
    ),
)

what_breaks_it = Quiz(
    "You make one change to the objective of the representer theorem. "
    "After which change can the optimal $w$ lie outside the span of the feature vectors?",
    Right(
        r"You use the regularizer $\sum_i |w_i|$.",
        r"Removing $w_\perp$ decreases $\|w\|$, but it can increase the sum of the absolute values.",
    ),
    Wrong(
        "You use a loss function that is not convex.",
        "The optimal $w$ can then be hard to find, but the proof does not use convexity.",
    ),
    Wrong(
        "You add a bias $b$ that is not regularized.",
        r"Keep $b$ fixed, and remove $w_\perp$. The scores stay the same and the regularizer decreases, "
        "so the proof still holds.",
    ),
    Wrong(
        r"You use the regularizer $\|w\|^4$.",
        r"Removing $w_\perp$ decreases $\|w\|$, so it also decreases $\|w\|^4$. The proof still holds.",
    ),
)

bad_start = Quiz(
    r"SGD starts from a $w$ outside the span of the feature vectors. It uses $\lambda > 0$ and a small "
    r"learning rate $\eta$. What happens to the component $w_\perp$?",
    Wrong(
        "It becomes zero in the first update.",
        "An update rescales $w$ and adds a multiple of one $z_n$. It does not project $w$ onto the span.",
    ),
    Right(
        "It shrinks by the same factor in every update.",
        r"The added multiple of $z_n$ lies in the span. So only weight decay changes $w_\perp$, "
        r"and it multiplies $w_\perp$ by $1 - 2\eta\lambda/N$.",
    ),
    Wrong(
        "It stays the same, because it does not affect any training score.",
        r"This is true for PLA, and for SGD with $\lambda = 0$. But weight decay shrinks the whole of $w$.",
    ),
    Wrong(
        "It changes randomly, depending on the order of the points.",
        "The order affects only the multiples of $z_n$ that are added, and these lie in the span.",
    ),
)

non_zero = Prediction(
    "You allow 200 updates. Which algorithm will have a non-zero coefficient for all 30 points?",
    "Neither will.",
    "Only PLA will.",
    "Only SGD will.",
    "Both will.",
)

with_L1 = Prediction(
    "You decrease the exponent $q$ from 2 to 1. What will happen to the optimal $w$?",
    "It will stay in the span.",
    "It will move towards the $w_1$ axis.",
    "It will move towards the $w_2$ axis.",
)
