// Going from one deck to another within the page, with a loading screen while the other one is not ready.

import { $ } from "./dom.js";
import { deck, sayBriefly, show } from "./navigation.js";

/** @import { Deck, Neighbour } from "./deck.js" */

/**
 * Where the other decks come from.
 * @typedef {object} Source
 * @property {(address: string) => unknown} prepare The deck will soon be needed.
 * @property {(address: string) => Promise<Deck>} load
 * @property {(addresses: (string | undefined)[]) => void} keepOnly
 */

const PREPARE_SLIDES_AHEAD = 8; // a deck may have a kernel of its own, so we load it only when it will soon be needed

/** @type {Source} */
let source;
let awaited = 0; // the direction of the deck that the loading screen waits for
const neighbour = (/** @type {number} */ direction) => (direction > 0 ? deck.about.following : deck.about.preceding);

/** The part of a `Host` that leads to other decks. @param {Source} given */
export function neighboursFrom(given) {
  source = given;
  return { prepareNeighbour, changeDeck, turnWhileLoading, followLink };
}

function prepareNeighbour(/** @type {number} */ direction) {
  const slidesLeft = direction > 0 ? deck.slides.length - 1 - deck.at : deck.at;
  const isNear = slidesLeft <= PREPARE_SLIDES_AHEAD && (direction > 0 || slidesLeft <= deck.slides.length / 2);
  const address = neighbour(direction)?.address;
  if (isNear && address) source.prepare(address);
}

/** A link to another notebook stays in this page, and so in full screen. @param {string} address @param {string} title */
function followLink(address, title) {
  const direction = address === neighbour(-1)?.address ? -1 : 1;
  const known = neighbour(direction);
  changeDeck(direction, known?.address === address ? known : { address, title });
}

/** @param {number} direction @param {Neighbour} target */
async function changeDeck(direction, target = neighbour(direction)) {
  const { address, title = "" } = target ?? {};
  if (!address || address === deck.address || $("#loading")) return;
  awaited = direction;
  const screen = document.body.appendChild($("#loading-page").content.firstElementChild.cloneNode(true));
  $("h1", screen).textContent = title;
  const other = await source.load(address).catch(() => null);
  if (!screen.isConnected) return; // the lecturer turned back
  stopWaiting();
  if (!other) return sayBriefly(`The deck “${title}” could not be loaded.`);
  other.about[direction > 0 ? "preceding" : "following"] = { address: deck.address, title: deck.about.title };
  other.continuesLecture = Boolean(other.about.preceding);
  other.go(direction > 0 ? other.start : other.slides.length - 1);
  show(other);
  source.keepOnly([deck, neighbour(-1), neighbour(1)].map((each) => each?.address));
}

function turnWhileLoading(/** @type {number} */ direction) {
  if (direction === -awaited) stopWaiting();
}

export function stopWaiting() {
  $("#loading").remove();
  awaited = 0;
}
