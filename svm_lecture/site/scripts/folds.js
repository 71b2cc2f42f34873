// A fold opens when a link leads into it, and for a print.

import { $$ } from "./page.js";

export const CLOSED_TOPICS = ".topic:not([open])";
const CLOSED_ANSWERS = "main .prose details:not([open], .lecture-option), .lecture-right:not([open])";

export function openFoldsWhenNeeded() {
  reveal();
  addEventListener("hashchange", () => reveal()?.scrollIntoView());
  // A second click on the same link changes no address.
  for (const link of $$("a[href*='#']")) link.addEventListener("click", () => link.href === location.href && reveal());
  addEventListener("beforeprint", () => openDuringPrint(CLOSED_TOPICS));
}

export function printWithAnswers() {
  openDuringPrint(`${CLOSED_TOPICS}, ${CLOSED_ANSWERS}`);
  print();
}

/** It returns the target of the address, if it had to open the topic around it. */
function reveal() {
  const name = new URLSearchParams(`name=${location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("name"); // unlike decodeURIComponent, it accepts a stray %
  const target = document.getElementById(name ?? "");
  const topic = target?.closest(CLOSED_TOPICS);
  topic?.setAttribute("open", "");
  return topic && target;
}

/** @param {string} selector */
function openDuringPrint(selector) {
  const closed = $$(selector);
  for (const fold of closed) fold.open = true;
  addEventListener("afterprint", () => closed.map((fold) => (fold.open = false)), { once: true });
}
