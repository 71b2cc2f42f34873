// The addresses of the exported decks, and the scripts that hold their slides. See site/decks.py.

import { data, isOnDisk, textOfScript } from "../../../site/scripts/page.js";
import { $ } from "../dom.js";

/** @type {Map<HTMLElement, string[]>} The code cells of each deck's notebook, on a live site. */
export const codeOf = new Map();

const query = new URLSearchParams(location.search);
const ending = query.get("short") === "1" ? ".html?short=1" : ".html";
const stemOf = (/** @type {string} */ address) => address.match(/^slides\/([^/]+)\.html/)?.[1] ?? "";
const addressOf = (/** @type {string} */ stem) => `slides/${stem}${ending}`;

export function addressOfPage() {
  const address = addressOf(query.get("deck") ?? "");
  return address in data.decks ? address : addressOf(document.body.dataset.stem ?? "");
}

/** In a short lecture, the deck of a link is short too. @param {HTMLAnchorElement} link */
export function addressOfLink(link) {
  const address = addressOf(stemOf(link.getAttribute("href") ?? ""));
  return address in data.decks ? address : null;
}

/** A page on disk may not change the path in the address bar, so there its query names the deck. @param {string} address */
export function forAddressBar(address) {
  if (!isOnDisk) return address;
  const shown = new URLSearchParams(query);
  if (stemOf(address) === document.body.dataset.stem) shown.delete("deck");
  else shown.set("deck", stemOf(address));
  return `${location.pathname}${shown.size ? `?${shown}` : ""}`;
}

/** Put a deck's slides into the page, and return their root. @param {string} address */
export async function addSlides(address) {
  const { markup, code } = JSON.parse(await textOfScript(data.decks[address]));
  const root = $(".slides", document.createRange().createContextualFragment(markup)); // it runs the scripts of problems
  root.inert = Boolean($(".slides"));
  $("footer").before(root);
  codeOf.set(root, code);
  return root;
}
