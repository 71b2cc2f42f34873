// The sidebar, which is a bar with a menu on a narrow screen: the course, the student's progress and the sections.

import { element } from "../../../lecture_lib/live/page/elements.js";
import { recordsById } from "./code.js";
import { CLOSED_TOPICS } from "./folds.js";
import { $, $$, data } from "./page.js";
import { followProgress, readProgress } from "./progress.js";
import { tallyOf } from "./tally.js";

const PAUSE_MILLISECONDS = 300; // every key in an editor changes the progress
const besideText = matchMedia("(min-width: 1100px)");

export function showSidebar() {
  followProgress(showTallies);
  let timer = 0;
  addEventListener("progress-changed", () => {
    clearTimeout(timer);
    timer = setTimeout(showTallies, PAUSE_MILLISECONDS);
  });
  const menu = $(".sections details");
  if (menu) foldWhenNarrow(menu); // the contents page has none
}

/** @param {HTMLDetailsElement} menu */
function foldWhenNarrow(menu) {
  const reset = () => (menu.open = besideText.matches);
  reset();
  besideText.addEventListener("change", reset);
  addEventListener("click", (/** @type {any} */ { target }) => (target.closest("a") || !menu.contains(target)) && reset());
  menu.addEventListener("focusout", (/** @type {any} */ { relatedTarget }) => relatedTarget && !menu.contains(relatedTarget) && reset());
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || besideText.matches) return;
    reset();
    $("summary", menu).focus();
  });
  menu.addEventListener("toggle", centreOnSection);
}

function showTallies() {
  const progress = readProgress();
  const records = recordsById(progress);
  const missed = new Set();
  for (const lesson of new Set([...data.questions, ...data.problems, ...data.editors].map((item) => item.lesson))) {
    const tally = tallyOf(lesson, progress, records);
    for (const id of tally.missed) missed.add(id);
    const done = tally.quizzes.done + tally.problems.done + tally.tasks.done;
    const all = tally.quizzes.all + tally.problems.all + tally.tasks.all;
    $(`[data-tally="${CSS.escape(lesson)}"]`)?.replaceChildren(...(all ? [ring(done, all)] : []));
  }
  Object.assign($("#to-review .count"), { textContent: missed.size, hidden: !missed.size });
}

/** @param {number} done @param {number} all */
function ring(done, all) {
  const title = `You have done ${done} of the ${all} questions, problems and tasks.`;
  const made = Object.assign(element("span", "ring", done ? `${done}/${all}` : ""), { title });
  made.style.setProperty("--done", `${done / all}turn`);
  return made;
}

/** Mark the section that is being read. */
export function followSections() {
  const links = $$(".to-section");
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  const summary = $(".sections summary");
  const label = summary.textContent;
  let current = -1;
  const follow = () => {
    const passed = headings.findLastIndex((heading) => heading && !heading.closest(CLOSED_TOPICS) && heading.getBoundingClientRect().top < innerHeight / 3);
    if (passed === current) return;
    links[current]?.removeAttribute("aria-current");
    current = passed;
    links[current]?.setAttribute("aria-current", "location");
    summary.textContent = current < 0 ? label : `Section: ${headings[current]?.dataset.title}`;
    centreOnSection();
  };
  addEventListener("scroll", follow, { passive: true });
  follow();
}

/** Unlike `scrollIntoView`, this never moves the page itself. */
function centreOnSection() {
  const link = $(".to-section[aria-current]") ?? $(".here > a");
  for (const list of link ? [$(".here ol"), $(".sections details > div")] : []) {
    const { top, bottom, height } = list.getBoundingClientRect();
    const place = link.getBoundingClientRect();
    const isNearAnEnd = place.top < top + height / 5 || place.bottom > bottom - height / 5;
    if (isNearAnEnd) list.scrollTop += place.top - top - height / 2;
  }
}
