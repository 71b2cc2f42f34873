// Adding other progress to that of this browser: from a file, or from a page of an earlier release.

import { addAnswers } from "./answers.js";
import { addCode } from "./code.js";
import { addAttempts } from "./problems.js";
import { changeProgress, takeEarlierProgress } from "./progress.js";

/** @import { Progress } from "./data" */

/**
 * Nothing is lost. `isLater` decides between two versions of some code if neither has a time.
 * @param {Progress} other @returns {number} How many cells had two versions of their code.
 */
export function addProgress(other, isLater = false) {
  let conflicts = 0;
  changeProgress((progress) => {
    addAnswers(progress, other);
    addAttempts(progress, other);
    conflicts = addCode(progress, other, isLater);
    progress.place ??= other.place;
    progress.usesPython ||= other.usesPython;
  });
  return conflicts;
}

/** A tab that has been open since before the new export goes on writing version 1, so this happens at every start. */
export function addEarlierProgress() {
  takeEarlierProgress((earlier) => addProgress(earlier, true));
}
