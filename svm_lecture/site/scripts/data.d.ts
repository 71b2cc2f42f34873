// What the export writes into a page, what Python sends to it, and what the browser stores.

import type { Attempt } from "../../../lecture_lib/feedback/page/described";
import type { Opening } from "../../../lecture_lib/live/page/messages";

export type Option = [text: string, isRight: boolean];
export type Question = { id: string; lesson: string; isPrediction: boolean; question: string; options: Option[] };
export type EditableCell = { id: string; lesson: string; names: string[]; task: string | null }; // `task` is its version
export type LiveCell = { code: string; task: { original: string; checks: string[] } | null }; // see tasks.py
export type PythonSettings = { worker: string; packages: string[]; files: string[]; bytes: number };
export type SearchEntry = { address: string; lesson: string; title: string; paragraphs: string[]; defines: string[] };
export type ReviewItem = { id: string; html: string; address: string; section: string };

export type PageData = {
  questions: Question[]; // of the whole course, as are the problems and the editors
  problems: { id: string; lesson: string }[];
  editors: EditableCell[];
  python?: PythonSettings; // on a live lesson page, as are the next three
  cells: LiveCell[];
  scratch: EditableCell; // it is also among the editors
  editorFolder: string; // that of the editor's library, or empty if the export could not get it
  entries: SearchEntry[]; // on the search page
  review: ReviewItem[]; // on the review page
  decks: Record<string, string>; // on the page of a deck: for the address of each deck, that of its script
  lecture: string[]; // there too: the addresses of the decks of the short lecture
};

/** The pictures that were drawn in advance, for some positions of a panel's main control. */
export type Recording = {
  opening: Opening;
  main: string | null;
  label: string | null;
  others: string[]; // further choices, of which every combination is recorded
  fixed: string[];
  drags: boolean;
  responds: boolean;
  frames: { picture: string; readout: [string, string][]; value: string; position: any; choices: Record<string, string> }[];
};

export type Output = {
  printed?: string;
  note?: string;
  forms?: Record<string, string>;
  panel?: Opening;
  passed?: boolean;
  error?: string;
  trace?: string[]; // the student's lines that led to the error
  line?: number; // for the editor to mark, unless it is 0
};

/** A student's progress, in the browser and in its downloaded file. Later releases must read it, and version 1. */
export type Progress = {
  format: "svm-lecture progress";
  version: 2;
  answers: Answer[];
  attempts: Attempt[]; // at the problems. A stored text need not have this list
  cells: CodeRecord[];
  place?: { address: string; title: string };
  usesPython?: boolean;
};

/** The first answer to a question. It counts for every question that has this text and these options. */
export type Answer = {
  question: string;
  options: Option[];
  text: string; // of the chosen option
  right: boolean;
  time: number;
  reviewed?: boolean; // the student has since chosen the right option on the review page
};

export type CodeRecord = {
  names: string[]; // those of its cell in the export that last showed it
  time: number; // of the last edit, or 0 if that is not known
  code?: string; // what the editor holds, unless that is the original code
  original: string; // the second name of the cell from which the student began to write `code`
  ran?: string; // the last code that ran to its end, unless that was the original code
  passed?: { code: string; task: string }; // the last code that passed, and the version of the task that it passed
  earlier: string[]; // code that was replaced, the newest first
};
