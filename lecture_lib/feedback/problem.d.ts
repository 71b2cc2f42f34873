// What `Problem.describe()` returns. Each text is HTML.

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
