"""The mechanism of quizzes and exercises. Nothing here knows a lesson."""
