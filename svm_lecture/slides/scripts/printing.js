// Printing. It uses a copy from when the deck was loaded, so no key press and no slider affects it.

import { isAnswerSlide } from "./deck.js";
import { $, $$ } from "./dom.js";

/** @typedef {{ decks: import("./deck.js").Deck[], withAnswers: boolean }} Handout */

const FOOTER_HEIGHT = 34; // pixels at the bottom of a page that its content leaves free

export function snapshot(/** @type {HTMLElement} */ root) {
  for (const option of $$("option", root)) option.toggleAttribute("selected", option.selected);
  const copy = /** @type {HTMLElement} */ (root.cloneNode(true));
  for (const element of $$("script, section.last", copy)) element.remove();
  for (const option of $$(".lecture-option", copy)) option.removeAttribute("name");
  for (const link of $$("a[href]", copy)) if (link.protocol === "file:") link.removeAttribute("href"); // it names a folder of this computer
  for (const problem of $$("lecture-problem", copy)) problem.replaceWith(...problem.children); // or the copy would start too
  return copy;
}

/** @param {Window} view @param {Handout} handout @param {boolean} forLecturer */
export function addHandout(view, { decks, withAnswers }, forLecturer) {
  $(".handout", view.document)?.remove();
  const pages = view.document.createElement("div");
  pages.className = forLecturer ? "slides handout with-notes" : "slides handout";
  for (const deck of decks) pages.append(...(deck.untouched ?? snapshot(deck.root)).cloneNode(true).childNodes);
  for (const titleSlide of $$(".cover", pages).slice(1)) titleSlide.remove();
  if (!withAnswers && !forLecturer) removeAnswers(pages);
  for (const fold of $$(".answer details", pages)) fold.open = true;
  for (const option of $$(".lecture-option, .lecture-solution", pages)) option.open = forLecturer;
  view.document.body.append(pages);
  if (!forLecturer) $$(":scope > section", pages).forEach(finishPage);
  view.onafterprint = () => pages.remove();
}

function removeAnswers(/** @type {HTMLElement} */ pages) {
  for (const slide of $$(":scope > section", pages).filter(isAnswerSlide)) slide.remove();
  for (const answer of $$(".answer", pages)) (answer.closest(".fragment") ?? answer).remove();
}

function finishPage(/** @type {HTMLElement} */ slide) {
  shrinkToOnePage(slide);
  const credit = $("footer .credit");
  if (credit && !slide.matches(".cover")) slide.append(credit.cloneNode(true));
}

function shrinkToOnePage(/** @type {HTMLElement} */ slide) {
  const parts = $$(":scope > div", slide);
  const top = parseFloat(getComputedStyle(slide).paddingTop);
  const bottom = Math.max(...parts.map((part) => part.offsetTop + part.offsetHeight));
  const zoom = (slide.clientHeight - FOOTER_HEIGHT - top) / (bottom - top);
  if (zoom >= 1 || zoom <= 0) return;
  // A picture is a share of the width, so it would keep its size if the width were not fixed.
  const width = `${parts[0].offsetWidth}px`;
  for (const part of parts) Object.assign(part.style, { width, zoom, marginInline: "auto" });
}
