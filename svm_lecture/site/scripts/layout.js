// Blocks that are too wide for the screen.

import { button, element } from "../../../lecture_lib/live/page/elements.js";
import { $, $$ } from "./page.js";

const LINE_OR_LIST_ITEM = /- [^\n]*\n?(?: {2}\S[^\n]*\n?)*|[^\n]*\n|[^\n]+/g;
const GAP_BETWEEN_COLUMNS = /\S {2,}\S/;

/** Prepare printed text for a narrow screen, where site.css shrinks a table and wraps each line by itself. */
export function fitPrintedText() {
  const fit = () => $$(":is(.outputs, .upload) > .printed:not(:empty, :has(span))").forEach(divideIntoLines);
  fit();
  new MutationObserver(fit).observe($("main"), { childList: true, subtree: true });
}

/** @param {HTMLElement} block */
function divideIntoLines(block) {
  const lines = block.textContent?.match(LINE_OR_LIST_ITEM) ?? [];
  const rows = lines.filter((line) => GAP_BETWEEN_COLUMNS.test(line));
  block.style.setProperty("--columns", String(Math.max(1, ...rows.map((row) => row.trimEnd().length))));
  block.replaceChildren(...lines.map((line) => element("span", line.startsWith("- ") && !GAP_BETWEEN_COLUMNS.test(line) ? "item" : "", line)));
}

// A block that scrolls says so. The keyboard can scroll it only if it can take the focus.
export function markWhatScrolls() {
  for (const block of $$(".prose, .wide, .lecture-picture, pre, .prose table, .MathJax_Display")) {
    const scrolls = block.scrollWidth > block.clientWidth;
    block.classList.toggle("scrolls", block.scrollWidth > block.clientWidth + 2); // less hides nothing
    if (scrolls) block.setAttribute("tabindex", "0");
    else block.removeAttribute("tabindex");
  }
}

// On a phone a wide plot is small, so a button shows it at a size that can be read.
export function addEnlargeButton(/** @type {Element} */ picture) {
  const enlarge = button("Enlarge the picture", () => {
    enlarge.textContent = picture.classList.toggle("enlarged") ? "Show the whole picture" : "Enlarge the picture";
  });
  enlarge.className = "enlarge";
  picture.after(enlarge);
}
