// A room's chat and emotes.

import { session } from "../app/session.js";
import { t, word } from "../text/text.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @type {Wire.Emote[]} */
const EMOTES = ["hello", "good_luck", "wow", "oops", "thanks", "good_game"];

/** @type {(remark: import("../app/session.js").Remark) => string} */
export const remarkText = ({ text, emote }) => text ?? word("emote", emote ?? "");

/** @type {(remark: import("../app/session.js").Remark) => HTMLElement} */
const line = (remark) =>
  h("p", { class: remark.emote && "emote" }, h("bdi.speaker", null, remark.name), h("bdi", null, remarkText(remark)));

/** @type {(signal: AbortSignal, onsent?: () => void) => HTMLElement} */
export function chatBox(signal, onsent) {
  const log = h(
    "div.chat-log",
    { role: "log", "aria-label": t("chat"), tabindex: 0, "data-empty": t("noChat") },
    ...session.remarks.map(line),
  );
  const input = h("input", {
    "aria-label": t("message"),
    placeholder: t("message"),
    maxlength: 200,
    autocomplete: "off",
    required: true,
  });
  const scroll = () => log.scrollTo(0, log.scrollHeight);
  /** What was sent and has not come back, to be typed for the player again if it is refused. */
  let unanswered = "";
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (!session.send({ chat: { text: input.value } })) return;
    [unanswered, input.value] = [input.value, ""];
    onsent?.();
  }
  const composer = h("form.link-box", { onsubmit }, input, h("button.button.small", null, t("send")));
  const off = h("p.note", null, t("chatOff"));
  function showComposer() {
    composer.hidden = !(session.server?.chat && session.room?.settings.chat);
    off.hidden = !composer.hidden;
  }
  /** @param {import("../app/session.js").Remark} remark */
  function append(remark) {
    if (remark.from === session.account.id && remark.text) unanswered = "";
    log.append(line(remark));
    if (log.children.length > session.remarks.length) log.firstElementChild?.remove();
    scroll();
  }
  function giveBack() {
    input.value ||= unanswered;
    unanswered = "";
  }
  session.on("refused", giveBack, signal);
  session.on("room", showComposer, signal);
  session.on("remark", append, signal);
  showComposer();
  requestAnimationFrame(scroll);
  const emotes = EMOTES.map((emote) =>
    button(word("emote", emote), () => session.send({ emote: { emote } }) && onsent?.(), "chip"),
  );
  return h("div.stack", null, log, h("div.row.emotes", null, ...emotes), composer, off);
}
