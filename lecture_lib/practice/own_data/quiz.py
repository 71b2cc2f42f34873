"""The questions of notebook 09."""

from ...feedback import Prediction, Quiz, Right, Wrong

in_use = Prediction(
    "The clinic now uses this SVM for new patients. How many of them will it misclassify?",
    "Fewer than 5%, as in the test set",
    "Between 5% and 20%",
    "More than 20%",
)

the_leak = Quiz(
    "Each patient gives five similar rows, and we split the rows at random. An SVM makes no error on 250 "
    "test rows, but many errors on new patients from the same simulation. Why?",
    Wrong(
        "The test set was too small.",
        "With 250 rows, chance changes the test error by a few percentage points at most.",
    ),
    Wrong(
        "The new patients come from another distribution.",
        "That can happen in practice, but here the same simulation makes all the patients.",
    ),
    Right(
        "The SVM had already seen the test patients.",
        "Almost every test row has a nearly equal training row from the same patient. The SVM only had to "
        "recognize the patient, which is impossible for a new patient.",
    ),
    Wrong(
        "The SVM overfits, and a test set cannot detect overfitting.",
        "The SVM does overfit. But a test set detects this if it is independent of the training set.",
    ),
)

known_in_time = Quiz(
    "Each morning, you want to predict whether a share price will be higher in the evening. "
    "Which feature causes data leakage?",
    Wrong("Yesterday's change of the price", "This value is known in the morning, so you may use it."),
    Wrong("The day of the week", "This feature may be useless, but it is known in the morning."),
    Wrong(
        "The number of shares that were traded yesterday",
        "This value is known in the morning, so you may use it.",
    ),
    Right(
        "Today's change of the price",
        "The label is the sign of this feature. It is in the table, but it is not known in the morning.",
    ),
)

many_models = Prediction(
    "The labels are random. Which validation error and test error will the best of 200 models have?",
    "Both will be about 50%.",
    "Only the validation error will be 40% or less.",
    "Both will be 40% or less.",
)

new_split = Prediction(
    "We divide the same rows again at random, and train the same three models. Which model will win?",
    "The same model will win for every split.",
    "Two of the models will take turns, and the third will never win.",
    "Each of the three models will win for some split.",
)

no_errors = Quiz(
    "A model makes no error on 20 independent test rows. What can you conclude about its true error rate?",
    Wrong(
        "It is 0.", "A model with the error rate 10% makes no error on 20 rows in about one test of eight."
    ),
    Right(
        "It is probably below 20%.",
        r"The plus-four interval counts 2 errors among 24 values. It is $0.083 \pm 0.113$, so it ends "
        "just below 20%.",
    ),
    Wrong(
        "It is probably below 5%, because one error would be 5%.",
        "A model with the error rate 5% makes no error on 20 rows in more than one test of three.",
    ),
    Wrong("Nothing", "A model with the error rate 50% would almost never classify 20 rows correctly."),
)

contains_zero = Quiz(
    "The interval for the difference between two error rates goes from −6% to +2%. What can you conclude?",
    Wrong("The two models are equally good.", "The true difference could be 0, but it could also be −5%."),
    Wrong(
        "The first model is better, because most of the interval is negative.",
        "The first model made fewer errors on these rows. But the true difference could also be +1%.",
    ),
    Right(
        "This test set does not show which is better.",
        "The interval contains negative and positive values. More test rows would make it shorter.",
    ),
)

second_try = Quiz(
    "Your test error is disappointing. You try ten other seeds for the split, and one of them gives a much "
    "lower error rate. Which result do you hand in?",
    Right(
        "The result of the first seed",
        "You chose this split before you saw any result, so it is fair. You can add how much the other "
        "results varied.",
    ),
    Wrong(
        "The lowest result, because every split is free of leakage",
        "Each split is fair, but choosing the best of them is not. This is selection bias, as when we "
        "choose the best of many models.",
    ),
    Wrong(
        "The mean of all results, with a much shorter interval",
        "The mean is a reasonable estimate. But the test sets share many of their rows, so the results are "
        "not independent, and such an interval would be too short.",
    ),
)

rare_class = Quiz(
    "In a table with 20,000 rows, 160 rows are positive. A model has the test error 0.8%. Is it useful?",
    Wrong("Yes, because more than 99% of its predictions are right.", "The baseline is right equally often."),
    Right(
        "This number does not show that.",
        "Predicting negative for every row also has the error rate 0.8%. Compare the model with this "
        "baseline, and check how many positive rows it finds.",
    ),
    Wrong(
        "No, because it must be predicting negative for every row.",
        "It could also find half of the positive rows, and make errors on some negative rows instead.",
    ),
)

selected_features = Quiz(
    "A table has 5,000 features. You keep the 10 that agree best with the labels of the whole table. "
    "Then you split the table, train a model and test it. Is the test error fair?",
    Wrong(
        "Yes, because the model was trained on the training set only.",
        "Choosing the features is part of the training, and this step used the labels of the test rows.",
    ),
    Wrong(
        "No, it tends to be too high, because information was removed.",
        "Removing features can make a model worse. But that alone would not make the measurement unfair.",
    ),
    Right(
        "No, it tends to be too low.",
        "Some features agree with the test labels by chance, and you preferred those features. Every step "
        "that learns from the data belongs inside the pipeline.",
    ),
)
