"""The quiz questions and the predictions of notebook 08."""

from ...feedback import Prediction, Quiz, Right, Wrong

what_is_bisected = Quiz(
    "Two classes are linearly separable. The decision boundary of the hard-margin SVM is always "
    "the perpendicular bisector of one of these segments. Which one?",
    Wrong(
        "The shortest segment from a positive training point to a negative one",
        "This is the same segment when $p$ and $q$ are both training points. "
        "But $p$ or $q$ can lie on an edge of its convex hull, between two training points.",
    ),
    Right(
        "The shortest segment between the two convex hulls",
        r"Its ends $p$ and $q$ are convex combinations with the coefficients $u_n = \alpha_n / t$.",
    ),
    Wrong(
        "The segment between the means of the two classes",
        "A mean depends on every point of its class. "
        "The decision boundary depends only on the support vectors.",
    ),
    Wrong(
        "The segment between the means of each class's support vectors",
        "A mean gives every support vector the same coefficient. "
        "The coefficients $u_n$ are usually different.",
    ),
)

bridge_length = Quiz(
    r"The distance between the convex hulls of two classes is 4. What is $\|w\|$ for the hard-margin SVM?",
    Wrong("4", r"This is $\|p - q\|$. The vector $w$ has the direction of $p - q$, but a different length."),
    Wrong(
        "2",
        r"This is the geometric margin $1/\|w\|$, "
        "the distance from the decision boundary to each convex hull.",
    ),
    Wrong("0.25", r"You used $1/\|w\| = 4$. But the distance 4 is the width of the whole margin, $2/\|w\|$."),
    Right("0.5", r"The width of the margin is $2/\|w\| = \|p - q\| = 4$, so $\|w\| = 2/4$."),
)

counting_supports = Quiz(
    r"A class has 50 points, and its reduced convex hull has the upper bound $\tau = 0.1$. "
    "In a convex combination in this hull, how many points have a coefficient $u_n > 0$?",
    Right("At least 10", "The coefficients sum to 1, and each one is at most 0.1."),
    Wrong(
        "At most 10",
        "At most 10 coefficients can equal 0.1. But more than 10 coefficients can be greater than 0.",
    ),
    Wrong(
        "Exactly 10",
        "This is true when every non-zero coefficient equals 0.1. "
        "A free support vector has a smaller coefficient, and then more than 10 points are needed.",
    ),
    Wrong(
        "Exactly 5, which is a tenth of the points",
        r"$\tau$ is a bound on each coefficient, not a fraction of the points. "
        "Five coefficients would sum to at most 0.5.",
    ),
)

tiny_C = Quiz(
    "Two classes have the same number of points, and their means are different. "
    "What is the direction of $w$ when $C$ is very small?",
    Wrong(
        "The direction of the shortest segment between the convex hulls",
        r"This is the direction for separable classes and a large $C$. A small $C$ gives a small $\tau$.",
    ),
    Wrong(
        "There is no fixed direction, because $w$ tends to 0",
        "The length of $w$ tends to 0. But $w = t(p - q)$, and $p$ and $q$ stop changing when $C$ is small.",
    ),
    Right(
        "The direction from the negative mean to the positive mean",
        r"Every $\alpha_n$ equals $C$, so all coefficients are equal. Then $p$ and $q$ are the class means.",
    ),
    Wrong(
        "The direction in which the points have the largest variance",
        "This direction does not depend on the labels, but the direction of $w$ does.",
    ),
)

widest_margin = Prediction(
    "You rotate the margin until it is as wide as possible. How wide will it be?",
    "It will be narrower than the segment is long.",
    "It will be exactly as wide as the segment is long.",
    "It will be wider than the segment is long.",
)

smallest_tau = Prediction(
    r"You decrease $\tau$ to $\frac1{42}$. Which reduced hull will become a single point?",
    "Only the positive one will.",
    "Only the negative one will.",
    "Both will.",
    "Neither will.",
)

closer_classes = Prediction(
    "You decrease the shift to −1. The two class means will still be clearly different. "
    "What will happen to the decision boundary?",
    "It will stay between the two class means.",
    "It will move, but it will keep its direction.",
    "It will disappear, because $w$ will be 0.",
)
