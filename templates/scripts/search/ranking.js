// How results are weighed. A result's cost is that of its fit plus its obscurity, and the lowest leads.

/**
 * @typedef {object} Match
 * @property {Entry} entry
 * @property {number} cost
 * @property {string} [note] Why it matches, if its name does not show that.
 * @property {string} [url] Of the overload that matches, if that is not the first.
 */

/** What each way to fit a query costs. */
const Fit = {
  value: -40,
  exact: 0,
  anyStyle: 5,
  afterFirstWord: 9,
  prefix: 22,
  prefixAfterFirstWord: 27,
  wholeWords: 30,
  description: 30,
  wordStart: 34,
  substring: 44,
  typo: 50,
  eachTypo: 12,
};

/** Kinds that people seldom mean, where another has the same name. */
const kindCosts = /** @type {Record<string, number>} */ ({
  enumerator: 1, macro: 1, variable: 2, field: 2, friend: 6, namespace: 2, group: 2, page: 2, file: 3,
});

/**
 * Public, documented, current and much-used names lead.
 * @param {Entry} entry
 * @param {number} uses How many lines refer to it.
 */
function obscurity({ name, scope, kind, brief, traits }, uses) {
  let cost = (kindCosts[kind] ?? 0) + (brief ? 0 : 2) - Math.min(1.5, Math.log2(1 + uses) / 5);
  if (traits & Trait.member) {
    // Members have everyday names, such as `stream`, and a constructor only repeats its class.
    const isMethod = kind === "function" && !scope.endsWith(name.replace("~", ""));
    cost += isMethod ? 6 : kind === "class" || kind === "struct" || kind === "enum" ? 8 : 26;
  }
  if (traits & Trait.internal) cost += 12;
  if (traits & Trait.deprecated) cost += 4;
  if (traits & Trait.extension) cost += 2;
  return traits & Trait.bound ? cost - 1 : cost;
}

/**
 * Among like matches, the name with the least left over leads.
 * @param {number} letters
 */
const costOfExtra = (letters) => Math.min(8, letters * 0.3);
