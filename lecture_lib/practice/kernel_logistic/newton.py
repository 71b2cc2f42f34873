"""The questions of lesson 11."""

from ...feedback import Quiz, Right, Wrong

on_a_parabola = Quiz(
    "You apply Newton's method to $f(A) = 3(A - 5)^2$, and you start at $A = 0$. "
    "Where are you after one iteration?",
    Wrong("At $A = 30$", "This is $A - f'(A)$. You must also divide by $f''(A) = 6$."),
    Right(
        "At $A = 5$",
        "Here $f'(0) = -30$ and $f''(0) = 6$. The function is a parabola, so the approximation is exact, "
        "and one iteration reaches the minimum.",
    ),
    Wrong("At $A = -5$", "The update subtracts $f'(0)/f''(0) = -5$, so $A$ increases."),
    Wrong("That depends on the learning rate.", "Newton's method has no learning rate."),
)

size_of_the_hessian = Quiz(
    "You fit the $A$ and $B$ of Platt scaling to 1,000 scores. How large is the Hessian?",
    Wrong(r"$1000 \times 1000$", "The Hessian has one row for each variable, and not for each point."),
    Wrong(r"$1000 \times 2$", "This is the size of the matrix `Z`. A Hessian is always a square matrix."),
    Right(
        r"$2 \times 2$",
        "There are two variables, $A$ and $B$. Each point adds one term to the same small matrix, "
        "so an iteration is fast.",
    ),
)

one_sgd_step = Quiz(
    r"One step of SGD uses point $n$, with $\lambda > 0$. No coefficient is 0. Which coefficients change?",
    Right(
        "All of them",
        r"The regularizer shrinks every coefficient. The loss of point $n$ changes only $\beta_n$.",
    ),
    Wrong(r"Only $\beta_n$", "This is true of the loss term. But the regularizer acts on the whole of $w$."),
    Wrong(
        "Those of the points near point $n$",
        "The scores of these points change most. The update of a coefficient does not depend on a distance.",
    ),
)

cost_of_newton = Quiz(
    "You train KLR on ten times as many points. About how many times as long does one Newton step take?",
    Wrong("10", "This is the factor for one step of SGD, which uses one row of $K$."),
    Wrong("100", "This is the factor for one step of gradient descent, which multiplies $K$ by a vector."),
    Right("1,000", "A Newton step solves $N$ linear equations, which takes about $N^3$ operations."),
)
