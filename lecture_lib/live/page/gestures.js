// Telling a drag and a click on a picture from a swipe, which scrolls the page and changes nothing.

const HOLD = 350; // milliseconds for which a finger must rest on a point before it can drag in every direction
const MOUSE_SLACK = 4; // pixels that a click may move, as is the next
const FINGER_SLACK = 6;

/**
 * What lies under a pointer that goes down. Only a point has `pickUp` and `drag`.
 * @typedef {{ click(): void, pickUp?(): void, drag?(to: PointerEvent): void }} Target
 */

/** @param {HTMLElement} img @param {(event: PointerEvent) => Target | null} targetOf */
export function followGestures(img, targetOf) {
  /** @type {{ start: PointerEvent, target: Target, kind: "click" | "drag" | "swipe", isDown: boolean } | null} */
  let gesture = null;
  let timer = 0;

  img.onpointerdown = (start) => {
    clearTimeout(timer);
    const target = start.button === 0 && start.isPrimary ? targetOf(start) : null; // a second finger zooms
    gesture = target && { start, target, kind: "click", isDown: true };
    if (!target) return;
    img.setPointerCapture(start.pointerId);
    if (isFinger(start)) timer = setTimeout(() => target.pickUp?.(), HOLD);
  };
  img.onpointermove = (event) => {
    if (!gesture?.isDown || !event.isPrimary) return;
    if (gesture.kind === "click") gesture.kind = kindOf(gesture.start, event);
    if (gesture.kind !== "click") clearTimeout(timer);
    if (gesture.kind === "drag") gesture.target.drag?.(event);
  };
  img.onpointerup = (event) => {
    clearTimeout(timer);
    if (!gesture) return;
    gesture.isDown = false;
    if (gesture.target.drag && isFinger(event) && hasRested(gesture.start, event)) gesture = null; // it put the point back
  };
  img.onpointercancel = () => {
    clearTimeout(timer);
    gesture = null;
  };
  // A browser sends no click for a finger that only stops the page from scrolling.
  img.onclick = () => {
    if (gesture?.kind === "click") gesture.target.click();
    gesture = null;
  };

  /** @param {TouchEvent} event */
  const holdPage = (event) => {
    if (!gesture?.target.drag || gesture.kind === "swipe" || !event.cancelable) return;
    if (gesture.kind === "drag" || hasRested(gesture.start, event)) event.preventDefault();
  };
  img.addEventListener("touchmove", holdPage, { passive: false });
  img.oncontextmenu = (event) => {
    if (gesture?.isDown && gesture.target.drag && isFinger(gesture.start)) event.preventDefault();
  };
}

/** A pen scrolls the page as a finger does. @param {PointerEvent} event */
export function isFinger(event) {
  return event.pointerType !== "mouse";
}

/** The events' own times count, because a busy page receives them late. @param {Event} start @param {Event} event */
function hasRested(start, event) {
  return event.timeStamp - start.timeStamp >= HOLD;
}

/** A finger drags if it has rested, or if it moves sideways where the page cannot. @param {PointerEvent} start @param {PointerEvent} event */
function kindOf(start, event) {
  const sideways = Math.abs(event.clientX - start.clientX);
  const upOrDown = Math.abs(event.clientY - start.clientY);
  if (Math.hypot(sideways, upOrDown) <= (isFinger(start) ? FINGER_SLACK : MOUSE_SLACK)) return "click";
  if (!isFinger(start) || hasRested(start, event)) return "drag";
  const isZoomedIn = (visualViewport?.scale ?? 1) > 1.01;
  return sideways > 2 * upOrDown && !isZoomedIn ? "drag" : "swipe";
}
