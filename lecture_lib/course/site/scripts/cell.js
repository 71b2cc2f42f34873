// One code cell of a live page: its code, its editor and its outputs.

import { element } from "../../../live/page/elements.js";
import { changeRecord, keep } from "./code.js";
import { Editor } from "./editor.js";
import { onlyInNotebook, outputElement, replaceOutputs } from "./outputs.js";
import { $, $$, data, typeset } from "./page.js";
import { SitePanel } from "./recorded.js";

/**
 * @import { Frame, Request } from "../../../live/page/messages"
 * @import { CodeRecord, LiveCell, Output } from "./data"
 */

const NOT_CHECKED = "This code has not been checked. Press Check to check it, and to use it in the rest of this page.";
const NOT_RUN = "This code has not run, so the results on this page are not from it. Press Run.";

export class Cell {
  /** @type {string | undefined} Code that the student wants to run. It may never end, so it is not kept as `ran`. */
  submitted;
  /** @type {string | undefined} */
  #ran;
  /** @type {Editor | undefined} */
  #editor;
  #wasTried = false; // a task shows no feedback until the student asks for it
  #executed = ""; // the code that Python has last run
  #shown; // the code whose outputs are on the page
  #reminder = element("p", "rest reminder");
  isNear = false;
  failed = false;
  cannotRun = false; // it ran in the export, and the student is not the reason why it fails here
  onChange = () => {};

  /** @param {number} number @param {LiveCell} cell */
  constructor(number, { code, task }) {
    this.number = number;
    this.original = this.#shown = code;
    this.task = task;
    /** @type {HTMLElement | null} A page also runs the cells that it does not show. */
    this.element = $(`[data-cell="${number}"]`);
    this.item = data.editors.find(({ id }) => id === this.element?.dataset.item);
    this.isTask = Boolean(this.item?.task);
    this.takesOutputs = Boolean(this.element?.matches(":not(.keeps-outputs, .upload)"));
    this.panels = this.element ? $$("figure.panel", this.element).map(SitePanel.fromFigure) : [];
    for (const panel of this.panels) panel.onChange = () => this.onChange();
    // Until the student changes some code, only the panels need anything from Python.
    this.isOutdated = this.takesOutputs && this.panels.some((panel) => panel.responds);
    this.box = element("div", "outputs");
    if (this.element && this.takesOutputs) this.box = $(".outputs", this.element) ?? this.element.insertBefore(this.box, $(".help", this.element));
    if (this.isTask) this.box.setAttribute("aria-live", "polite");
  }

  get source() {
    return this.submitted ?? this.#ran ?? this.original;
  }

  /** Whether the page shows a result from before a change of the data or of some code. */
  get showsOldResult() {
    return this.isOutdated && this.box.matches(".outdated");
  }

  /** @param {{ onEdit(): void, onRun(): void }} actions */
  addEditor({ onEdit, onRun }) {
    if (!this.element || !this.item) return;
    this.#reminder.textContent = this.isTask ? NOT_CHECKED : NOT_RUN;
    this.box.before(this.#reminder);
    this.#editor = new Editor(this.element, this.item, this.original, {
      onEdit: () => {
        this.#compareCode();
        onEdit();
      },
      onRun: (code) => {
        this.submitted = code;
        this.#compareCode();
        onRun();
      },
    });
  }

  /** Show what is stored, and say whether the cell must now run with other code. @param {CodeRecord | undefined} record */
  follow(record) {
    const { source } = this;
    this.#ran = record?.ran;
    this.#editor?.follow(record);
    this.#compareCode();
    return this.source !== source;
  }

  /** @param {string} source Code that has run to its end. @param {boolean} passed */
  finish(source, passed) {
    const { item } = this;
    const wasSubmitted = source === this.submitted;
    this.#executed = source;
    if (!item || (!wasSubmitted && source === this.original)) return;
    if (wasSubmitted) {
      this.#ran = source === this.original ? undefined : source;
      this.submitted = undefined;
      this.#wasTried = true;
    }
    const changed = changeRecord(item, (record) => {
      if (wasSubmitted) record.ran = this.#ran;
      if (passed && item.task) record.passed = { code: source, task: item.task };
      else if (wasSubmitted || record.passed?.code === source) record.passed = undefined;
      if (passed && record.code !== source) keep(record, source); // the student has typed on meanwhile
    });
    this.#editor?.follow(changed);
    this.#compareCode();
  }

  /** The submitted code may be the reason why Python has ended. */
  withdraw() {
    this.submitted = undefined;
    this.#compareCode();
  }

  /** @param {Output[]} outputs @param {(number: number, request: Request) => Promise<Frame | null>} askPython */
  show(outputs, askPython) {
    const earlier = this.panels;
    this.panels = [];
    const isUntouchedTask = this.isTask && this.#ran === undefined && !this.#wasTried;
    const elements = (isUntouchedTask ? [] : outputs).flatMap((output) => {
      if (!output.panel) return outputElement(output) ?? [];
      const number = this.panels.length;
      const panel = earlier[number]?.fits(output.panel) ? earlier[number] : new SitePanel(output.panel);
      panel.onChange = () => this.onChange();
      panel.connect((request) => askPython(number, request));
      this.panels.push(panel);
      return panel.figure;
    });
    replaceOutputs(this.box, elements);
    for (const each of elements) if (each.matches(".prose")) typeset(each);
    this.#shown = this.#executed;
    this.#compareCode();
  }

  keepSavedOutputs() {
    for (const panel of this.panels) panel.expectNoPython();
    if (!$(":scope > .rest", this.box)) this.box.append(onlyInNotebook());
  }

  /** A verdict stands only under the code that earned it. */
  #compareCode() {
    if (!this.#editor) return;
    this.element?.classList.toggle("edited", this.#editor.text !== this.#shown);
    this.#reminder.hidden = this.#editor.text === this.source;
  }
}
