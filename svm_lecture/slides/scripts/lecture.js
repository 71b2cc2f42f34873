// A lecture is several decks in one page, each with a kernel on a Jupyter server. The page loads this module.

import "./keys.js";
import { keepOnly, prepare, prepareNewest, stopAllKernels } from "./cache.js";
import { finishFirstDeck, firstManager, isCutOff } from "./loading.js";
import { deck, startNavigation, tellOfChange } from "./navigation.js";
import { neighboursFrom, stopWaiting } from "./neighbours.js";
import { restart, watchKernel } from "./recovery.js";

/** @import { Deck } from "./deck.js" */

/** @param {string} address @returns {Promise<Deck>} */
function load(address) {
  if (firstManager() || deck.state !== "stopped") return prepareNewest(address);
  return new Promise(() => location.assign(address)); // this page cannot connect to a kernel
}

/** In a short lecture, the deck of a link is short too. @param {HTMLAnchorElement} link */
function addressOfLink(link) {
  const isToNotebook = link.origin === location.origin && link.pathname.endsWith(".ipynb");
  return isToNotebook && link.pathname !== location.pathname ? link.pathname + new URL(deck.address, location.href).search : null;
}

startNavigation({
  ...neighboursFrom({ prepare: (address) => firstManager() && !isCutOff(deck) && prepare(address), load, keepOnly }),
  addressOfLink,
  forAddressBar: (address) => address,
  handout: () => ({ decks: [deck], withAnswers: true }),
  restart,
});
addEventListener("pagehide", stopAllKernels);
watchKernel();
finishFirstDeck(deck).then(() => {
  stopWaiting();
  tellOfChange();
});
