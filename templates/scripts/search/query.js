// Turns the text in the search box into a query.
//
// Operators such as `kind:macro` are taken out first. Plain questions and `A -> B` are then turned into
// those operators, and what remains is the text to search for.

/**
 * @typedef {object} Query
 * @property {string} text What is left when the operators are taken out.
 * @property {string[]} api
 * @property {string[]} kind
 * @property {string[]} path
 * @property {string[]} takes
 * @property {string[]} returns
 * @property {string[]} refs
 * @property {string[]} defs
 */

const operator = /(?<=^|\s)(api|kind|path|takes|returns|refs|defs):(?!:)\s*((?!\w+:(?!:))\S*)/gi;

/** Each plain question, and what it means. */
const questions = /** @type {[RegExp, string][]} */ ([
  [/^(?:(?:which|what|who|all)\s+)?(?:(?:function|method|call)s?\s+)?(?:that\s+)?(?:takes?|taking|accepts?|accepting)\s+(?:an?\s+)?(\S+)$/i, "takes"],
  [/^(?:(?:which|what|who|all)\s+)?(?:(?:function|method|call)s?\s+)?(?:that\s+)?(?:returns?|returning)\s+(?:an?\s+)?(\S+)$/i, "returns"],
  [/^where\s+is\s+(\S+)\s+(?:used|called|referenced)$/i, "refs"],
  [/^(?:who\s+(?:uses|calls)|uses\s+of|references\s+to)\s+(\S+)$/i, "refs"],
  [/^where\s+is\s+(\S+)\s+(?:defined|declared)$/i, "defs"],
]);

/** @param {string} typed */
function parseQuery(typed) {
  /** @type {Query} */
  const query = { text: "", api: [], kind: [], path: [], takes: [], returns: [], refs: [], defs: [] };
  /** @param {string} name @param {string} values */
  const add = (name, values) => {
    query[/** @type {Exclude<keyof Query, "text">} */ (name.toLowerCase())].push(...values.split(",").filter(Boolean));
    return "";
  };
  query.text = typed.replace(operator, (_, name, values) => add(name, values)).trim();
  for (const [question, name] of questions) {
    const subject = question.exec(query.text.replace(/\?$/, "").trimEnd())?.[1];
    if (subject) query.text = add(name, subject);
  }
  const [takes = "", returns] = query.text.split("->");
  if (returns !== undefined && !/operator\s*$/.test(takes)) {
    add("takes", takes);
    query.text = add("returns", returns);
  }
  return query;
}

/** The filters of kind: each one's title, and the kinds that it lets through. */
const kindFilters = /** @type {[title: string, ...kinds: string[]][]} */ ([
  ["Classes", "class", "struct", "union"],
  ["Files", "file"],
  ["Functions", "function"],
  ["Variables", "variable", "field"],
  ["Typedefs", "typedef"],
  ["Enums", "enum"],
  ["Enumerators", "enumerator"],
  ["Friends", "friend"],
  ["Macros", "macro"],
  ["Groups", "group"],
  ["Pages", "page"],
  ["Namespaces", "namespace"],
]);

/**
 * The kinds that a value of `kind:` stands for.
 * @param {string} typed
 */
function kindsOf(typed) {
  const value = typed.toLowerCase();
  const filter = kindFilters.find(([title, kind]) => value === title.toLowerCase() || value === kind);
  return filter ? filter.slice(1) : [value.replace(/s$/, "")];
}

/**
 * @param {Query} query
 * @param {string} path
 */
function fitsPath(query, path) {
  return query.path.length === 0 || query.path.some((part) => path.toLowerCase().includes(part.toLowerCase()));
}

/**
 * @param {Query} query
 * @returns {(entry: Entry) => boolean}
 */
function filterOf(query) {
  const kinds = new Set(query.kind.flatMap(kindsOf));
  return (entry) => (kinds.size === 0 || kinds.has(entry.kind)) && fitsPath(query, entry.path);
}
