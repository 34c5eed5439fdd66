// A room's chat and emotes.

import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { toast } from "../base/messages.js";
import { word } from "../base/terms.js";
import { myId } from "../state/account.js";
import { serverInfo } from "../state/activity.js";
import { ask } from "../state/socket.js";
import { button } from "../ui/controls.js";
import { Form } from "../ui/form.js";
import { html } from "../ui/html.js";
import { note } from "../ui/page.js";
import { draft, readUpTo, remarks, remarkText } from "./state.js";
import { t } from "./texts.js";

/** @type {Wire.Emote[]} */
const EMOTES = ["hello", "good_luck", "wow", "oops", "thanks", "good_game"];
const LONGEST_MESSAGE = 200;

/** @param {import("./state.js").Remark} remark */
export const remarkLine = (remark) => html`
  <p key=${remark.number} class=${remark.emote ? "emote" : ""}>
    <bdi class="speaker">${remark.name}</bdi><bdi>${remarkText(remark)}</bdi>
  </p>
`;

function Log() {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const last = remarks.value.at(-1);
  // Someone who has scrolled up to read is left there.
  const log = element.current;
  const following = !log || log.scrollHeight - log.scrollTop - log.clientHeight < 24 || last?.from === myId.value;
  useLayoutEffect(() => {
    const outOfSight = log && log.getBoundingClientRect().bottom > innerHeight;
    if (last && outOfSight && last.from !== myId.value) toast(t("wroteInChat", { name: last.name }));
    readUpTo.value = last?.number ?? 0;
    // In a dialog, the log has no size until that has opened.
    if (following) queueMicrotask(() => element.current?.scrollTo(0, element.current.scrollHeight));
  }, [last]);
  return html`
    <div ref=${element} class="chat-log" role="log" aria-label=${t("chat")} tabindex="0" data-empty=${t("noChat")}>
      ${remarks.value.map(remarkLine)}
    </div>
  `;
}

/** @param {{onsent?: () => void}} props */
function Composer({ onsent }) {
  /** The text stays until the server has taken it. */
  async function send() {
    const text = draft.value ?? "";
    await ask({ chat: { text } });
    draft.value = draft.value?.startsWith(text) ? draft.value.slice(text.length) : draft.value;
    if (!draft.value) onsent?.();
  }
  /** @param {{currentTarget: HTMLInputElement}} event */
  function onInput({ currentTarget }) {
    draft.value = currentTarget.value;
  }
  const label = t("message");
  return h(
    Form,
    { label: t("send"), look: "small", inline: true, onsubmit: send },
    html`
      <div class="field">
        <input aria-label=${label} placeholder=${label} maxlength=${LONGEST_MESSAGE} autocomplete="off" required value=${draft.value ?? ""} onInput=${onInput} />
      </div>
    `,
  );
}

/** @param {{room: Wire.Room, onsent?: () => void}} props */
export function ChatBox({ room, onsent }) {
  const emotes = EMOTES.map((emote) =>
    button(word("emote", emote), () => ask({ emote: { emote } }).then(onsent), "chip"),
  );
  const allowed = room.settings.chat && serverInfo.data.value?.chat !== false;
  return html`
    <div class="stack">
      ${h(Log, {})}
      <div class="row emotes">${emotes}</div>
      ${allowed ? h(Composer, { onsent }) : note(t("chatOff"))}
    </div>
  `;
}
