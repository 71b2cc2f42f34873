// What follows from a student's attempts at one problem.

/** @import { Attempt, Log, Outcome } from "./described" */

/** A notebook and a deck remember the attempts until their page is closed. @returns {Log} */
export function logInMemory() {
  /** @type {Attempt[]} */
  const all = [];
  return { read: () => all, add: (attempt) => all.push(attempt) };
}

export class Attempts {
  /** @param {string} problem Its id. @param {Log} log */
  constructor(problem, log) {
    this.problem = problem;
    this.log = log;
  }

  // The log is read each time, because another tab or another copy of the problem may have added to it.
  get all() {
    const own = this.log.read().filter(({ problem }) => problem === this.problem);
    return own.sort((a, b) => a.time - b.time);
  }

  get isSolved() {
    return this.all.some(({ outcome }) => outcome === "right" || outcome === "corrected");
  }

  // It stays missed until a version is solved at the first try.
  get isMissed() {
    const last = this.all.findLast(({ outcome }) => ["right", "wrong", "given up"].includes(outcome));
    return Boolean(last && last.outcome !== "right");
  }

  /** What has happened in the present try of this version. @param {string} version */
  stateOf(version) {
    const outcomes = this.all.filter((attempt) => attempt.version === version).map(({ outcome }) => outcome);
    const present = outcomes.slice(outcomes.lastIndexOf("drawn") + 1);
    return {
      isUsed: present.length > 0,
      wasWrong: present.includes("wrong"),
      isSolved: present.includes("right") || present.includes("corrected"),
      isRevealed: present.includes("given up") || present.includes("shown"),
    };
  }

  /** Only the first wrong answer to a version is recorded, and nothing after its end. @param {string} version @param {Outcome} outcome */
  record(version, outcome) {
    const { wasWrong, isSolved, isRevealed } = this.stateOf(version);
    if (outcome !== "drawn" && (isSolved || isRevealed || (wasWrong && outcome === "wrong"))) return;
    const time = Math.max(Date.now(), (this.all.at(-1)?.time ?? 0) + 1); // a clock can be put back
    this.log.add({ problem: this.problem, version, outcome: outcome === "right" && wasWrong ? "corrected" : outcome, time });
  }

  /** The version on which the student last worked. @param {string[]} versions */
  latest(versions) {
    return this.all.findLast(({ version }) => versions.includes(version))?.version ?? versions[0];
  }

  /** The version that the student had longest ago. A used one returns only when all others are used. @param {string[]} versions @param {string} present */
  next(versions, present) {
    const had = [versions[0], ...this.all.map(({ version }) => version)];
    const others = versions.filter((version) => version !== present).sort((a, b) => had.lastIndexOf(a) - had.lastIndexOf(b));
    return others.find((version) => !this.stateOf(version).isUsed) ?? others[0] ?? present;
  }
}
