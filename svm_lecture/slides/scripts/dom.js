// Finding elements, and waiting.

/** @type {(selector: string, within?: ParentNode) => HTMLElement & Record<string, any>} */
export const $ = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));
/** @type {(selector: string, within?: ParentNode) => ReturnType<typeof $>[]} */
export const $$ = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
export const pause = (/** @type {number} */ milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function waitUntil(/** @type {() => unknown} */ condition, milliseconds = Infinity) {
  const deadline = performance.now() + milliseconds;
  while (!condition() && performance.now() < deadline) await pause(50);
}
