// The replay viewer, driven by the same diffs as a live game.

import { paths } from "../app/router.js";
import { Recording } from "../game/recording.js";
import { api } from "../net/api.js";
import { verdict } from "../play/results.js";
import { Table } from "../play/table.js";
import { errorText, formatClock, t, word } from "../text/text.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fillWith, h, redraw, setText } from "../ui/dom.js";
import { deadEnd, splash, topBar } from "../ui/page.js";
import { nameOf } from "../ui/pieces.js";
import { linkBox, shareableLink } from "../ui/share.js";
import { stageTitle } from "./stage.js";

const SPEEDS = [1, 2, 4, 0.5];

/** @type {(id: string, signal: AbortSignal) => void} */
function share(id, signal) {
  const download = button(t("downloadReplay"), `api/v1/replays/${id}`, "small", "download");
  download.setAttribute("download", `popfall-${id}.json`);
  openDialog(
    { title: t("shareReplay"), signal },
    linkBox(t("replayLink"), shareableLink(paths.replay(id))),
    download,
    h("p.note", null, t("verifyNote")),
  );
}

/** @type {(playback: Wire.Playback, signal: AbortSignal) => HTMLElement} */
function viewer(playback, signal) {
  const { snapshot, outcome } = playback;
  const recording = new Recording(playback);
  const table = new Table(recording.seek(0), () => recording.time(), signal);
  let [playing, speed] = [true, 1];

  const [buttons, clock, ending] = [h("div.row"), h("span.clock"), h("p.ending", { role: "status" })];
  const slider = h("input.seek", {
    type: "range",
    min: 0,
    max: recording.length,
    step: "any",
    value: 0,
    "aria-label": t("seek"),
  });
  slider.addEventListener("input", () => table.show(recording.seek(slider.valueAsNumber)));

  /** @type {(play: boolean, rate: number) => void} */
  function run(play, rate) {
    if (play && !playing && recording.position >= recording.length) table.show(recording.seek(0));
    [playing, speed] = [play, rate];
    // At the end the last cascade still has to play out.
    table.rate = playing || recording.position >= recording.length ? speed : 0;
    const pause = iconButton(
      playing ? "pause" : "play",
      t(playing ? "pause" : "play"),
      () => run(!playing, speed),
      "primary",
    );
    const faster = button(
      `${speed}×`,
      () => run(playing, SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length]),
      "small speed",
    );
    faster.setAttribute("aria-label", t("speed", { speed }));
    [pause.dataset.key, faster.dataset.key] = ["pause", "speed"];
    redraw(buttons, pause, faster);
  }
  run(true, 1);

  const { mode, players } = snapshot;
  const [first] = outcome.result.seats;
  const summary = "stage" in mode ? word("reason", first.out ?? outcome.result.reason) : verdict(outcome, "");
  table.on("frame", (elapsed) => {
    if (playing) for (const diff of recording.advance(elapsed * speed)) table.apply(diff);
    const ended = recording.position >= recording.length;
    if (playing && ended) run(false, speed);
    slider.valueAsNumber = recording.position;
    if (setText(clock, `${formatClock(recording.position)} / ${formatClock(recording.length)}`))
      slider.setAttribute("aria-valuetext", clock.textContent ?? "");
    setText(ending, ended ? summary : "");
  });

  const title = "stage" in mode ? `${stageTitle(mode.stage.id, mode.stage.text)} · ${nameOf(players[0])}` : t("replay");
  const bar = topBar(
    title,
    paths.home,
    iconButton("link", t("shareReplay"), () => share(outcome.game, signal)),
  );
  return h("div.play", null, bar, table.element, h("footer.transport", null, ending, buttons, slider, clock));
}

/** @type {import("../app/router.js").Screen} */
export function replayScreen(id, signal) {
  const element = h("div.fill", null, splash());
  api.playback(id).then(
    (playback) => signal.aborted || fillWith(element, viewer(playback, signal)),
    (error) => fillWith(element, deadEnd(errorText(error))),
  );
  return element;
}
