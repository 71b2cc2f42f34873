"""The quiz questions and the predictions of notebook 07."""

from ...feedback import Prediction, Quiz, Right, Wrong

same_class = Quiz(
    r"Two positive points have $(\alpha_i, \alpha_j) = (0.2,\ 0.3)$, and $C = 1$. The maximum of $D$ on "
    r"their constraint line is at $(0.9,\ {-0.4})$. What are the two values after the SMO step?",
    Wrong(
        r"They are $(0.9,\ 0)$.",
        r"This clips each variable separately. Their sum changes, which violates $\sum_n \alpha_n y_n = 0$.",
    ),
    Right(
        r"They are $(0.5,\ 0)$.",
        r"$\alpha_j$ can decrease by at most $0.3$, and $\alpha_i$ must increase by the same amount.",
    ),
    Wrong(
        r"They are $(0.9,\ {-0.4})$, and a later step corrects them.",
        "Every step of SMO ends inside the box, so a dual variable is never negative.",
    ),
    Wrong(
        r"They are still $(0.2,\ 0.3)$, because the step is rejected.",
        "$D$ increases all the way from the old values to the maximum. So a shorter step also increases $D$.",
    ),
)

twins = Quiz(
    r"A positive point and a negative point have the same $x$, so their pair has the curvature 0. "
    r"Both have $\alpha = 0$. What is the best update of this pair?",
    Right(
        "Both dual variables increase to $C$.",
        r"Their terms in $w$ cancel, and $\sum_n \alpha_n$ grows. So $D$ increases until both reach $C$.",
    ),
    Wrong(
        "Nothing changes, because $D$ is constant on the constraint line.",
        r"Only the curvature is 0. The vector $w$ is constant, but $\sum_n \alpha_n$ increases by $2\delta$.",
    ),
    Wrong(
        "One dual variable increases to $C$, and the other stays at 0.",
        r"With opposite labels, both must increase by the same amount to keep $\sum_n \alpha_n y_n = 0$.",
    ),
    Wrong(
        "There is no best update, because $D$ grows without limit.",
        r"This is true for a hard-margin SVM. Here the constraint $\alpha_n \le C$ limits the step size.",
    ),
)

stopped_early = Quiz(
    r"You stop SMO before it reaches the optimum, and it returns $\alpha$. Which statement must be true?",
    Wrong(
        "Every step so far has decreased the primal objective.",
        "Every step increases $D$. But the primal objective can increase in some steps.",
    ),
    Wrong(
        r"Every point with $\alpha_n > 0$ is a support vector of the optimal solution.",
        r"An early step can make $\alpha_n$ positive, and a later step can set it to 0 again.",
    ),
    Wrong(
        "Every step so far has decreased the KKT violation.",
        "A step changes $w$, so it also changes the other bounds on $b$. The KKT violation can increase.",
    ),
    Right(
        r"The primal optimum is at least $D(\alpha)$.",
        r"Every step keeps $\alpha$ dual feasible. The statement then follows from weak duality.",
    ),
)

stalled = Quiz(
    r"A run of SMO prints $\alpha = (0.8,\ 0.8,\ 0)$ after every step, and chooses the same pair again. "
    "The KKT violation stays at 1.6. Why does the run make no progress?",
    Wrong(
        r"This $\alpha$ is optimal, so no step can increase $D$.",
        "At the optimum, the KKT violation is not positive. Here it is 1.6.",
    ),
    Wrong(
        "It has reached a local maximum of $D$ that is not the global maximum.",
        "$D$ is concave, so every local maximum is a global maximum.",
    ),
    Right(
        "The last variable is not exactly 0, so its point gives a bound that it should not give.",
        r"The variable is about $3 \cdot 10^{-17}$, so its point counts as a free support vector.",
    ),
    Wrong(
        "The curvature of the pair is so large that the steps are too small to see.",
        r"The curvature is 4, so the step size before clipping is $1.6 / 4 = 0.4$.",
    ),
)

far_from_home = Quiz(
    "You add 100 to one feature, in both the training set and the test set. Then you train again. "
    "Which model can now make different predictions?",
    Wrong(
        "The linear SVM with $b$.",
        "Its $w$ stays the same. Its $b$ is not penalized, so $b$ changes to cancel the shift exactly.",
    ),
    Wrong(
        "The SVM with the RBF kernel and without $b$.",
        "The RBF kernel depends only on the differences $x - x'$. The shift does not change them.",
    ),
    Right(
        "The linear SVM without $b$.",
        "Its decision boundary must pass through the origin, which is now far from the data.",
    ),
    Wrong(
        "None of them, because the distances between the points are the same.",
        r"The distances are the same, but the linear kernel $x^\top x'$ changes.",
    ),
)

smaller_angle = Prediction(
    "You decrease the angle from 60° to 30°. How many steps will coordinate ascent then need?",
    "It will need fewer steps.",
    "It will need about as many steps as before.",
    "It will need several times as many steps.",
)

every_step = Prediction(
    "Every step increases $D$. What will the steps do to the KKT violation?",
    "Every step will decrease it.",
    "Some steps will increase it.",
    "It will stay the same until the last step.",
)

larger_C = Prediction(
    "You increase $C$ from 1 to 100. How many steps will SMO then need?",
    "It will need fewer steps, because there are fewer support vectors.",
    "It will need about as many steps as before.",
    "It will need many times as many steps.",
)
