// Reading a typed number, and comparing it with an answer.

/** @import { Answer } from "./described" */
/** @typedef {{ kind: "right" | "wrong" | "undecided", html: string }} Verdict */

const ROUNDING_ERROR = 1e-9;
const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const NO_NUMBER = "This is not a number. Type one number, such as −2, 0.375 or 3/8.";

/** @param {string} typed @returns {number | string} The number, or a message that says what to type. */
export function readNumber(typed) {
  // Only the wide forms of Asian keyboards are normalized, because 2² and 1½ would become 22 and 11/2.
  const plain = typed.replace(/[！-～]/g, (sign) => sign.normalize("NFKC"));
  const text = plain.replace(/[−‐‑–—]/g, "-").replace(/[⁄∕÷]/g, "/").trim();
  if (!text) return "Type a number here.";
  const hasGap = /[\d.,]\s+[\d.,]/.test(text) && !/^[-+]?\s*[1-9]\d{0,2}(\s\d{3})+$/.test(text);
  if (hasGap) return "This can be read in more than one way. Type one number with no space between its digits, such as 1.5 or 3/2.";
  const parts = withoutParentheses(text.replace(/\s/g, "")).split("/").map(withoutParentheses);
  if (parts.length > 2 || !parts.every((part) => DECIMAL.test(part))) return NO_NUMBER;
  const unclear = parts.find((part) => /^[-+]?[1-9]\d{0,2},\d{3}$/.test(part));
  if (unclear) return `${unclear} can mean ${unclear.replace(",", ".")} or ${unclear.replace(",", "")}. Type the one that you mean.`;
  const [numerator, denominator = 1] = parts.map((part) => Number(part.replace(",", ".")));
  return Number.isFinite(numerator / denominator) ? numerator / denominator : NO_NUMBER;
}

/** (−2) becomes −2, and −(1/3) becomes −1/3. @param {string} text */
function withoutParentheses(text) {
  return text.replace(/^(-?)\(([^()]*)\)$/, "$1$2");
}

/** @param {string} typed @param {Answer} answer @param {number} tolerance @returns {Verdict} */
export function judge(typed, answer, tolerance) {
  const number = readNumber(typed);
  if (typeof number === "string") return { kind: "undecided", html: number };
  const isWithin = (/** @type {number} */ value, tolerances = 1) => Math.abs(number - value) <= tolerances * tolerance + ROUNDING_ERROR;
  // The student has rounded in the middle of the calculation, or to one place too few.
  const step = 20 * tolerance;
  const hasFewerPlaces = isWithin(Math.round(number / step) * step, 0);
  const isClose = (/** @type {number} */ value) => isWithin(value, hasFewerPlaces ? 10 : 4);

  if (isWithin(answer.value)) return { kind: "right", html: "<b>Right.</b>" };
  const exactMistake = answer.mistakes.find(({ value }) => isWithin(value));
  if (!exactMistake && isClose(answer.value)) {
    return { kind: "undecided", html: "This is close, but not accurate enough. Keep more decimal places in each step." };
  }
  const mistake = exactMistake ?? answer.mistakes.find(({ value }) => isClose(value));
  return { kind: "wrong", html: `<b>No.</b> ${mistake?.why ?? "Check each step of your calculation."}` };
}
