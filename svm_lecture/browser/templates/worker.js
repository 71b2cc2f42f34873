// The web worker of a live lesson page. It starts Pyodide, and then passes each message to `in_pyodide/page.py`.

/** @import { PythonSettings } from "../../site/scripts/data" */

const LIBRARY = "svm-lecture";
const BYTECODE = "/svm-lecture-bytecode"; // a folder, and the name of its database in the browser
const PAUSE_MILLISECONDS = 1000; // in the work, after which new bytecode is saved
const REPORT_MILLISECONDS = 200; // each report of progress makes the page paint again
const NOT_DOWNLOADED = "A part of Python could not be downloaded. Check your connection, and try again.";
const TOO_OLD = "Python could not start in this browser. Use a newer browser, or a device with more memory.";
const PYODIDE = new URL("static/pyodide/", location.href).href;

/** @type {(message: string) => string} */
let lesson;
let saveBytecodeSoon = () => {};

// Pyodide reports no progress, and only logs a failed download. So we watch its downloads.
function watchDownloads() {
  const plainFetch = fetch;
  let downloaded = 0;
  let reportedAt = 0;
  /** @param {Response} response */
  const counted = async (response) => {
    if (!response.ok) throw new Error(`${response.url} has the status ${response.status}.`);
    /** @type {Transformer<Uint8Array, Uint8Array>} */
    const counter = {
      transform(chunk, stream) {
        downloaded += chunk.length;
        if (performance.now() > reportedAt + REPORT_MILLISECONDS) {
          reportedAt = performance.now();
          postMessage({ downloaded });
        }
        stream.enqueue(chunk);
      },
    };
    const content = await new Response(response.body?.pipeThrough(new TransformStream(counter))).arrayBuffer();
    return new Response(content, { headers: { "Content-Type": "application/wasm" } }); // some hosts do not know this type
  };
  // With Pyodide's option `integrity`, a file would arrive in one piece. With "no-cache", no two exports are mixed.
  self.fetch = (address) =>
    plainFetch(address, { cache: "no-cache" })
      .then(counted)
      .catch((error) => {
        postMessage({ error: NOT_DOWNLOADED }); // the page then ends this worker, which could wait for ever
        throw error;
      });
  return () => (self.fetch = plainFetch);
}

/** @param {string} address */
const contentOf = async (address) => (await fetch(address)).arrayBuffer();

/** @param {string[]} names @returns {Promise<Map<string, ArrayBuffer>>} */
async function archivesOf(names) {
  const { packages } = await (await fetch(`${PYODIDE}pyodide-lock.json`)).json();
  const contents = await Promise.all(names.map((name) => contentOf(PYODIDE + packages[name].file_name)));
  return new Map(names.map((name, k) => [name, contents[k]]));
}

/** Compiling the modules is half of Python's start, so the browser keeps their bytecode. @param {any} pyodide */
async function keepBytecode(pyodide) {
  const { FS } = pyodide;
  FS.mkdir(BYTECODE);
  FS.mount(FS.filesystems.IDBFS, {}, BYTECODE);
  const failure = await new Promise((resolve) => FS.syncfs(true, resolve)).catch((error) => error);
  if (failure) return; // the browser allows no storage
  const { modules } = pyodide.pyimport("sys");
  let savedModules = 0;
  let timer = 0;
  const save = () => {
    if (modules.length !== savedModules) FS.syncfs(false, () => {}); // after a failure, the next page compiles again
    savedModules = modules.length;
  };
  saveBytecodeSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MILLISECONDS);
  };
}

/** @param {PythonSettings} settings @param {number} maxTouchPoints */
async function start({ packages, files }, maxTouchPoints) {
  // Pyodide avoids a crash on an iPad, which it recognizes by this value. A worker does not have it.
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  const stopWatching = watchDownloads();
  const { loadPyodide } = await import(`${PYODIDE}pyodide.js`);
  const addresses = files.map((name) => `../notebooks/${name.split("/").map(encodeURIComponent).join("/")}`);
  const [pyodide, archives, ...contents] = await Promise.all([loadPyodide({ indexURL: PYODIDE }), archivesOf(packages), ...addresses.map(contentOf)]);
  stopWatching();
  postMessage({ downloaded: Infinity });
  for (const [k, name] of files.entries()) {
    const path = `${pyodide.FS.cwd()}/${name}`;
    pyodide.FS.mkdirTree(pyodide.PATH.dirname(path));
    pyodide.FS.writeFile(path, new Uint8Array(contents[k]));
  }
  await keepBytecode(pyodide);

  // The library has the code that installs the packages.
  pyodide.unpackArchive(archives.get(LIBRARY), "zip", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
  const { start_lesson } = pyodide.pyimport("svm_lecture.browser.in_pyodide.starting");
  const onDownload = (/** @type {string} */ name, /** @type {number} */ bytes) => postMessage({ loading: { name, bytes } });
  lesson = start_lesson(archives.entries(), BYTECODE, onDownload, () => postMessage({ error: NOT_DOWNLOADED, keepsWork: true }));
  archives.clear();
}

/** @param {any} error */
function reasonForNotStarting(error) {
  const couldNotImport = error instanceof TypeError && /module/i.test(error.message);
  return couldNotImport || error.name === "PythonError" ? NOT_DOWNLOADED : TOO_OLD;
}

self.onmessage = async ({ data: { id, message } }) => {
  try {
    if (message[0] === "start") postMessage({ id, result: await start(message[1], message[2]) });
    else postMessage({ id, result: JSON.parse(lesson(JSON.stringify(message))) });
    saveBytecodeSoon();
  } catch (error) {
    console.error(error);
    postMessage({ error: lesson === undefined ? reasonForNotStarting(error) : "Python has crashed. Your code is kept." });
  }
};
