// A code cell of an exported deck. Python draws only its panels, and its other outputs stay as they were exported.

import { showOutputs } from "../../../site/scripts/outputs.js";
import { SitePanel } from "../../../site/scripts/recorded.js";
import { NEAR } from "../../../site/scripts/schedule.js";
import { $, $$ } from "../dom.js";

/**
 * @import { Frame, Request } from "../../../../lecture_lib/live/page/messages"
 * @import { Output } from "../../../site/scripts/data"
 * @import { Deck } from "../deck.js"
 */

const NEAR_SLIDES = 8; // Python prepares the panels of so many slides, while the lecturer speaks

export class SlideCell {
  isTask = false;
  box = document.createElement("div"); // the schedule would mark outdated results in it, but no code changes here
  #deck;
  #places;

  /** A static site has no code, but its panels have the numbers of their cells too. @param {Deck} deck @param {string[]} code */
  static allOf(deck, code) {
    const numbers = $$(".live[data-cell]", deck.root).map((place) => Number(place.dataset.cell));
    const length = Math.max(-1, ...numbers) + 1;
    return Array.from({ length }, (_, number) => new SlideCell(deck, number, code[number] ?? ""));
  }

  /** @param {Deck} deck @param {number} number @param {string} source */
  constructor(deck, number, source) {
    this.#deck = deck;
    this.#places = $$(`.live[data-cell="${number}"]`, deck.root);
    this.number = number;
    this.source = source;
    this.panels = this.#places.map((place) => SitePanel.fromFigure($("figure", place)));
    for (const panel of this.panels) panel.keepsRecording = true;
    this.takesOutputs = this.panels.length > 0;
  }

  get awaitsPython() {
    return this.panels.some((panel) => panel.awaitsPython);
  }

  /** For the schedule, the present slide is the screen. */
  get screensAway() {
    const slide = this.#deck.slides.findIndex((each) => each.contains(this.#places[0]));
    return (NEAR * Math.abs(slide - this.#deck.at)) / NEAR_SLIDES;
  }

  /** @param {Output[]} outputs @param {(number: number, request: Request) => Promise<Frame | null>} askPython */
  show(outputs, askPython) {
    const drawn = outputs.filter((output) => output.panel);
    this.panels = this.panels.map((panel, k) => {
      const number = Number(this.#places[k].dataset.panel);
      const opening = drawn[number]?.panel;
      if (!opening) {
        panel.expectNoPython();
        return panel;
      }
      const output = { panel: { ...opening, parts: undefined } };
      return showOutputs(this.#places[k], [output], [panel], (_, request) => askPython(number, request))[0];
    });
  }
}
