// Parts of the page whose code is fetched when they are first shown.

import { signal } from "@preact/signals";
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { tell } from "../base/messages.js";
import { withStyles } from "../base/styles.js";
import { unreachable } from "../state/refresh.js";
import { button } from "./controls.js";
import { deadEnd, splash } from "./page.js";
import { t } from "./texts.js";

/** @typedef {Record<string, import("preact").FunctionComponent<object>>} Module */

/** @type {Map<() => Promise<object>, import("@preact/signals").Signal<Module | "failed" | null>>} */
const modules = new Map();

/** @type {(load: () => Promise<object>, quiet: boolean) => Module | "failed" | null} */
function moduleOf(load, quiet) {
  const module = modules.get(load) ?? signal(/** @type {Module | "failed" | null} */ (null));
  if (!modules.has(load)) {
    modules.set(load, module);
    /** @param {unknown} error */
    function fail(error) {
      console.warn(error);
      if (quiet) tell(() => t("loadFailed"));
      return "failed";
    }
    withStyles(load())
      .catch(fail)
      .then((value) => Object.assign(module, { value }));
  }
  return module.value;
}

/** A browser remembers a failed import, so only a reload can try again. @param {string} sentence */
export const brokenScreen = (sentence) =>
  deadEnd(
    sentence,
    button(t("reload"), () => location.reload(), "primary"),
  );

/** If an outage was the cause, its end is the moment to reload. */
function LoadFailure() {
  const wasDown = useRef(false);
  const down = unreachable.value;
  useLayoutEffect(() => {
    if (wasDown.current && !down) location.reload();
    wasDown.current = down;
  }, [down]);
  return down ? splash() : brokenScreen(t("loadFailed"));
}

/**
 * @param {object} options
 * @param {() => Promise<object>} options.load
 * @param {string} options.name of the component that the module exports
 * @param {object} [options.props]
 * @param {import("./html.js").Child} [options.instead] shown in its place, while it loads all the same
 * @param {boolean} [options.quiet] for what is not a whole screen: shows nothing until it has loaded
 */
export function Lazy({ load, name, props = {}, instead, quiet = false }) {
  const module = moduleOf(load, quiet);
  if (instead) return instead;
  if (module && module !== "failed") return h(module[name], props);
  if (quiet) return null;
  return module ? h(LoadFailure, {}) : splash();
}
