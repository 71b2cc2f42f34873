// What `Problem.describe()` returns, and what a browser remembers of a problem. Each text is HTML.

export type Problem = {
  kind: "problem";
  id: string; // it changes with the name, and with the first published version
  name: string;
  lesson: string; // empty, unless the problem comes from `for_review`
  tolerance: number; // the largest absolute error of a right answer
  accuracy: string; // a sentence that tells the student how to round
  versions: Version[]; // fewer than were asked for, if the problem has no more
};

export type Version = {
  key: string; // it is the same for two versions that ask the same
  statement: string;
  answers: Answer[];
  solution: string;
};

/** The answer and its mistakes are more than two tolerances from each other. */
export type Answer = { label: string; value: number; mistakes: { value: number; why: string }[] };

/**
 * One thing that a student did with one version. "drawn" begins a new try of that version. "corrected" is a
 * right answer after a wrong one. The solution was "given up" for, or "shown" in another way, as in a print.
 */
export type Outcome = "drawn" | "right" | "corrected" | "wrong" | "given up" | "shown";
export type Attempt = { problem: string; version: string; outcome: Outcome; time: number };

/** Where the attempts at all problems are kept. */
export type Log = { read(): Attempt[]; add(attempt: Attempt): void };
