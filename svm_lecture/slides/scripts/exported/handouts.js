// What an exported deck prints: its whole lecture, with or without the answers to the votes.

import { asksToPrint } from "../../../site/scripts/page.js";
import { $ } from "../dom.js";
import { deck, sayBriefly } from "../navigation.js";
import { cellsOf, lectureOf, prepare } from "./decks.js";

const INCOMPLETE = "A part of the lecture could not be loaded, so nothing was printed. Check your connection, and try again.";
const dialog = $("#print");

export function handout() {
  const ready = [...cellsOf.keys()];
  const decks = lectureOf(deck.address).flatMap((address) => ready.find((each) => each.address === address) ?? []);
  return { decks: decks.length ? decks : [deck], withAnswers: $("#with-answers").checked };
}

export function offerPrinting() {
  $("#ask-to-print").onclick = ask;
  addEventListener("keydown", (event) => asksToPrint(event) && ask(event));
  dialog.onclose = () => dialog.returnValue && printWhenLoaded();
}

function ask(/** @type {Event} */ event) {
  event.preventDefault();
  $("#print-title").textContent = lectureOf(deck.address).length > 1 ? "Print the whole lecture" : "Print this deck";
  dialog.returnValue = "";
  dialog.showModal();
}

async function printWhenLoaded() {
  try {
    await Promise.all(lectureOf(deck.address).map(prepare));
  } catch {
    return sayBriefly(INCOMPLETE);
  }
  print();
}
