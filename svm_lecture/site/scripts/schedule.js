// Which cell Python must run or show next. Every change gets the next number of a counter, and the version
// of a cell is the number of the last change in it or above it. All else follows from comparing versions.

/**
 * What the schedule needs of a cell, on a page or on a slide.
 * @typedef {Pick<import("./cell.js").Cell, "number" | "isTask" | "takesOutputs" | "awaitsPython" | "screensAway" | "box">} Scheduled
 */

export const NEAR = 0.5; // screens above and below the visible one

/** @template {Scheduled} Cell */
export class Schedule {
  #counter = 0;
  #cells;
  #changed; // for each cell, the number of its own last change
  #outdating; // the same, without the changes that leave the results below the cell as they are
  #shown; // the version of its outputs on the page
  /** @type {number[]} The version with which Python has run each of the first cells. */
  #ran = [];
  /** @type {Set<Cell>} These must be shown, wherever the reader is. */
  #requested = new Set();

  /** @param {Cell[]} cells */
  constructor(cells) {
    this.#cells = cells;
    this.#changed = cells.map(() => 0);
    this.#outdating = cells.map(() => 0);
    this.#shown = cells.map(() => 0);
  }

  /** The cells whose results are from before a change. */
  get oldResults() {
    return this.#cells.filter((cell) => {
      const version = Math.max(this.#changed[cell.number], ...this.#outdating.slice(0, cell.number));
      return cell.takesOutputs && version > this.#shown[cell.number];
    });
  }

  /** A student's solution of a task gives the results that are shown. @param {Cell} cell */
  change(cell, keepsResults = cell.isTask) {
    this.#changed[cell.number] = ++this.#counter;
    if (!keepsResults) this.#outdating[cell.number] = this.#counter;
    this.#markOldResults();
  }

  /** @param {Cell[]} cells */
  request(...cells) {
    for (const cell of cells) this.#requested.add(cell);
  }

  /** @param {boolean} keepsWork */
  forgetPython(keepsWork) {
    this.#ran = [];
    if (!keepsWork) this.#requested.clear();
  }

  /**
   * Do the most urgent piece of work, and say whether there was any.
   * @param {Record<"run" | "show", (cell: Cell) => Promise<void>>} python
   */
  async step({ run, show }) {
    const wanted = this.#mostUrgent();
    if (!wanted) return false;
    if (await this.runOneOfFirst(wanted.number + 1, run)) return true;
    const version = this.#versionOf(wanted); // the student may change it again meanwhile
    await show(wanted);
    this.#shown[wanted.number] = version;
    if (version === this.#versionOf(wanted)) this.#requested.delete(wanted);
    this.#markOldResults();
    return true;
  }

  /** Of so many cells, run the next one that is due, and say whether there was one. @param {number} count @param {(cell: Cell) => Promise<void>} run */
  async runOneOfFirst(count, run) {
    const cell = this.#cells.slice(0, count).find((each) => !this.#hasRun(each));
    if (!cell) return false;
    const version = this.#versionOf(cell);
    await run(cell);
    this.#ran.splice(cell.number, Infinity, version);
    return true;
  }

  #mostUrgent() {
    const due = this.#cells.filter((cell) => cell.takesOutputs && (this.#shown[cell.number] !== this.#versionOf(cell) || cell.awaitsPython));
    return (
      due.find((cell) => this.#requested.has(cell)) ??
      due.find((cell) => cell.screensAway === 0) ??
      due.find((cell) => cell.screensAway <= NEAR) ??
      this.oldResults.find((cell) => this.#hasRun(cell))
    );
  }

  /** @param {Cell} cell */
  #hasRun(cell) {
    return this.#ran[cell.number] === this.#versionOf(cell);
  }

  /** @param {Cell} cell */
  #versionOf(cell) {
    return Math.max(...this.#changed.slice(0, cell.number + 1));
  }

  #markOldResults() {
    const old = this.oldResults;
    for (const cell of this.#cells) cell.box.classList.toggle("outdated", old.includes(cell));
  }
}
