"""The questions of notebook 00."""

from ...feedback import Prediction, Quiz, Right, Wrong

scaled_weights = Quiz(
    "A training point has the functional margin $ys = 0.5$. You multiply both $w$ and $b$ by 10. "
    "What happens to its functional margin, and to its distance from the decision boundary?",
    Wrong(
        "Both become 10 times as large.",
        "The points with $s = 0$ are the same as before. So the decision boundary has not moved.",
    ),
    Right(
        "Only the functional margin changes.",
        "Every score is multiplied by 10, so $ys$ becomes 5. The points with $s = 0$ are the same as "
        "before, so the distance stays the same. A large functional margin need not mean a large distance.",
    ),
    Wrong(
        "Only the distance from the decision boundary changes.",
        "The decision boundary does not move, but every score is multiplied by 10.",
    ),
    Wrong("Neither of them changes.", r"The score $w^\top x + b$ is multiplied by 10, and so is $ys$."),
)

larger_gamma = Prediction(
    r"You increase $\gamma$ from 0.3 to 30. What will happen to the entries of the Gram matrix?",
    "Almost all entries will be close to 1.",
    "All entries will be close to 0.",
    "The diagonal will stay 1, and most other entries will be close to 0.",
)

deleted_points = Quiz(
    "You delete one training point that lies far outside the widest margin. What happens to this margin?",
    Wrong("It becomes wider.", "The margin cannot grow, because the support vectors still touch it."),
    Wrong(
        "It becomes narrower.", "The old margin is still possible, because it contains none of the points."
    ),
    Right("It stays the same.", "Only the support vectors limit the margin, and they are all still there."),
)

narrower_margin = Quiz(
    "A hard-margin SVM has $w = (3, 4)$. How far are its support vectors from the decision boundary?",
    Wrong("5", r"This is $\|w\|$. A longer weight vector means a narrower margin."),
    Wrong("1", "This is their functional margin $ys$, which is not a distance."),
    Wrong("0.4", r"This is $2/\|w\|$, which is the width of the whole margin."),
    Right("0.2", r"They have $ys = 1$, and $\|w\| = 5$. So their distance is $ys/\|w\| = 1/5$."),
)
