// Printing. It uses a copy from when the deck was loaded, so no key press and no slider affects it.

import { SLIVER } from "./deck.js";
import { $$ } from "./dom.js";

const SLIDE_PADDING = 90; // pixels above and below the content, together

export function snapshot(/** @type {HTMLElement} */ root) {
  for (const option of $$("option", root)) option.toggleAttribute("selected", option.selected);
  const copy = /** @type {HTMLElement} */ (root.cloneNode(true));
  for (const element of $$("script, section.last", copy)) element.remove();
  for (const option of $$(".lecture-option", copy)) option.removeAttribute("name");
  for (const problem of $$("lecture-problem", copy)) problem.replaceWith(...problem.children); // or the copy would start too
  return copy;
}

function shrinkToOnePage(/** @type {Element} */ slide) {
  if (slide.scrollHeight <= slide.clientHeight + SLIVER) return;
  const zoom = (slide.clientHeight - SLIDE_PADDING) / (slide.scrollHeight - SLIDE_PADDING);
  for (const part of $$(":scope > div", slide)) part.style.zoom = String(zoom);
}

/** @param {Window} view @param {import("./deck.js").Deck} deck @param {boolean} forLecturer */
export function addHandout(view, deck, forLecturer) {
  const copy = view.document.body.appendChild(deck.untouched ?? snapshot(deck.root));
  copy.className = forLecturer ? "slides handout with-notes" : "slides handout";
  for (const fold of $$(".answer details", copy)) fold.open = true;
  for (const option of $$(".lecture-option, .lecture-solution", copy)) option.open = forLecturer;
  for (const part of $$("section > div", copy)) part.style.zoom = "";
  if (!forLecturer) [...copy.children].forEach(shrinkToOnePage);
  view.onafterprint = () => copy.remove();
}
