// The style of a problem. It is in a script, so that it reaches every host together with the controls.

export const STYLE = `
.lecture-problem > .lecture-question { margin: 0.4em 0; }
.lecture-problem math[display=block] { margin: 0.4em 0; }
.lecture-problem mtd { math-style: normal; }
.lecture-problem [columnlines] mtd { padding-inline: 0.5em !important; }
.lecture-problem [columnlines^=solid] mtd:first-child { border-right: 1px solid; }
.lecture-problem:has(details[open]) .lecture-result > span { display: none; }
.lecture-problem .lecture-answers { display: flex; flex-wrap: wrap; align-items: start; gap: 0.3em 1.5em; }
.lecture-answer:has(.lecture-wrong, .lecture-undecided) { flex-basis: 100%; }
.lecture-answer label { display: inline-flex; flex-wrap: wrap; align-items: center; gap: 0.4em; }
.lecture-problem :is(input, button) {
  box-sizing: border-box; min-height: 2em; padding: 0 0.6em; border: 1px solid #7b8794; border-radius: 5px;
  background: none; color: inherit; font: inherit; font-size: max(1em, 16px);
}
.lecture-problem input { width: 6.5em; }
.lecture-problem button { margin: 0.2em 0.5em 0.2em 0; font-size: 1em; cursor: pointer; }
.lecture-verdict:not(:empty) { margin: 0.3em 0; padding: 0.1em 0.6em; border-left: 4px solid #6b7785; }
.lecture-verdict.lecture-correct { border-color: #00875f; }
.lecture-verdict.lecture-wrong { border-color: #d93a30; }
.lecture-problem .lecture-result:empty { margin: 0; }
@media print {
  .lecture-problem { break-inside: avoid; }
  .lecture-problem input { width: 9em; border-width: 0 0 1px; border-radius: 0; }
  .lecture-problem:not(:has(details[open])) .lecture-answers { margin-top: var(--lecture-room, 7em) !important; }
  .lecture-actions, .lecture-verdict, .lecture-result, .lecture-solution:not([open]) { display: none; }
}`;
