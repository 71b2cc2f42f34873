// Which words of a text a query finds.

const NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega";
const GREEK = NAMES.split(" "); // in the order of Unicode, which has two forms of sigma
const FORMULA = /\$\$?[^$]+\$/g;

/** Spellings that count as one word. Both the text and the query get the second form. @type {[RegExp, string][]} */
const SPELLINGS = [
  [/\bvar(?=epsilon|phi|theta|rho)/g, ""],
  [/\b(matri|appendi)ces\b/g, "$1x"],
  [/\b(ind|vert)ices\b/g, "$1ex"],
  [/\b(minim|maxim|optim)a\b/g, "$1um"],
  [/\b(hypothes|analys|diagnos)es\b/g, "$1is"],
  [/(\w{3}[iy])s(?=(e[drs]?|ers|ing|ations?)\b)/g, "$1z"],
  [/(\w{3})our/g, "$1or"],
  [/\bcentre/g, "center"],
  [/\b(label|model)l/g, "$1"],
  [/(\w{2})ies\b/g, "$1y"],
  [/(\w{2}ss)es\b/g, "$1"],
];

/** Case, accents and hyphens do not matter, and a Greek letter finds its name in a formula. @param {string} text */
function plain(text) {
  const unaccented = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const named = unaccented.replace(/[α-ω]/g, (letter) => ` ${GREEK[letter.charCodeAt(0) - "α".charCodeAt(0)]} `);
  const words = named.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  return SPELLINGS.reduce((changed, [spelling, common]) => changed.replace(spelling, common), words);
}

/** A long word matches the start of a word, and a symbol only a whole word. Some scripts have no spaces. @param {string} word */
function patternOf(word) {
  if (!/^[a-z0-9]/.test(word)) return word;
  return word.length <= 2 || GREEK.includes(word) ? ` ${word}(?= )` : ` ${word.replace(/(...[^s])s$/, "$1")}`;
}

/** One letter means a symbol in a formula, so "C" does not find "Part C". "c" finds both cases. @param {string} letter */
function symbolScore(letter) {
  const symbols = [letter, letter.toUpperCase()].map((each) => new RegExp(`(?<![A-Za-z\\\\])${each}(?![A-Za-z])`));
  return (/** @type {string} */ text) => {
    const formulas = text.match(FORMULA)?.join(" ") ?? "";
    return symbols[0].test(formulas) ? 2 : Number(symbols[1].test(formulas));
  };
}

/**
 * `score` goes from 0 for no word to 2 for all of them, side by side.
 * @param {string} query @param {string[]} texts All that is searched.
 * @returns {{ score(text: string): number, isEmpty: boolean }}
 */
export function matcher(query, texts) {
  const letter = query.match(/^[\s$]*([A-Za-z])[\s$]*$/)?.[1];
  if (letter) {
    const score = symbolScore(letter);
    if (texts.some(score)) return { score, isEmpty: false };
  }
  const patterns = plain(query).split(" ").filter(Boolean).map(patternOf);
  const words = patterns.map((pattern) => new RegExp(pattern));
  const phrase = new RegExp(patterns.join(""));
  /** @param {string} text */
  const score = (text) => {
    const searched = ` ${plain(text)} `;
    return words.filter((word) => word.test(searched)).length / words.length + Number(phrase.test(searched));
  };
  return { score, isEmpty: !words.length };
}
