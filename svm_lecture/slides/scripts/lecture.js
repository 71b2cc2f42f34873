// A lecture is several decks in one page, each with a kernel on a Jupyter server. The page loads this module.

import "./keys.js";
import { stopAllKernels } from "./cache.js";
import { finishFirstDeck } from "./loading.js";
import { deck, startNavigation, tellOfChange } from "./navigation.js";
import { changeDeck, followLink, prepareNeighbour, stopWaiting, turnWhileLoading } from "./neighbours.js";
import { restart, watchKernel } from "./recovery.js";

startNavigation({ prepareNeighbour, changeDeck, turnWhileLoading, followLink, restart });
addEventListener("pagehide", stopAllKernels);
watchKernel();
finishFirstDeck(deck).then(() => {
  stopWaiting();
  tellOfChange();
});
