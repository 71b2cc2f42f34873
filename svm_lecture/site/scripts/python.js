// Starting, calling and stopping the web worker that runs Python, and the bar that says what it is doing.

import { $ } from "./page.js";

/** @import { PythonSettings } from "./data" */

const BUSY_MILLISECONDS = 1500; // after so long, the bar offers to stop Python
const IDLE_MILLISECONDS = 300; // longer than the pause before a panel asks for its slow part
const STALLED_MILLISECONDS = 20_000; // a download that is silent for so long may never end
const STALLED = "The download of Python has made no progress for some time. Check your connection. You can wait, or try again.";
const NOT_LOADED = "Python could not start. Check your connection and reload the page, or use a newer browser.";
const IN_A_LESSON = {
  meanwhile: "You can read meanwhile.",
  stopped: "Python has stopped, and your code is kept. It starts again when you run a cell or move a control.",
};

const megabytes = (/** @type {number} */ bytes) => `${Math.ceil(bytes / 1e6)} MB`;

export class Stopped extends Error {}

export class Python {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown> | null} */
  #started = null;
  /** @type {Map<number, { resolve(result: any): void, reject(error: Error): void }>} */
  #calls = new Map();
  #isReady = false;
  #isLoading = false;
  #lastId = 0;
  #timer = 0;
  #stallTimer = 0;
  #settings;
  #onStop;
  #retry;
  #wording;

  /** @param {PythonSettings} settings @param {(hadStarted: boolean, keepsWork: boolean) => void} onStop @param {() => void} retry */
  constructor(settings, onStop, retry, wording = IN_A_LESSON) {
    this.#settings = settings;
    this.#onStop = onStop;
    this.#retry = retry;
    this.#wording = wording;
    this.size = megabytes(settings.bytes);
  }

  get isOn() {
    return this.#started !== null;
  }

  start() {
    this.#started ??= this.#launch();
    return this.#started;
  }

  /** Call a method of `Lesson`, from in_pyodide/page.py. It throws `Stopped` if Python ends first. @param {unknown[]} message @returns {Promise<any>} */
  call(...message) {
    if (!this.#worker) return Promise.reject(new Stopped());
    const id = ++this.#lastId;
    this.#worker.postMessage({ id, message });
    if (this.#isReady && !this.#isLoading && !this.#timer) this.#timer = setTimeout(() => this.#say("Python is working.", "Stop", () => this.#end(this.#wording.stopped)), BUSY_MILLISECONDS);
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  /** It resolves when Python has had nothing to do for a moment, so that every panel has its last frame. */
  async idle() {
    const isBusy = this.#calls.size > 0;
    const lastId = this.#lastId;
    await new Promise((resolve) => setTimeout(resolve, IDLE_MILLISECONDS));
    if (isBusy || lastId !== this.#lastId) await this.idle();
  }

  async #launch() {
    this.#showDownload(0);
    this.#worker = new Worker(this.#settings.worker, { type: "module" });
    this.#worker.onerror = () => this.#end(NOT_LOADED, "Try again");
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    await this.call("start", this.#settings, navigator.maxTouchPoints);
    this.#isReady = true;
    this.#say("");
  }

  /** @param {{ id?: number, result?: unknown, error?: string, keepsWork?: boolean, downloaded?: number, loading?: { name: string, bytes: number } }} reply */
  #receive({ id, result, error, keepsWork, downloaded, loading }) {
    if (error) this.#end(error, "Try again", keepsWork);
    else if (downloaded === Infinity) this.#say(`Python is downloaded, and is loading its packages. ${this.#wording.meanwhile}`);
    else if (downloaded) this.#showDownload(downloaded);
    else if (loading) this.#showLoading(loading.name, loading.bytes);
    else if (id) this.#answer(id, result);
  }

  /** @param {number} bytes */
  #showDownload(bytes) {
    this.#say(`Python is starting. The first time, this downloads ${this.size}. ${this.#wording.meanwhile}`);
    Object.assign($("#python progress"), { hidden: !bytes, value: bytes / this.#settings.bytes });
    const again = () => {
      this.#end("");
      setTimeout(this.#retry); // the lesson must first notice the end
    };
    this.#stallTimer = setTimeout(() => this.#say(STALLED, "Try again", again), STALLED_MILLISECONDS);
  }

  /** A cell has imported a package that Python did not need to start. @param {string} name @param {number} bytes */
  #showLoading(name, bytes) {
    this.#clearTimer();
    this.#isLoading = true;
    const text = `Python is loading ${name}, which a cell needs. The first time, this downloads ${megabytes(bytes)}. ${this.#wording.meanwhile}`;
    this.#say(text, "Stop", () => this.#end(this.#wording.stopped));
  }

  /** @param {number} id @param {unknown} result */
  #answer(id, result) {
    this.#isLoading = false;
    this.#calls.get(id)?.resolve(result);
    this.#calls.delete(id);
    // The next call often follows at once, and the bar should not flicker between the two.
    setTimeout(() => {
      if (this.#calls.size || !this.#isReady) return;
      this.#clearTimer();
      this.#say("");
    });
  }

  #clearTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** `keepsWork` says that no code is to blame, so that the next start may run it again. @param {string} reason */
  #end(reason, buttonText = "", keepsWork = false) {
    const hadStarted = this.#isReady;
    this.#worker?.terminate();
    this.#clearTimer();
    this.#isLoading = false;
    this.#worker = null;
    this.#started = null;
    this.#isReady = false;
    for (const { reject } of this.#calls.values()) reject(new Stopped());
    this.#calls.clear();
    this.#say(reason, buttonText, this.#retry);
    this.#onStop(hadStarted, keepsWork);
  }

  /** @param {string} text */
  #say(text, buttonText = "", action = () => {}) {
    clearTimeout(this.#stallTimer);
    $("#python").hidden = !text;
    const status = $("#python [role=status]");
    if (status.textContent !== text) status.textContent = text; // a screen reader speaks every change
    $("#python progress").hidden = true;
    Object.assign($("#python button"), { hidden: !buttonText, textContent: buttonText, onclick: action });
  }
}
