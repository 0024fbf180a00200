// Finds entries by the words of their names, summaries and descriptions.
//
// Each word of the query is cut to its stem, and gets a cost in every entry by where it is found there.
// An entry's cost is the sum, and one word in four may be missing.

/** @typedef {[word: string, rows: number[]][]} WordShard */

const fillers = new Set("a an and are be by can do does for from how i in into is it its my of on onto or that the to what which with".split(" "));

/**
 * What a word's forms have in common, roughly. It keeps the first two letters, which choose the shard.
 * @param {string} word
 */
function stemOf(word) {
  const singular = word.replace(/(?<=..)ie[sd]$/, "y").replace(/(?<=..[^su])s$/, "");
  const root = singular.replace(/(?<=...)(ing|ed|ion|e)$/, "").replace(/(?<=...)(at|is|iz|izat|isat)$/, "");
  return root.replace(/(?<=..)(.)\1$/, "$1");
}

/** @param {string} text */
const wordsOfText = (text) => text.toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean);

/** Where a word of the query may be found, and what that costs. */
const Found = { inName: 0, inNameAsPart: 1.5, inSummary: 1.5, inScope: 3, inDescription: 4, nowhere: 14 };

/**
 * By row, what one word of the query costs.
 * @param {Index} index
 * @param {string} word
 * @param {boolean} isUnfinished Whether it may be only the start of a word.
 */
async function costsOfWord(index, word, isUnfinished) {
  const [{ wordShards }, { entries, names }] = await Promise.all([index.contents(), index.names()]);
  const shard = /** @type {WordShard} */ (await index.shard(`words/${shardOf([...word].slice(0, 2).join(""), wordShards)}`));
  const stem = stemOf(word);
  const start = stem.replace(/y$/, "");
  /** @param {string} other */
  const fits = (other) => other.startsWith(start) && (stemOf(other) === stem || (isUnfinished && word.length > 2 && other.startsWith(word)));
  const costs = new Float32Array(entries.length).fill(Found.nowhere);
  /** @param {number} row @param {number} cost */
  const lower = (row, cost) => (costs[row] = Math.min(costs[row] ?? cost, cost));
  /** @param {string} text @param {(text: string) => string[]} split */
  const isIn = (text, split) => text.toLowerCase().includes(start) && split(text).some(fits);
  for (const [other, rows] of shard) {
    if (!fits(other)) continue;
    for (const row of rows) lower(row, isIn(entries[row]?.brief ?? "", wordsOfText) ? Found.inSummary : Found.inDescription);
  }
  for (const { text, flat, bearers } of names) {
    if (!flat.includes(start)) continue;
    const cost = isIn(text, wordsOfName) ? Found.inName : stem.length > 2 && flat.includes(stem) ? Found.inNameAsPart : Found.nowhere;
    for (const { entry, language } of bearers) if (!language) lower(entry.row, cost);
  }
  // The rows of one scope are together.
  let [lastScope, isInScope] = ["", false];
  for (const { scope, row } of entries) {
    if (scope !== lastScope) [lastScope, isInScope] = [scope, isIn(scope, wordsOfName)];
    if (isInScope) lower(row, Found.inScope);
  }
  return costs;
}

/** A keystroke changes one word, so the others' costs are kept. */
const recentWordCosts = /** @type {Map<string, Float32Array>} */ (new Map());

/**
 * @param {Index} index
 * @param {string} text
 * @returns {Promise<Match[]>}
 */
async function matchWords(index, text) {
  const all = wordsOfText(text);
  const words = [...new Set(all.filter((word) => word.length > 1 && !fillers.has(word)))].slice(0, 12);
  if (words.length === 0) return [];
  if (recentWordCosts.size > 100) recentWordCosts.clear();
  const costs = await Promise.all(words.map(async (word) => {
    const isUnfinished = word === all.at(-1);
    const key = `${index.api} ${word} ${isUnfinished}`;
    const found = recentWordCosts.get(key) ?? (await costsOfWord(index, word, isUnfinished));
    recentWordCosts.set(key, found);
    return found;
  }));
  const stems = new Set(all.map(stemOf));
  const phrase = all.join(" ");
  const mayMiss = Math.floor((words.length - 1) / 3);
  /** @type {Match[]} */
  const matches = [];
  (await index.names()).entries.forEach((entry, row) => {
    let sum = 0, missed = 0;
    for (const ofWord of costs) {
      sum += ofWord[row] ?? 0;
      missed += Number(ofWord[row] === Found.nowhere);
    }
    if (missed > mayMiss) return;
    // A name or a summary that says little else is more surely about these words. Words mostly describe an action.
    const others = words.length > 1 ? wordsOfName(entry.name).filter((word) => !stems.has(stemOf(word))).length : entry.name.length / 6;
    const besides = others * 0.6 + Math.min(1.5, entry.brief.length / 80) + (entry.kind === "function" ? 0 : 1);
    // A summary that has the words as they were typed is as good as a name.
    const isQuoted = words.length > 1 && entry.brief.toLowerCase().includes(phrase);
    matches.push({ entry, cost: Fit.description + (isQuoted ? 0 : sum) + besides + entry.obscurity });
  });
  return matches;
}
