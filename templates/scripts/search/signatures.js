// Finds functions by the types that they take and return.
//
// Types are compared as words in lower case, without scopes or `const`. A type that a function writes
// through a pointer counts as both taken and returned, at a higher cost.

/** @typedef {[row: number, types: [takes: string, fills: string, returns: string], url: string][]} SignatureShard */

/**
 * The words that must be in a signature: `const cl::Buffer *` asks for `buffer`.
 * @param {string[]} types
 */
function typeWords(types) {
  const words = types.flatMap((type) => type.toLowerCase().replace(/\w*::/g, "").match(/[\p{L}\p{N}_]+/gu) ?? []);
  return words.filter((word) => !["const", "struct", "enum", "union", "class", "typename"].includes(word));
}

/**
 * @param {Index} index
 * @param {Query} query
 * @returns {Promise<Match[]>}
 */
async function matchSignatures(index, query) {
  const [{ entries }, shard] = await Promise.all([index.names(), index.shard("signatures")]);
  const [takes, returns] = [typeWords(query.takes), typeWords(query.returns)];
  /** @param {string} words @param {string} word */
  const has = (words, word) => words.includes(word) && words.split(" ").includes(word);
  /** @type {Match[]} */
  const matches = [];
  for (const [row, [taken, filled, returned], url] of /** @type {SignatureShard} */ (shard)) {
    const entry = entries[row];
    if (!entry || !takes.every((word) => has(taken, word) || has(filled, word))) continue;
    if (!returns.every((word) => has(returned, word) || has(filled, word))) continue;
    const isIndirect = returns.some((word) => !has(returned, word));
    const isOutput = takes.some((word) => !has(taken, word));
    const cost = entry.obscurity + costOfExtra(entry.name.length) / 4 + (isIndirect ? 8 : 0) + (isOutput ? 3 : 0);
    matches.push({ entry, cost, url, note: isIndirect ? "through a pointer" : "" });
  }
  return matches;
}
