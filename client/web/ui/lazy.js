// Parts of the page whose code is fetched when they are first shown.

import { signal } from "@preact/signals";
import { h } from "preact";
import { withStyles } from "../base/styles.js";
import { button } from "./controls.js";
import { deadEnd, splash } from "./page.js";
import { t } from "./texts.js";

/** @typedef {{Screen: import("preact").FunctionComponent<never>}} Module */

/** @type {Map<() => Promise<Module>, import("@preact/signals").Signal<Module | "failed" | null>>} */
const modules = new Map();

/** @param {() => Promise<Module>} load */
function moduleOf(load) {
  const module = modules.get(load) ?? signal(/** @type {Module | "failed" | null} */ (null));
  if (!modules.has(load)) {
    modules.set(load, module);
    withStyles(load())
      .catch(() => "failed")
      .then((value) => Object.assign(module, { value }));
  }
  return module.value;
}

/**
 * Shows a module's `Screen`.
 * @param {object} options
 * @param {() => Promise<Module>} options.load
 * @param {object} options.props
 * @param {import("./html.js").Child} [options.instead] shown in its place, while it loads all the same
 * @param {boolean} [options.quiet] shows nothing until it has loaded
 */
export function Lazy({ load, props, instead, quiet }) {
  const module = moduleOf(load);
  if (instead) return instead;
  if (module && module !== "failed") return h(/** @type {import("preact").FunctionComponent} */ (module.Screen), props);
  if (quiet) return null;
  if (!module) return splash();
  // A browser remembers a failed import, so only a reload can try again.
  return deadEnd(
    t("loadFailed"),
    button(t("reload"), () => location.reload(), "primary"),
  );
}
