// The records of the student's code. Whatever replaces some code keeps it among the `earlier` versions.

import { $, data } from "./page.js";
import { changeProgress, readProgress } from "./progress.js";

/** @import { CodeRecord, EditableCell, Progress } from "./data" */

/**
 * The record of each cell that has one, by the cell's id. Those records get the present names of their cells.
 * @param {Progress} progress
 */
export function recordsById(progress = readProgress()) {
  /** @type {Map<string, CodeRecord>} */
  const found = new Map();
  /** @type {((names: string[]) => string)[]} */
  const comparisons = [(names) => names.join(), (names) => names[0], (names) => names[1], (names) => names[2]];
  const free = new Set(progress.cells);
  for (const key of comparisons) {
    const candidates = new Map([...free].map((record) => [key(record.names), record]));
    for (const { id, names } of data.editors) {
      const record = candidates.get(key(names));
      if (record && !found.has(id) && free.delete(record)) found.set(id, Object.assign(record, { names }));
    }
  }
  return found;
}

/** It returns the changed record. @param {EditableCell} cell @param {(record: CodeRecord) => unknown} change */
export function changeRecord({ id, names }, change) {
  /** @type {CodeRecord} */
  let record = { names, time: 0, original: names[1], earlier: [] };
  changeProgress((progress) => {
    record = recordsById(progress).get(id) ?? record;
    if (!progress.cells.includes(record)) progress.cells.push(record);
    change(record);
  });
  return record;
}

/** @param {CodeRecord} record @param {string | undefined} code */
export function keep(record, code) {
  if (code?.trim()) record.earlier = [...new Set([code, ...record.earlier])];
}

/** Whether the code that the editor holds has passed the present version of the task. @param {EditableCell} cell @param {CodeRecord | undefined} record */
export function isSolved(cell, record) {
  return Boolean(record?.passed && record.passed.code === record.code && record.passed.task === cell.task);
}

/** For each lesson but this one, the code that last ran in its tasks. @param {Map<string, CodeRecord>} records */
export function codeOfOtherLessons(records) {
  /** @type {Record<string, string[]>} */
  const lessons = {};
  for (const { id, lesson, task } of data.editors) {
    if (!task || $(`[data-item="${CSS.escape(id)}"]`)) continue;
    const ran = records.get(id)?.ran;
    lessons[lesson] = [...(lessons[lesson] ?? []), ...(ran ? [ran] : [])];
  }
  return lessons;
}

/**
 * Add the code of other progress. Of two versions of one cell, the newer one goes into the editor.
 * @param {Progress} progress @param {Progress} restored @param {boolean} isLater @returns {number} How many cells had two versions.
 */
export function addCode(progress, restored, isLater) {
  for (const each of [progress, restored]) recordsById(each); // equal cells now have equal names
  let conflicts = 0;
  for (const theirs of restored.cells) {
    const ours = progress.cells.find((record) => record.names.join() === theirs.names.join());
    if (!ours) {
      progress.cells.push(theirs);
      continue;
    }
    const winsWithoutTime = !ours.time && (ours.code === undefined || (isLater && theirs.code !== undefined));
    const [newer, older] = theirs.time > ours.time || winsWithoutTime ? [theirs, { ...ours }] : [{ ...ours }, theirs];
    const verdicts = [newer.passed, older.passed];
    const passed = verdicts.find((verdict) => verdict && verdict.code === newer.code) ?? verdicts.find(Boolean);
    const earlier = [...new Set([...newer.earlier, ...older.earlier])];
    Object.assign(ours, { code: newer.code, time: newer.time, original: newer.original, ran: newer.ran ?? ours.ran, passed, earlier });
    if (older.code === undefined || older.code === newer.code) continue;
    keep(ours, older.code);
    conflicts += 1;
  }
  return conflicts;
}
