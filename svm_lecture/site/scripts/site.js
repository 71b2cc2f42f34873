// The start of every page of the site.

import { showAnswers, showReview } from "./answers.js";
import { showContents } from "./contents.js";
import { downloadWithWork } from "./download.js";
import { openFoldsWhenNeeded, printWithAnswers } from "./folds.js";
import { addEnlargeButton, fitPrintedText, markWhatScrolls } from "./layout.js";
import { Lesson } from "./lesson.js";
import { addEarlierProgress } from "./merging.js";
import { $, $$, data } from "./page.js";
import { keepPosition, rememberPlace } from "./place.js";
import { recordProblems } from "./problems.js";
import { SitePanel } from "./recorded.js";
import { showSearch } from "./search.js";
import { followSections, showSidebar } from "./sidebar.js";

function showLesson() {
  for (const picture of $$(".wide")) addEnlargeButton(picture);
  const lesson = data.python && new Lesson(data.python);
  if (!lesson) for (const figure of $$("figure.panel")) SitePanel.fromFigure(figure);
  showAnswers();
  openFoldsWhenNeeded();
  fitPrintedText();
  followSections();
  rememberPlace();
  $("#print").onclick = () => (lesson ? lesson.whenUpToDate(printWithAnswers) : printWithAnswers());
  $$("nav a[download]").forEach(downloadWithWork);
}

/** @type {Record<string, () => void>} */
const pages = { lesson: showLesson, contents: showContents, search: showSearch, review: showReview };
addEarlierProgress();
recordProblems();
showSidebar();
pages[document.body.dataset.kind ?? ""]();
keepPosition();
// Typesetting and unfolding resize the page too. A hint resizes it again, so it waits for the next frame.
new ResizeObserver(() => requestAnimationFrame(markWhatScrolls)).observe(document.body);
