// How a student's copy of a live notebook is saved, downloaded and renewed. Only one tab at a time may change it.

/** @typedef {any} Jupyter An object of JupyterLab, whose types we do not install. */

/** @type {(selector: string) => any} */
const $ = (selector) => document.querySelector(selector);
const app = () => /** @type {Jupyter} */ (window).jupyterapp;
const EDITION = "svm_lecture_edition"; // in a notebook's metadata: which published version it began as
const WIDGET = "application/vnd.jupyter.widget-view+json";
const AS_NOTEBOOK = { type: "notebook", format: "json" };
const RUNS_CELLS = /^(notebook|runmenu):(restart-(and-)?)?run/;
const OPEN_ELSEWHERE = "This notebook is open in another tab. You can work in only one tab at a time.";

/** A tab's right to change one notebook. The tabs that show this notebook talk on a channel. */
class Claim {
  isHeld = false;
  #name;
  #channel;
  #onLoss;
  #unlock = () => {};

  /** @param {string} path @param {() => Promise<void>} onLoss It saves the work, before another tab goes on. */
  constructor(path, onLoss) {
    this.#name = `svm-lecture ${location.pathname.replace(/index\.html$/, "")} ${path}`;
    this.#onLoss = onLoss;
    this.#channel = new BroadcastChannel(this.#name);
    this.#channel.addEventListener("message", async ({ data }) => {
      if (!this.isHeld || !data.question) return;
      if (data.question === "leave") await this.#lose();
      this.#channel.postMessage({ answer: data.question });
    });
  }

  /** A browser has no locks on a host without HTTPS. There, we can only ask the other tabs. */
  async takeIfFree() {
    this.isHeld = navigator.locks ? await this.#lock({ ifAvailable: true }) : !(await this.#ask("is it open", 500));
    return this.isHeld;
  }

  async takeOver() {
    if (await this.takeIfFree()) return;
    await this.#ask("leave", 5000); // a tab that the browser has put to sleep does not answer
    if (navigator.locks) await this.#lock({ steal: true });
    this.isHeld = true;
  }

  release() {
    this.isHeld = false;
    this.#unlock();
  }

  async #lose() {
    if (this.isHeld) await this.#onLoss();
    this.release();
  }

  /** @param {LockOptions} options @returns {Promise<boolean>} */
  #lock(options) {
    return new Promise((resolve) => {
      /** @param {Lock | null} lock */
      const hold = (lock) => {
        resolve(Boolean(lock));
        return lock && new Promise((unlock) => (this.#unlock = () => unlock(null)));
      };
      navigator.locks.request(this.#name, options, hold).catch(({ name }) => {
        if (name === "AbortError") this.#lose(); // another tab has stolen the lock
        else resolve(true); // the browser's settings forbid locks
      });
    });
  }

  /** Whether a tab answers in time. @param {string} question @param {number} milliseconds @returns {Promise<boolean>} */
  #ask(question, milliseconds) {
    return new Promise((resolve) => {
      this.#channel.onmessage = ({ data }) => data.answer === question && resolve(true);
      this.#channel.postMessage({ question });
      setTimeout(resolve, milliseconds, false);
    });
  }
}

/** The notebook of this tab. Jupyter's own saving would offer to overwrite the work of another tab. */
class Work {
  #panel;
  #context;
  #contents;
  #claim;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Jupyter} panel @param {Jupyter} contents */
  constructor(panel, contents) {
    this.#panel = panel;
    this.#context = panel.context;
    this.#contents = contents;
    this.#claim = this.#newClaim();
    // After a save in another tab, Jupyter would show a dialog in which a typed space presses Overwrite.
    const save = this.#context.save.bind(this.#context);
    this.#context.save = () => this.#inTurn(() => this.#saveUnlessChanged(save));
    this.#context.disposed.connect(() => this.#claim.release()); // Save As closes the notebook, and leaves the tab open
    this.#context.pathChanged.connect(() => {
      this.#claim.release();
      this.#claim = this.#newClaim();
      this.open();
    });
  }

  get isBlocked() {
    return !this.#claim.isHeld;
  }

  open() {
    return this.#inTurn(async () => {
      if (!(await this.#claim.takeIfFree())) block(OPEN_ELSEWHERE);
    });
  }

  takeOver() {
    return this.#inTurn(async () => {
      if (this.isBlocked) await this.#continueFromOtherTab(); // a tab that failed to save keeps its claim
      $("#course-other-tab").close();
    });
  }

  /** The student's copy is stored before anything is replaced. It returns the name of that copy. @param {object} content */
  replaceBy(content) {
    return this.#inTurn(async () => {
      if (!this.#claim.isHeld || (await this.#wasChangedElsewhere())) throw new Error("Another tab has changed this notebook.");
      const name = await this.#keepCopy();
      await this.#contents.save(this.#context.path, { ...AS_NOTEBOOK, content });
      await this.#context.revert();
      return name;
    });
  }

  async #continueFromOtherTab() {
    await this.#claim.takeOver();
    if (!(await this.#wasChangedElsewhere())) return;
    await this.#context.revert();
    showSavedStills(this.#panel.content);
  }

  #newClaim() {
    return new Claim(this.#context.path, async () => {
      block(OPEN_ELSEWHERE);
      if (this.#context.model.dirty) await this.#context.save();
    });
  }

  /** Each step waits for the one before it, or a save could look like that of another tab. @template T @param {() => Promise<T>} step */
  #inTurn(step) {
    const result = this.#queue.then(step);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** @param {() => Promise<void>} save */
  async #saveUnlessChanged(save) {
    if (this.#claim.isHeld && !(await this.#wasChangedElsewhere())) return save();
    if (this.#claim.isHeld) {
      const news = "Another tab has changed this notebook.";
      block(news);
      const name = await this.#keepCopy();
      this.#claim.release();
      block(`${news} The version of this tab is kept as “${name}”, under File ▸ Open.`);
    }
    this.#context.model.dirty = false; // a blocked tab has no work of its own
  }

  async #wasChangedElsewhere() {
    const stored = await this.#stored(this.#context.path);
    return stored !== null && stored.last_modified !== this.#context.contentsModel.last_modified;
  }

  async #keepCopy() {
    const nameOf = (/** @type {number} */ number) => this.#context.path.replace(/(\.ipynb)?$/, ` (my copy ${number}).ipynb`);
    let number = 1;
    while (await this.#stored(nameOf(number))) number += 1;
    await this.#contents.save(nameOf(number), { ...AS_NOTEBOOK, content: this.#context.model.toJSON() });
    return nameOf(number);
  }

  /** @param {string} path */
  #stored(path) {
    return this.#contents.get(path, { content: false }).catch(() => null);
  }
}

// The text has the focus, so that a typed space presses no button.
function block(/** @type {string} */ reason) {
  $("#course-other-tab p").textContent = reason;
  if (!$("#course-other-tab").open) $("#course-other-tab").showModal();
}

function announce(/** @type {string} */ text) {
  Object.assign($("#course-news"), { textContent: text, hidden: false });
}

// The widgets of an earlier visit no longer exist. Without their references, the saved stills appear.
function showSavedStills(/** @type {Jupyter} */ notebook) {
  for (const { model } of notebook.widgets) {
    /** @type {Jupyter[]} */
    const outputs = model.outputs?.toJSON() ?? [];
    const panels = outputs.filter(({ data }) => data?.[WIDGET] && data["image/png"]);
    for (const { data } of panels) delete data[WIDGET];
    if (panels.length) model.outputs.fromJSON(outputs);
  }
}

async function published(/** @type {string} */ path) {
  const reply = await fetch(`../files/${path.split("/").map(encodeURIComponent).join("/")}`, { cache: "no-cache" });
  return reply.ok ? reply.json() : null;
}

async function offerFreshCopy(/** @type {Work} */ work, /** @type {Jupyter} */ context) {
  const newest = await published(context.path).catch(() => null);
  if (!newest) return; // a notebook of the student's own
  const getFreshCopy = async () => {
    const fresh = await published(context.path);
    if (!fresh) throw new Error("The instructor's version could not be downloaded.");
    const name = await work.replaceBy(fresh);
    await context.sessionContext.restartKernel();
    announce(`This is the instructor's newest version. Your copy is now “${name}”, under File ▸ Open.`);
  };
  const button = $("#course-fresh");
  button.disabled = false;
  button.onclick = async () => {
    button.disabled = true;
    await getFreshCopy().catch((error) => announce(`${error.message} Your work is kept.`));
    button.disabled = false;
  };
  if (newest.metadata[EDITION] !== context.model.getMetadata(EDITION)) {
    announce("The instructor has changed this notebook. Press “Get a fresh copy” to see the change. Your own copy is kept.");
  }
}

async function start() {
  while (!app()?.shell.currentWidget?.context?.isReady) await new Promise((resolve) => setTimeout(resolve, 100));
  const { commands, shell, serviceManager } = app();
  const { context } = shell.currentWidget;
  const work = new Work(shell.currentWidget, serviceManager.contents);
  showSavedStills(shell.currentWidget.content);
  const dialog = $("#course-other-tab");
  dialog.oncancel = (/** @type {Event} */ event) => event.preventDefault();
  dialog.onclose = () => work.isBlocked && dialog.showModal(); // a second Escape closes it in any case
  $("#course-other-tab button").onclick = () => work.takeOver();
  commands.commandExecuted.connect((/** @type {Jupyter} */ _, /** @type {Jupyter} */ { id }) => RUNS_CELLS.test(id) && context.save());
  // After a renaming, Jupyter shows an address that only its own server has. A reload would then find nothing.
  const correctAddress = () => history.replaceState(null, "", `index.html?path=${encodeURIComponent(context.path)}`);
  commands.commandExecuted.connect((/** @type {Jupyter} */ _, /** @type {Jupyter} */ { id, result }) => {
    if (id.endsWith(":rename")) result.then(() => setTimeout(correctAddress));
  });
  addEventListener("blur", () => !context.isDisposed && context.model.dirty && context.save());
  await work.open();
  $("#course-download").onclick = () => context.save().then(() => commands.execute("docmanager:download"));
  $("#course-download").disabled = false;
  await offerFreshCopy(work, context);
}

if (location.protocol !== "file:") start();
