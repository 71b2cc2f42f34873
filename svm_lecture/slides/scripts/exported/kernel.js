// One Python for all the decks of a lecture. It holds the variables of the deck on the screen.

import { Python, Stopped } from "../../../site/scripts/python.js";
import { Schedule } from "../../../site/scripts/schedule.js";

/**
 * @import { PythonSettings } from "../../../site/scripts/data"
 * @import { SlideCell } from "./cells.js"
 */

const WORDING = {
  meanwhile: "You can turn the slides meanwhile.",
  stopped: "Python has stopped. It starts again when you move a control.",
};

export class Kernel {
  /** @type {SlideCell[]} Those of the deck on the screen. */
  #wanted = [];
  /** @type {SlideCell[] | null} Those that Python is running. */
  #cells = null;
  /** @type {Schedule<SlideCell>} */
  #schedule = new Schedule([]);
  #isWorking = false;
  #hasStarted = false;
  #python;

  /** @param {PythonSettings} settings */
  constructor(settings) {
    this.#python = new Python(settings, () => this.#leaveDeck(), () => this.#work(), WORDING);
  }

  /** The lecturer is on a slide of this deck. That does not start a Python again that has stopped. @param {SlideCell[]} cells */
  follow(cells) {
    this.#wanted = cells;
    for (const cell of cells) this.#listenTo(cell);
    if (this.#python.isOn || (!this.#hasStarted && cells.length)) this.#work();
  }

  async #work() {
    if (this.#isWorking) return;
    this.#isWorking = this.#hasStarted = true;
    try {
      await this.#python.start();
      while (await this.#step());
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
    } finally {
      this.#isWorking = false;
    }
  }

  async #step() {
    if (this.#cells !== this.#wanted) {
      this.#leaveDeck();
      this.#cells = this.#wanted;
      this.#schedule = new Schedule(this.#cells); // when its first cell runs, Python forgets the other deck's variables
      await this.#python.call("keep_earlier_code", {}); // with no code of a student, the worked solutions run
      return true;
    }
    return this.#schedule.step({
      run: (cell) => this.#python.call("run", cell.number, cell.source, null),
      show: (cell) => this.#show(cell),
    });
  }

  /** @param {SlideCell} cell */
  async #show(cell) {
    const outputs = await this.#python.call("show", cell.number);
    cell.show(outputs, (...request) => this.#python.call("answer", cell.number, ...request).catch(() => null));
    this.#listenTo(cell);
  }

  /** @param {SlideCell} cell */
  #listenTo(cell) {
    for (const panel of cell.panels) panel.onChange = () => this.#wanted.includes(cell) && this.#work();
  }

  #leaveDeck() {
    for (const panel of this.#cells?.flatMap((cell) => cell.panels) ?? []) panel.disconnect();
    this.#cells = null;
  }
}
