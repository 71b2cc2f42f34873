// The web worker of a live lesson page. It starts Pyodide, and then passes each message to `in_pyodide/page.py`.

/** @import { PythonSettings } from "../../site/scripts/data" */

const START = `
import lecture_lib.models.svm
from svm_lecture.browser.in_pyodide import downloads, page
lesson = page.Lesson()
downloads.prepare_python()
lesson`;
const NOT_DOWNLOADED = "A part of Python could not be downloaded. Check your connection, and try again.";
const TOO_OLD = "Python could not start in this browser. Use a newer browser, or a device with more memory.";
const PYODIDE = new URL("static/pyodide/", location.href).href;

/** @type {(message: string) => string} */
let lesson;

// Pyodide reports no progress, and only logs a failed download. So we watch its downloads.
function watchDownloads() {
  const plainFetch = fetch;
  let downloaded = 0;
  /** @param {Response} response */
  const counted = async (response) => {
    if (!response.ok) throw new Error(`${response.url} has the status ${response.status}.`);
    /** @type {Transformer<Uint8Array, Uint8Array>} */
    const counter = {
      transform(chunk, stream) {
        downloaded += chunk.length;
        postMessage({ downloaded });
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

/** @param {PythonSettings} settings @param {number} maxTouchPoints */
async function start({ packages, files }, maxTouchPoints) {
  // Pyodide avoids a crash on an iPad, which it recognizes by this value. A worker does not have it.
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  const stopWatching = watchDownloads();
  const { loadPyodide } = await import(`${PYODIDE}pyodide.js`);
  const addresses = files.map((name) => `../notebooks/${name.split("/").map(encodeURIComponent).join("/")}`);
  const [pyodide, ...contents] = await Promise.all([
    loadPyodide({ indexURL: PYODIDE, packages }),
    ...addresses.map(async (address) => new Uint8Array(await (await fetch(address)).arrayBuffer())),
  ]);
  stopWatching();
  postMessage({ downloaded: Infinity });
  for (const [k, name] of files.entries()) {
    const path = `${pyodide.FS.cwd()}/${name}`;
    pyodide.FS.mkdirTree(pyodide.PATH.dirname(path));
    pyodide.FS.writeFile(path, contents[k]);
  }
  lesson = pyodide.runPython(START);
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
  } catch (error) {
    console.error(error);
    postMessage({ error: lesson === undefined ? reasonForNotStarting(error) : "Python has crashed. Your code is kept." });
  }
};
