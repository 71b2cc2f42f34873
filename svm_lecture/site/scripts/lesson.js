// A live lesson page. It passes what the student does to the schedule, and the schedule's work to Python.

import { element } from "../../../lecture_lib/live/page/elements.js";
import { Cell } from "./cell.js";
import { codeOfOtherLessons, recordsById } from "./code.js";
import { $, asksToPrint, data, isOnDisk } from "./page.js";
import { changeProgress, followProgress, readProgress } from "./progress.js";
import { Python, Stopped } from "./python.js";
import { NEAR, Schedule } from "./schedule.js";
import { Scratch } from "./scratch.js";
import { Upload } from "./upload.js";

/** @import { Output, PythonSettings } from "./data" */

const AFTER_FAILURE = "The cause may be that a cell above it has failed.";
const LACKS_RESULTS = "This cell cannot run, because a cell above it has failed. That cell shows what to correct.";
const NOT_YET_YOURS = "Python has not yet checked your code from the earlier lessons, so the results below may not come from it.";
const NEEDS_SERVER = "A browser does not run Python on a page that was opened from your disk, so use the web address of the course.";
const ASKS_FOR_EARLIER_CODE = /\b(earlier_functions|code_on_one_page)\(/;

export class Lesson {
  #cells = data.cells.map((cell, number) => new Cell(number, cell));
  #schedule = new Schedule(this.#cells);
  /** @type {Map<Cell, Upload>} */
  #uploads = new Map();
  /** @type {Promise<boolean> | undefined} Whether the work that is under way came to its end. */
  #working;
  #earlierCode = codeOfOtherLessons(new Map());
  #python;
  #scratch;

  /** @param {PythonSettings} settings */
  constructor(settings) {
    this.#python = new Python(settings, this.#forgetPython.bind(this), () => this.#wake());
    const near = new IntersectionObserver(() => this.#continue(), { rootMargin: `${100 * NEAR}% 0px` });
    for (const cell of this.#cells) {
      cell.onChange = () => this.#wake();
      if (!cell.element) continue;
      near.observe(cell.element);
      if (cell.element.matches(".upload")) this.#uploads.set(cell, new Upload(cell.element, () => this.#submit(cell)));
      cell.addEditor({ onEdit: () => this.#wake(), onRun: () => this.#submit(cell) });
    }
    this.#scratch = new Scratch(data.scratch, this.#cells.filter((cell) => cell.isTask), () => this.#submitScratch());
    followProgress(() => this.#followRecords());
    addEventListener("keydown", (event) => this.#printWhenUpToDate(event));
    if (isOnDisk) return;
    if (readProgress().usesPython) this.#wake();
    else this.#announceDownload();
    const unreachable = this.#cells.filter((cell) => !cell.takesOutputs);
    for (const panel of unreachable.flatMap((cell) => cell.panels)) panel.expectNoPython();
  }

  /** Compute the results that a change has outdated, and then call `action`. @param {() => void} action */
  async whenUpToDate(action) {
    if (this.#hasWorkBeforePrinting) {
      this.#schedule.request(...this.#schedule.oldResults);
      if (!(await this.#wake())) return;
      await this.#python.idle();
    }
    action();
  }

  get #hasWorkBeforePrinting() {
    return !isOnDisk && this.#schedule.oldResults.length > 0;
  }

  /** The browser's menu cannot be made to wait, so there site.css leaves out an outdated result. @param {KeyboardEvent} event */
  #printWhenUpToDate(event) {
    if (!asksToPrint(event) || !this.#hasWorkBeforePrinting) return;
    event.preventDefault();
    this.whenUpToDate(() => print());
  }

  #followRecords() {
    const records = recordsById();
    for (const cell of this.#cells) if (cell.item && cell.follow(records.get(cell.item.id))) this.#schedule.change(cell);
    this.#scratch.follow(records.get(data.scratch.id));
    this.#followEarlierCode(codeOfOtherLessons(records));
    this.#continue();
  }

  /** @param {Record<string, string[]>} code */
  #followEarlierCode(code) {
    if (JSON.stringify(code) === JSON.stringify(this.#earlierCode)) return;
    this.#earlierCode = code;
    for (const cell of this.#cells.filter(({ source }) => ASKS_FOR_EARLIER_CODE.test(source))) {
      this.#schedule.change(cell, true);
      if (!cell.source.includes("earlier_functions(")) continue;
      cell.box.replaceChildren(element("p", "rest", NOT_YET_YOURS)); // what it says of whose code runs may be false now
      this.#schedule.request(cell);
    }
  }

  /** @param {Cell} cell */
  #submit(cell) {
    if (isOnDisk) {
      cell.disconnect(false);
      return sayNeedsServer(cell.element);
    }
    this.#schedule.change(cell);
    this.#schedule.request(cell);
    this.#wake();
  }

  #submitScratch() {
    if (!isOnDisk) return this.#wake();
    this.#scratch.clear();
    sayNeedsServer($(".scratch"));
  }

  #announceDownload() {
    const cost = `Python, which is a download of ${this.#python.size}.`;
    for (const cell of this.#cells) {
      for (const panel of cell.panels) panel.say(`Your first change starts ${cost}`);
      const buttons = cell.element?.matches(".task, .upload") && $(".buttons", cell.element);
      if (buttons) buttons.append(element("span", "rest cost", `This starts ${cost}`));
    }
  }

  /** Scrolling and other tabs give work to a Python that is on, but they do not start it. */
  #continue() {
    if (this.#python.isOn) this.#wake();
  }

  #wake() {
    if (isOnDisk) return Promise.resolve(false);
    if (!this.#python.isOn) changeProgress((progress) => (progress.usesPython = true), false);
    document.body.classList.add("uses-python");
    this.#working ??= this.#work();
    return this.#working;
  }

  async #work() {
    const python = { run: this.#run.bind(this), show: this.#show.bind(this) };
    try {
      await this.#python.start();
      while ((await this.#sendUpload()) || (await this.#runScratch()) || (await this.#schedule.step(python)));
      return true;
    } catch (error) {
      if (error instanceof Stopped) return false;
      throw error;
    } finally {
      this.#working = undefined;
    }
  }

  async #sendUpload() {
    const upload = [...this.#uploads.values()].find((each) => each.isWaiting);
    await upload?.send((file, typed) => this.#python.call("upload", file, typed));
    return Boolean(upload);
  }

  async #runScratch() {
    const scratch = this.#scratch;
    if (!scratch.isWaiting) return false;
    const wasEarly = await this.#schedule.runOneOfFirst(scratch.place, (cell) => this.#run(cell));
    if (!wasEarly) await scratch.run((...message) => this.#python.call(...message));
    return true;
  }

  /** @param {Cell} cell */
  async #run(cell) {
    const { source } = cell;
    if (ASKS_FOR_EARLIER_CODE.test(source)) await this.#python.call("keep_earlier_code", this.#earlierCode);
    const { error, passed } = await this.#python.call("run", cell.number, source, cell.task);
    cell.outcome = this.#outcomeOf(cell, source, error);
    cell.finish(source, passed);
  }

  /** @param {Cell} cell @param {string} source @param {string} error @returns {Cell["outcome"]} */
  #outcomeOf(cell, source, error) {
    if (!error) return "ran";
    const above = this.#cells.slice(0, cell.number);
    const followsFailure = above.some((each) => each.outcome === "failed");
    if (cell.task) return followsFailure ? "follows a failure" : "ran"; // later cells have the worked solution
    const followsChanges = above.some((each) => each.source !== each.original || this.#uploads.get(each)?.file);
    const lacksName = error.startsWith("NameError") && above.some((each) => each.outcome === "cannot run here");
    if (source === cell.original && (error.startsWith("ModuleNotFoundError") || lacksName || !followsChanges)) return "cannot run here";
    const mayLackResults = source === cell.original || error.startsWith("NameError");
    return mayLackResults && followsFailure ? "follows a failure" : "failed";
  }

  /** @param {Cell} cell */
  async #show(cell) {
    const askPython = (/** @type {unknown[]} */ ...request) => this.#python.call("answer", cell.number, ...request).catch(() => null);
    if (cell.outcome === "cannot run here") cell.keepSavedOutputs();
    else cell.show(withCause(cell, await this.#python.call("show", cell.number)), askPython);
  }

  /** @param {boolean} hadStarted @param {boolean} keepsWork */
  #forgetPython(hadStarted, keepsWork) {
    if (!hadStarted) return; // what the student has asked for is still to be done
    this.#schedule.forgetPython(keepsWork);
    for (const upload of this.#uploads.values()) upload.isWaiting = Boolean(upload.file);
    for (const cell of this.#cells) cell.disconnect(keepsWork);
    this.#scratch.clear();
  }
}

/** Below the buttons that the student has pressed. @param {Element | null} cell */
function sayNeedsServer(cell) {
  if (!cell || $(".needs-server", cell)) return;
  $(".buttons", cell).after(Object.assign(element("p", "rest needs-server", NEEDS_SERVER), { role: "status" }));
}

/** A missing name in code that the student has not written tells them nothing. @param {Cell} cell @param {Output[]} outputs */
function withCause(cell, outputs) {
  if (cell.outcome !== "follows a failure") return outputs;
  const lacksName = outputs.some(({ error }) => error?.startsWith("NameError"));
  return lacksName && cell.source === cell.original ? [{ note: LACKS_RESULTS }] : [...outputs, { note: AFTER_FAILURE }];
}
