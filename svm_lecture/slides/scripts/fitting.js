// Corrections to the layout of a deck, which can be made only after its formulas are drawn.

import { $$ } from "./dom.js";
import { snapshot } from "./printing.js";

const SMALLEST_ZOOM = 0.05;
// `present` has MathJax 3, and the site has MathJax 2.
const INLINE_FORMULA = ".prose :is(mjx-container:not([display]), .MathJax:not(mjx-container, .MathJax_Display *))";
const DISPLAYED_FORMULA = "mjx-container[display] > mjx-math, .MathJax_Display .math";

export async function finishLayout(/** @type {import("./deck.js").Deck} */ deck) {
  keepPunctuationWithFormulas(deck.root);
  shrinkWideContent(deck.root);
  await shrinkTallPictures(deck.root);
  deck.untouched = snapshot(deck.root);
}

// A browser may break a line after a formula, which would leave its full stop alone on the next line.
function keepPunctuationWithFormulas(/** @type {Element} */ root) {
  for (const formula of $$(INLINE_FORMULA, root)) {
    const source = formula.nextSibling instanceof HTMLScriptElement ? [formula.nextSibling] : []; // MathJax 2 keeps it
    const text = /** @type {Text} */ ((source[0] ?? formula).nextSibling);
    const [punctuation] = text?.nodeValue?.match(/^[.,;:?!)]+/) ?? [];
    if (!punctuation) continue;
    const together = document.createElement("span");
    together.style.whiteSpace = "nowrap";
    formula.replaceWith(together);
    together.append(formula, ...source, punctuation);
    text.deleteData(0, punctuation.length);
  }
}

// A table, a formula and worked code cannot be broken into lines, and a lecturer with a clicker cannot scroll sideways.
function shrinkWideContent(/** @type {Element} */ root) {
  for (const content of $$(`section > div :is(table, ${DISPLAYED_FORMULA}, .worked pre)`, root)) {
    const room = (content.closest("section > div")?.getBoundingClientRect().right ?? 0) - content.getBoundingClientRect().left;
    // Borders and letters do not shrink in exact proportion, so one step may not be enough.
    for (let zoom = 1; content.getBoundingClientRect().width > room + 1 && zoom > SMALLEST_ZOOM; ) {
      zoom *= Math.min(room / content.getBoundingClientRect().width, 0.98);
      content.style.zoom = String(zoom);
    }
  }
}

// A picture gives way to the text on its slide, but it keeps at least half of its height.
async function shrinkTallPictures(/** @type {Element} */ root) {
  for (const picture of $$("section img.figure", root)) {
    await /** @type {HTMLImageElement} */ (picture).decode().catch(() => {});
    const slide = /** @type {HTMLElement} */ (picture.closest("section"));
    const excess = slide.scrollHeight - slide.clientHeight;
    if (excess <= 0 || excess > picture.offsetHeight / 2) continue;
    Object.assign(picture.style, { width: "auto", maxHeight: `${picture.offsetHeight - excess - 1}px` });
  }
}
