// How the HTML round a table follows its animation.

import { useRef, useState } from "preact/hooks";
import { useLatest, useScope } from "../ui/hooks.js";

/** @typedef {import("./table.js").Table} Table */

/** @type {(table: Table, listener: (elapsed: number) => unknown) => void} */
export function useFrames(table, listener) {
  const latest = useLatest(listener);
  useScope((signal) => table.onFrame((elapsed) => latest.current(elapsed), signal), [table]);
}

/**
 * Reads some plain facts on every frame, and renders again only when they differ.
 * @type {<Facts>(table: Table, read: () => Facts) => Facts}
 */
export function useFacts(table, read) {
  const facts = read();
  const shown = useRef("");
  const [, setTurn] = useState(0);
  shown.current = JSON.stringify(facts);
  useFrames(table, () => JSON.stringify(read()) === shown.current || setTurn((turn) => turn + 1));
  return facts;
}
