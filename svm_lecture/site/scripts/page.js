// What all scripts of a page share.

/** @type {import("./data").PageData} */
export const data = JSON.parse(document.getElementById("page-data")?.textContent ?? "");

/** @type {(selector: string, root?: ParentNode) => any} */
export const $ = (selector, root = document) => root.querySelector(selector);

/** @type {(selector: string, root?: ParentNode) => any[]} */
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

export const isOnDisk = location.protocol === "file:";
export const canRunPython = Boolean(data.python) && !isOnDisk; // a browser starts no worker from disk

/** @param {KeyboardEvent} event */
export const asksToPrint = ({ key, ctrlKey, metaKey, altKey }) => (ctrlKey || metaKey) && !altKey && key.toLowerCase() === "p";

/** See `script_with` in modules.py. @param {string} src @returns {Promise<string>} */
export async function textOfScript(src) {
  const script = Object.assign(document.createElement("script"), { src });
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror }))).finally(() => script.remove());
  return script.dataset.text ?? "";
}

export const phone = matchMedia("(max-width: 700px)");

/** Before MathJax has started this does nothing, because it then typesets the whole page. @param {Element} root */
export function typeset(root) {
  const hub = /** @type {any} */ (window).MathJax.Hub;
  hub?.Queue(["Typeset", hub, root]);
}

/** @param {string} text @param {string} href */
export function link(text, href) {
  return Object.assign(document.createElement("a"), { textContent: text, href });
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(link("", href), { download: name }).click();
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
