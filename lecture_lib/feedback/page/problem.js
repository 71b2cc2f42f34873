// The element <lecture-problem>. It adds boxes and buttons to the HTML of problem_card.py, in every host.

import { STYLE } from "./appearance.js";
import { Attempts, logInMemory } from "./attempts.js";
import { judge } from "./verdicts.js";

/** @import { Problem, Version } from "./described" */

const ANSWER = `<div class="lecture-answer"><label><span></span><input type="text" autocomplete="off" autocapitalize="off" spellcheck="false"></label>
<div class="lecture-verdict" aria-live="polite"></div></div>`;
const ACTIONS = `<div class="lecture-actions"><button type="button">Check</button><button type="button">New numbers</button></div>
<p class="lecture-result" aria-live="polite"></p>`;
const VERDICT_CLASSES = { right: "lecture-correct", wrong: "lecture-wrong", undecided: "lecture-undecided" };

/** @param {string} packed @returns {Promise<Problem>} */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** It sends "lecture-formulas" when it has new formulas, and "lecture-numbers" when the student takes new numbers. */
export class ProblemElement extends HTMLElement {
  /** A host may replace it before the first problem has been unpacked. */
  static log = logInMemory();
  #isStarted = false;

  // JupyterLab connects an output again whenever it scrolls into view.
  async connectedCallback() {
    if (this.#isStarted) return;
    this.#isStarted = true;
    new ProblemCard(this, await unpack(this.dataset.problem ?? ""));
  }
}

class ProblemCard {
  /** @param {HTMLElement} root @param {Problem} problem */
  constructor(root, problem) {
    this.root = root;
    this.problem = problem;
    this.keys = problem.versions.map(({ key }) => key);
    this.attempts = new Attempts(problem.id, ProblemElement.log);
    this.key = this.attempts.latest(this.keys);
    this.solution = this.part(".lecture-solution");
    this.addControls();
    this.watchSolution();
    if (root.hasAttribute("fresh") && this.state.isUsed) this.draw();
    this.show();
  }

  get version() {
    return /** @type {Version} */ (this.problem.versions.find(({ key }) => key === this.key));
  }

  get state() {
    return this.attempts.stateOf(this.key);
  }

  /** @param {string} selector @returns {any} */
  part(selector) {
    return this.root.querySelector(selector);
  }

  addControls() {
    this.root.insertAdjacentHTML("beforeend", `<style>${STYLE}</style>`);
    this.solution.insertAdjacentHTML("beforebegin", ACTIONS);
    const [check, renew] = this.part(".lecture-actions").children;
    check.onclick = () => this.check();
    renew.onclick = () => this.renew();
    if (this.keys.length === 1) renew.remove();
    this.part(".lecture-answers").onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter" && !event.isComposing) this.check();
    };
  }

  watchSolution() {
    this.part("summary").onclick = () => this.attempts.record(this.key, "given up");
    // The event "toggle" would miss a fold that is open only during a print.
    const observer = new MutationObserver((changes) => {
      if (changes.every(({ oldValue }) => oldValue !== null)) return;
      this.attempts.record(this.key, "shown");
    });
    observer.observe(this.solution, { attributeFilter: ["open"], attributeOldValue: true });
  }

  draw() {
    this.key = this.attempts.next(this.keys, this.key);
    this.attempts.record(this.key, "drawn");
  }

  renew() {
    this.solution.open = false;
    this.draw();
    this.show("The problem now has new numbers.");
    this.send("lecture-numbers");
  }

  show(news = "") {
    const { statement, answers, solution } = this.version;
    this.part(".lecture-statement").innerHTML = statement;
    this.part(".lecture-working").innerHTML = solution;
    this.part(".lecture-answers").innerHTML = ANSWER.repeat(answers.length);
    this.rows.forEach(({ label, input, verdict }, k) => {
      label.innerHTML = `${answers[k].label} =`;
      input.setAttribute("aria-label", label.textContent); // some browsers leave a formula out of a name
      input.oninput = () => {
        verdict.replaceChildren();
        this.part(".lecture-result").replaceChildren();
      };
    });
    if (this.solution.open) this.attempts.record(this.key, "shown"); // it was opened before this script ran
    this.say(news || this.history);
  }

  /** @returns {{ label: HTMLElement, input: HTMLInputElement, verdict: HTMLElement }[]} */
  get rows() {
    return [...this.part(".lecture-answers").children].map((row) => ({
      label: row.querySelector("label > span"),
      input: row.querySelector("input"),
      verdict: row.querySelector(".lecture-verdict"),
    }));
  }

  get history() {
    if (this.state.isSolved) return "You have solved this problem.";
    if (this.state.isRevealed) return `You have seen the solution for these numbers. ${this.advice}`;
    return this.attempts.isSolved ? "You have solved this problem with other numbers." : "";
  }

  get advice() {
    return this.keys.length > 1 ? "Press “New numbers” to solve the problem on your own." : "";
  }

  check() {
    const kinds = this.rows.map(({ input, verdict }, k) => {
      const { kind, html } = judge(input.value, this.version.answers[k], this.problem.tolerance);
      verdict.className = `lecture-verdict ${VERDICT_CLASSES[kind]}`;
      verdict.innerHTML = html;
      return kind;
    });
    const isRight = kinds.every((kind) => kind === "right");
    const isWrong = kinds.includes("wrong");
    if (isRight || isWrong) this.attempts.record(this.key, isRight ? "right" : "wrong");
    const counts = this.state.isSolved;
    const result = counts ? "You have solved this problem." : `This does not count as solved, because you have seen the solution. ${this.advice}`;
    const origin = isRight || isWrong ? this.part(".lecture-origin")?.innerHTML : "";
    this.say((isRight ? result : "") + (origin ? ` <span>${origin}</span>` : ""));
  }

  /** @param {string} html */
  say(html) {
    this.part(".lecture-result").innerHTML = html;
    this.send("lecture-formulas");
  }

  /** @param {string} name */
  send(name) {
    this.root.dispatchEvent(new Event(name, { bubbles: true }));
  }
}

// In a notebook, each problem brings a copy of this script.
if (!customElements.get("lecture-problem")) customElements.define("lecture-problem", ProblemElement);
