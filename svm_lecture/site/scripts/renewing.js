// A browser may show its stored copy of a page for days. The progress would then be compared with an old course.

import { $, isOnDisk } from "./page.js";

async function reloadIfOld() {
  const reply = await fetch(location.href, { cache: "no-cache" }).catch(() => null);
  if (!reply?.ok) return;
  const published = new DOMParser().parseFromString(await reply.text(), "text/html");
  const text = $("#page-data", published)?.textContent;
  if (text && text !== $("#page-data").textContent) location.reload();
}

/** Look for a new export now, and whenever the student returns to this page. */
export function followExports() {
  if (isOnDisk) return;
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (navigation?.type !== "reload") reloadIfOld(); // so that two servers that disagree cause no loop
  document.addEventListener("visibilitychange", () => document.hidden || reloadIfOld());
}
