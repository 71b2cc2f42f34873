// A cell's outputs from Python, as elements. They look like the saved outputs of cells.html.j2.

import { element } from "../../../lecture_lib/live/page/elements.js";
import { $, typeset } from "./page.js";
import { SitePanel } from "./recorded.js";

/**
 * @import { Frame, Request } from "../../../lecture_lib/live/page/messages"
 * @import { Output } from "./data"
 */

const WIDGET = "application/vnd.jupyter.widget-view+json";

export function onlyInNotebook() {
  return /** @type {Element} */ ($("#only-in-notebook").content.firstChild.cloneNode(true));
}

/**
 * It returns the panels among the outputs. An earlier panel stays if it fits.
 * @param {Element} box @param {Output[]} outputs @param {SitePanel[]} earlier
 * @param {(number: number, request: Request) => Promise<Frame | null>} askPython
 */
export function showOutputs(box, outputs, earlier, askPython) {
  /** @type {SitePanel[]} */
  const panels = [];
  const elements = outputs.flatMap((output) => {
    if (!output.panel) return outputElement(output) ?? [];
    const number = panels.length;
    const panel = earlier[number]?.fits(output.panel) ? earlier[number] : new SitePanel(output.panel);
    panel.connect((request) => askPython(number, request));
    panels.push(panel);
    return panel.figure;
  });
  replaceOutputs(box, elements);
  for (const each of elements) if (each.matches(".prose")) typeset(each);
  return panels;
}

/** The line for the editor to mark, or 0. @param {Output[]} outputs */
export function failingLine(outputs) {
  return outputs.find(({ line }) => line)?.line ?? 0;
}

/** @param {Output} output @returns {Element | null} */
function outputElement({ printed, error, trace = [], note, passed, forms = {} }) {
  if (error) return element("pre", "failed", [error, ...trace].join("\n"));
  if (note) return element("p", "notice", note);
  if (printed) return element("pre", "printed", printed);
  if (forms[WIDGET]) return forms["text/plain"] ? onlyInNotebook() : null; // a progress bar has no text
  if (forms["text/html"]) return Object.assign(element("div", passed ? "prose passed" : "prose"), { innerHTML: forms["text/html"] });
  if (forms["text/latex"]) return element("div", "prose", forms["text/latex"]);
  const form = Object.keys(forms).find((each) => each.startsWith("image/"));
  if (form) {
    const content = form.endsWith("xml") ? `,${encodeURIComponent(forms[form])}` : `;base64,${forms[form]}`;
    return Object.assign(element("img", "figure"), { alt: "A figure", src: `data:${form}${content}` });
  }
  const text = forms["text/markdown"] ?? forms["text/plain"];
  return text ? element("pre", "printed", text) : null;
}

/** An element that stays is not moved, so it keeps the focus and a drag. @param {Element} box @param {Element[]} elements */
function replaceOutputs(box, elements) {
  for (const old of [...box.children]) if (!elements.includes(old)) old.remove();
  for (const [k, each] of elements.entries()) if (box.children[k] !== each) box.insertBefore(each, box.children[k] ?? null);
}
