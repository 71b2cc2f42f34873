// How much of a lesson the student has done, and what they have to review.

import { answersTo, isMissed } from "./answers.js";
import { isSolved } from "./code.js";
import { data } from "./page.js";
import { attemptsAt } from "./problems.js";

/** @import { CodeRecord, Progress } from "./data" */

/** `missed` has the ids of questions and problems. @param {string} lesson @param {Progress} progress @param {Map<string, CodeRecord>} records */
export function tallyOf(lesson, progress, records) {
  const quizzes = data.questions.filter((question) => question.lesson === lesson && !question.isPrediction);
  const tasks = data.editors.filter((cell) => cell.lesson === lesson && cell.task);
  const problems = data.problems.filter((problem) => problem.lesson === lesson);
  const missedProblems = problems.filter(({ id }) => attemptsAt(id).isMissed);
  const solvedTasks = tasks.filter((task) => isSolved(task, records.get(task.id)));
  return {
    quizzes: { all: quizzes.length, done: quizzes.filter((quiz) => answersTo(quiz, progress).length).length },
    problems: { all: problems.length, done: problems.filter(({ id }) => attemptsAt(id).isSolved).length },
    tasks: { all: tasks.length, done: solvedTasks.length },
    missed: [...quizzes.filter((quiz) => isMissed(quiz, progress)), ...missedProblems].map(({ id }) => id),
    hasMissedProblem: missedProblems.length > 0,
    changedTasks: tasks.filter((task) => records.get(task.id)?.passed).length - solvedTasks.length,
    restoredTasks: solvedTasks.map((task) => records.get(task.id)).filter((record) => record?.ran !== record?.code).length,
  };
}
