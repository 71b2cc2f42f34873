// Reading a lesson: the list of its sections, blocks that are too wide and printing.

import { button } from "../../../lecture_lib/live/page/elements.js";
import { $, $$ } from "./page.js";

// A block that scrolls says so. The keyboard can scroll it only if it can take the focus.
export function markWhatScrolls() {
  for (const block of $$(".prose, .wide, .lecture-picture, pre, .prose table, .MathJax_Display")) {
    const scrolls = block.scrollWidth > block.clientWidth;
    block.classList.toggle("scrolls", block.scrollWidth > block.clientWidth + 2); // less hides nothing
    if (scrolls) block.setAttribute("tabindex", "0");
    else block.removeAttribute("tabindex");
  }
}

// On a phone a wide plot is small, so a button shows it at a size that can be read.
export function addEnlargeButton(/** @type {Element} */ picture) {
  const enlarge = button("Enlarge the picture", () => {
    enlarge.textContent = picture.classList.toggle("enlarged") ? "Show the whole picture" : "Enlarge the picture";
  });
  enlarge.className = "enlarge";
  picture.after(enlarge);
}

/** Mark the section that is being read. On a narrow screen the list is folded. */
export function followSections() {
  const fold = $(".sections details");
  const links = $$("ol a", fold);
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  const titles = headings.map((heading) => heading?.dataset.title ?? "");
  const besideText = matchMedia("(min-width: 1200px)");
  const reset = () => (fold.open = besideText.matches);
  reset();
  besideText.onchange = reset;
  for (const link of links) link.addEventListener("click", reset);

  let current = -1;
  const follow = () => {
    const passed = headings.findLastIndex((heading) => Number(heading?.getBoundingClientRect().top) < innerHeight / 3);
    if (passed === current || passed < 0) return;
    links[current]?.removeAttribute("aria-current");
    current = passed;
    links[current].setAttribute("aria-current", "location");
    $("summary", fold).textContent = current && !besideText.matches ? `Section: ${titles[current]}` : "Sections and search";
    if (besideText.matches) fold.scrollTop = links[current].offsetTop - fold.clientHeight / 2;
  };
  addEventListener("scroll", follow, { passive: true });
  follow();
}

export function printWithAnswers() {
  const closed = $$("main .prose details:not([open], .lecture-option), .lecture-right:not([open])");
  for (const fold of closed) fold.open = true;
  addEventListener("afterprint", () => closed.map((fold) => (fold.open = false)), { once: true });
  print();
}
