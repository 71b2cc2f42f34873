// "Download the notebook" gives the published notebook, with the student's code in its cells.

import { recordsById } from "./code.js";
import { $, data, download, isOnDisk, textOfScript } from "./page.js";

/** @typedef {{ original?: string, own: string | undefined }} Work The whole text of a cell, before and after. */

/** @param {Element} link */
export function downloadWithWork(link) {
  const address = link.getAttribute("href") ?? "";
  link.addEventListener("click", async (event) => {
    const work = workOfThisLesson();
    const hasWork = work.some(({ own }) => own !== undefined);
    if (!hasWork && !isOnDisk) return;
    event.preventDefault(); // from disk, a browser would show the notebook as text and save nothing
    const text = await textOfScript(`${address.replace("notebooks/", "downloads/")}.js`).catch(() => null);
    if (text === null) return alert("The notebook could not be downloaded. Check your connection, and try again.");
    download(decodeURIComponent(address.split("/")[1]), hasWork ? withWork(text, work) : text);
  });
}

/** @returns {Work[]} */
function workOfThisLesson() {
  const records = recordsById();
  const cells = (data.cells ?? []).map(({ code, task }, number) => {
    const edited = records.get($(`[data-cell="${number}"]`)?.dataset.item ?? "")?.code;
    const own = edited !== undefined && task ? withChecks(edited, task.checks) : edited;
    return { original: task?.original ?? code, own };
  });
  return [...cells, { own: records.get(data.scratch?.id)?.code }];
}

/** A student may have pasted the whole cell, which has the checks already. @param {string} code @param {string[]} checks */
function withChecks(code, checks) {
  const bare = (/** @type {string} */ line) => line.replace(/#.*|\s/g, "");
  const ownLines = code.split("\n").filter((line) => !checks.map(bare).includes(bare(line)));
  return `${ownLines.join("\n").trimEnd()}\n\n\n${checks.join("\n")}`;
}

/** The scratch cell goes to the end, as does code whose cell a newer export has removed. @param {string} text @param {Work[]} work */
function withWork(text, work) {
  const notebook = JSON.parse(text);
  const unmatched = new Set(notebook.cells.filter((/** @type {any} */ cell) => cell.cell_type === "code"));
  for (const { original, own } of work) {
    const cell = [...unmatched].find(({ source }) => [source].flat().join("") === original);
    unmatched.delete(cell);
    if (own === undefined) continue;
    const contents = { source: own, outputs: [], execution_count: null };
    const id = notebook.nbformat_minor >= 5 ? `your-code-${notebook.cells.length}` : undefined;
    if (cell) Object.assign(cell, contents);
    else notebook.cells.push({ cell_type: "code", id, metadata: {}, ...contents });
  }
  return JSON.stringify(notebook, null, 1);
}
