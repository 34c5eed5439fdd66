// The banner that says when the page is not in touch with a working server.

import { CLOSE } from "../net/connection.js";
import { refusalText, t } from "../text/text.js";
import { button } from "../ui/controls.js";
import { fillWith, h } from "../ui/dom.js";
import { raiseNotices } from "../ui/toast.js";
import { session } from "./session.js";

const banner = /** @type {HTMLElement} */ (document.getElementById("banner"));
const { connection } = session;

/** @type {Wire.NoticeKind | null} */
let notice = null;

/** @returns {import("../ui/dom.js").Child[]} */
function content() {
  const { status, closeCode } = connection;
  /** @param {string} text */
  const waiting = (text) => [h("span.spinner"), text];
  if (status === "closed") {
    if (closeCode === CLOSE.replaced) return [t("replaced"), button(t("playHere"), () => connection.open(), "small")];
    if (closeCode === CLOSE.banned) return [refusalText("banned")];
    return [refusalText("unsupported_version"), button(t("reload"), () => location.reload(), "small")];
  }
  if (notice === "restarting") return waiting(t("restarting"));
  if (status === "reconnecting") return waiting(t(closeCode === CLOSE.tryLater ? "serverBusy" : "reconnecting"));
  return notice === "stalled" ? waiting(t("stalled")) : [];
}

function update() {
  fillWith(banner, ...content());
  document.body.classList.toggle("offline", banner.hasChildNodes());
  // A dialog would make the banner's button unreachable.
  if (connection.status === "closed") for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  raiseNotices();
}

export function showBanners() {
  connection.on("status", (status) => {
    if (status === "online") notice = null;
    update();
  });
  session.on("notice", (kind) => {
    if (kind !== "announcement") notice = kind;
    update();
  });
}
