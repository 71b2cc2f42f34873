// A panel on a lesson page or on an exported slide. Recorded frames answer its requests until Python does.

import { element } from "../../../lecture_lib/live/page/elements.js";
import { showPanel } from "../../../lecture_lib/live/page/panel.js";
import { addEnlargeButton } from "./layout.js";
import { $, canRunPython, data, phone } from "./page.js";

/**
 * @import { Frame, Opening, Request } from "../../../lecture_lib/live/page/messages"
 * @import { Recording } from "./data"
 */

const MAX_PIXELS = 1400; // a larger picture is too slow to draw in a browser
const WIDE_PART = 0.6; // of the picture. On a phone, the labels of a wider part are too small
const STACKED = "On this narrow screen, the left picture is at the top.";
const NO_PYTHON = "Python cannot draw this panel here, so the picture does not show your change.";
const WAITING = "The picture will show your change when Python is ready.";

/** The last digits of a number can differ between the exporting computer and a browser. @param {unknown[]} parts */
function fingerprint(...parts) {
  return JSON.stringify(parts, (_, value) => {
    if (typeof value === "number") return value.toFixed(9);
    return value?.constructor === Object ? Object.entries(value).sort() : value;
  });
}

/** @param {Recording} recording */
function keepOnlyRecordedControls({ opening, main, others, frames }) {
  const positions = frames.map(({ position }) => position);
  opening.controls = opening.controls
    .filter(({ name }) => name === main || others.includes(name))
    .map((control) => (control.kind === "slider" || control.kind === "list" ? { twin: null, ...control, kind: "list", positions } : control));
  opening.dataSets = [];
  opening.frame.request.points = null;
}

export class SitePanel {
  /** @type {((request: Request) => Promise<Frame | null>) | null} */
  #askPython = null;
  #closing = new AbortController();
  #host = element("div");
  #status = element("p", "rest");
  #whyOutdated = WAITING;
  #recording;
  #connection;
  keepsRecording = false; // on a page, the student may have changed the code that Python draws with
  onChange = () => {};

  /** @param {HTMLElement} figure */
  static fromFigure(figure) {
    /** @type {Recording} */
    const recording = JSON.parse($("script", figure).textContent);
    if (!canRunPython) keepOnlyRecordedControls(recording);
    return new SitePanel(recording.opening, figure, recording);
  }

  /** @param {Opening} opening @param {HTMLElement} figure @param {Recording | null} recording */
  constructor(opening, figure = element("figure", "panel tex2jax_ignore"), recording = null) {
    this.opening = opening;
    this.figure = figure;
    this.responds = recording?.responds ?? Boolean(opening.controls.length || opening.dataSets.length);
    this.#recording = recording;
    figure.replaceChildren(this.#host, ...(this.responds ? [this.#status] : []));
    this.#connection = this.#show(opening.frame);
    phone.addEventListener("change", () => (this.#connection = this.#show(this.#connection.frame)));
    if (recording) this.#preloadWhenNear(recording);
    if (recording && !canRunPython) this.#describeStaticPanel("");
  }

  get awaitsPython() {
    return this.responds && !this.#askPython && this.#whyOutdated === WAITING;
  }

  /** Whether Python's panel has the same controls and points, so that this one can stay. @param {Opening} other */
  fits(other) {
    const [mine, theirs] = [this.opening, other].map((each) => fingerprint(each.title, each.controls, each.defaults, each.dataSets));
    return mine === theirs;
  }

  /** @param {(request: Request) => Promise<Frame | null>} askPython */
  connect(askPython) {
    this.#askPython = askPython;
    if (!this.keepsRecording) this.#recording = null;
    this.#whyOutdated = WAITING;
    this.#connection.refresh();
  }

  expectNoPython() {
    this.#whyOutdated = NO_PYTHON;
    this.say(this.figure.matches(".outdated") ? NO_PYTHON : "");
  }

  disconnect() {
    this.#askPython = null;
    this.#connection = this.#show(this.#connection.frame); // this forgets a request that has no answer
  }

  /** The line never shrinks, so that the page does not jump. @param {string} text */
  say(text) {
    this.#status.style.minHeight = `${this.#status.offsetHeight}px`;
    this.#status.textContent = text;
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#host.replaceChildren();
    const parts = phone.matches ? this.opening.parts : undefined;
    const connection = showPanel(this.#host, { ...this.opening, frame, parts }, (request) => this.#send(request), this.#closing.signal);
    const widths = parts?.filter(([, , , height]) => height > 0.5).map(([, , width]) => width) ?? [];
    if (widths.some((width) => width > WIDE_PART)) addEnlargeButton($(".lecture-picture", this.#host));
    if (widths.length > 1) this.#host.append(element("p", "rest", STACKED));
    return connection;
  }

  /** @param {Request} request */
  async #send(request) {
    const connection = this.#connection;
    const frame = await (this.#askPython?.({ ...request, pixels: Math.min(request.pixels, MAX_PIXELS) }) ?? this.#withoutPython(request));
    if (!frame || connection !== this.#connection) return;
    if (this.#askPython) this.#explain("", false);
    connection.receive({ ...frame, request });
  }

  /** @param {Request} request @returns {Frame} */
  #withoutPython(request) {
    const { frame } = this.#connection;
    const unchanged = { ...frame, hurried: false };
    if (fingerprint(request.values, request.points) === fingerprint(frame.request.values, frame.request.points)) return unchanged;
    this.onChange();
    if (!this.#recording) {
      this.#explain(this.#whyOutdated, true);
      return unchanged;
    }
    const { main, label, others, opening } = this.#recording;
    const frames = this.#recording.frames.filter(({ choices }) => others.every((name) => choices[name] === request.values[name]));
    const wanted = request.values[main ?? ""] ?? frames.at(-1)?.position; // null is the last step
    const distances = frames.map(({ position }) => (position === wanted ? 0 : Math.abs(position - wanted) || Infinity));
    const { picture, readout, value, position } = frames[distances.indexOf(Math.min(...distances))];
    const ignored = Object.fromEntries([main, ...others].map((name) => [name, 0]));
    const unrecorded = (/** @type {Request} */ { values, points }) => fingerprint({ ...values, ...ignored }, points);
    const inexact = position === wanted ? "" : `This picture is for ${label} = ${value}, the nearest value that was drawn in advance.`;
    if (!canRunPython) this.#describeStaticPanel(inexact);
    else if (unrecorded(request) === unrecorded(opening.frame.request)) this.#explain(inexact, false);
    else this.#explain(this.#whyOutdated, true);
    return { ...opening.frame, picture, readout, hurried: false };
  }

  /** @param {string} text @param {boolean} isOutdated */
  #explain(text, isOutdated) {
    this.say(text);
    this.figure.classList.toggle("outdated", isOutdated);
  }

  /** @param {string} inexact */
  #describeStaticPanel(inexact) {
    const { fixed, drags } = /** @type {Recording} */ (this.#recording);
    const place = data.python ? "At the web address of the course" : "In the notebook";
    const advice = `These pictures were drawn in advance. ${place} you can use every control${drags ? " and drag the points" : ""}.`;
    this.say("");
    if (fixed.length) this.#status.append(element("span", "fixed-values", `Here ${fixed.join(", ")}. `));
    this.#status.append(inexact || element("span", "on-screen", advice));
  }

  /** A phone then loads only what it will show. @param {Recording} recording */
  #preloadWhenNear({ frames }) {
    const near = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      this.preloaded = frames.map(({ picture }) => Object.assign(new Image(), { src: picture }));
      near.disconnect();
    });
    near.observe(this.figure);
  }
}
