// The attempts at the problems are a part of the student's progress.

import { Attempts } from "../../../lecture_lib/feedback/page/attempts.js";
import { ProblemElement } from "../../../lecture_lib/feedback/page/problem.js";
import { typeset } from "./page.js";
import { changeProgress, readProgress } from "./progress.js";

/** @import { Progress } from "./data" */

export function recordProblems() {
  ProblemElement.log = {
    read: () => readProgress().attempts,
    add: (attempt) => changeProgress((progress) => progress.attempts.push(attempt)),
  };
  addEventListener("lecture-formulas", ({ target }) => typeset(/** @type {Element} */ (target)));
}

/** @param {string} problem Its id. */
export function attemptsAt(problem) {
  return new Attempts(problem, ProblemElement.log);
}

/** @param {Progress} progress @param {Progress} restored */
export function addAttempts(progress, restored) {
  const all = [...progress.attempts, ...restored.attempts];
  const distinct = new Map(all.map((each) => [`${each.problem} ${each.version} ${each.outcome} ${each.time}`, each]));
  progress.attempts = [...distinct.values()];
}
