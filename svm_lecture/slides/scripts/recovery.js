// Watching the kernel of the deck on the screen, saying what is wrong with it, and starting it again.

import { discard, keepOnly, replace } from "./cache.js";
import { $, pause } from "./dom.js";
import { firstManager, isCutOff, loadDeck, outages, updateState } from "./loading.js";
import { deck, sayTrouble, show } from "./navigation.js";

/** @type {Record<string, string>} */
const SERVER_MESSAGES = {
  "no server":
    "The server does not answer, so the sliders do not work. You can still turn the slides. Run the same " +
    "command again, with --no-browser. This page then recovers on the same slide.",
  "no login":
    "The server no longer accepts this page, so the sliders do not work. Open the address that the command " +
    "printed in a new tab. This page then recovers on the same slide.",
};

let isRestarting = false;

// The old slides stay on the screen, and can be turned, until the new ones are drawn.
export async function restart() {
  if (isRestarting) return;
  if (!firstManager()) return location.reload();
  const old = deck;
  isRestarting = true;
  showTrouble();
  old.loadedAfter = outages;
  const fresh = await loadDeck(old.address).catch(() => null);
  isRestarting = false;
  if (!fresh) return;
  if (deck !== old) return discard(fresh);
  Object.assign(fresh.about, { preceding: old.about.preceding, following: old.about.following });
  fresh.continuesLecture = old.continuesLecture;
  fresh.asked = fresh.asked.map((_, k) => old.asked[k] ?? 0);
  fresh.go(old.at, old.step);
  show(fresh);
  replace(old, fresh);
  showTrouble();
}

export async function watchKernel() {
  for (; ; await pause(1000)) {
    const watched = deck;
    await updateState(watched);
    // A kernel that ended with its server is replaced at once. One that died by itself might die again.
    if (watched === deck && deck.state === "stopped" && deck.loadedAfter < outages) {
      keepOnly([deck.address]);
      restart();
    }
    showTrouble();
  }
}

function troubleText() {
  if (isCutOff(deck)) return SERVER_MESSAGES[deck.state];
  if (isRestarting) return "Python is starting again. You can still turn the slides.";
  if (deck.state === "stuck") return "Python is busy, so the sliders do not respond. Wait, or start it again.";
  if (deck.state !== "stopped") return "";
  return deck.about.problem ?? "The kernel has stopped, so the sliders do not work.";
}

function showTrouble() {
  $("#restart").hidden = isRestarting || !deck.needsRestart;
  sayTrouble(troubleText());
}
