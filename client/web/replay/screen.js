// The replay viewer, driven by the same diffs as a live game.

import { h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { goBack, path } from "../base/navigation.js";
import { errorText } from "../base/refusals.js";
import { addStyles } from "../base/styles.js";
import { word } from "../base/terms.js";
import { formatClock } from "../base/text.js";
import { useFacts, useFrames } from "../play/frames.js";
import { Table } from "../play/table.js";
import { TableView } from "../play/table-view.js";
import { verdict } from "../results/match-result.js";
import { publicApi } from "../state/account.js";
import { stageTitle } from "../state/catalog.js";
import { button, iconButton } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { useRemote } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { backButton, deadEnd, note, splash, topBar } from "../ui/page.js";
import { nameOf } from "../ui/pieces.js";
import { LinkBox, shareableLink } from "../ui/share.js";
import { Recording } from "./recording.js";
import { t } from "./texts.js";

addStyles("replay.css", import.meta.url);

const SPEEDS = [1, 2, 4, 0.5];

/** @param {{id: string}} props */
function Share({ id }) {
  const [open, setOpen] = useState(false);
  const dialog = () =>
    h(
      Dialog,
      { title: t("shareReplay"), onclose: () => setOpen(false) },
      h(LinkBox, { label: t("replayLink"), link: shareableLink(path("replay", id)) }),
      button(t("downloadReplay"), `api/v1/replays/${id}`, "small", "download", { download: `popfall-${id}.json` }),
      note(t("verifyNote")),
    );
  return html`${iconButton("link", t("shareReplay"), () => setOpen(true))}${open && dialog()}`;
}

/** @param {{table: Table, recording: Recording, summary: string}} props */
function Transport({ table, recording, summary }) {
  const [playing, setPlaying] = useState(true);
  const [speed, setSpeed] = useState(1);
  const atEnd = () => recording.position >= recording.length;
  useFrames(table, (elapsed) => {
    if (playing) for (const diff of recording.advance(elapsed * speed)) table.apply(diff);
    if (playing && atEnd()) setPlaying(false);
    // At the end the last cascade still has to play out.
    table.rate = playing || atEnd() ? speed : 0;
  });
  const position = useFacts(table, () => recording.position);
  function playOrPause() {
    if (!playing && atEnd()) table.show(recording.seek(0));
    setPlaying(!playing);
  }
  const faster = () => setSpeed(SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length]);
  /** @param {{currentTarget: HTMLInputElement}} event */
  const seek = ({ currentTarget }) => table.show(recording.seek(currentTarget.valueAsNumber));
  const clock = `${formatClock(position)} / ${formatClock(recording.length)}`;
  return html`
    <footer class="transport">
      <p class="ending" role="status">${atEnd() ? summary : null}</p>
      ${iconButton(playing ? "pause" : "play", t(playing ? "pause" : "play"), playOrPause, "primary")}
      ${button(`${speed}×`, faster, "small speed repeats", undefined, { "aria-label": t("speed", { speed }) })}
      <input class="seek" type="range" min="0" max=${recording.length} step="any" value=${position} aria-label=${t("seek")} aria-valuetext=${clock} onInput=${seek} />
      <span class="clock">${clock}</span>
    </footer>
  `;
}

/** @param {{playback: Wire.Playback}} props */
function Viewer({ playback }) {
  const recording = useMemo(() => new Recording(playback), [playback]);
  const table = useMemo(() => new Table(recording.seek(0), () => recording.time()), [recording]);
  const { stage } = table;
  const { game, result, players } = playback.outcome;
  const summary = stage ? word("reason", result.seats[0].out ?? result.reason) : verdict(playback.outcome, "");
  const title = stage ? `${stageTitle(stage.id, stage.text)} · ${nameOf(players[0].player)}` : t("replay");
  return html`
    <div class="play">
      ${topBar(
        backButton(() => goBack()),
        title,
        h(Share, { id: game }),
      )}
      ${h(TableView, { table })}
      ${h(Transport, { table, recording, summary })}
    </div>
  `;
}

/** @param {import("../base/navigation.js").Address} address */
export function Screen({ argument: id }) {
  const replay = useRemote(() => publicApi.playback(id));
  const [playback, error] = [replay.data.value, replay.error.value];
  if (error)
    return deadEnd(
      errorText(error),
      button(t("retry"), () => replay.reload(), "primary"),
    );
  return playback ? h(Viewer, { playback }) : splash();
}
