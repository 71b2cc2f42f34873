// Moving, relabelling, adding and removing a panel's points, with a pointer or with the keyboard.

import { asText, button, element, group } from "./elements.js";
import { followGestures, isFinger } from "./gestures.js";

/**
 * @import { Connection } from "./connection.js"
 * @import { Plane, Points } from "./messages"
 * @typedef {"flip" | "remove" | 1 | -1 | 0} Tool A number is the label of a point to add. 0 adds one with no class.
 */

const KEY_STEP = 0.02; // of the width or height of the axes, and five times as much with Shift
const insideAxes = (/** @type {number} */ fraction) => Math.min(Math.max(fraction, 0.015), 0.985);

/**
 * It returns the row of tools.
 * @param {Connection} connection @param {HTMLElement[]} images @param {(message: string) => void} refuse @param {(text: string) => void} announce
 */
export function showPoints(connection, images, refuse, announce) {
  const editor = new Editor(connection, refuse);
  const bar = group("lecture-tools", "What a click or a tap does");
  const chosenTool = showTools(editor, bar);
  for (const img of images) handlePointer(editor, img, chosenTool);
  handleKeyboard(editor, images[partWithPoints(connection)] ?? images[0], announce);
  return bar;
}

/** The number of the part that shows the middle of the first axes with points, or −1. @param {Connection} connection */
function partWithPoints({ opening, frame }) {
  const [left, bottom, width, height] = frame.planes[0]?.box ?? [];
  const [x, y] = [left + width / 2, 1 - bottom - height / 2];
  return opening.parts?.findIndex(([L, T, W, H]) => x > L && x < L + W && y > T && y < T + H) ?? -1;
}

class Editor {
  /** @param {Connection} connection @param {(message: string) => void} refuse */
  constructor(connection, refuse) {
    this.connection = connection;
    this.refuse = refuse;
  }

  get points() {
    return /** @type {Points} */ (this.connection.request.points);
  }

  get classes() {
    const { dataSets } = this.connection.opening;
    return (dataSets.find(({ name }) => name === this.connection.request.values.data) ?? dataSets[0]).classes;
  }

  get keysHelp() {
    const flip = this.points.y ? "F: flip its label. " : "";
    return `N and P: next and previous point. Arrows: move it. ${flip}A: add one. Delete: remove it.`;
  }

  /** Change or add a point, and put the ring around it. @param {number} row */
  put(row, place = this.points.X[row], label = this.points.y?.[row] ?? 0) {
    const { X, y } = structuredClone(this.points);
    X[row] = place;
    if (y) y[row] = label;
    this.#submit({ X, y, ringed: row });
  }

  /** @param {number} row */
  flip(row) {
    if (this.points.y) this.put(row, this.points.X[row], -this.points.y[row]);
  }

  /** @param {number} row */
  remove(row) {
    const { X, y } = this.points;
    this.#submit({ X: X.filter((_, k) => k !== row), y: y?.filter((_, k) => k !== row), ringed: null });
  }

  /** @param {Points} points */
  #submit({ X, y, ringed }) {
    const { maxPoints } = this.connection.opening;
    if (y && new Set(y).size < 2) this.refuse("Each class must keep at least one point.");
    else if (!X.length) this.refuse("The panel must keep at least one point.");
    else if (X.length > maxPoints) this.refuse(`A panel takes at most ${asText(maxPoints)} points.`);
    else this.connection.change({ points: y ? { X, y, ringed } : { X, ringed } });
  }
}

/** It returns a function that gives the chosen tool. @param {Editor} editor @param {HTMLElement} bar */
function showTools(editor, bar) {
  /** @type {Tool[]} */
  const tools = editor.points.y ? ["flip", 1, -1, "remove"] : [0, "remove"];
  let chosen = tools[0];
  const show = () => {
    const [negative, positive] = editor.classes;
    const texts = { flip: "flip a label", 1: `add ● ${positive}`, "-1": `add ■ ${negative}`, 0: "add a point", remove: "remove" };
    buttons.forEach((each, k) => {
      each.textContent = each.title = texts[tools[k]];
      each.setAttribute("aria-pressed", String(tools[k] === chosen));
    });
  };
  const choose = (/** @type {Tool} */ tool) => {
    chosen = tool;
    show();
  };
  const buttons = tools.map((tool) => Object.assign(button("", () => choose(tool)), { className: `lecture-tool${tool}` }));
  editor.connection.follow("request", show);
  const help = element("div", "lecture-keys", editor.keysHelp); // it covers the tools while the keyboard is in use
  help.setAttribute("aria-hidden", "true");
  const hasFingers = matchMedia("(pointer: coarse)").matches;
  const advice = hasFingers ? "Hold a point, and then drag it. A tap will:" : "Drag a point to move it. A click or a tap will:";
  bar.append(element("span", "", advice), ...buttons, help);
  return () => chosen;
}

/** The place of an axes on the screen, with conversions between the screen and the data. @param {Plane} plane @param {DOMRect} r */
function onScreen({ box: [left, bottom, width, height], limits: [x0, y0, dx, dy] }, r) {
  const [L, B, W, H] = [r.left + left * r.width, r.bottom - bottom * r.height, width * r.width, height * r.height];
  return {
    holds: (/** @type {number[]} */ [x, y]) => x >= L && x <= L + W && y <= B && y >= B - H,
    toData: (/** @type {number[]} */ [x, y]) => [x0 + dx * insideAxes((x - L) / W), y0 + dy * insideAxes((B - y) / H)],
    toScreen: (/** @type {number[]} */ [u, v]) => [L + (W * (u - x0)) / dx, B - (H * (v - y0)) / dy],
  };
}

/** @param {Editor} editor @param {HTMLElement} img @param {() => Tool} chosenTool */
function handlePointer(editor, img, chosenTool) {
  /** The axes under a pointer, and the nearest point or else the row −1. @param {PointerEvent} pointer */
  const find = (pointer) => {
    const { clientX: x, clientY: y } = pointer;
    const rectangle = img.getBoundingClientRect();
    const axes = editor.connection.frame.planes.map((plane) => onScreen(plane, rectangle)).find((each) => each.holds([x, y]));
    if (!axes) return null;
    const offsets = editor.points.X.map(axes.toScreen).map(([px, py]) => [px - x, py - y]);
    const distances = offsets.map((offset) => Math.hypot(...offset));
    const reach = Math.max(isFinger(pointer) ? 22 : 10, rectangle.width / 80);
    const row = distances.lastIndexOf(Math.min(reach, ...distances));
    return { axes, row, offset: offsets[row], x, y };
  };
  /** @param {NonNullable<ReturnType<typeof find>>} found */
  const click = ({ axes, row, x, y }) => {
    const tool = chosenTool();
    if (typeof tool === "number" && row < 0) editor.put(editor.points.X.length, axes.toData([x, y]), tool);
    else if (typeof tool === "number") editor.put(row);
    else if (row >= 0) editor[tool](row);
  };

  followGestures(img, (start) => {
    const found = find(start);
    if (!found) return null;
    const { axes, row, offset } = found;
    if (row < 0) return { click: () => click(found) };
    return {
      click: () => click(found),
      pickUp: () => editor.put(row),
      drag: ({ clientX, clientY }) => editor.put(row, axes.toData([clientX + offset[0], clientY + offset[1]])),
    };
  });
  img.addEventListener("pointermove", (event) => {
    if (event.buttons) return;
    const near = find(event);
    img.style.cursor = "";
    if (near && near.row >= 0) img.style.cursor = "grab";
    else if (near && typeof chosenTool() === "number") img.style.cursor = "crosshair";
  });
}

/**
 * The cursor is a frame around one point. Only Tab reaches it, so after a click the arrows still turn slides.
 * @param {Editor} editor @param {HTMLElement} img @param {(text: string) => void} announce
 */
function handleKeyboard(editor, img, announce) {
  const cursor = Object.assign(element("div", "lecture-cursor"), { tabIndex: 0 });
  cursor.setAttribute("role", "application");
  cursor.setAttribute("aria-label", `The training points. ${editor.keysHelp}`);
  img.after(cursor);

  let row = 0;
  const count = () => editor.points.X.length;
  const plane = () => editor.connection.frame.planes[0];
  const axes = () => onScreen(plane(), new DOMRect(0, 0, 100, 100)); // in percent of the picture
  /** @param {number} right @param {number} up */
  const moved = (right, up) => {
    const [x0, y0, dx, dy] = plane().limits;
    const [u, v] = editor.points.X[row];
    return [x0 + dx * insideAxes((u - x0) / dx + right), y0 + dy * insideAxes((v - y0) / dy + up)];
  };
  const describe = () => {
    const { X, y } = editor.points;
    const itsClass = y ? `has the class ${editor.classes[Number(y[row] > 0)]}, and ` : "";
    const place = X[row].map((value) => asText(value)).join(", ");
    announce(`Point ${row + 1} of ${count()} ${itsClass}is at ${place}.`);
  };
  const show = () => {
    row = Math.min(editor.points.ringed ?? row, count() - 1);
    if (!plane()) return;
    const [left, top] = axes().toScreen(editor.points.X[row]);
    Object.assign(cursor.style, { left: `${left}%`, top: `${top}%` });
    if (document.activeElement === cursor) describe();
  };
  editor.connection.follow("request", show);
  editor.connection.follow("frame", show);

  /** @type {Record<string, (step: number) => void>} */
  const actions = {
    n: () => editor.put((row + 1) % count()),
    p: () => editor.put((row || count()) - 1),
    arrowleft: (step) => editor.put(row, moved(-step, 0)),
    arrowright: (step) => editor.put(row, moved(step, 0)),
    arrowup: (step) => editor.put(row, moved(0, step)),
    arrowdown: (step) => editor.put(row, moved(0, -step)),
    f: () => editor.flip(row),
    a: () => editor.put(count(), moved(2 * KEY_STEP, 0), editor.points.y?.[row]),
    delete: () => editor.remove(row),
    backspace: () => editor.remove(row),
  };
  cursor.onfocus = describe;
  cursor.onkeydown = (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || !plane()) return;
    event.preventDefault();
    action(event.shiftKey ? 5 * KEY_STEP : KEY_STEP);
  };
}
