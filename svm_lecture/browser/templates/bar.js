// The bar under a live notebook: what Python is doing. `saving.js` has the student's copy.

/** @typedef {any} Jupyter An object of JupyterLab, whose types we do not install. */

/** @type {(selector: string) => any} */
const $ = (selector) => document.querySelector(selector);
const app = () => /** @type {Jupyter} */ (window).jupyterapp;
const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
const RUN_ALL = "notebook:run-all-cells";
const IMPORT_LIBRARY = '__import__("importlib").import_module("svm_lecture.browser.in_pyodide.kernel").import_library()';
const NOT_DOWNLOADED = "Python could not start, because a part of it was not downloaded. Check your connection, and reload the page.";
/** @type {{ startingSince: number | null, hasFailed: boolean, hasRun: boolean, runIsWaiting: boolean }} */
const kernel = { startingSince: performance.now(), hasFailed: false, hasRun: false, runIsWaiting: false };

function explainThatAServerIsNeeded() {
  document.body.innerHTML = `<main class="needs-server"><h1>The live notebooks need a web server</h1>
    <p>You opened this site from your disk, and a browser does not run Python from there. Use the web address
    that your instructor gave you.</p>
    <p>If you have Python, you can also run <code>python -m http.server --bind 127.0.0.1</code> in the folder of
    the site, and open the address that it prints.</p>
    <p><a href="../../index.html">The lesson pages work from your disk.</a></p></main>`;
}

// Nothing here is animated, because an animation takes the processor from Python on a small computer.
/** @param {string} text @param {{ done?: number, seconds?: number, canRun?: boolean }} details */
function say(text, { done, seconds, canRun } = {}) {
  const write = (/** @type {Node} */ node, /** @type {string} */ content) => node.textContent === content || (node.textContent = content);
  write($("#course-status"), text);
  write($("#course-seconds"), seconds === undefined ? "" : `(${seconds} s)`);
  Object.assign($("#course-bar progress"), { hidden: done === undefined, value: done ?? 0 });
  $("#course-run").hidden = !canRun;
}

// The kernel sends its first message when Python has started, even if a package is missing.
function watchStart(/** @type {Jupyter} */ sessionContext) {
  let isChecking = false;
  const started = async () => {
    if (isChecking || kernel.hasFailed || kernel.startingSince === null) return;
    isChecking = true;
    const check = sessionContext.session?.kernel?.requestExecute({ code: IMPORT_LIBRARY, silent: true, store_history: false });
    const reply = await check?.done.catch(() => null); // a restart cancels it
    isChecking = false;
    if (reply?.content.status === "ok") kernel.startingSince = null;
    else if (reply) kernel.hasFailed = true;
  };
  sessionContext.iopubMessage.connect(started);
  sessionContext.ready.then(() => sessionContext.session?.kernel.info).then(started);
  sessionContext.statusChanged.connect((/** @type {Jupyter} */ _, /** @type {string} */ status) => {
    if (status.includes("restarting")) Object.assign(kernel, { startingSince: performance.now(), hasFailed: false, hasRun: false });
  });
}

async function showProgress(/** @type {Jupyter} */ notebook) {
  for (; ; await pause()) {
    const cells = [...notebook.widgets].filter((cell) => cell.model.type === "code");
    const remaining = cells.filter((cell) => cell.model.executionState === "running").length;
    kernel.hasRun ||= remaining > 0;
    if (!cells.length) say("This notebook has no code to run.");
    else if (kernel.hasFailed) say(NOT_DOWNLOADED);
    else if (kernel.startingSince !== null) sayThatPythonIsStarting(kernel.startingSince);
    else if (remaining) say("The cells are running.", { done: 1 - remaining / cells.length });
    else if (kernel.hasRun) say("Python is ready.");
    else say("Python is ready. The pictures respond after you run the cells.", { canRun: true });
  }
}

function sayThatPythonIsStarting(/** @type {number} */ since) {
  const seconds = Math.floor((performance.now() - since) / 1000);
  let text = "Python is starting. A first visit downloads about 40 MB. You can read meanwhile.";
  if (kernel.runIsWaiting) text = "The cells will run as soon as Python has started. You can read meanwhile.";
  if (seconds > 120) text = "Python is still starting. With a slow connection or a slow computer, this can take several minutes.";
  say(text, { seconds, canRun: !kernel.hasRun && !kernel.runIsWaiting });
}

// Jupyter's own command erases the stills at once, although Python may need half a minute to start.
// It also jumps to the last cell.
function makeRunAllWait(/** @type {Jupyter} */ commands, /** @type {Jupyter} */ notebook) {
  const execute = commands.execute.bind(commands);
  commands.execute = async (/** @type {string} */ command, /** @type {unknown[]} */ ...rest) => {
    if (command !== RUN_ALL) return execute(command, ...rest);
    if (kernel.runIsWaiting) return;
    kernel.runIsWaiting = true;
    while (kernel.startingSince !== null) await pause();
    kernel.runIsWaiting = false;
    const top = notebook.outerNode.getBoundingClientRect().top;
    const reading = [...notebook.widgets].findIndex((cell) => cell.node.getBoundingClientRect().bottom > top);
    const finished = execute(command, ...rest);
    await pause();
    notebook.activeCellIndex = Math.max(reading, 0);
    notebook.scrollToItem(notebook.activeCellIndex, "start");
    return finished;
  };
}

async function start() {
  // A copy in the browser's cache may be from an earlier export. The kernel reads the lock file much later.
  for (const file of ["../static/pyodide/pyodide-lock.json", "../jupyter-lite.json"]) fetch(file, { cache: "no-cache" }).then((reply) => reply.blob());
  // If Pyodide or the kernel's own packages cannot be loaded, JupyterLite only rejects a promise, with a text.
  addEventListener("unhandledrejection", ({ reason }) => {
    kernel.hasFailed ||= kernel.startingSince !== null && typeof reason === "string" && !reason.endsWith("was disposed");
  });
  const bar = $("#course-bar");
  new ResizeObserver(() => {
    document.body.style.setProperty("--course-bar-height", `${bar.offsetHeight}px`);
    dispatchEvent(new Event("resize"));
  }).observe(bar);
  while (!app()?.shell.currentWidget?.context?.isReady) await pause();
  const { commands, shell } = app();
  const panel = shell.currentWidget;
  watchStart(panel.sessionContext);
  showProgress(panel.content);
  makeRunAllWait(commands, panel.content);
  $("#course-run").onclick = () => commands.execute(RUN_ALL);
}

if (location.protocol === "file:") explainThatAServerIsNeeded();
else start();
