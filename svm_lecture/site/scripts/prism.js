// The library prism-code-editor, which draws coloured lines with numbers behind a text area.

import { element } from "../../../lecture_lib/live/page/elements.js";
import { data } from "./page.js";

/** @typedef {typeof import("prism-code-editor") & typeof import("prism-code-editor/commands")} Library */

const MODULES = ["index.js", "extensions/commands/index.js", "prism/languages/python.js", "languages/python.js"];
const PAIRS = ['""', "''", "()", "[]", "{}"];

/** @type {Promise<Library | null> | undefined} */
let loading;

/** Null if the site lacks the library, or if it cannot be loaded. A page on disk can load no module. */
export function loadLibrary() {
  const { editorFolder } = data;
  loading ??= editorFolder && location.protocol !== "file:" ? load(editorFolder).catch(() => null) : Promise.resolve(null);
  return loading;
}

/** @param {string} folder @returns {Promise<Library>} */
async function load(folder) {
  const address = (/** @type {string} */ name) => new URL(`${folder}/${name}`, location.href).href;
  const link = Object.assign(element("link"), { rel: "stylesheet", href: address("layout.css") });
  const styled = new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
  const [modules] = await Promise.all([Promise.all(MODULES.map((name) => import(address(name)))), styled]);
  return Object.assign({}, ...modules);
}

/** @param {Library} library @param {string} value @param {() => boolean} tabIndents */
export function pythonEditor({ createEditor, defaultKeymap, editHistory, editorCommands }, value, tabIndents) {
  /** @type {typeof defaultKeymap} */
  const keys = {};
  for (const key of ["Enter", "Mod+[", "Mod+]", "Mod+/"]) keys[key] = defaultKeymap[key];
  for (const key of ["Tab", "8+Tab"]) keys[key] = (...press) => tabIndents() && defaultKeymap[key](...press); // 8 is Shift
  const options = { language: "python", value, tabSize: 4, wordWrap: true };
  const editor = createEditor(null, options, editorCommands(keys, PAIRS), editHistory());
  editor.keyCommandMap.Escape = null; // it would take the focus away, and a screen reader would lose its place
  editor.inputCommandMap["<"] = null; // it would put a selection between < and >
  return editor;
}
