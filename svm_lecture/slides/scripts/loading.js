// Fetching a deck, connecting it to its kernel, and drawing its formulas and widgets.

import { Deck } from "./deck.js";
import { $, $$, pause, waitUntil } from "./dom.js";
import { finishLayout } from "./fitting.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const DRAWING_MILLISECONDS = 15000; // after that a deck is shown anyway, with stills for its late panels
const EMPTY_MILLISECONDS = 2000; // after that a widget with no height counts as drawn, as an empty Output is
const STUCK_MILLISECONDS = 5000;
const { baseUrl } = JSON.parse($("#jupyter-config-data").textContent);
const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "";

export let outages = 0; // how often the server could not be reached
export const isCutOff = (/** @type {Deck} */ deck) => deck.state === "no server" || deck.state === "no login";

// A hub accepts a script's request only with this header.
const request = (/** @type {string} */ address, /** @type {RequestInit} */ options = {}) =>
  fetch(address, { headers: { "X-XSRFToken": xsrf() }, ...options });

// anywidget abandons a widget that is not ready after two seconds, and has no setting for this limit.
// Our own widgets survive that, but an instructor's would not, and a deck's formulas can take longer.
const signalAfter = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (milliseconds) => signalAfter(milliseconds === 2000 ? 120000 : milliseconds);

// Voilà connects to the kernel of the page's first deck. If that kernel died early, there is no manager.
export const firstManager = () => /** @type {any} */ (window).jupyterapp?.widgetManager;

export async function finishFirstDeck(/** @type {Deck} */ deck) {
  if (!deck.about.problem) waitUntil(firstManager).then(() => drawWidgets(deck, firstManager()));
  await waitUntil(() => $("#last-formula mjx-container"), DRAWING_MILLISECONDS);
  await finishDrawing(deck);
}

// The deck joins this page unseen, so that full screen and the notes window outlast a change of decks.
export async function loadDeck(/** @type {string} */ address) {
  const loadedAfter = outages;
  const reply = await request(address);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!$("#jupyter-config-data", page) || !$(".slides", page)) throw new Error(`The server sent no slides (${reply.status}).`);
  const markup = document.createRange().createContextualFragment($(".slides", page).outerHTML); // it runs scripts
  const deck = new Deck($(".slides", markup), address);
  deck.loadedAfter = loadedAfter;
  deck.root.inert = true;
  $("footer").before(deck.root);
  if (!deck.about.problem) drawWidgets(deck, managerFor(deck.about.kernelId));
  for (const slide of deck.slides) {
    await firstManager().rendermime.latexTypesetter.typeset(slide);
    await pause(0); // the deck on the screen must keep responding
  }
  await finishDrawing(deck);
  return deck;
}

// Whether its notebook was edited after it was loaded. If the server does not answer, the old deck must do.
export async function isOutOfDate(/** @type {Deck} */ deck) {
  const reply = await request(deck.address, { method: "HEAD", signal: AbortSignal.timeout(3000) }).catch(() => null);
  return Boolean(reply?.ok) && reply?.headers.get("Deck-Version") !== deck.about.version;
}

// A widget manager serves one kernel, so each further deck gets a twin of the first manager.
function managerFor(/** @type {string} */ kernelId) {
  const first = firstManager();
  const { constructor: Connection, serverSettings } = first.kernel;
  const kernel = new Connection({ model: { id: kernelId, name: "" }, serverSettings });
  const rendermime = first.rendermime.clone();
  const manager = new first.constructor(kernel, rendermime);
  manager._registry = first._registry; // the modules that define widgets
  const { constructor: Renderer } = first.rendermime.createRenderer(WIDGET);
  rendermime.removeMimeType(WIDGET);
  rendermime.addFactory({ safe: false, mimeTypes: [WIDGET], createRenderer: (/** @type {object} */ options) => new Renderer(options, manager) }, -10);
  return manager;
}

/** Voilà would look for each widget for only two seconds, which can be too few. @param {Deck} deck @param {any} manager */
async function drawWidgets(deck, manager) {
  deck.kernel = manager.kernel;
  deck.kernel.statusChanged.connect(() => {
    deck.busySince = deck.kernel.status === "busy" ? performance.now() : Infinity;
  });
  await waitUntil(() => manager.restoredStatus || deck.kernel.isDisposed);
  for (const live of $$(".live", deck.root)) drawWidget(live, manager);
}

/** @param {HTMLElement} live @param {any} manager */
async function drawWidget(live, manager) {
  const output = JSON.parse($("script", live).textContent);
  const renderer = manager.rendermime.createRenderer(WIDGET);
  const rendered = renderer.renderModel(output);
  renderer.constructor.attach(renderer, live);
  await rendered;
  if (output.data["text/plain"]?.startsWith("<Panel")) {
    await waitUntil(() => $(".lecture-panel img", live)?.naturalWidth || $(".lecture-error", live) || manager.kernel.isDisposed);
  } else {
    await waitUntil(() => renderer.node.firstElementChild?.offsetHeight, EMPTY_MILLISECONDS);
  }
  if (!manager.kernel.isDisposed) $(".still", live).remove();
}

async function finishDrawing(/** @type {Deck} */ deck) {
  await waitUntil(() => deck.about.problem || !$(".still", deck.root), DRAWING_MILLISECONDS);
  await finishLayout(deck);
}

export async function updateState(/** @type {Deck} */ deck) {
  const wasCutOff = isCutOff(deck);
  deck.state = await kernelState(deck);
  if (isCutOff(deck) && !wasCutOff) outages += 1;
}

// "running", "stuck", "stopped", "no server" or "no login".
async function kernelState(/** @type {Deck} */ deck) {
  const answer = request(`${baseUrl}api/kernels/${deck.about.kernelId}`, { signal: AbortSignal.timeout(10000) });
  const status = await answer.then((reply) => reply.status, () => 0);
  if (status === 200 && performance.now() - deck.busySince > STUCK_MILLISECONDS) return "stuck";
  return { 200: "running", 404: "stopped", 401: "no login", 403: "no login" }[status] ?? "no server";
}

export function stopKernel(/** @type {Deck} */ deck) {
  deck.kernel?.dispose();
  if (deck.state === "stopped") return;
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${deck.about.kernelId}`, new URLSearchParams({ _xsrf: xsrf() }));
}
