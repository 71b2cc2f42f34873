// A text area for Python code. It is a plain one until the editor's library has arrived, and loses nothing then.

import { button, element, group } from "../../../lecture_lib/live/page/elements.js";
import { $ } from "./page.js";
import { loadLibrary, pythonEditor } from "./prism.js";

/**
 * @import { PrismEditor } from "prism-code-editor"
 * @import { Library } from "./prism.js"
 */

const INDENT = "    ";
const KEYS = "Shift+Enter runs the code. Tab indents. To leave the editor, press Escape and then Tab.";

let count = 0;

export class CodeArea {
  element = element("div", "code-area");
  #area = element("textarea", "plain");
  #keys = Object.assign(element("p", "rest keys on-screen", KEYS), { id: `editor-keys-${++count}` });
  /** @type {PrismEditor | undefined} */
  #editor;
  #tabIndents = false; // a reader who only passes through with Tab is not held here
  #markedLine = 0;
  #stopListening = () => {};
  #onEdit;

  /** @param {string} text @param {{ onEdit(): void, onRun(): void }} actions */
  constructor(text, { onEdit, onRun }) {
    this.#onEdit = onEdit;
    this.#area.value = text;
    this.#area.oninput = () => {
      this.#fitLines();
      onEdit();
    };
    this.#area.onkeydown = (event) => this.#indentPlainly(event);
    this.#describeArea();
    this.element.append(this.#area, this.#keys);
    this.#listen(onRun);
    addEventListener("resize", () => this.#fitLines());
  }

  get text() {
    return this.#area.value;
  }

  /** This is no edit, and it cannot be undone. */
  set text(value) {
    if (this.#editor) {
      this.#stopListening();
      this.#editor.setOptions({ value });
      this.#stopListening = this.#editor.on("update", this.#onEdit);
      return;
    }
    // Chrome would undo the earlier edits in the new text. It forgets them when the element leaves the page.
    this.#area.remove();
    this.#area.value = value;
    this.element.prepend(this.#area);
    this.#fitLines();
  }

  /** Call this once the element is in the page. */
  async start() {
    this.#fitLines();
    const library = await loadLibrary();
    if (library) this.#use(library);
  }

  focus() {
    this.#area.focus();
  }

  /** @param {number} line The number of the line that has failed, or 0. */
  mark(line) {
    this.#markedLine = line;
    $(".failing", this.element)?.classList.remove("failing");
    if (line) this.#editor?.lines[line]?.classList.add("failing");
  }

  /** @param {Library} library */
  #use(library) {
    const plain = this.#area;
    const hadFocus = document.activeElement === plain;
    const editor = pythonEditor(library, plain.value, () => this.#tabIndents);
    this.#editor = editor;
    this.#area = editor.textarea;
    this.#describeArea();
    plain.before(editor.container);
    this.#area.setSelectionRange(plain.selectionStart, plain.selectionEnd);
    if (hadFocus) this.#area.focus({ preventScroll: true });
    plain.remove();
    this.#stopListening = editor.on("update", this.#onEdit); // an undo has no input event
    this.mark(this.#markedLine);

    // A phone's keyboard has no key for these.
    const tools = group(
      "tools on-screen",
      "Change the selected lines",
      button("Indent", () => library.indentSelectedLines(editor)),
      button("Unindent", () => library.indentSelectedLines(editor, true)),
      button("Comment", () => library.toggleComment(editor)),
    );
    tools.onmousedown = (event) => event.preventDefault(); // the keyboard then stays open
    this.element.append(tools);
    this.#keys.prepend(`${/Mac|iP/.test(navigator.platform) ? "Cmd" : "Ctrl"}+/ makes a comment. `);
  }

  #describeArea() {
    for (const name of ["autocapitalize", "autocorrect", "autocomplete"]) this.#area.setAttribute(name, "off");
    this.#area.spellcheck = false;
    this.#area.setAttribute("aria-label", "Python code");
    this.#area.setAttribute("aria-describedby", this.#keys.id);
  }

  /** These listeners get an event before those of the library. @param {() => void} run */
  #listen(run) {
    /** @type {<Type extends keyof HTMLElementEventMap>(type: Type, listener: (event: HTMLElementEventMap[Type]) => void) => void} */
    const first = (type, listener) => this.element.addEventListener(type, (event) => event.target === this.#area && listener(event), true);
    const cancel = (/** @type {Event} */ event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    first("pointerdown", () => (this.#tabIndents = true));
    first("blur", () => (this.#tabIndents = false));
    first("keydown", (event) => {
      if (event.key !== "Tab" && event.key !== "Shift") this.#tabIndents = event.key !== "Escape";
      if (event.key !== "Enter" || !event.shiftKey) return;
      cancel(event);
      run();
    });
    // Chrome has one history for the whole page, so Ctrl+Z elsewhere could undo an edit in this editor.
    first("beforeinput", (event) => {
      if (event.inputType.startsWith("history") && document.activeElement !== this.#area) cancel(event);
    });
  }

  /** @param {KeyboardEvent} event */
  #indentPlainly(event) {
    const { value, selectionStart, selectionEnd } = this.#area;
    const line = value.slice(0, selectionStart).split("\n").pop() ?? "";
    const indentation = (line.match(/^ */)?.[0] ?? "") + (line.trimEnd().endsWith(":") ? INDENT : "");
    // Unlike a change of the value, this command can be undone.
    const insert = (/** @type {string} */ text) => document.execCommand("insertText", false, text);
    if (event.key === "Enter" && !event.isComposing) insert(`\n${indentation}`);
    else if (event.key === "Tab" && this.#tabIndents && selectionStart === selectionEnd && !event.shiftKey) insert(INDENT);
    else return;
    event.preventDefault();
  }

  #fitLines() {
    const area = this.#area;
    if (this.#editor) return;
    area.rows = area.value.split("\n").length;
    if (area.scrollHeight > area.clientHeight) area.style.minHeight = `${area.scrollHeight + 2}px`; // with its border
  }
}
