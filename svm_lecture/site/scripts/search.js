// The search page holds the text of the whole course, so it also works from disk.

import { element } from "../../../lecture_lib/live/page/elements.js";
import { $, counted, data, link, typeset } from "./page.js";
import { matcher } from "./words.js";

/** @import { SearchEntry } from "./data" */

const MAX_RESULTS = 30;
const DEFINITION = 5; // about as much as a match in the title

/** @param {SearchEntry} entry @param {(text: string) => number} score */
function rate(entry, score) {
  const scores = entry.paragraphs.map(score);
  const best = Math.max(0, ...scores);
  const inTitle = score(entry.title) * (2 + 10 / (entry.title.length + 5)); // a short title is a closer match
  const mentions = Math.log1p(scores.filter((each) => each >= 1).length);
  const isDefinedHere = entry.defines.some((term) => score(term) === 2);
  return { ...entry, rating: inTitle + DEFINITION * Number(isDefinedHere) + best + mentions, excerpt: entry.paragraphs[scores.indexOf(best)] ?? "" };
}

export function showSearch() {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  $("input[name=q]").value = query;
  const { score, isEmpty } = matcher(query, data.entries.flatMap(({ title, paragraphs }) => [title, ...paragraphs]));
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
