// The notes window is a blank page that this one writes to, so it needs no kernel of its own.

import { $, $$ } from "./dom.js";
import { deck, host } from "./navigation.js";
import { addHandout } from "./printing.js";

/** @type {Window | null} */
let notesWindow = null;
/** @type {unknown} The deck whose formulas the notes window can show. */
let styledFor;

export function openNotes() {
  const opened = open("", "lecture-notes", "width=760,height=640");
  if (!opened || $("#clock", opened.document)) return;
  notesWindow = null;
  opened.document.documentElement.lang = "en";
  opened.document.title = "Speaker notes";
  opened.document.body.className = "notes-window";
  opened.document.body.innerHTML = $("#notes-page").innerHTML;
  opened.document.body.append(Object.assign(opened.document.createElement("script"), { text: `(${runInNotesWindow})()` }));
}

// This runs in the notes window itself, so it cannot use our imports. The clock goes on when the slides
// are reloaded, and the window finds the new page.
function runInNotesWindow() {
  const [clock, restart, warning] = ["clock", "restart-clock", "no-slides"].flatMap((id) => document.getElementById(id) ?? []);
  let start = Date.now();
  const tick = () => {
    clock.textContent = new Date(Date.now() - start).toISOString().slice(11, 19);
    warning.hidden = false; // it stays so if the opener is closed, or has gone to another site
    opener?.dispatchEvent(new UIEvent("lecture-notes", { view: window }));
  };
  restart.onclick = () => (start = Date.now());
  setInterval(tick, 250);
  tick();
}

/** Answer the notes window whenever it calls. @param {(event: KeyboardEvent) => void} onKey */
export function serveNotes(onKey) {
  addEventListener("lecture-change", writeNotes);
  addEventListener("lecture-notes", (event) => {
    const view = /** @type {Window} */ (/** @type {UIEvent} */ (event).view);
    $("#no-slides", view.document).hidden = true;
    if (view === notesWindow) return;
    notesWindow = view;
    styledFor = undefined;
    view.onkeydown = onKey;
    view.onbeforeprint = () => addHandout(view, host.handout(), true);
    writeNotes();
  });
}

function copyStyles(/** @type {Document} */ notes) {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  $("style", notes).textContent = `${rules.join("\n")}\n@page { size: auto; margin: 12mm; }`;
  for (const font of notes.fonts) if (/MJX|STIX/.test(font.family)) font.load().catch(() => {}); // for printing
  styledFor = deck.untouched;
}

function headingOf(/** @type {Element} */ slide) {
  if (slide.matches(".last")) return "The end of this deck";
  return $("h1, h2, h3, .answer summary, .lecture-title, .lecture-question", slide)?.innerHTML ?? "A slide with no heading";
}

function writeNotes() {
  if (!notesWindow || notesWindow.closed || !$("#clock", notesWindow.document)) return;
  const notes = notesWindow.document;
  if (styledFor !== deck.untouched) copyStyles(notes);
  const all = (/** @type {string} */ selector) => $$(selector, deck.slide).map((each) => each.innerHTML).join("");
  const rightOption = all(".lecture-right > summary");
  const coming = all(".fragment:not(.visible) > .prose, .answer details:not([open]), .lecture-solution:not([open]) > div");
  const answerOfVote = $(".lecture-prediction", deck.slide) ? all(".fragment.visible > .answer") : ""; // the slide has only its start
  const blank = $("body.blank") ? "The screen is blank. Press B to show the slide." : "";
  const { title, following } = deck.about;
  const nextSlide = deck.slides[deck.at + 1];
  $("#place", notes).textContent = `${title}, slide ${deck.at + 1} of ${deck.slides.length}`;
  $("#news", notes).textContent = `${blank} ${$("#dead span").textContent}`.trim();
  $("#present", notes).innerHTML = `<h2>${headingOf(deck.slide)}</h2>${all("aside.notes")}
    ${rightOption && `<h3>The right option</h3><p>${rightOption}</p>${all(".lecture-right > div")}`}
    ${answerOfVote && `<h3>The whole answer</h3>${answerOfVote}`}
    ${coming && `<h3>Still to appear on this slide</h3>${coming}`}`;
  if (nextSlide) $("#coming", notes).innerHTML = `Next: ${headingOf(nextSlide)}`;
  else $("#coming", notes).textContent = following ? `Next deck: ${following.title}` : "This is the last deck.";
}
