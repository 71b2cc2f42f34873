// Going from one deck to another within the page, with a loading screen while the other one is not ready.

import { keepOnly, prepare, prepareNewest } from "./cache.js";
import { $ } from "./dom.js";
import { firstManager, isCutOff } from "./loading.js";
import { deck, show } from "./navigation.js";
import { sayBriefly } from "./recovery.js";

const PREPARE_SLIDES_AHEAD = 8; // a deck has a kernel of its own, so we load it only when it will soon be needed

let awaited = 0; // the direction of the deck that the loading screen waits for
const neighbour = (/** @type {number} */ direction) => (direction > 0 ? deck.about.following : deck.about.preceding);

export function prepareNeighbour(/** @type {number} */ direction) {
  const slidesLeft = direction > 0 ? deck.slides.length - 1 - deck.at : deck.at;
  const isNear = slidesLeft <= PREPARE_SLIDES_AHEAD && (direction > 0 || slidesLeft <= deck.slides.length / 2);
  const address = neighbour(direction)?.address;
  if (isNear && address && firstManager() && !isCutOff(deck)) prepare(address);
}

// A link to another notebook stays in this page, and so in full screen. In a short lecture, its deck is short too.
export function followLink(/** @type {HTMLAnchorElement} */ link) {
  const address = link.pathname + new URL(deck.address, location.href).search;
  const direction = address === neighbour(-1)?.address ? -1 : 1;
  const known = neighbour(direction);
  changeDeck(direction, known?.address === address ? known : { address, title: link.textContent });
}

/** @param {number} direction @param {import("./deck.js").Neighbour} target */
export async function changeDeck(direction, target = neighbour(direction)) {
  const { address, title = "" } = target ?? {};
  if (!address || address === deck.address || $("#loading")) return;
  if (!firstManager() && deck.state === "stopped") return location.assign(address);
  awaited = direction;
  const screen = document.body.appendChild($("#loading-page").content.firstElementChild.cloneNode(true));
  $("h1", screen).textContent = title;
  const other = await prepareNewest(address).catch(() => null);
  if (!screen.isConnected) return; // the lecturer turned back
  stopWaiting();
  if (!other) return sayBriefly(`The deck “${title}” could not be loaded.`);
  other.about[direction > 0 ? "preceding" : "following"] = { address: deck.address, title: deck.about.title };
  other.go(direction > 0 ? 0 : other.slides.length - 1);
  show(other);
  keepOnly([deck, neighbour(-1), neighbour(1)].map((each) => each?.address));
}

export function turnWhileLoading(/** @type {number} */ direction) {
  if (direction === -awaited) stopWaiting();
}

export function stopWaiting() {
  $("#loading").remove();
  awaited = 0;
}
