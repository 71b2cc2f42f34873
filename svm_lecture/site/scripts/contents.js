// The contents page shows the student's progress, and downloads and restores it.

import { element } from "../../../lecture_lib/live/page/elements.js";
import { recordsById } from "./code.js";
import { hasDamagedPlace, parseProgress } from "./format.js";
import { addProgress } from "./merging.js";
import { $, $$, counted } from "./page.js";
import { damagedText, downloadProgress, followProgress, readProgress, resetDamagedProgress } from "./progress.js";
import { followExports } from "./renewing.js";
import { tallyOf } from "./tally.js";

/** @import { CodeRecord, Progress } from "./data" */

const MAX_BYTES = 1e7; // a browser stores no more for one site

export function showContents() {
  followExports();
  followProgress(showProgress);
  $("#download").onclick = downloadProgress;
  $("#damaged button").onclick = () => {
    resetDamagedProgress();
    showProgress();
  };
  const input = $("input[type=file]");
  $("#restore").onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    $("#restored").textContent = await restore(file);
    input.value = "";
    showProgress();
  };
}

/** Add a downloaded file's progress, and lose none of the browser's. @param {File} file @returns {Promise<string>} What happened. */
async function restore(file) {
  if (damagedText() !== null) return "First press “Reset my progress”, and then restore the file.";
  const text = file.size > MAX_BYTES ? Promise.reject() : file.text();
  const restored = await text.then(parseProgress).catch(() => null);
  if (!restored || hasDamagedPlace(restored)) {
    return `${file.name} is damaged, or is not a file from the button “Download my progress”, so nothing was changed.`;
  }
  for (const record of restored.cells) record.ran = undefined; // it runs only when the student presses its button
  const conflicts = addProgress({ ...restored, usesPython: undefined });
  const added = `The progress in ${file.name} was added to the progress in this browser.`;
  const differences = `The file and this browser had different code for ${counted(conflicts, "cell")}. The newer code is in the editor, and the other is below it, under “Your earlier code”.`;
  const toCheck = "Restored code does not run until you press its button. The list of lessons above says where to press Check.";
  const hasSolutions = restored.cells.some((record) => record.passed);
  return [added, conflicts && differences, hasSolutions && toCheck].filter(Boolean).join(" ");
}

function showProgress() {
  const progress = readProgress();
  const records = recordsById(progress);
  const rows = $$("[data-lesson]");
  for (const row of rows) $(".done", row).textContent = summaryOf(row.dataset.lesson, progress, records);
  const { place } = progress;
  const isPublished = rows.some((row) => place?.address.startsWith(`${row.dataset.lesson}.html`));
  $("#continue").hidden = !isPublished;
  if (place && isPublished) Object.assign($("#continue a"), { href: place.address, textContent: place.title });
  $("#damaged").hidden = damagedText() === null;
  const shown = new Set(records.values());
  showCodeWithoutCell(progress.cells.filter((record) => !shown.has(record)));
}

/** @param {string} lesson @param {Progress} progress @param {Map<string, CodeRecord>} records */
function summaryOf(lesson, progress, records) {
  const { quizzes, problems, tasks, missed, hasMissedProblem, changedTasks, restoredTasks } = tallyOf(lesson, progress, records);
  const sentences = [
    quizzes.done && `You have answered ${quizzes.done} of ${counted(quizzes.all, "question")}.`,
    (problems.done || hasMissedProblem) && `You have solved ${problems.done} of ${counted(problems.all, "problem")}.`,
    missed.length && `You have ${missed.length} to review.`,
    tasks.done && `You have solved ${tasks.done} of ${counted(tasks.all, "programming task")}.`,
    changedTasks && `Press Check again in ${counted(changedTasks, "task")} that you passed earlier, because your code or the course has changed since then.`,
    restoredTasks && `Press Check once in ${counted(restoredTasks, "task")} that you restored from a file. Until then, the lessons use the worked solution.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {CodeRecord[]} records */
function showCodeWithoutCell(records) {
  const texts = new Set(records.flatMap(({ code, earlier }) => (code ? [code, ...earlier] : earlier)));
  $("#without-cell").hidden = !texts.size;
  $("#without-cell div").replaceChildren(...[...texts].map((text) => element("pre", "printed", text)));
}
