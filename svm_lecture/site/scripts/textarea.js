// A text area for Python code.

import { element } from "../../../lecture_lib/live/page/elements.js";

const INDENT = "    ";
const KEYS = "Shift and Enter run the code. Tab indents. To leave the editor, press Escape and then Tab.";

/** @param {() => void} run */
export function codeArea(run) {
  const area = Object.assign(element("textarea"), { spellcheck: false, title: KEYS });
  for (const name of ["autocapitalize", "autocorrect", "autocomplete"]) area.setAttribute(name, "off");
  area.setAttribute("aria-label", "Python code");
  handleKeys(area, run);
  // Chrome has one history for the whole page, so Ctrl+Z in one editor could undo an edit in another.
  area.onbeforeinput = (event) => {
    if (event.inputType.startsWith("history") && document.activeElement !== area) event.preventDefault();
  };
  addEventListener("resize", () => fitLines(area));
  return area;
}

/** @param {HTMLTextAreaElement} area @param {string} text */
export function setText(area, text) {
  // Chrome would undo the earlier edits in the new text. It forgets them when the element leaves the page.
  const { parentNode, nextSibling } = area;
  area.remove();
  area.value = text;
  parentNode?.insertBefore(area, nextSibling);
}

/** @param {HTMLTextAreaElement} area */
export function fitLines(area) {
  area.rows = area.value.split("\n").length;
  if (area.scrollHeight > area.clientHeight) area.style.minHeight = `${area.scrollHeight + 2}px`; // with its border
}

/** @param {HTMLTextAreaElement} area @param {() => void} run */
function handleKeys(area, run) {
  let tabIndents = false; // a reader who only passes through with Tab is not held here
  area.onpointerdown = () => (tabIndents = true);
  area.onblur = () => (tabIndents = false);
  area.onkeydown = (event) => {
    const { key, shiftKey, isComposing } = event;
    if (key !== "Tab" && key !== "Shift") tabIndents = key !== "Escape";
    const line = area.value.slice(0, area.selectionStart).split("\n").pop() ?? "";
    const indentation = (line.match(/^ */)?.[0] ?? "") + (line.trimEnd().endsWith(":") ? INDENT : "");
    const isCaret = area.selectionStart === area.selectionEnd;
    // Unlike a change of the value, this command can be undone.
    const insert = (/** @type {string} */ text) => document.execCommand("insertText", false, text);
    if (key === "Enter" && shiftKey) run();
    else if (key === "Enter" && !isComposing) insert(`\n${indentation}`);
    else if (key === "Tab" && tabIndents && isCaret && !shiftKey) insert(INDENT);
    else return;
    event.preventDefault();
  };
}
