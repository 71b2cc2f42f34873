// Recording the first answer to each question, and asking the missed ones again.

import { element } from "../../../lecture_lib/live/page/elements.js";
import { $, $$, counted, data, link, typeset } from "./page.js";
import { attemptsAt } from "./problems.js";
import { changeProgress, readProgress } from "./progress.js";
import { followExports } from "./renewing.js";

/** @import { Answer, Progress, Question } from "./data" */

/** @param {string | undefined} id */
function questionWith(id) {
  return /** @type {Question} */ (data.questions.find((question) => question.id === id));
}

/**
 * The answers that were given to this very question, the first one first. A restored file can add a second one.
 * @param {Question} question @param {Progress} progress
 */
export function answersTo(question, progress) {
  const options = new Set(question.options.map(String));
  const fits = (/** @type {Answer} */ answer) => answer.question === question.question && answer.options.every((option) => options.has(String(option)));
  return progress.answers.filter(fits).sort((a, b) => a.time - b.time);
}

/** @param {Question} question @param {Progress} progress */
export function isMissed(question, progress) {
  const answers = answersTo(question, progress);
  return answers[0]?.right === false && !answers.some((answer) => answer.reviewed);
}

/** @param {Progress} progress @param {Progress} restored */
export function addAnswers(progress, restored) {
  for (const theirs of restored.answers) {
    const ours = progress.answers.find(({ question, time }) => question === theirs.question && time === theirs.time);
    if (ours) ours.reviewed ||= theirs.reviewed;
    else progress.answers.push(theirs);
  }
}

/** @param {Element} quiz @param {Question} question @param {(progress: Progress, text: string, right: boolean) => void} record */
function onFirstChoice(quiz, question, record) {
  const done = new AbortController();
  for (const [k, option] of $$(".lecture-option", quiz).entries()) {
    const choose = () => {
      done.abort();
      changeProgress((progress) => record(progress, ...question.options[k]));
    };
    $("summary", option).addEventListener("click", choose, { signal: done.signal });
  }
}

export function showAnswers() {
  const saved = readProgress();
  for (const quiz of $$(".lecture-quiz[data-item]")) {
    const question = questionWith(quiz.dataset.item);
    const [earlier] = answersTo(question, saved);
    if (earlier) {
      const verdict = earlier.right ? "Your first answer was right." : "Your first answer was wrong.";
      quiz.append(element("p", "rest on-screen", question.isPrediction ? `Your first prediction was “${earlier.text}”` : verdict));
    }
    onFirstChoice(quiz, question, (progress, text, right) => {
      if (answersTo(question, progress).length) return;
      progress.answers.push({ question: question.question, options: question.options, text, right, time: Date.now() });
    });
  }
}

export function showReview() {
  followExports();
  const saved = readProgress();
  const problems = new Set(data.problems.map(({ id }) => id));
  const distinct = data.review.filter(({ id }, k) => data.review.findIndex((other) => other.id === id) === k);
  const missed = distinct.filter(({ id }) => (problems.has(id) ? attemptsAt(id).isMissed : isMissed(questionWith(id), saved)));
  $("main [role=status]").textContent = missed.length
    ? `You have ${counted(missed.length, "question")} to review. A question leaves this page when your first answer here is right. A problem has new numbers each time.`
    : "You have no questions to review. A question appears here if your first answer to it was wrong, or if you needed the solution of a problem.";
  for (const { id, html, address, section } of missed) {
    const item = Object.assign(element("section", "prose question"), { innerHTML: html });
    item.appendChild(element("p", "rest", "This question is from the section ")).append(link(section, address), ".");
    if (problems.has(id)) $("lecture-problem", item).toggleAttribute("fresh");
    else recordReview(item, questionWith(id));
    $("main").append(item);
  }
  typeset($("main"));
}

/** @param {Element} quiz @param {Question} question */
function recordReview(quiz, question) {
  onFirstChoice(quiz, question, (progress, _, right) => {
    for (const answer of answersTo(question, progress)) answer.reviewed ||= right;
  });
}
