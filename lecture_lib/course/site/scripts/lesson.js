// A live lesson page. It runs the cells in order, but only as far as the reader has come.

import { element } from "../../../live/page/elements.js";
import { Cell } from "./cell.js";
import { recordsById } from "./code.js";
import { $, data } from "./page.js";
import { changeProgress, followProgress, readProgress } from "./progress.js";
import { Python, Stopped } from "./python.js";
import { Upload } from "./upload.js";

/** @import { PythonSettings } from "./data" */

const AFTER_FAILURE = "This cell cannot run, because a cell above it has failed.";

export class Lesson {
  #next = 0; // the first cell that Python has not run with its present code
  #isOn = false;
  #isWorking = false;
  /** @type {Cell | undefined} */
  #touched;
  /** @type {{ cell: Cell, form: Upload, isSent: boolean } | undefined} */
  #upload;
  /** @type {(() => void) | undefined} */
  #afterAllCells;
  #python;
  #cells;

  /** @param {PythonSettings} settings */
  constructor(settings) {
    this.#python = new Python(settings, (hadStarted) => this.#forgetPython(hadStarted), () => this.#wake());
    this.#cells = data.cells.map((cell, number) => new Cell(number, cell));
    const near = new IntersectionObserver((entries) => this.#notice(entries), { rootMargin: "50% 0px" });
    for (const cell of this.#cells) {
      cell.onChange = () => this.#wake(cell);
      if (!cell.element) continue;
      near.observe(cell.element);
      if (cell.element.matches(".upload")) this.#addUpload(cell, cell.element);
      cell.addEditor({ onEdit: () => this.#isOn || this.#wake(), onRun: () => this.#submit(cell) });
    }
    followProgress(() => this.#followRecords());
    addEventListener("keydown", (event) => this.#printWhenUpToDate(event));
    if (readProgress().usesPython) this.#wake();
    else this.#announceDownload();
    const unreachable = this.#cells.filter((cell) => !cell.takesOutputs || location.protocol === "file:");
    for (const panel of unreachable.flatMap((cell) => cell.panels)) panel.expectNoPython();
  }

  /** Run the whole lesson if a change has outdated some of its results, and then call `action`. @param {() => void} action */
  whenUpToDate(action) {
    if (!this.#hasWorkBeforePrinting) return action();
    this.#afterAllCells = action;
    this.#wake();
  }

  get #hasWorkBeforePrinting() {
    return location.protocol !== "file:" && this.#cells.some((cell) => cell.showsOldResult);
  }

  /** The browser's menu cannot be made to wait, so there site.css leaves out an outdated result. @param {KeyboardEvent} event */
  #printWhenUpToDate(event) {
    const asksToPrint = event.key === "p" && (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!asksToPrint || !this.#hasWorkBeforePrinting) return;
    event.preventDefault();
    this.whenUpToDate(() => print());
  }

  #followRecords() {
    const records = recordsById();
    for (const cell of this.#cells) if (cell.item && cell.follow(records.get(cell.item.id))) this.#outdateFrom(cell);
    this.#work();
  }

  /** @param {Cell} cell */
  #submit(cell) {
    cell.box.classList.add("outdated");
    this.#outdateFrom(cell);
    this.#wake(cell);
  }

  /** @param {Cell} cell @param {HTMLElement} place */
  #addUpload(cell, place) {
    const form = new Upload(place, () => {
      this.#upload = { cell, form, isSent: false };
      this.#outdateFrom(cell);
      this.#wake();
    });
  }

  #announceDownload() {
    const cost = `Python, which is a download of ${this.#python.size}.`;
    for (const cell of this.#cells) {
      for (const panel of cell.panels) panel.say(`Your first change starts ${cost}`);
      const buttons = cell.element?.matches(".task, .upload") && $(".buttons", cell.element);
      if (buttons) buttons.append(element("span", "rest cost", `This starts ${cost}`));
    }
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #notice(entries) {
    for (const { target, isIntersecting } of entries) this.#cells[Number(target.getAttribute("data-cell"))].isNear = isIntersecting;
    this.#work();
  }

  /** @param {Cell} first */
  #outdateFrom(first) {
    this.#next = Math.min(this.#next, first.number);
    for (const cell of this.#cells.slice(first.number)) {
      cell.isOutdated = cell.takesOutputs;
      if (!first.isTask) cell.box.classList.add("outdated"); // a solved task gives the results that are shown
    }
  }

  /** @param {Cell} [touched] */
  #wake(touched) {
    if (!this.#isOn) changeProgress((progress) => (progress.usesPython = true), false);
    document.body.classList.add("uses-python");
    this.#isOn = true;
    this.#touched = touched ?? this.#touched;
    this.#work();
  }

  async #work() {
    if (!this.#isOn || this.#isWorking) return;
    this.#isWorking = true;
    try {
      await this.#python.start();
      while (await this.#step());
      if (this.#afterAllCells) this.#python.idle().then(this.#afterAllCells);
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
    } finally {
      this.#isWorking = false;
      this.#afterAllCells = undefined;
    }
  }

  /** Do the most urgent piece of work, and say whether there was any. */
  async #step() {
    const waiting = this.#cells.filter((cell) => cell.isOutdated && (cell.isNear || cell === this.#touched || cell.submitted !== undefined));
    const behind = this.#cells.find((cell) => cell.showsOldResult && (cell.number < this.#next || this.#afterAllCells));
    const wanted = waiting.find((cell) => cell === this.#touched) ?? waiting[0] ?? behind;
    if (this.#upload && !this.#upload.isSent) {
      const { form } = Object.assign(this.#upload, { isSent: true });
      form.show(await this.#python.call("upload", form.file, form.typed));
    } else if (!wanted) return false;
    else if (this.#next <= wanted.number) await this.#run(this.#cells[this.#next++]);
    else await this.#show(wanted);
    return true;
  }

  /** @param {Cell} cell */
  async #run(cell) {
    const { source } = cell;
    const { error, passed } = await this.#python.call("run", cell.number, source, cell.task);
    const above = this.#cells.slice(0, cell.number);
    const followsChanges = above.some((each) => each.source !== each.original || each === this.#upload?.cell);
    const lacksSomething = error.startsWith("ModuleNotFoundError") || (error.startsWith("NameError") && above.some((each) => each.cannotRun));
    cell.failed = Boolean(error) && !cell.task; // after a task, later cells have the worked solution
    cell.cannotRun = cell.failed && source === cell.original && (lacksSomething || !followsChanges);
    cell.finish(source, passed);
  }

  /** @param {Cell} cell */
  async #show(cell) {
    cell.isOutdated = false;
    if (cell === this.#touched) this.#touched = undefined;
    const followsFailure = this.#cells.slice(0, cell.number).some((each) => each.failed && !each.cannotRun);
    const askPython = (/** @type {unknown[]} */ ...request) => this.#python.call("answer", cell.number, ...request).catch(() => null);
    if (cell.cannotRun) cell.keepSavedOutputs();
    else if (cell.failed && followsFailure) cell.show([{ error: AFTER_FAILURE }], askPython);
    else cell.show(await this.#python.call("show", cell.number), askPython);
    if (!cell.isOutdated) cell.box.classList.remove("outdated");
  }

  /** @param {boolean} hadStarted */
  #forgetPython(hadStarted) {
    this.#isOn = false;
    this.#next = 0;
    if (this.#upload) this.#upload.isSent = false;
    for (const cell of this.#cells) {
      cell.isOutdated ||= cell.takesOutputs && cell.panels.some((panel) => panel.responds);
      if (!hadStarted) continue;
      cell.withdraw();
      for (const panel of cell.panels) panel.disconnect();
    }
  }
}
