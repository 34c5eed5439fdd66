// Links for other people.

import { session } from "../app/session.js";
import { t } from "../text/text.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { toast } from "./toast.js";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

/** A host's `localhost` is no use to a friend, so the server's public address takes its place. @param {string} path */
export function shareableLink(path) {
  const base = (LOOPBACK.test(location.hostname) && session.server?.public_url) || new URL(".", document.baseURI).href;
  return base + path;
}

/** @type {(label: string, link: string) => HTMLElement} */
export function linkBox(label, link) {
  /** @type {HTMLInputElement} */
  const input = h("input", { readonly: true, value: link, "aria-label": label, onfocus: () => input.select() });
  async function copy() {
    input.select();
    // A plain http page has no clipboard API.
    const copied = await (navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    toast(t(copied ? "copied" : "copyByHand"));
  }
  return h("div.link-box", null, input, button(t("copy"), copy, "small", "link"));
}
