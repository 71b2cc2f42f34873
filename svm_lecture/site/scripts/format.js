// The text in which a student's progress is stored: see `Progress` in data.d.ts.

import { data } from "./page.js";

/** @import { Progress } from "./data" */

export const FORMAT = "svm-lecture progress";
const CHECKING_LINE = /\s*^(\w+ = )?[\w.]+\.(use|check)\(\w+\)[ \t]*$/gm;

/** @type {(value: unknown) => boolean} */
const isText = (value) => typeof value === "string";

/** @type {(value: any, isItem: (item: any) => boolean) => boolean} */
const isList = (value, isItem) => Array.isArray(value) && value.every(isItem);

/** @returns {Progress} */
export function emptyProgress() {
  return { format: FORMAT, version: 2, answers: [], attempts: [], cells: [] };
}

/** It throws if an answer, an attempt or some code cannot be read. @param {string} text @returns {Progress} */
export function parseProgress(text) {
  const stored = JSON.parse(text);
  const progress = stored.version === 1 ? fromVersion1(stored) : { attempts: [], ...stored };
  const isValid = stored.format === FORMAT && progress.version === 2 && isList(progress.answers, isAnswer) && isList(progress.cells, isCode);
  if (!isValid || !isList(progress.attempts, isAttempt)) throw new SyntaxError();
  return progress;
}

/** @param {Progress} progress */
export function hasDamagedPlace({ place }) {
  return place !== undefined && !(isText(place?.address) && isText(place.title));
}

/** @param {any} answer */
function isAnswer({ question, options, text, right, time }) {
  const isOption = (/** @type {any} */ option) => isText(option[0]) && typeof option[1] === "boolean";
  return isText(question) && isList(options, isOption) && isOption([text, right]) && Number.isFinite(time);
}

/** @param {any} attempt */
function isAttempt({ problem, version, outcome, time }) {
  return [problem, version, outcome].every(isText) && Number.isFinite(time);
}

/** @param {any} record */
function isCode({ names, time, original, code = "", ran = "", passed = { code, task: "" }, earlier }) {
  const texts = [original, code, ran, passed.code, passed.task];
  return isList(names, isText) && isList(earlier, isText) && texts.every(isText) && Number.isFinite(time);
}

/** Version 1 had one list of `records`, with the names of a question or of a cell. @param {any} old @returns {Progress} */
function fromVersion1({ records, place, usesPython }) {
  const progress = { ...emptyProgress(), place, usesPython };
  for (const { names, answer, reviewed, code, ran, passed } of records) {
    if (answer) {
      const question = names[0].replace("question ", "");
      progress.answers.push({ ...answer, question, options: [[answer.text, answer.right]], reviewed });
    }
    if (code === undefined && ran === undefined && !passed) continue;
    // Its editors held the line that checks a task, and it did not record which code had passed.
    const isTask = data.editors.some((cell) => cell.task && cell.names[0] === names[0]);
    const [edited, finished] = [code, ran].map((text) => (isTask ? text?.replace(CHECKING_LINE, "").trimEnd() : text));
    const earlier = finished === undefined || finished === edited ? [] : [finished];
    const verdict = passed ? { code: "", task: "" } : undefined;
    progress.cells.push({ names, time: 0, original: names[1] ?? "", code: edited, ran: finished, passed: verdict, earlier });
  }
  return progress;
}
