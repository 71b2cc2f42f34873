// A cell's outputs from Python, as elements. They look like the saved outputs of cells.html.j2.

import { element } from "../../../lecture_lib/live/page/elements.js";
import { $ } from "./page.js";

/** @import { Output } from "./data" */

const WIDGET = "application/vnd.jupyter.widget-view+json";

export function onlyInNotebook() {
  return /** @type {Element} */ ($("#only-in-notebook").content.firstChild.cloneNode(true));
}

/** @param {Output} output @returns {Element | null} */
export function outputElement({ printed, error, passed, forms = {} }) {
  if (error) return element("pre", "failed", error);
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
export function replaceOutputs(box, elements) {
  for (const old of [...box.children]) if (!elements.includes(old)) old.remove();
  for (const [k, each] of elements.entries()) if (box.children[k] !== each) box.insertBefore(each, box.children[k] ?? null);
}
