"""The command svm-lecture, and what an instructor does with the notebooks: the site, the decks and more."""
