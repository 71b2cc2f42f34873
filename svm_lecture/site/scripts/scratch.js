// The one scratch cell of a lesson. It opens below a task or at the end, and has the variables of that place.

import { button, element, group } from "../../../lecture_lib/live/page/elements.js";
import { Editor } from "./editor.js";
import { failingLine, showOutputs } from "./outputs.js";
import { $, data } from "./page.js";

/**
 * @import { Cell } from "./cell.js"
 * @import { CodeRecord, EditableCell } from "./data"
 */

const NUMBER = -1; // as in in_pyodide/page.py
const ORIGINAL = "import matplotlib.pyplot as plt\n\n";
const PURPOSE = "Use it to print values and to draw plots. It changes nothing in the lesson.";
const BELOW_TASK = `This cell has the lesson's variables up to here, and your present code of the task above, even if that is wrong. ${PURPOSE}`;
const AT_END = `This cell has the variables of the whole lesson, with your functions that have passed their checks. ${PURPOSE}`;

export class Scratch {
  /** @type {string | undefined} Code that Python has still to run. */
  #submitted;
  /** @type {Cell | undefined} The task above it, unless it is at the end of the lesson. */
  #task;
  /** @type {HTMLElement | undefined} The button that has opened it. */
  #opener;
  /** @type {CodeRecord | undefined} */
  #record;
  /** @type {Editor | undefined} It is made on first use, so that a page with no task does not load the library. */
  #editor;
  #shown = ""; // the code whose outputs are on the page
  #line = 0;
  #explanation = element("p", "rest");
  #box = element("div", "outputs");
  #element = group("cell scratch", "Scratch cell", element("b", "", "Scratch cell"), this.#explanation, element("div", "code"), this.#box);
  #item;
  #onRun;

  /** @param {EditableCell} item @param {Cell[]} tasks @param {() => void} onRun */
  constructor(item, tasks, onRun) {
    this.#item = item;
    this.#onRun = onRun;
    this.#box.setAttribute("aria-live", "polite");
    for (const task of tasks) if (task.element) $(".run", task.element).after(this.#buttonFor(task.element, task));
    const end = $("main").appendChild(element("p", "buttons on-screen"));
    end.append(this.#buttonFor(end), element("span", "rest", "Try your own code on the variables of this lesson."));
  }

  get isWaiting() {
    return this.#submitted !== undefined;
  }

  /** It needs the cells that have a smaller number than this. */
  get place() {
    return this.#task?.number ?? data.cells.length;
  }

  /** @param {CodeRecord | undefined} record */
  follow(record) {
    this.#record = record;
    this.#editor?.follow(record);
    this.#compareCode();
  }

  /** @param {(...message: unknown[]) => Promise<any>} callPython */
  async run(callPython) {
    const source = this.#submitted ?? "";
    const opener = this.#opener;
    this.#submitted = undefined;
    await callPython("scratch", source, this.place, this.#task?.typed ?? "", this.#task?.task ?? null);
    const outputs = await callPython("show", NUMBER);
    if (opener !== this.#opener) return; // the student has moved it meanwhile
    showOutputs(this.#box, outputs, [], (...request) => callPython("answer", NUMBER, ...request).catch(() => null));
    this.#box.classList.toggle("outdated", this.isWaiting);
    this.#shown = source;
    this.#line = failingLine(outputs);
    this.#compareCode();
  }

  /** Forget the outputs, and any code that was still to run. The code in the editor stays. */
  clear() {
    this.#submitted = undefined;
    this.#line = 0;
    this.#box.replaceChildren();
    this.#box.classList.remove("outdated");
    this.#compareCode();
  }

  /** @param {Element} above @param {Cell} [task] */
  #buttonFor(above, task) {
    const opener = button("Scratch cell", () => {
      const wasHere = opener === this.#opener;
      this.#close();
      if (!wasHere) this.#open(opener, above, task);
    });
    return Object.assign(opener, { ariaExpanded: "false" });
  }

  /** @param {HTMLElement} opener @param {Element} above @param {Cell | undefined} task */
  #open(opener, above, task) {
    this.#opener = Object.assign(opener, { ariaExpanded: "true" });
    this.#task = task;
    this.#explanation.textContent = task ? BELOW_TASK : AT_END;
    above.after(this.#element);
    if (!this.#editor) {
      this.#editor = new Editor(this.#element, this.#item, ORIGINAL, { onEdit: () => this.#compareCode(), onRun: (code) => this.#submit(code) });
      this.#editor.follow(this.#record);
    }
    this.#editor.edit();
    this.#element.scrollIntoView({ block: "nearest" });
  }

  #close() {
    if (this.#opener) this.#opener.ariaExpanded = "false";
    this.#opener = undefined;
    this.#element.remove();
    this.clear();
  }

  /** @param {string} code */
  #submit(code) {
    this.#submitted = code;
    this.#box.classList.add("outdated");
    this.#onRun();
  }

  #compareCode() {
    const isEdited = this.#editor?.text !== this.#shown;
    this.#element.classList.toggle("edited", isEdited);
    this.#editor?.mark(isEdited ? 0 : this.#line);
  }
}
