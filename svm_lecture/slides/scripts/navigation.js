// The place in the deck on the screen, and the size of its slides. It needs no server and no kernel.

import { Deck } from "./deck.js";
import { $, $$, pause } from "./dom.js";
import { addHandout } from "./printing.js";

/**
 * What lies beyond the slides of one deck. A direction is 1 or -1.
 * @typedef {object} Host
 * @property {(direction: number) => void} prepareNeighbour The lecturer has moved towards this end of the deck.
 * @property {(direction: number) => void} changeDeck The lecturer has gone past this end.
 * @property {(direction: number) => void} turnWhileLoading The loading screen covers the slides.
 * @property {(link: HTMLAnchorElement) => string | null} addressOfLink That of the deck to which it leads, if it leads to one.
 * @property {(address: string, title: string) => void} followLink The lecturer has clicked such a link.
 * @property {(address: string) => string} forAddressBar What the browser shows as the address of a deck.
 * @property {() => import("./printing.js").Handout} handout What a print holds.
 * @property {() => void} restart The lecturer wants Python to start again.
 */

const BRIEF_MILLISECONDS = 6000;
const messages = { brief: "", lasting: "" };
const contentWatcher = new ResizeObserver(clearFooterOfContent); // a panel grows when its readout needs another line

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
  addEventListener("beforeprint", () => addHandout(window, host.handout(), false));
  nameDeck();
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
  nameDeck();
  showPosition();
}

function nameDeck() {
  document.title = deck.about.title;
  $("#lab").href = deck.about.lab;
}

export function showPosition() {
  const { at, step, slides } = deck;
  $(".slide-number").textContent = `${at + 1} / ${slides.length}`;
  $(".progress").style.width = `${(100 * at) / Math.max(slides.length - 1, 1)}%`;
  history.replaceState(null, "", `${host.forAddressBar(deck.address)}#/${at + 1}${step ? `/${step}` : ""}`);
  contentWatcher.disconnect();
  for (const part of $$(":scope > div", deck.slide)) contentWatcher.observe(part);
  tellOfChange();
}

// The course's name gives way to a slide that needs the whole height.
function clearFooterOfContent() {
  const name = $("footer .credit span")?.getBoundingClientRect();
  const content = $$(":scope > div", deck.slide).map((part) => part.getBoundingClientRect().bottom);
  $("footer").classList.toggle("crowded", Math.min(Math.max(...content), deck.slide.getBoundingClientRect().bottom) > name?.top);
}

/** In the red bar, which is hidden for an empty text. @param {string} text */
export function sayTrouble(text) {
  messages.lasting = text;
  showMessages();
}

export function sayBriefly(/** @type {string} */ text) {
  messages.brief = text;
  showMessages();
  pause(BRIEF_MILLISECONDS).then(() => {
    messages.brief = "";
    showMessages();
  });
}

function showMessages() {
  const text = `${messages.brief} ${messages.lasting}`.trim();
  if (text === $("#dead span").textContent) return;
  $("#dead span").textContent = text;
  $("#dead").hidden = !text;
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
