// A lecture is several decks in one page. This file changes between them, and recovers from failures.

import { Deck } from "./deck.js";
import { $, pause } from "./dom.js";
import { finishFirstDeck, firstManager, isOutOfDate, kernelState, loadDeck, stopKernel } from "./loading.js";
import { addHandout } from "./printing.js";

const PREPARE_SLIDES_AHEAD = 8; // a deck has a kernel of its own, so we load it only when it will soon be needed
/** @type {Record<string, string>} */
const SERVER_MESSAGES = {
  "no server":
    "The server does not answer, so the sliders do not work. You can still turn the slides. Run the same " +
    "command again, with --no-browser. This page then recovers on the same slide.",
  "no login":
    "The server no longer accepts this page, so the sliders do not work. Open the address that the command " +
    "printed in a new tab. This page then recovers on the same slide.",
};

export let deck = new Deck($(".slides"), location.pathname + location.search); // the one on the screen
let awaited = 0; // the direction of the deck that the loading screen waits for
let isRestarting = false;
let outages = 0; // how often the server could not be reached
const decks = new Map([[deck.address, Promise.resolve(deck)]]); // by address: this deck and its neighbours
const neighbour = (/** @type {number} */ direction) => (direction > 0 ? deck.about.following : deck.about.preceding);
const tellOfChange = () => dispatchEvent(new Event("lecture-change"));

export function turn(/** @type {number} */ direction) {
  if (awaited === -direction) stopWaiting();
  else if ($("#loading")) return;
  else if (deck.inOverview) deck.go(deck.at + direction);
  else if (!(direction > 0 ? deck.forward() : deck.back())) changeDeck(direction);
  else prepareNeighbour(direction);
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

function prepare(/** @type {string} */ address) {
  const loadedAfter = outages;
  const loading = decks.get(address) ?? loadDeck(address).then((loaded) => Object.assign(loaded, { loadedAfter }));
  decks.set(address, loading);
  loading.catch(() => decks.delete(address));
  return loading;
}

export function prepareNeighbour(/** @type {number} */ direction) {
  const slidesLeft = direction > 0 ? deck.slides.length - 1 - deck.at : deck.at;
  const isNear = slidesLeft <= PREPARE_SLIDES_AHEAD && (direction > 0 || slidesLeft <= deck.slides.length / 2);
  const address = neighbour(direction)?.address;
  if (isNear && address && firstManager() && !(deck.state in SERVER_MESSAGES)) prepare(address);
}

async function prepareNewest(/** @type {string} */ address) {
  const loaded = await prepare(address);
  if (!(await isOutOfDate(loaded)) || loaded === deck) return loaded;
  forget(address);
  return prepare(address);
}

// A link to another notebook stays in this page, and so in full screen. In a short lecture, its deck is short too.
export function followLink(/** @type {HTMLAnchorElement} */ link) {
  const address = link.pathname + new URL(deck.address, location.href).search;
  const direction = address === neighbour(-1)?.address ? -1 : 1;
  const known = neighbour(direction);
  changeDeck(direction, known?.address === address ? known : { address, title: link.textContent });
}

/** @param {number} direction @param {import("./deck.js").Neighbour} target */
async function changeDeck(direction, target = neighbour(direction)) {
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
}

function stopWaiting() {
  $("#loading").remove();
  awaited = 0;
}

function show(/** @type {Deck} */ other) {
  deck.root.inert = true;
  deck.root.classList.remove("overview");
  deck.slide.classList.remove("present");
  deck = other;
  deck.root.inert = false;
  document.title = deck.about.title;
  $("#lab").href = deck.about.lab;
  const kept = [deck, neighbour(-1), neighbour(1)].map((each) => each?.address);
  [...decks.keys()].filter((address) => !kept.includes(address)).forEach(forget);
  showPosition();
}

function forget(/** @type {string} */ address) {
  decks.get(address)?.then(discard, () => {});
  decks.delete(address);
}

function discard(/** @type {Deck} */ old) {
  stopKernel(old);
  old.root.remove();
}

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
  fresh.loadedAfter = old.loadedAfter;
  Object.assign(fresh.about, { preceding: old.about.preceding, following: old.about.following });
  fresh.asked = fresh.asked.map((_, k) => old.asked[k] ?? 0);
  fresh.go(old.at, old.step);
  decks.set(fresh.address, Promise.resolve(fresh));
  show(fresh);
  discard(old);
  showTrouble();
}

async function watchKernel() {
  for (; ; await pause(1000)) {
    const watched = deck;
    const before = watched.state;
    watched.state = await kernelState(watched);
    if (watched.state in SERVER_MESSAGES && !(before in SERVER_MESSAGES)) outages += 1;
    // A kernel that ended with its server is replaced at once. One that died by itself might die again.
    if (watched === deck && deck.state === "stopped" && deck.loadedAfter < outages) {
      [...decks.keys()].filter((address) => address !== deck.address).forEach(forget);
      restart();
    }
    showTrouble();
  }
}

let briefMessage = "";
function sayBriefly(/** @type {string} */ text) {
  briefMessage = text;
  showTrouble();
  pause(6000).then(() => (briefMessage = ""));
}

function troubleText() {
  if (deck.state in SERVER_MESSAGES) return SERVER_MESSAGES[deck.state];
  if (isRestarting) return "Python is starting again. You can still turn the slides.";
  if (deck.state === "stuck") return "Python is busy, so the sliders do not respond. Wait, or start it again.";
  if (deck.state !== "stopped") return "";
  return deck.about.problem ?? "The kernel has stopped, so the sliders do not work.";
}

function showTrouble() {
  const text = `${briefMessage} ${troubleText()}`.trim();
  $("#restart").hidden = isRestarting || !deck.needsRestart;
  if (text === $("#dead span").textContent) return;
  $("#dead span").textContent = text;
  $("#dead").hidden = !text;
  tellOfChange();
}

// The slide shrinks to make room for a message, so that the message covers nothing.
function fit() {
  const bar = $("#dead").offsetHeight;
  document.body.style.setProperty("--bar", `${bar}px`);
  document.body.style.setProperty("--scale", String(Math.min(innerWidth / 1280, (innerHeight - bar) / 720)));
}

fit();
addEventListener("resize", fit);
new ResizeObserver(fit).observe($("#dead"));
addEventListener("hashchange", goToHash);
addEventListener("pagehide", () => decks.forEach((loading) => void loading.then(stopKernel, () => {})));
addEventListener("beforeprint", () => addHandout(window, deck, false));
goToHash();
watchKernel();
finishFirstDeck(deck).then(() => {
  stopWaiting();
  tellOfChange();
});
