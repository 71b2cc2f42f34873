// A button that sends one file to the kernel, and checks its size first.

/** @import { WidgetModel } from "../live/page/messages" */

const PATIENCE = 10_000; // milliseconds
const NO_ANSWER = "Python has not answered, so the file is not uploaded yet. If a cell is running, wait until it has finished. Otherwise, run this cell again, and choose the file again.";

/** @param {{ model: WidgetModel, el: HTMLElement }} context */
async function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", style: "display: none" });
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Upload a file" });
  const status = document.createElement("div");
  button.className = "jupyter-widgets jupyter-button widget-upload";
  status.setAttribute("role", "status");
  status.style.cssText = "position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%)";
  const trouble = Object.assign(document.createElement("div"), { role: "alert" });
  let timer = 0;
  el.append(button, input, status, trouble);

  button.onclick = () => input.click();
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    // Jupyter's server closes the connection when a message is too large, and no later file would arrive.
    const nothing = new ArrayBuffer(0);
    const content = file.size > model.get("max_bytes") ? nothing : await file.arrayBuffer().catch(() => nothing);
    if (file !== input.files?.[0]) return; // the reader has chosen another file meanwhile
    input.value = ""; // otherwise, choosing the same file again after editing it would not be a change
    clearTimeout(timer);
    timer = setTimeout(() => (trouble.textContent = NO_ANSWER), PATIENCE);
    const description = { name: file.name, size: file.size };
    model.send({ ...description, follows: true }); // Colab can lose a large message, and the kernel must then know that a file is missing
    model.send(description, undefined, [content]);
  };

  /** Jupyter's own shortcuts would take Enter and the space bar. Shift-Enter stays Jupyter's. @param {KeyboardEvent} event */
  const keepKeys = ({ target, key, shiftKey, ctrlKey, metaKey }) => {
    const presses = [" ", "Enter"].includes(key) && !(shiftKey || ctrlKey || metaKey);
    if (target instanceof Element && target.matches(".lecture-upload button")) target.toggleAttribute("data-lm-suppress-shortcuts", presses);
  };
  addEventListener("keydown", keepKeys, true);

  const announcement = await model.widget_manager.get_model(model.get("status").replace("IPY_MODEL_", ""));
  announcement.on("change:value", () => {
    clearTimeout(timer);
    trouble.textContent = "";
    status.textContent = announcement.get("value");
  });
  return () => removeEventListener("keydown", keepKeys, true);
}

export default { render };
