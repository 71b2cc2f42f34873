// The decks that are loaded: the one on the screen and its neighbours. Each has a kernel, which ends with it.

import { isOutOfDate, loadDeck, stopKernel } from "./loading.js";
import { deck } from "./navigation.js";

/** @import { Deck } from "./deck.js" */

const decks = new Map([[deck.address, Promise.resolve(deck)]]); // by address

export function prepare(/** @type {string} */ address) {
  const loading = decks.get(address) ?? loadDeck(address);
  decks.set(address, loading);
  loading.catch(() => decks.delete(address));
  return loading;
}

export async function prepareNewest(/** @type {string} */ address) {
  const loaded = await prepare(address);
  if (!(await isOutOfDate(loaded)) || loaded === deck) return loaded;
  forget(address);
  return prepare(address);
}

/** @param {Deck} old @param {Deck} fresh */
export function replace(old, fresh) {
  decks.set(old.address, Promise.resolve(fresh));
  discard(old);
}

export function keepOnly(/** @type {(string | undefined)[]} */ addresses) {
  [...decks.keys()].filter((address) => !addresses.includes(address)).forEach(forget);
}

export function stopAllKernels() {
  for (const loading of decks.values()) loading.then(stopKernel, () => {});
}

export function discard(/** @type {Deck} */ old) {
  stopKernel(old);
  old.root.remove();
}

function forget(/** @type {string} */ address) {
  decks.get(address)?.then(discard, () => {});
  decks.delete(address);
}
