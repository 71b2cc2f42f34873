// What the keyboard, a clicker and a finger do.

import { $ } from "./dom.js";
import { deck, host, showPosition, turn } from "./navigation.js";
import { openNotes, serveNotes } from "./notes.js";

const SWIPE_PIXELS = 60;
const SLIDER = ".noUi-handle, input[type=range]";
const NUMBER_BOX = ".lecture-value, .widget-readout, input[type=number]";
let focusCameByTab = false;
let swipeStart = NaN;

const enterFullScreen = () => document.documentElement.requestFullscreen().catch(() => {}); // refused for the notes' keys
const targetOf = (/** @type {Event} */ event) => /** @type {HTMLElement} */ (event.target);
const toggleBlank = () => document.body.classList.toggle("blank");
const vertically = (/** @type {number} */ direction) => (deck.inOverview ? deck.go(deck.at + direction * deck.slidesPerRow) : turn(direction));

function goToEnd() {
  deck.go(deck.slides.length - 1);
  host.prepareNeighbour(1);
}

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const KEYS = {
  " ": (event) => turn(event.shiftKey ? -1 : 1),
  ArrowRight: () => turn(1),
  ArrowLeft: () => turn(-1),
  ArrowDown: () => vertically(1),
  ArrowUp: () => vertically(-1),
  PageDown: () => turn(1),
  PageUp: () => turn(-1),
  Home: () => deck.go(deck.start),
  End: goToEnd,
  Escape: () => deck.toggleOverview(),
  F5: enterFullScreen, // some clickers send it to start a show
  f: () => (document.fullscreenElement ? document.exitFullscreen() : enterFullScreen()),
  b: toggleBlank,
  ".": toggleBlank,
  s: openNotes,
  l: () => $("#lab").click(),
  p: () => $("#ask-to-print")?.click(), // only an exported deck has this link
  r: () => deck.needsRestart && host.restart(),
  "?": () => $("#help").showModal(),
};

/** @param {string} key @param {HTMLElement} focus */
function belongsToControl(key, focus) {
  if (/^(Page|F5)/.test(key)) return false; // a clicker always works
  if (focus.closest("#print[open]")) return true;
  if (deck.inOverview) return false;
  if (focus.matches(NUMBER_BOX) && /^[a-df-z?]$/.test(key)) return false; // no number has such a letter
  if (focus.isContentEditable || focus.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])")) return true;
  if (focus.matches(".lecture-cursor")) return /^(Arrow\w+|f|p)$/.test(key);
  // A list that was used with the mouse keeps the focus, but the lecturer has finished with it.
  const takesArrows = focus.matches(SLIDER) || (focus.matches("select, input[type=radio]") && focusCameByTab);
  return takesArrows && /Arrow|Home|End/.test(key);
}

function onKey(/** @type {KeyboardEvent} */ event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "Tab") focusCameByTab = true;
  const action = KEYS[key === "Enter" && deck.inOverview ? "Escape" : key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(key, targetOf(event))) return;
  event.preventDefault();
  event.stopPropagation();
  // The first key brings the same slide back, as it does in other programs for slides.
  if ($("dialog[open]")) $("dialog[open]").close();
  else if (document.body.classList.contains("blank")) toggleBlank();
  else action(event);
  showPosition();
}

function onClick(/** @type {MouseEvent} */ event) {
  const target = targetOf(event);
  const clicked = deck.slides.findIndex((slide) => slide.contains(target));
  const links = { "#notes": openNotes, "#all-keys": () => $("#help").showModal(), "#restart": host.restart };
  const link = target.closest("a");
  const address = link?.closest(".slides:not(.overview)") && !(event.ctrlKey || event.metaKey) && host.addressOfLink(link);
  const action = link && address ? () => host.followLink(address, link.textContent) : Object.entries(links).find(([selector]) => target.closest(selector))?.[1];
  if (action) {
    event.preventDefault();
    action();
  } else if (document.body.classList.contains("blank")) toggleBlank();
  else if (target.closest("#help")) $("#help").close();
  else if (deck.inOverview && clicked >= 0) {
    deck.go(clicked);
    deck.toggleOverview();
  } else return;
  showPosition();
}

// When the lecturer has finished with a control, the keys of a clicker belong to the slides again.
function release(/** @type {string} */ selector) {
  setTimeout(() => document.activeElement?.matches(selector) && /** @type {HTMLElement} */ (document.activeElement).blur());
}

addEventListener("keydown", onKey, true);
addEventListener("keydown", (event) => event.key === "Enter" && release(`${NUMBER_BOX}, input[type=text]`), true);
addEventListener("pointerup", () => release(`${SLIDER}, .lecture-cursor`), true);
addEventListener("pointerdown", () => (focusCameByTab = false), true);
addEventListener("click", onClick);
addEventListener("lecture-numbers", (event) => {
  deck.returnToStatement(targetOf(event));
  showPosition();
});
addEventListener("touchstart", (event) => (swipeStart = targetOf(event).closest(".live") ? NaN : event.touches[0].clientX));
addEventListener("touchend", ({ changedTouches }) => {
  const distance = changedTouches[0].clientX - swipeStart;
  if (Math.abs(distance) > SWIPE_PIXELS) turn(distance < 0 ? 1 : -1);
});
serveNotes(onKey);
