// The upload button of a live page. The file stays in this page's memory, and goes only to its worker.

import { button, element } from "../../../lecture_lib/live/page/elements.js";
import { isOnDisk } from "./page.js";

const MAX_BYTES = 1e7; // Python says why a larger file is refused
const FROM_DISK = "A page that was opened from your disk cannot read your table, so use the web address of the course.";

/** @param {File} file @returns {Promise<string>} Its content in base64, or nothing if it cannot be read. */
function contentOf(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? "").split("base64,")[1] ?? "");
    reader.readAsDataURL(file.size > MAX_BYTES ? new Blob() : file);
  });
}

export class Upload {
  /** @type {{ name: string, size: number, content: string } | null} */
  file = null;
  /** @type {Record<string, string>} */
  #typed = {};
  isWaiting = false; // Python does not yet have the present file and the present texts
  #boxes = element("p", "buttons");
  #summary = element("pre", "printed");
  #onChange;

  /** @param {HTMLElement} cell @param {() => void} onChange */
  constructor(cell, onChange) {
    this.#onChange = () => {
      Object.assign(this.#summary, { textContent: "Reading…", hidden: false });
      this.isWaiting = true;
      onChange();
    };
    if (isOnDisk) {
      cell.prepend(element("p", "notice", FROM_DISK));
      return;
    }
    const input = Object.assign(element("input"), { type: "file", hidden: true });
    input.onchange = async () => {
      const file = input.files?.[0];
      if (!file) return;
      this.file = { name: file.name, size: file.size, content: await contentOf(file) };
      input.value = ""; // otherwise, choosing the same file again after editing it would not be a change
      this.#onChange();
    };
    const forget = button("Forget the file", () => {
      this.file = null;
      this.#typed = {};
      this.#boxes.replaceChildren();
      this.#onChange();
    });
    const buttons = element("p", "buttons");
    buttons.append(button("Upload a file", () => input.click()), forget, input);
    Object.assign(this.#summary, { role: "status", hidden: true });
    cell.prepend(buttons, this.#boxes, this.#summary);
  }

  /** @param {(file: unknown, typed: unknown) => Promise<{ summary: string, boxes: [string, string][] }>} askPython */
  async send(askPython) {
    this.isWaiting = false;
    const { summary, boxes } = await askPython(this.file, this.#typed);
    this.#summary.textContent = summary;
    if (this.#boxes.firstChild) return;
    for (const [name, placeholder] of boxes) {
      const box = Object.assign(element("input"), { placeholder, autocapitalize: "off" });
      box.onchange = () => {
        this.#typed[name] = box.value;
        this.#onChange();
      };
      this.#boxes.appendChild(element("label", "", name)).append(box);
    }
  }
}
