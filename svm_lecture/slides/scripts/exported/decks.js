// Loading the exported decks, and drawing their formulas and panels. A deck stays in the page once it is loaded.

import { data } from "../../../site/scripts/page.js";
import { Deck } from "../deck.js";
import { pause, waitUntil } from "../dom.js";
import { finishLayout } from "../fitting.js";
import { deck as first } from "../navigation.js";
import { SlideCell } from "./cells.js";
import { addSlides, codeOf } from "./files.js";

const FORMULA_MILLISECONDS = 20_000; // after that a deck is shown anyway

/** @type {Map<Deck, SlideCell[]>} The decks that are ready. */
export const cellsOf = new Map();
const loading = new Map([[first.address, draw(first)]]); // by address

/** The addresses of the decks that are printed together with this one. @param {string} address */
export const lectureOf = (address) => (data.lecture.includes(address) ? data.lecture : [address]);

export function prepare(/** @type {string} */ address) {
  const prepared = loading.get(address) ?? addSlides(address).then((root) => draw(new Deck(root)));
  loading.set(address, prepared);
  prepared.catch(() => loading.delete(address));
  return prepared;
}

/** A print cannot wait, and a hall's network may fail. So a deck comes with the rest of its lecture. @param {string} address */
export async function load(address) {
  await Promise.allSettled(lectureOf(address).map(prepare));
  return prepare(address);
}

async function draw(/** @type {Deck} */ deck) {
  await Promise.race([drawFormulas(deck.root), pause(FORMULA_MILLISECONDS)]);
  const cells = SlideCell.allOf(deck, codeOf.get(deck.root) ?? []);
  await finishLayout(deck);
  cellsOf.set(deck, cells);
  return deck;
}

async function drawFormulas(/** @type {Element} */ root) {
  await waitUntil(() => document.body.classList.contains("typeset"));
  const hub = /** @type {any} */ (window).MathJax.Hub;
  await new Promise((resolve) => hub.Queue(["Typeset", hub, root], resolve));
}
