// An exported lecture is several decks in one page. Their panels are those of the site's pages.

import "../keys.js";
import { canRunPython, data, typeset } from "../../../site/scripts/page.js";
import { deck, sayBriefly, startNavigation, tellOfChange } from "../navigation.js";
import { neighboursFrom, stopWaiting } from "../neighbours.js";
import { cellsOf, lectureOf, load, prepare } from "./decks.js";
import { addressOfLink, forAddressBar } from "./files.js";
import { handout, offerPrinting } from "./handouts.js";
import { Kernel } from "./kernel.js";

const INCOMPLETE = "A part of the lecture could not be loaded. Check your connection, and reload the page.";
const nothing = () => {};

startNavigation({ ...neighboursFrom({ prepare, load, keepOnly: nothing }), addressOfLink, forAddressBar, handout, restart: nothing });
offerPrinting();
addEventListener("lecture-formulas", ({ target }) => typeset(/** @type {Element} */ (target)));
if (data.python && canRunPython) {
  const kernel = new Kernel(data.python);
  addEventListener("lecture-change", () => cellsOf.has(deck) && kernel.follow(cellsOf.get(deck) ?? []));
}
await load(deck.address);
stopWaiting();
tellOfChange();
if (cellsOf.size < lectureOf(deck.address).length) sayBriefly(INCOMPLETE);
