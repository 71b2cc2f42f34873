// The search page holds the text of the whole course, so it also works from disk.

import { element } from "../../../lecture_lib/live/page/elements.js";
import { $, counted, data, link, typeset } from "./page.js";

/** @import { SearchEntry } from "./data" */

const MAX_RESULTS = 30;
/** @type {Record<string, string>} */
const LETTERS = { α: "alpha", β: "beta", γ: "gamma", η: "eta", θ: "theta", λ: "lambda", ξ: "xi", φ: "phi" };

/** Case, accents and hyphens do not matter, and a Greek letter finds its name in a formula. @param {string} text */
function plain(text) {
  const unaccented = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return unaccented.replace(/[α-ω]/g, (letter) => LETTERS[letter] ?? letter).replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

/** A word matches the start of a word, except in scripts that have no spaces. @param {string} query */
function matcher(query) {
  const stems = plain(query).split(" ").filter(Boolean).map((word) => word.replace(/(...[^s])s$/, "$1"));
  const words = stems.map((word) => (/^[a-z0-9]/.test(word) ? ` ${word}` : word));
  const phrase = words.join("");
  /** From 0 for no word to 2 for all of them, side by side. @param {string} text */
  const score = (text) => {
    const searched = ` ${plain(text)}`;
    return words.filter((word) => searched.includes(word)).length / words.length + Number(searched.includes(phrase));
  };
  return { score, isEmpty: !words.length };
}

/** @param {SearchEntry} entry @param {(text: string) => number} score */
function rate(entry, score) {
  const scores = entry.paragraphs.map(score);
  const best = Math.max(0, ...scores);
  const inTitle = score(entry.title) * (2 + 10 / (entry.title.length + 5)); // a short title is a closer match
  const mentions = Math.log1p(scores.filter((each) => each >= 1).length);
  return { ...entry, rating: inTitle + best + mentions, excerpt: entry.paragraphs[scores.indexOf(best)] ?? "" };
}

export function showSearch() {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  $("input[name=q]").value = query;
  const { score, isEmpty } = matcher(query);
  if (isEmpty) return;
  const found = data.entries.filter(({ title, paragraphs }) => score([title, ...paragraphs].join(" ")) >= 1);
  const results = found.map((entry) => rate(entry, score)).sort((a, b) => b.rating - a.rating);
  const shown = results.length > MAX_RESULTS ? ` The best ${MAX_RESULTS} are shown.` : "";
  $("main [role=status]").textContent = results.length ? `The search found ${counted(results.length, "section")}.${shown}` : "No section contains all of these words.";
  for (const { address, lesson, title, excerpt } of results.slice(0, MAX_RESULTS)) {
    const result = $(".results").appendChild(element("li", "prose"));
    result.appendChild(element("h2")).append(link(title, address));
    result.append(element("p", "rest", lesson), element("p", "", excerpt));
  }
  typeset($(".results"));
}
