// The place in the deck on the screen, and the size of its slides. It needs no server and no kernel.

import { Deck } from "./deck.js";
import { $ } from "./dom.js";
import { addHandout } from "./printing.js";

/**
 * What lies beyond the slides of one deck. A direction is 1 or -1.
 * @typedef {object} Host
 * @property {(direction: number) => void} prepareNeighbour The lecturer has moved towards this end of the deck.
 * @property {(direction: number) => void} changeDeck The lecturer has gone past this end.
 * @property {(direction: number) => void} turnWhileLoading The loading screen covers the slides.
 * @property {(link: HTMLAnchorElement) => void} followLink The link leads to another notebook.
 * @property {() => void} restart The lecturer wants Python to start again.
 */

export let deck = new Deck($(".slides"), location.pathname + location.search); // the one on the screen
/** @type {Host} */
export let host;
export const tellOfChange = () => dispatchEvent(new Event("lecture-change"));

export function startNavigation(/** @type {Host} */ given) {
  host = given;
  fit();
  addEventListener("resize", fit);
  new ResizeObserver(fit).observe($("#dead"));
  addEventListener("hashchange", goToHash);
  addEventListener("beforeprint", () => addHandout(window, deck, false));
  goToHash();
}

export function turn(/** @type {number} */ direction) {
  if ($("#loading")) host.turnWhileLoading(direction);
  else if (deck.inOverview) deck.go(deck.at + direction);
  else if (direction > 0 ? deck.forward() : deck.back()) host.prepareNeighbour(direction);
  else host.changeDeck(direction);
  showPosition();
}

export function show(/** @type {Deck} */ other) {
  deck.root.inert = true;
  deck.root.classList.remove("overview");
  deck.slide.classList.remove("present");
  deck = other;
  deck.root.inert = false;
  document.title = deck.about.title;
  $("#lab").href = deck.about.lab;
  showPosition();
}

export function showPosition() {
  const { at, step, slides } = deck;
  $(".slide-number").textContent = `${at + 1} / ${slides.length}`;
  $(".progress").style.width = `${(100 * at) / (slides.length - 1)}%`;
  history.replaceState(null, "", `${deck.address}#/${at + 1}${step ? `/${step}` : ""}`);
  tellOfChange();
}

function goToHash() {
  const [, slide, step] = location.hash.split("/").map((part) => parseInt(part, 10) || 0);
  deck.go((slide || 1) - 1, step);
  showPosition();
}

// The slide shrinks to make room for a message, so that the message covers nothing.
function fit() {
  const bar = $("#dead").offsetHeight;
  document.body.style.setProperty("--bar", `${bar}px`);
  document.body.style.setProperty("--scale", String(Math.min(innerWidth / 1280, (innerHeight - bar) / 720)));
}
