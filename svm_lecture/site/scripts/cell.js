// One code cell of a live page: its code, its editor and its outputs.

import { element } from "../../../lecture_lib/live/page/elements.js";
import { changeRecord, keep } from "./code.js";
import { Editor } from "./editor.js";
import { failingLine, onlyInNotebook, showOutputs } from "./outputs.js";
import { $, $$, data } from "./page.js";
import { SitePanel } from "./recorded.js";

/**
 * @import { Frame, Request } from "../../../lecture_lib/live/page/messages"
 * @import { CodeRecord, LiveCell, Output } from "./data"
 */

const NOT_CHECKED = "This code has not been checked. Press Check to check it, and to use it in the rest of this page.";
const NOT_RUN = "This code has not run, so the results on this page are not from it. Press Run.";

export class Cell {
  /** @type {string | undefined} Code that the student wants to run. It may never end, so it is not kept as `ran`. */
  #submitted;
  /** @type {string | undefined} */
  #ran;
  /** @type {Editor | undefined} */
  #editor;
  #wasTried = false; // a task shows no feedback until the student asks for it
  #executed = ""; // the code that Python has last run
  #shown; // the code whose outputs are on the page
  #failingLine = 0; // of that code
  #reminder = element("p", "rest reminder");
  /** @type {"ran" | "failed" | "follows a failure" | "cannot run here"} In the last case, the student is not the reason. */
  outcome = "ran";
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
    this.box = element("div", "outputs");
    if (this.element && this.takesOutputs) this.box = $(".outputs", this.element) ?? this.element.insertBefore(this.box, $(".help", this.element));
    if (this.isTask) this.box.setAttribute("aria-live", "polite");
  }

  get source() {
    return this.#submitted ?? this.#ran ?? this.original;
  }

  /** The code in the editor, which may not have run yet. */
  get typed() {
    return this.#editor?.text ?? this.original;
  }

  /** Until the student changes some code, only the panels need anything from Python. */
  get awaitsPython() {
    return this.panels.some((panel) => panel.awaitsPython);
  }

  /** The distance from the visible part of the page, in heights of the screen. */
  get screensAway() {
    if (this.element?.closest("details:not([open])")) return Infinity;
    const { top = Infinity, bottom = Infinity } = this.element?.getBoundingClientRect() ?? {};
    return Math.max(0, top - innerHeight, -bottom) / innerHeight;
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
        this.#submitted = code;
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
    const wasSubmitted = source === this.#submitted;
    this.#executed = source;
    if (!item || (!wasSubmitted && source === this.original)) return;
    if (wasSubmitted) {
      this.#ran = source === this.original ? undefined : source;
      this.#submitted = undefined;
      this.#wasTried = true;
    }
    const isRefuted = this.outcome !== "follows a failure";
    const changed = changeRecord(item, (record) => {
      if (wasSubmitted) record.ran = this.#ran;
      if (passed && item.task) record.passed = { code: source, task: item.task };
      else if (isRefuted && (wasSubmitted || record.passed?.code === source)) record.passed = undefined;
      if (passed && record.code !== source) keep(record, source); // the student has typed on meanwhile
    });
    this.#editor?.follow(changed);
    this.#compareCode();
  }

  /** Python has ended, and the submitted code may be the reason. @param {boolean} keepsWork */
  disconnect(keepsWork) {
    if (!keepsWork) this.#submitted = undefined;
    for (const panel of this.panels) panel.disconnect();
    this.#compareCode();
  }

  /** @param {Output[]} outputs @param {(number: number, request: Request) => Promise<Frame | null>} askPython */
  show(outputs, askPython) {
    const isUntouchedTask = this.isTask && this.#ran === undefined && !this.#wasTried;
    const wanted = isUntouchedTask ? [] : outputs;
    this.panels = showOutputs(this.box, wanted, this.panels, askPython);
    for (const panel of this.panels) panel.onChange = () => this.onChange();
    this.#failingLine = failingLine(wanted);
    this.#shown = this.#executed;
    this.#compareCode();
  }

  keepSavedOutputs() {
    for (const panel of this.panels) panel.expectNoPython();
    if (!$(":scope > .rest", this.box)) this.box.append(onlyInNotebook());
  }

  /** A verdict and a marked line stand only with the code that earned them. */
  #compareCode() {
    if (!this.#editor) return;
    const isEdited = this.#editor.text !== this.#shown;
    this.element?.classList.toggle("edited", isEdited);
    this.#editor.mark(isEdited ? 0 : this.#failingLine);
    this.#reminder.hidden = this.#editor.text === this.source;
  }
}
