// The frame of the page: its notices, and the screen that the address names.

import { h } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { announced } from "../base/messages.js";
import { address } from "../base/navigation.js";
import { errorText } from "../base/refusals.js";
import { account, accountCheck, ending, myId, newGuest, token } from "../state/account.js";
import { owedResult } from "../state/activity.js";
import { button } from "../ui/controls.js";
import { openDialogs, Question } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { brokenScreen, Lazy } from "../ui/lazy.js";
import { Notices } from "../ui/notices.js";
import { deadEnd, splash } from "../ui/page.js";
import { t } from "./texts.js";

/** @typedef {Record<string, import("../routes.js").Route>} Routes */

/** @type {(routes: Routes, name: string) => import("../routes.js").Route} */
export const routeNamed = (routes, name) => routes[Object.hasOwn(routes, name) ? name : ""];

const loadLoggedOut = () => import("../account/logged-out.js");
const loadMissedResult = () => import("../results/missed.js");

/** Stands in for a screen until there is an account to show it for. */
function AwaitingAccount() {
  const needed = token.value ? accountCheck : newGuest;
  useLayoutEffect(() => {
    if (needed === newGuest) newGuest.reload();
  }, [needed]);
  const error = needed.error.value;
  if (!error) return splash();
  return deadEnd(
    errorText(error),
    button(t("retry"), () => needed.reload(), "primary"),
  );
}

/** @param {{routes: Routes}} props */
function Outlet({ routes }) {
  const [crash, recover] = useErrorBoundary((error) => reportError(error));
  useLayoutEffect(() => void (crash && recover()), [address.value]);
  if (crash) return brokenScreen(t("crashed"));
  const { load, personal } = routeNamed(routes, address.value.route);
  if (personal && ending.value) return h(Lazy, { load: loadLoggedOut, name: "LoggedOut" });
  // The key starts a screen afresh for another subject, or another account.
  const key = `${personal && myId.value} ${address.value.argument}`;
  return h(Lazy, {
    load,
    name: "Screen",
    props: { ...address.value, key },
    instead: personal && !account.value && h(AwaitingAccount, {}),
  });
}

/** @param {{routes: Routes}} props */
export function App({ routes }) {
  const { player, game } = owedResult.value;
  return html`
    ${openDialogs.value.length === 0 && h(Notices, {})}
    <main id="screen">${h(Outlet, { routes })}</main>
    ${game && player === myId.value && h(Lazy, { load: loadMissedResult, name: "MissedResult", props: { key: game }, quiet: true })}
    ${h(Question, {})}
    ${h(Announcer, {})}
  `;
}

const Announcer = () => html`<div class="unseen" aria-live="polite">${announced.value}</div>`;
