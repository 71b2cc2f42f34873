// One deck. A position in it is a slide, and a step within that slide: a fragment or an answer.

import { $, $$ } from "./dom.js";

/** @typedef {{ address: string, title: string } | null} Neighbour */

const FOLDED_ANSWER = "section > div:not(.fragment) > .answer details";
const SCROLLED_SHARE = 0.8; // of a long slide's height, for one key press
const SLIVER = 8; // pixels that are not worth scrolling for
const stepsOf = (/** @type {Element} */ slide) => $$(`.fragment, .lecture-right, .lecture-solution, ${FOLDED_ANSWER}`, slide);
export const isAnswerSlide = (/** @type {Element} */ slide) => Boolean($(":scope > div:first-child > .answer:first-child details", slide));

export class Deck {
  static quizzes = 0;
  at = 0;
  step = 0;
  continuesLecture = false; // the lecturer came from another deck, so the class has seen the title slide
  state = "running"; // or another result of `kernelState`
  busySince = Infinity; // when its kernel began the work that it has not finished
  loadedAfter = 0; // how many outages of the server came before it
  /** @type {any} The connection to its kernel. */
  kernel = null;
  /** @type {HTMLElement | null} A copy from before the first key press, for printing. */
  untouched = null;

  /** An exported deck knows its own address. @param {HTMLElement} root */
  constructor(root, address = "") {
    /** @type {{ title: string, address?: string, version: string, kernelId: string, lab: string, problem: string | null, preceding: Neighbour, following: Neighbour }} */
    this.about = JSON.parse(root.dataset.deck ?? "");
    this.root = root;
    this.address = this.about.address ?? address;
    this.slides = $$(":scope > section", root);
    // For each slide, how many steps the lecturer has asked for. No other step is ever shown.
    this.asked = this.slides.map(() => 0);
    for (const quiz of $$(".lecture-quiz", root)) {
      const name = `quiz-${Deck.quizzes++}`; // one explanation at a time, so that a quiz stays on its slide
      for (const option of $$(".lecture-option", quiz)) option.name = name;
    }
    for (const fold of $$("aside.notes details, .fragment .answer details", root)) fold.open = true;
  }

  get slide() {
    return this.slides[this.at];
  }

  /** The number of the first slide that the keys turn to. */
  get start() {
    return this.continuesLecture && this.slides[0].matches(".cover") ? 1 : 0;
  }

  get needsRestart() {
    return this.state === "stopped" || this.state === "stuck";
  }

  get inOverview() {
    return this.root.classList.contains("overview");
  }

  go(/** @type {number} */ number, step = 0) {
    const target = Math.min(Math.max(number, 0), this.slides.length - 1);
    if (target !== this.at) {
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur(); // or a slider left behind would keep the arrows
      this.slides[target].scrollTop = 0;
    }
    this.at = target;
    const steps = stepsOf(this.slide);
    this.step = Math.min(Math.max(step, this.firstStep), steps.length);
    this.asked[target] = Math.max(this.asked[target], this.step);
    for (const each of this.slides) each.classList.toggle("present", each === this.slide);
    steps.forEach((each, k) => {
      each.classList.toggle("visible", k < this.step);
      each.toggleAttribute("open", k < this.step);
    });
    if (this.inOverview) this.slide.scrollIntoView({ block: "nearest" });
  }

  /** The next key press shows the solution for the new numbers. @param {Element} problem */
  returnToStatement(problem) {
    const step = stepsOf(this.slide).indexOf($(".lecture-solution", problem));
    if (step < 0 || step >= this.step) return;
    this.asked[this.at] = step;
    this.go(this.at, step);
  }

  // A slide that holds only an answer stays unfolded once it has been asked for.
  get firstStep() {
    return isAnswerSlide(this.slide) ? Math.min(this.asked[this.at], 1) : 0;
  }

  // It returns false at the end of the deck.
  forward() {
    const coming = stepsOf(this.slide)[this.step];
    const unread = coming?.matches(".fragment") ? this.placeOf(coming).top : this.slide.scrollHeight;
    if (this.scrollDownTo(unread)) return true;
    if (coming) {
      this.go(this.at, this.step + 1);
      const { top, bottom } = this.placeOf(coming);
      this.slide.scrollTop = Math.min(top, Math.max(this.slide.scrollTop, bottom + SLIVER - this.slide.clientHeight));
      return true;
    }
    const following = this.slides[this.at + 1];
    if (following) this.go(this.at + 1, isAnswerSlide(following) ? 1 : 0);
    return Boolean(following);
  }

  // It returns false at the start of the deck.
  back() {
    const { scrollTop, clientHeight } = this.slide;
    const newest = this.step > this.firstStep ? stepsOf(this.slide)[this.step - 1] : null;
    const start = newest ? this.placeOf(newest).top : 0;
    if (scrollTop > start + SLIVER) this.slide.scrollTop = Math.max(start, scrollTop - SCROLLED_SHARE * clientHeight);
    else if (newest) this.go(this.at, this.step - 1);
    else if (this.at > this.start) this.returnTo(this.at - 1);
    else return false;
    return true;
  }

  returnTo(/** @type {number} */ number) {
    this.go(number, this.asked[number]);
    const hidden = $(".fragment:not(.visible)", this.slide);
    this.slide.scrollTop = (hidden ? this.placeOf(hidden).top : this.slide.scrollHeight) - this.slide.clientHeight;
  }

  scrollDownTo(/** @type {number} */ y) {
    const { scrollTop, clientHeight } = this.slide;
    const distance = y - scrollTop - clientHeight;
    if (distance <= SLIVER) return false;
    this.slide.scrollTop += Math.min(distance, SCROLLED_SHARE * clientHeight);
    return this.slide.scrollTop > scrollTop;
  }

  /** In the slide's own pixels, from the top of its content. @param {Element} element */
  placeOf(element) {
    const frame = this.slide.getBoundingClientRect();
    const inSlide = (/** @type {number} */ y) => ((y - frame.top) * this.slide.offsetHeight) / frame.height + this.slide.scrollTop;
    const { top, bottom } = element.getBoundingClientRect();
    return { top: inSlide(top), bottom: inSlide(bottom) };
  }

  toggleOverview() {
    this.root.classList.toggle("overview");
    this.root.scrollTop = 0;
    this.go(this.at, this.step);
  }

  get slidesPerRow() {
    return this.slides.filter((slide) => slide.offsetTop === this.slides[0].offsetTop).length;
  }
}
