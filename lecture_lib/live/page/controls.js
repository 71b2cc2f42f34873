// A panel's controls, as native inputs. Each gets a `field`, with which it reads and sets its value.

import { asText, button, element, group } from "./elements.js";

/**
 * @import { Connection } from "./connection.js"
 * @import { Control, Slider } from "./messages"
 * @typedef {{ get(): any, set(value: any): void, follow(show: () => void): void, refuse(message: string): void }} Field
 * @typedef {ReturnType<typeof linearScale>} Scale It converts between values and a slider's own positions.
 */

const STEP_MILLISECONDS = 400;

/** A typed number, or NaN. A comma separates thousands in 1,000, and decimals in 0,5. @param {string} text */
function parseNumber(text) {
  const plain = text.normalize("NFKC").replace(/\s/g, "").replace("−", "-");
  const hasThousands = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain);
  const number = hasThousands ? plain.replaceAll(",", "") : plain.replace(",", ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(number) ? Number(number) : NaN;
}

/** A slider with a box for typing. @param {string} label @param {Field} field @param {() => Scale} scale */
function slider(label, field, scale) {
  const range = Object.assign(element("input"), { type: "range" });
  const box = Object.assign(element("input", "lecture-value"), { type: "text", autocomplete: "off" });
  range.setAttribute("aria-label", label);
  box.setAttribute("aria-label", `Type a value for ${label}`);
  let typed = NaN; // a typed value is shown with all its digits

  const show = () => {
    const { min, max, step, low, high, toPosition, format } = scale();
    const value = field.get();
    const text = Math.abs(value - typed) <= 1e-12 * Math.abs(value) ? asText(typed, 9) : format(value);
    Object.assign(range, { min, max, step, value: toPosition(value) });
    const announced = { valuemin: low, valuemax: high, valuenow: value, valuetext: text };
    for (const [name, each] of Object.entries(announced)) range.setAttribute(`aria-${name}`, String(each));
    box.value = text;
  };
  range.oninput = () => field.set(scale().toValue(range.valueAsNumber));
  box.onfocus = box.onclick = () => box.select();
  const accept = () => {
    const { low, high, whole } = scale();
    const value = parseNumber(box.value);
    if (value >= low && value <= high && (!whole || Number.isInteger(value))) {
      typed = value;
      field.set(value);
    } else {
      field.refuse(`For ${label}, type a ${whole ? "whole " : ""}number from ${asText(low)} to ${asText(high)}.`);
    }
    show();
  };
  box.onchange = accept;
  // JupyterLab cancels the browser's own response to Enter, so no change event would follow.
  box.addEventListener("keydown", (event) => event.key === "Enter" && accept());
  field.follow(show);

  const row = element("div", "lecture-slider");
  row.append(element("span", "", label), range, box);
  return row;
}

/** @param {Slider} slider */
function linearScale({ low, high, step, decimals, whole }) {
  const toValue = (/** @type {number} */ position) => position;
  const format = (/** @type {number} */ value) => value.toFixed(decimals).replace("-", "−");
  return { min: low, max: high, step, low, high, whole, toPosition: toValue, toValue, format };
}

/** It stops only at these increasing values, but a typed value may lie between them. @param {number[]} values @returns {Scale} */
function listScale(values) {
  const distances = (/** @type {number} */ value) => values.map((each) => Math.abs(each - value));
  return {
    min: 0,
    max: values.length - 1,
    step: 1,
    low: values[0],
    high: values[values.length - 1],
    whole: false,
    toPosition: (value) => distances(value).indexOf(Math.min(...distances(value))),
    toValue: (position) => values[position],
    format: (value) => asText(value),
  };
}

/** @param {Control & { kind: "list" }} control @param {Field} field */
function listSliders({ label, positions, twin }, field) {
  const own = slider(label, field, () => listScale(positions));
  if (!twin) return [own];
  const [twinLabel, product] = twin;
  const convert = (/** @type {number} */ value) => Number((product / value).toPrecision(14));
  const convertBack = (/** @type {number} */ value) => positions.find((each) => convert(each) === value) ?? convert(value);
  /** @type {Field} */
  const twinField = { ...field, get: () => convert(field.get()), set: (value) => field.set(convertBack(value)) };
  return [own, slider(twinLabel, twinField, () => listScale(positions.map(convert).reverse()))];
}

/** @param {Control & { kind: "choice" }} control @param {Field} field */
function choice({ label, options }, field) {
  const caption = element("span", "", label);
  if (options.length > 3) {
    const list = element("select");
    list.setAttribute("aria-label", label);
    list.append(...options.map((option) => new Option(option, option)));
    list.onchange = () => field.set(list.value);
    field.follow(() => (list.value = field.get()));
    const row = element("div", "lecture-choice");
    row.append(caption, list);
    return [row];
  }
  const buttons = options.map((option) => {
    const made = button(option, () => field.set(option));
    field.follow(() => made.setAttribute("aria-pressed", String(option === field.get())));
    return made;
  });
  return [group("lecture-choice", label, caption, ...buttons)];
}

/**
 * The value null means the last step, so that the panel stays at the end when the run changes.
 * @param {Control & { kind: "steps" }} control @param {Field} field @param {Connection} connection @param {HTMLElement} reset
 */
function steps({ name, label, start }, field, connection, reset) {
  const last = () => connection.frame.lastSteps[name] ?? Math.max(start, 1);
  const get = () => Math.min(field.get() ?? Infinity, last());
  const set = (/** @type {number} */ step) => field.set(step >= last() ? null : Math.max(step, 0));
  let timer = 0;
  const stop = () => {
    clearInterval(timer);
    timer = 0;
    play.textContent = "▶ Play";
  };
  const run = () => {
    if (get() === last()) set(0);
    play.textContent = "❚❚ Pause";
    timer = setInterval(() => {
      set(get() + 1);
      if (get() === last() || connection.trouble) stop();
    }, STEP_MILLISECONDS);
  };
  const jump = (/** @type {number} */ step) => {
    stop();
    set(step);
  };
  const play = button("▶ Play", () => (timer ? stop() : run()));
  play.className = "lecture-play";
  const back = button("− 1", () => jump(get() - 1), "− 1: one step back");
  const forward = button("+ 1", () => jump(get() + 1), "+ 1: one step forward");
  reset.addEventListener("click", stop);
  const scale = () => linearScale({ low: 0, high: last(), step: 1, decimals: 0, whole: true });
  const row = slider(label, { ...field, get, set: jump }, scale);
  row.addEventListener("focusin", stop); // or the next step would erase what the reader types
  return [row, group("lecture-steps", label, back, forward, play)];
}

/** The row with the title, and the row of controls. @param {Connection} connection @param {Field["refuse"]} refuse */
export function showControls(connection, refuse) {
  const { title, controls, defaults, dataSets } = connection.opening;
  const head = element("div", "lecture-head");
  const row = element("div", "lecture-controls");
  const firstSet = dataSets.find(({ name }) => name === defaults.data) ?? dataSets[0];
  const reset = button("Reset", () => connection.change({ values: defaults, points: firstSet?.points ?? null }));
  reset.title = "Restore the starting values and points";
  head.append(element("div", "lecture-title", title));

  for (const control of controls) {
    const choosesDataSet = control.name === "data" && dataSets.length > 0;
    /** @type {Field} */
    const field = {
      get: () => connection.request.values[control.name],
      set: (value) => {
        const { values, points } = connection.request;
        const isNewData = choosesDataSet && value !== values.data;
        const dataSet = isNewData ? dataSets.find(({ name }) => name === value) : null;
        connection.change({ values: { ...values, [control.name]: value }, points: dataSet?.points ?? points });
      },
      follow: (show) => connection.follow("request", show),
      refuse,
    };
    const place = choosesDataSet ? head : row;
    if (control.kind === "slider") place.append(slider(control.label, field, () => linearScale(control)));
    else if (control.kind === "list") place.append(...listSliders(control, field));
    else if (control.kind === "choice") place.append(...choice(control, field));
    else place.append(...steps(control, field, connection, reset));
  }
  head.append(reset);
  return [head, row];
}
