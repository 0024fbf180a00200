// Reads the lists of queries in `queries/`.

import { readFileSync } from "node:fs";

export const queryLists = ["samples", "more"];

/**
 * Each query, with a test of the qualified name that must come first.
 * @param {string} list
 */
export function readQueries(list) {
  const [, ...rows] = readFileSync(new URL(`queries/${list}.tsv`, import.meta.url), "utf8").trim().split("\n");
  return rows.map((row) => {
    const [, query = "", pattern = ""] = row.trim().split("\t");
    const isRight = (/** @type {string} */ name) => [name, name.replace(/.*::/, "")].some((spelling) => new RegExp(pattern).test(spelling));
    return { query, isRight };
  });
}
