// State that belongs to one component.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Remote } from "../base/remote.js";

/**
 * Sets something up when `inputs` change, with a signal that aborts when they change again or the component goes.
 * @type {(setUp: (signal: AbortSignal) => unknown, inputs: unknown[]) => void}
 */
export function useScope(setUp, inputs) {
  useLayoutEffect(() => {
    const scope = new AbortController();
    setUp(scope.signal);
    return () => scope.abort();
  }, inputs);
}

/** The value of the last render, for callbacks that outlive it. @type {<Value>(value: Value) => {current: Value}} */
export function useLatest(value) {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/**
 * Fetches when `inputs` change. The last answer stays until the next.
 * @type {<Data>(load: (signal: AbortSignal) => Promise<Data>, inputs?: unknown[]) => Remote<Data>}
 */
export function useRemote(load, inputs = []) {
  const latest = useLatest(load);
  const remote = useMemo(() => new Remote((signal) => latest.current(signal)), []);
  useLayoutEffect(() => void remote.reload(), inputs);
  useLayoutEffect(() => () => remote.clear(), []);
  return remote;
}

/**
 * Runs one action at a time, so that a second press before the answer does nothing.
 * @param {(error: unknown) => void} onerror
 * @returns {[busy: boolean, run: (action: () => unknown) => Promise<void>]}
 */
export function useAction(onerror) {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  /** @param {() => unknown} action */
  async function run(action) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    try {
      await action();
    } catch (error) {
      onerror(error);
    } finally {
      running.current = false;
      setBusy(false);
    }
  }
  return [busy, run];
}

/** The time now, which moves on each second. */
export function useNow() {
  const [now, setNow] = useState(Date.now);
  useLayoutEffect(() => {
    const ticker = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(ticker);
  }, []);
  return now;
}
