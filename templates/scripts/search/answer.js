// Answers a query from all the indexes. It touches no page.
//
// A query asks either for lines or for entries. Entries are matched by name, value, words or signature.
// Each match has a cost, and the cheapest comes first. Typos are tried only if little matches as typed.

/**
 * @typedef {object} Answer
 * @property {Query} query
 * @property {Match[] | Line[]} found In the order to show.
 * @property {string} tally
 */

/**
 * @param {Index[]} indexes
 * @param {string} typed
 * @returns {Promise<Answer>}
 */
async function answerQuery(indexes, typed) {
  const query = parseQuery(typed);
  const isEmpty = Object.values(query).every((part) => part.length === 0);
  if (isEmpty) return { query, found: [], tally: "" };
  const unknown = unknownFilter(indexes, query);
  if (unknown) return { query, found: [], tally: unknown };
  const chosen = indexes.filter(({ api }) => query.api.length === 0 || query.api.some((wanted) => wanted.toLowerCase() === api));
  /** @type {Set<string>} */
  const missing = new Set();
  /**
   * @template T
   * @param {(index: Index) => Promise<T[]>} search
   */
  const inAll = async (search) => {
    const lists = chosen.map((index) => search(index).catch((error) => {
      if (!(error instanceof ShardError)) throw error;
      missing.add(index.api);
      return [];
    }));
    return (await Promise.all(lists)).flat();
  };
  const entries = async () => {
    const asTyped = await inAll((index) => matchEntries(index, query, false));
    // Among many results, near misses would only be noise.
    return bestFirst(asTyped.length < 5 ? await inAll((index) => matchEntries(index, query, true)) : asTyped);
  };
  const wantsLines = query.refs.length + query.defs.length > 0;
  const found = wantsLines ? await inAll((index) => matchLines(index, query)) : await entries();
  const count = `${found.length ? found.length.toLocaleString("en") : "No"} ${wantsLines ? "line" : "result"}${found.length === 1 ? "" : "s"}`;
  const failure = missing.size ? ` The index of ${[...missing].sort().join(" and ")} did not load.` : "";
  return { query, found, tally: `${count} for “${typed}”.${failure}` };
}

/**
 * @param {Index[]} indexes
 * @param {Query} query
 */
function unknownFilter(indexes, query) {
  const [apis, kinds] = [indexes.map(({ api }) => api), kindFilters.flatMap(([, ...kinds]) => kinds)];
  if (query.api.some((api) => !apis.includes(api.toLowerCase()))) return `The APIs are ${apis.join(", ")}.`;
  if (query.kind.flatMap(kindsOf).some((kind) => !kinds.includes(kind))) return `The kinds are ${kinds.join(", ")}.`;
  return undefined;
}

/**
 * @param {Index} index
 * @param {Query} query
 * @param {boolean} withTypos
 */
async function matchEntries(index, query, withTypos) {
  const passes = filterOf(query);
  if (query.takes.length + query.returns.length === 0) {
    return (await matchText(index, query.text, withTypos)).filter(({ entry }) => passes(entry));
  }
  const named = query.text && new Set((await matchText(index, query.text, withTypos)).map(({ entry }) => entry));
  return (await matchSignatures(index, query)).filter(({ entry }) => passes(entry) && (!named || named.has(entry)));
}

/**
 * @param {Index} index
 * @param {string} text
 * @param {boolean} withTypos
 * @returns {Promise<Match[]>}
 */
async function matchText(index, text, withTypos) {
  const names = await index.names();
  if (!text) return names.entries.map((entry) => ({ entry, cost: entry.obscurity }));
  const named = matchNames(names.names, text, withTypos).concat(matchValues(names, text));
  // One word that starts many names is most likely a name, and needs no text index.
  const isProse = /^[\p{L}\p{N}\s'’,.?_-]+$/u.test(text) && (/\s/.test(text) || (/^\p{L}\p{Ll}{3,}$/u.test(text) && named.length < 50));
  return isProse ? named.concat(await matchWords(index, text)) : named;
}

/**
 * Each entry once, by its best match.
 * @param {Match[]} matches
 */
function bestFirst(matches) {
  const seen = new Set();
  return matches.sort((a, b) => a.cost - b.cost).filter(({ entry }) => !seen.has(entry) && seen.add(entry));
}
