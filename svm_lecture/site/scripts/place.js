// Where the reader is: their position after a reload or the Back button, and the section where they worked.

import { CLOSED_TOPICS } from "./folds.js";
import { $, $$ } from "./page.js";
import { changeProgress } from "./progress.js";

const READING_MILLISECONDS = 4000; // a shorter pause is only a part of scrolling
const SETTLED_MILLISECONDS = 200; // Safari limits how often the history may be changed

const readingLine = () => innerHeight / 3;

/** @param {Element} block */
const topOf = (block) => block.getBoundingClientRect().top;

/** Call `action` whenever the page has not been scrolled for so long. @param {number} milliseconds @param {() => void} action */
function afterScrolling(milliseconds, action) {
  let timer = 0;
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
  addEventListener("scroll", restart, { passive: true });
}

/** A browser keeps a position in pixels, but formulas and folds change the height of the text above it. */
export function keepPosition() {
  const blocks = $$(":is(main, .optional, .topic) > :not(.optional, .topic)");
  const topics = $$(".topic");
  for (const [number, topic] of topics.entries()) topic.open = history.state?.open?.includes(number) ?? topic.open;
  let hasMovedOn = false;
  for (const kind of ["wheel", "touchstart", "pointerdown", "keydown"]) {
    addEventListener(kind, () => (hasMovedOn = true), { capture: true, passive: true });
  }
  addEventListener("hashchange", () => (hasMovedOn = false));

  const restore = () => {
    if (hasMovedOn) return;
    const block = blocks[history.state?.block];
    if (block) scrollBy(0, topOf(block) - history.state.top);
    else $(":target")?.scrollIntoView();
  };
  restore();
  addEventListener("typeset", restore);

  const save = () => {
    if (!hasMovedOn && !document.body.matches(".typeset")) return; // the earlier position is still to be restored
    const distances = blocks.map((block) => (block.offsetHeight ? Math.abs(topOf(block) - readingLine()) : Infinity));
    const block = distances.indexOf(Math.min(...distances));
    const open = topics.flatMap((topic, number) => (topic.open ? [number] : []));
    if (block >= 0) history.replaceState(scrollY ? { block, top: topOf(blocks[block]), open } : null, "");
  };
  afterScrolling(SETTLED_MILLISECONDS, save);
  addEventListener("click", save, { capture: true });
  for (const topic of topics) topic.addEventListener("toggle", () => hasMovedOn && save());
}

/** The contents page links to the section in which the student last did something, or stayed to read. */
export function rememberPlace() {
  const headings = $$("main :is(h2, h3)[data-title]");
  /** @param {number} height On the screen. @param {Element} [used] It may be the heading that opens a topic. */
  const remember = (height, used) => {
    const heading = headings.findLast((each) => topOf(each) <= height && (!each.closest(CLOSED_TOPICS) || each.contains(used)));
    if (!heading) return;
    const address = `${location.pathname.split("/").pop()}#${encodeURIComponent(heading.id)}`;
    changeProgress((progress) => (progress.place = { address, title: `${document.title}: ${heading.dataset.title}` }), false);
  };
  for (const kind of ["click", "input"]) {
    $("main").addEventListener(kind, (/** @type {any} */ { target }) => remember(topOf(target), target), { capture: true });
  }
  addEventListener("hashchange", () => remember(topOf($(":target") ?? document.body)));
  afterScrolling(READING_MILLISECONDS, () => document.hidden || remember(readingLine()));
}
