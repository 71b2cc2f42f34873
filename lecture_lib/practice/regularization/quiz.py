"""The questions of notebook 01."""

from ...feedback import Prediction, Quiz, Right, Wrong

quarter_slack = Quiz(
    r"A training point has the slack variable $\xi = 0.25$. Where is this point?",
    Wrong(
        "It is on the wrong side, close to the decision boundary.",
        r"The slack variable is measured from the margin boundary, not from the decision boundary. "
        r"A misclassified point has $\xi \ge 1$.",
    ),
    Right(
        "It is on the correct side, inside the margin.",
        r"Its functional margin is $ys = 1 - \xi = 0.75$. This is positive, so the point is classified "
        "correctly. It is less than 1, so the point is inside the margin.",
    ),
    Wrong(
        "It is at a distance of 0.25 from its margin boundary.",
        r"The slack variable is a difference of scores. The distance is $\xi / \|w\|$, which depends on $w$.",
    ),
    Wrong(
        "It is on the correct side, outside the margin.",
        r"Such a point has $ys > 1$, so its slack variable is $\xi = 0$.",
    ),
)

far_point = Quiz(
    "You train an SVM. Then you add a training point that has $ys = 3$ under this model, "
    "and train again with the same $C$. What happens to $w$?",
    Wrong(
        "It rotates a little towards the new point.",
        "A model with the squared error would change. But the hinge loss is zero at $ys = 3$, "
        "and it stays zero when $w$ changes a little.",
    ),
    Wrong(
        "It shrinks, because each point is now less important.",
        "That could happen if the losses were averaged. The SVM adds the losses, and the new loss is 0.",
    ),
    Wrong(
        "It grows, because there are more training points.",
        "A longer $w$ increases the regularizer, and it cannot reduce the loss of the new point below 0.",
    ),
    Right(
        "It does not change.",
        "The objective of the old solution is the same as before. "
        "For every other $w$ and $b$, the new loss can only add to the objective. "
        "So the old solution is still optimal.",
    ),
)

counting_mistakes = Quiz(
    r"A trained SVM has $\sum_n \xi_n = 3.6$. How many training points does it misclassify?",
    Right(
        "It misclassifies at most 3.",
        r"Each misclassified point has $\xi \ge 1$. Four such points would give a sum of at least 4.",
    ),
    Wrong(
        "It misclassifies at least 3.",
        r"The number can be 0. Nine correctly classified points with $\xi = 0.4$ also give the sum 3.6.",
    ),
    Wrong(
        "It misclassifies exactly 4.",
        r"The sum is not a count of points. A single point with $ys = -2.6$ has $\xi = 3.6$.",
    ),
    Wrong(
        "We cannot say anything without knowing $C$.",
        r"The solution depends on $C$. But for every $C$, a misclassified point has $\xi \ge 1$.",
    ),
)

translating = Quiz(
    r"A paper minimizes $\lambda \|w\|^2 + \frac1N \sum_n \xi_n$ with $\lambda = 0.01$ and $N = 200$. "
    "Which $C$ gives the same decision boundary?",
    Wrong(
        "50",
        r"This is $1/(2\lambda)$. That formula applies when the regularizer is also divided by $N$. "
        "In this paper, only the sum is divided by $N$.",
    ),
    Wrong(
        "0.5",
        r"This is $1/(\lambda N)$. The regularizer of the SVM is $\frac12\|w\|^2$, "
        "so a factor of 2 is missing.",
    ),
    Right(
        "0.25",
        r"Dividing the objective by $2\lambda$ gives $\frac12\|w\|^2 + \frac{1}{2\lambda N}\sum_n \xi_n$. "
        r"So $C = 1/(2\lambda N) = 0.25$.",
    ),
    Wrong(
        "0.01",
        r"This is $\lambda$ itself. But $\lambda$ multiplies the regularizer, and $C$ multiplies the losses. "
        r"A larger $\lambda$ corresponds to a smaller $C$.",
    ),
)

duplicates = Quiz(
    "You train an SVM with $C = 0.1$. Then you add a second copy of every training point. "
    "Which $C$ now gives the same $w$ and $b$ as before?",
    Right(
        "0.05",
        "Every hinge loss now appears twice, so the sum of the losses doubles. "
        "With half the value of $C$, the objective is the same function as before.",
    ),
    Wrong(
        "0.1", "This would be right if the SVM averaged the losses. But it adds them, so their sum doubles."
    ),
    Wrong("0.2", "The copies already double the sum of the losses. A larger $C$ would increase it again."),
)

larger_C = Prediction(
    "You increase $C$ from 0.1 to 10. What will happen to the margin?",
    "It will become narrower.",
    "It will become wider.",
    "It will keep its width, and only change its direction.",
)

every_step = Prediction(
    "What will the objective do during the first 200 steps?",
    "It will decrease in every step.",
    "It will decrease overall, but many steps will increase it.",
    "It will decrease, and then stay exactly at its minimum.",
)
