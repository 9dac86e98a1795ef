// Runs the race once. A worker starts afresh, so neither the page's own calls nor an earlier race can slow anyone.
import { backend } from "slerp";
import { type Result, compareSlerps } from "./contenders.js";
import { randomPairs } from "./pairs.js";

/** How far the race is, and in the end its results. */
export type Report = number | { results: Result[]; backend: string } | { failure: string };

const report = (message: Report): void => postMessage(message);

compareSlerps(randomPairs(8192), 20, report).then(
  (results) => report({ results, backend: backend() }),
  (error: unknown) => report({ failure: String(error) }),
);
