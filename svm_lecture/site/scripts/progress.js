// The student's progress, which only their browser keeps. Each folder of a host is a course of its own.

import { button, element } from "../../../lecture_lib/live/page/elements.js";
import { emptyProgress, FORMAT, hasDamagedPlace, parseProgress } from "./format.js";
import { $, download, link } from "./page.js";

/** @import { Progress } from "./data" */

const EARLIER_KEY = `${FORMAT} ${new URL(".", location.href).pathname}`; // that of version 1
const KEY = `${EARLIER_KEY} version 2`;
const NOT_SAVED = "This browser does not let the page save your answers and your code. They last only until you leave this page. ";
const DAMAGED = "This page cannot read your saved progress, so your new answers and code last only until you leave this page. ";

/** @type {Progress | null} It is used only while the browser's storage fails. */
let unsaved = null;
let askedToPersist = false;

/** It is read again for every change, because another tab may have written it. @returns {Progress} */
export function readProgress() {
  return unsaved ?? stored() ?? emptyProgress();
}

/** Null if the storage cannot be read. */
function stored(key = KEY) {
  try {
    const text = localStorage.getItem(key);
    const progress = text === null ? emptyProgress() : parseProgress(text);
    return hasDamagedPlace(progress) ? { ...progress, place: undefined } : progress;
  } catch {
    return null;
  }
}

/**
 * Pass what version 1 has stored to `save`. It is removed only once it is safe under the new key.
 * @param {(earlier: Progress) => void} save
 */
export function takeEarlierProgress(save) {
  const earlier = stored(EARLIER_KEY);
  if (!earlier || !(EARLIER_KEY in localStorage)) return;
  save(earlier);
  if (!unsaved) localStorage.removeItem(EARLIER_KEY);
}

/** The stored text, if there is one that we cannot read. We never overwrite it. */
export function damagedText() {
  try {
    return stored() ? null : localStorage.getItem(KEY);
  } catch {
    return null; // the browser allows no storage at all
  }
}

export function resetDamagedProgress() {
  const text = damagedText();
  if (text === null) return; // another tab has done it
  download("my-unreadable-progress.json", text);
  localStorage.removeItem(KEY);
}

/** @param {(progress: Progress) => unknown} change @param {boolean} isWork Whether the student would miss it. */
export function changeProgress(change, isWork = true) {
  const progress = readProgress();
  change(progress);
  try {
    if (unsaved || damagedText() !== null) unsaved = progress;
    else localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    unsaved = progress;
  }
  if (!isWork) return;
  dispatchEvent(new Event("progress-changed"));
  if (unsaved && !$("#not-saved")) sayNotSaved();
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {}); // Firefox asks the student
  askedToPersist = true;
}

/** Call `show` now, and whenever another tab or page may have changed the progress. @param {() => void} show */
export function followProgress(show) {
  show();
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && show());
  addEventListener("pageshow", ({ persisted }) => persisted && show()); // the Back button may bring a page as it was
}

export function downloadProgress() {
  download("my-progress.json", JSON.stringify(readProgress(), null, 1));
}

function sayNotSaved() {
  const isDamaged = damagedText() !== null;
  const alert = Object.assign(element("p", "failed", isDamaged ? DAMAGED : NOT_SAVED), { id: "not-saved", role: "alert" });
  alert.append(button("Download them", downloadProgress));
  if (isDamaged) alert.append(" ", link("Reset the saved progress", "index.html#progress"));
  document.body.prepend(alert);
}
