// The editor of a code cell. It saves every change in the student's progress, and follows other tabs.

import { button, element } from "../../../lecture_lib/live/page/elements.js";
import { changeRecord, keep } from "./code.js";
import { $ } from "./page.js";
import { CodeArea } from "./textarea.js";

/** @import { CodeRecord, EditableCell } from "./data" */

const SMALL_EDIT = 20; // characters. An edit that removes more keeps the code that it replaces
const INDENTATION_AND_COMMENT_SIGN = /^[ \t]*(# ?)?/gm; // to change these loses nothing
const HOW = "Replace each ... with your code, and press Check.";
const CORRECTED =
  "The instructor has changed this cell since you edited it, and you still have your own code. “Restore the original code” shows the new version, and keeps your code under “Your earlier code”. ";

export class Editor {
  #area;
  #buttons = element("p", "buttons on-screen");
  #reset = button("Restore the original code", () => this.#restoreOriginal());
  #notice = element("p", "notice on-screen", CORRECTED);
  #earlier = element("details", "earlier on-screen");
  #listed = ""; // the versions that the fold shows
  #saved; // the text that this editor last read or wrote
  #time = 0; // when that text was written
  #place;
  #item;
  #original;
  #actions;

  /**
   * A task has its editor from the start. Other code gets one when the student asks for it.
   * @param {HTMLElement} cell @param {EditableCell} item @param {string} original
   * @param {{ onEdit(): void, onRun(code: string): void }} actions
   */
  constructor(cell, item, original, actions) {
    this.#place = $(".code", cell);
    this.#item = item;
    this.#original = this.#saved = original;
    this.#actions = actions;
    this.#area = new CodeArea(original, { onEdit: () => this.#saveEdit(), onRun: () => actions.onRun(this.text) });
    const run = button(item.task ? "Check" : "Run", () => actions.onRun(this.text));
    this.#buttons.append(Object.assign(run, { className: "run" }), this.#reset);
    if (item.task) this.#buttons.append(element("span", "rest", HOW));
    this.#notice.append(button("Keep my code", () => this.#change((record) => (record.original = item.names[1]))));
    const edit = button("Edit", () => this.edit());
    this.#place.append(Object.assign(edit, { className: "edit on-screen" }));
    this.#place.before(this.#notice);
    this.#place.after(this.#earlier);
    if (item.task) this.#open();
  }

  get text() {
    return this.#area.text;
  }

  edit() {
    this.#open();
    this.#area.focus();
  }

  /** @param {number} line The number of the line that has failed, or 0. */
  mark(line) {
    this.#area.mark(line);
  }

  /** Show what is stored, which another tab may have written. @param {CodeRecord | undefined} record */
  follow(record) {
    const { code, ran, time = 0, original = "", earlier = [] } = record ?? {};
    if (time < this.#time) return this.#save(false); // the storage was cleared, or two tabs wrote at the same moment
    this.#time = time;
    this.#saved = code ?? this.#original;
    if (this.text !== this.#saved) this.#area.text = this.#saved;
    if (code !== undefined || ran !== undefined) this.#open();
    this.#reset.hidden = code === undefined && ran === undefined;
    this.#notice.hidden = code === undefined || original === this.#item.names[1] || code === this.#original;
    this.#list(earlier.filter((text) => text !== this.text));
  }

  #open() {
    if (this.#area.element.parentNode) return;
    this.#place.closest(".source")?.setAttribute("open", "");
    this.#place.replaceChildren(this.#area.element, this.#buttons);
    this.#area.start();
  }

  /** @param {string[]} versions */
  #list(versions) {
    this.#earlier.hidden = !versions.length;
    if (this.#listed === JSON.stringify(versions)) return;
    this.#listed = JSON.stringify(versions);
    this.#earlier.replaceChildren(element("summary", "", `Your earlier code (${versions.length})`));
    for (const text of versions) {
      const buttons = element("p", "buttons");
      buttons.append(button("Bring this code back", () => this.#replace(text)));
      this.#earlier.append(element("pre", "printed", text), buttons);
    }
  }

  #restoreOriginal() {
    this.#earlier.open = true;
    this.#replace(this.#original);
    this.#actions.onRun(this.#original);
  }

  /** @param {string} text */
  #replace(text) {
    this.#open();
    this.#area.text = text;
    this.#save(true);
    $(".run", this.#buttons).focus(); // the button that was pressed may be gone
  }

  #saveEdit() {
    const [before, after] = [this.#saved, this.text].map((text) => text.replace(INDENTATION_AND_COMMENT_SIGN, ""));
    this.#save(removedLength(before, after) > SMALL_EDIT);
  }

  /** @param {boolean} replacesCode */
  #save(replacesCode) {
    this.#change((record) => {
      const isFromAnotherTab = record.code !== this.#saved;
      if (replacesCode || isFromAnotherTab || record.code === record.passed?.code) keep(record, record.code);
      if (record.code === undefined) record.original = this.#item.names[1];
      record.code = this.text === this.#original ? undefined : this.text;
      record.time = Math.max(Date.now(), record.time + 1, this.#time + 1); // clocks can be wrong
    });
    this.#actions.onEdit();
  }

  /** @param {(record: CodeRecord) => unknown} change */
  #change(change) {
    this.follow(changeRecord(this.#item, change));
  }
}

/** How many characters of the first text an edit has removed. @param {string} before @param {string} after */
function removedLength(before, after) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start += 1;
  let end = 0;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return before.length - start - end;
}
